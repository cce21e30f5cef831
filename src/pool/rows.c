/* Starts a pp_pool from a row of rows.def. */
#include "poolproof/pool.h"

#include "core/frames.h"
#include "core/numeric.h"
#include "core/status.h"
#include "pool/shape/policies.h"

#define DECLARE(field, last) uint8_t field : 4;
#define COPY(field, last) policy->field = chosen.policy.field;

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

/*@ requires \valid(pool);
    assigns *pool;
    ensures pool->windows == PP_WINDOWS_SLIDING; */
static void set_defaults(pp_pool *pool)
{
    *pool = (pp_pool){.exponent = 2, .clamp_low = ppi_lowest_f32, .clamp_high = -ppi_lowest_f32};
    /*@ loop invariant 0 <= axis <= PP_MAX_SPATIAL_AXES;
        loop assigns axis, pool->axis[0 .. PP_MAX_SPATIAL_AXES - 1];
        loop variant PP_MAX_SPATIAL_AXES - axis; */
    for (int32_t axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++)
        pool->axis[axis].kernel = pool->axis[axis].stride = pool->axis[axis].dilation = 1;
    pool->windows = PP_WINDOWS_SLIDING;
}

/*@ predicate ppi_sizes_as_dldt(row r) =
      r.policy.quotient == PP_QUOTIENT_FLOAT_COUNT && r.policy.last_window == PP_LAST_WINDOW_DROP &&
      r.policy.auto_size == PP_AUTO_SIZE_LOWER_FLOORS &&
      r.policy.same_total == PP_SAME_TOTAL_CLAMPED && r.policy.same_span == PP_SAME_SPAN_DILATED; */

/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing;
    ensures dialect == PP_POOL_DLDT_2019R1 ==> ppi_sizes_as_dldt(\result); */
static row row_of(int32_t dialect)
{
    return rows[dialect];
}

/*@ requires \valid(policy);
    assigns *policy;
    ensures ppi_sizes_as_dldt(chosen) ==> pp_sizes_as_dldt(*policy); */
static void set_policy(pp_pool_policy *policy, const row chosen)
{
    PPI_POOL_POLICIES(COPY)
    policy->unpool_shape = PP_UNPOOL_OUTPUT_SHAPE; /* as every system that unpools has it */
}

pp_status pp_pool_init(pp_pool *pool, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    const row chosen = row_of(dialect);
    set_defaults(pool);
    pool->ceil_mode = chosen.ceil_mode;
    pool->count_padding = chosen.count_padding;
    pool->clamp = chosen.clamp;
    set_policy(&pool->policy, chosen);
    return ppi_ok();
}
