/* Starts a pp_pool from a row of rows.def. */
#include "poolproof/pool.h"

#include "core/frames.h"
#include "core/numeric.h"
#include "core/status.h"
#include "pool/shape/policies.h"

#define DECLARE(field, last) uint8_t field : 4;
#define COPY(field, last) pool.policy.field = chosen.policy.field;
#define HOLDS(field, last) p.field == r.policy.field &&

/* Packed, to spare a microcontroller's flash. */
typedef struct row {
    struct {
        PPI_POOL_POLICIES(DECLARE)
    } policy;
    uint8_t ceil_mode : 1, count_padding : 1, clamp : 1;
} row;

#define ROW(dialect, name, ...) [dialect] = {__VA_ARGS__},
static const row rows[] = {
#include "pool/rows.def"
};

enum {
    LAST_ROW = sizeof rows / sizeof rows[0] - 1
};

/*@ predicate unpacks(pp_pool_policy p, row r) = PPI_POOL_POLICIES(HOLDS) \true;
    // Every system that unpools reads indices in the output's shape, so the rows leave that out.
    logic pp_pool_policy completed(pp_pool_policy p) =
      {p \with .unpool_shape = (int32_t)PP_UNPOOL_OUTPUT_SHAPE}; */

/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing;
    ensures sizes: \forall pp_pool_policy p; unpacks(p, \result) ==> pp_sizes_as(p, dialect);
    ensures comparisons: \forall pp_pool_policy p; unpacks(p, \result) ==> pp_compares_as(p, dialect);
    ensures indices: \forall pp_pool_policy p;
      unpacks(p, \result) ==> pp_indexes_as(completed(p), dialect);
    ensures averages: \forall pp_pool_policy p; unpacks(p, \result) ==> pp_averages_as(p, dialect);
    ensures attributes: \result.ceil_mode == pp_default_ceil_mode(dialect) &&
      \result.count_padding == pp_default_count_padding(dialect) &&
      \result.clamp == pp_default_clamp(dialect); */
static row row_of(int32_t dialect)
{
    return rows[dialect];
}

/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing;
    ensures row: pp_is_row(\result.policy, dialect) &&
      \result.ceil_mode == pp_default_ceil_mode(dialect) &&
      \result.clamp == pp_default_clamp(dialect) &&
      \result.count_padding == pp_default_count_padding(dialect);
    ensures defaults: pp_has_defaults(\result); */
static pp_pool pool_of(int32_t dialect)
{
    const row chosen = row_of(dialect);
    pp_pool pool = {.ceil_mode = chosen.ceil_mode,
                    .count_padding = chosen.count_padding,
                    .exponent = 2,
                    .clamp = chosen.clamp,
                    .clamp_low = ppi_lowest_f32,
                    .clamp_high = -ppi_lowest_f32};
    PPI_POOL_POLICIES(COPY)
    //@ assert unpacks(pool.policy, chosen);
    pool.policy.unpool_shape = PP_UNPOOL_OUTPUT_SHAPE;
    //@ assert row: pp_is_row(pool.policy, dialect);
    /*@ loop invariant 0 <= axis <= PP_MAX_SPATIAL_AXES;
        loop invariant \forall integer i; 0 <= i < axis ==> pp_is_unit_axis(pool.axis[i]);
        loop invariant \forall integer i; axis <= i < PP_MAX_SPATIAL_AXES ==>
          pool.axis[i].pad_begin == 0 && pool.axis[i].pad_end == 0 && pool.axis[i].output == 0;
        loop assigns axis, pool.axis[0 .. PP_MAX_SPATIAL_AXES - 1];
        loop variant PP_MAX_SPATIAL_AXES - axis; */
    for (int32_t axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++)
        pool.axis[axis].kernel = pool.axis[axis].stride = pool.axis[axis].dilation = 1;
    return pool;
}

pp_status pp_pool_init(pp_pool *pool, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    *pool = pool_of(dialect);
    return ppi_ok();
}
