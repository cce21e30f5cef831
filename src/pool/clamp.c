#ifndef PP_T

#include "pool/clamp.h"

#include "core/arithmetic.h"
#include "core/power.h"

#define FLOAT_SIGN 0x80000000U
#define FLOAT_UNIT 0x800000U     /* the lowest bit of the exponent */
#define WHOLE_EXPONENT 150       /* under which the lowest bit of the fraction is worth 1 */
#define FAR INT64_C(0x200000000) /* twice a value that no element reaches */

ppi_limits ppi_limits_of(const pp_pool *pool)
{
    ppi_limits limits = {pool->clamp != 0, pool->clamp_low, pool->clamp_high};
    return limits;
}

/*@ assigns \nothing;
    ensures -WHOLE_EXPONENT <= \result == pp_exponent(bits) < WHOLE_EXPONENT; */
static int32_t exponent_of(uint32_t bits)
{
    return (int32_t)(bits % FLOAT_SIGN / FLOAT_UNIT) - WHOLE_EXPONENT;
}

/*@ assigns \nothing;
    ensures -2 * FAR <= \result == pp_numerator(bits) <= 2 * FAR; */
static int64_t numerator_of(uint32_t bits)
{
    int32_t exponent = exponent_of(bits);
    int64_t mantissa = bits % FLOAT_UNIT + (exponent == -WHOLE_EXPONENT ? 0 : FLOAT_UNIT);
    int64_t factor = ppi_clamp(ppi_two_to(exponent), 1, FAR / FLOAT_UNIT);
    //@ assert mantissa == pp_mantissa(bits) && factor == \min(pp_two_to(exponent), 1024);
    int64_t size = ppi_scale(factor, mantissa, FAR / FLOAT_UNIT);
    return bits >= FLOAT_SIGN ? -size : size;
}

/* This needs no arithmetic in float, which a microcontroller may lack. */
/*@ assigns \nothing;
    ensures \result == pp_doubled(limit, if_nan); */
static int64_t doubled(float limit, int64_t if_nan)
{
    uint32_t bits = ppi_bits_of_float(limit);
    if (bits == PPI_QUIET_NAN)
        return if_nan;
    int64_t numerator = numerator_of(bits);
    int64_t denominator = ppi_two_to(-exponent_of(bits));
    return ppi_divide_down(numerator, denominator) + ppi_divide_up(numerator, denominator);
}

#define PP_TEMPLATE "pool/clamp.c"
#define PP_TYPES (PP_MAX_TYPES | PP_REQUANTISED_TYPES)
#include "poolproof/typed/for_each_type.h"

#else

#if PP_TYPE & PP_INTEGERS
/*@ requires low == pp_doubled(limits.low, -FAR) && high == pp_doubled(limits.high, FAR);
    assigns \nothing;
    ensures PP_NAME(pp_limits_to)(limits.low, limits.high, value, \result); */
static PP_T PP_NAME(clamped)(PP_T value, int64_t low, int64_t high) /*@ ghost (ppi_limits limits) */
{
    int64_t twice = 2 * (int64_t)value;
    int64_t limited = twice < low ? low : twice > high ? high : twice;
    return (PP_T)ppi_clamp(limited / 2, PP_LOWEST, PP_HIGHEST);
}
#else
/* A value within the limits keeps its bits, and so does a NaN. */
/*@ requires pp_same_f32(low, limits.low) && pp_same_f32(high, limits.high);
    assigns \nothing;
    ensures PP_NAME(pp_limits_to)(limits.low, limits.high, value, \result); */
static PP_T PP_NAME(clamped)(PP_T value, float low, float high) /*@ ghost (ppi_limits limits) */
{
    if (PP_NAME(ppi_widen)(value) < low)
        return PP_NAME(ppi_narrow)(low);
    if (PP_NAME(ppi_widen)(value) > high)
        return PP_NAME(ppi_narrow)(high);
    return value;
}
#endif

void PP_NAME(ppi_clamp_cells)(const ppi_limits limits, PP_T *y, const ppi_grid g)
{
    if (!limits.on)
        return;
#if PP_TYPE & PP_INTEGERS
    int64_t low = doubled(limits.low, -FAR);
    int64_t high = doubled(limits.high, FAR);
#else
    float low = limits.low;
    float high = limits.high;
#endif
    /*@ loop invariant ppi_walking(g, at);
        loop invariant clamped: \forall pp_cell u; ppi_inside(g, u) ==> \let i = ppi_offset(g, u);
          ppi_before(u, at) ? PP_NAME(ppi_clamps_to)(limits, \at(y[i], Pre), y[i])
                            : PP_NAME(pp_same)(\at(y[i], Pre), y[i]);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, y);
        loop assigns at, y[0 .. g.length - 1];
        loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        PP_T value = PP_NAME(clamped)(y[ppi_locate(g, at)], low, high) /*@ ghost (limits) */;
        PP_NAME(ppi_store)(y, g, at, value);
    }
}

#endif
