/* Starts a pp_pool from a row of rows.def. */
#include "poolproof/pool.h"

#include "core/numeric.h"
#include "core/status.h"

typedef struct row {
    pp_pool_policy policy;
    int32_t ceil_mode, count_padding, clamp;
} row;

#define ROW(dialect, name, ...) [dialect] = {__VA_ARGS__},
static const row rows[] = {
#include "pool/rows.def"
};

enum {
    LAST_ROW = sizeof rows / sizeof rows[0] - 1
};

#define DENSE                                                                                      \
    {                                                                                              \
        .kernel = 1, .stride = 1, .dilation = 1                                                    \
    }

/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing;
    ensures dldt: dialect == PP_POOL_DLDT_2019R1 ==>
      \result.windows == PP_WINDOWS_SLIDING && pp_sizes_as_dldt(\result.policy); */
static pp_pool defaults(int32_t dialect)
{
    row chosen = rows[dialect];
    pp_pool pool = {.axis = {DENSE, DENSE, DENSE, DENSE, DENSE, DENSE},
                    .ceil_mode = chosen.ceil_mode,
                    .count_padding = chosen.count_padding,
                    .exponent = 2,
                    .clamp = chosen.clamp,
                    .clamp_low = ppi_lowest_f32,
                    .clamp_high = -ppi_lowest_f32};
    pool.policy = chosen.policy; /* The prover does not follow a struct in an initialiser. */
    pool.policy.unpool_shape = PP_UNPOOL_OUTPUT_SHAPE; /* as every system that unpools has it */
    return pool;
}

pp_status pp_pool_init(pp_pool *pool, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    *pool = defaults(dialect);
    return ppi_ok();
}
