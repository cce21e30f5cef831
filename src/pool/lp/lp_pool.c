/* Lp pooling: spec/lp-pool.md. */
#include "pool/lp/lp_pool.h"

#include "pool/clamp.h"
#include "pool/shape/taps.h"
#include "spec/trusted/float_modes.h"
#include "spec/trusted/libm.h"

pp_status ppi_check_exponent(const pp_pool *pool)
{
    double magnitude = fabs(pool->exponent);
    if (magnitude > 0.0 && magnitude <= -ppi_lowest_f64)
        return ppi_ok();
    return ppi_refuse(PP_RULE_EXPONENT, PPI_NO_AXIS, 0, 0);
}

ppi_lp ppi_lp_at(const pp_pool *pool, ppi_pool_plan plan, pp_cell o)
{
    bool is_long = ppi_has_long_sums(plan);
    if (pool->policy.lp == PP_LP_NORM)
        return (ppi_lp){pool->exponent, true, {.d = 1, .h = 1, .w = 1}, 1, is_long};
    if (pool->policy.lp == PP_LP_MEAN)
        return (ppi_lp){pool->exponent, true, ppi_divisor_at(pool, plan, o), 1, is_long};
    return (ppi_lp){pool->exponent, false, ppi_divisor_at(pool, plan, o), ppi_kernel_taps(plan, o),
                    is_long};
}

#define abs_f32 fabsf
#define abs_f64 fabs
#define pow_f32 powf
#define pow_f64 pow
#define sqrt_f32 sqrtf
#define sqrt_f64 sqrt
#define REAL PP_NAME(ppi_real)

#define PP_TEMPLATE "pool/lp/lp_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"
