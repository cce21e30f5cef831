/* Each system's im2col and col2im, as a row of policies. */
#include "core/status.h"
#include "poolproof/columns.h"

enum {
    DIALECTS = PP_COLUMNS_DARKNET_2016 + 1
};

/*@ requires 0 <= dialect < DIALECTS;
    assigns \nothing; */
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

pp_status pp_columns_init(pp_columns *columns, int32_t dialect)
{
    if (dialect < 0 || dialect >= DIALECTS)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, DIALECTS - 1);
    pp_columns_axis unit = {.kernel = 1, .stride = 1, .dilation = 1};
    pp_columns fresh = {.policy = row(dialect), .axis = {unit, unit, unit, unit, unit, unit}};
    *columns = fresh;
    return ppi_ok();
}
