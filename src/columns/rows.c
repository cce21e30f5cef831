/* Each system's im2col and col2im, as a row of policies. */
#include "core/status.h"
#include "poolproof/columns.h"

/*@ lemma flag_pads: \forall pp_columns_policy p, pp_columns_axis g, integer I;
      p.pad == PP_COLUMNS_PAD_FLAG && pp_is_darknet_axis(g) ==>
        pp_col_begin(p, g) == (g.pad_begin != 0 ? g.kernel / 2 : 0) &&
        pp_col_room(p, g, I) == I - (g.pad_begin != 0 ? 1 : g.kernel); */

enum {
    DIALECTS = PP_COLUMNS_DARKNET_2016 + 1
};

/*@ requires 0 <= dialect < DIALECTS;
    assigns \nothing;
    ensures pp_columns_dialect(dialect, \result);
    ensures \forall integer i; 0 <= i < 4 ==> \result.reserved[i] == 0; */
static pp_columns_policy row(int32_t dialect)
{
    const pp_columns_policy rows[DIALECTS] = {
        [PP_COLUMNS_ONNX] = {.count = PP_COLUMNS_COUNT_NOT_NEGATIVE},
        [PP_COLUMNS_PYTORCH] = {.count = PP_COLUMNS_COUNT_POSITIVE},
        [PP_COLUMNS_DARKNET] = {.count = PP_COLUMNS_COUNT_TRUNCATED,
                                .pad = PP_COLUMNS_PAD_SIGNED,
                                .destination = PP_COLUMNS_ACCUMULATE},
        [PP_COLUMNS_DARKNET_2016] = {.count = PP_COLUMNS_COUNT_TRUNCATED,
                                     .pad = PP_COLUMNS_PAD_FLAG,
                                     .destination = PP_COLUMNS_ACCUMULATE},
    };
    return rows[dialect];
}

/*@ assigns \nothing;
    ensures \result.policy == policy && pp_columns_defaults(\result);
    ensures \forall integer i; 0 <= i < 4 ==> \result.reserved[i] == 0; */
static pp_columns with_defaults(pp_columns_policy policy)
{
    pp_columns fresh = {.policy = policy};
    /*@ loop invariant 0 <= axis <= PP_MAX_SPATIAL_AXES && fresh.policy == policy;
        loop invariant \forall integer i; 0 <= i < 4 ==> fresh.reserved[i] == 0;
        loop invariant \forall integer a; 0 <= a < axis ==> pp_is_unit_axis(fresh.axis[a]);
        loop assigns axis, fresh;
        loop variant PP_MAX_SPATIAL_AXES - axis; */
    for (int axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++)
        fresh.axis[axis] = (pp_columns_axis){.kernel = 1, .stride = 1, .dilation = 1};
    return fresh;
}

pp_status pp_columns_init(pp_columns *columns, int32_t dialect)
{
    if (dialect < 0 || dialect >= DIALECTS)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, DIALECTS - 1);
    *columns = with_defaults(row(dialect));
    return ppi_ok();
}
