#ifndef PP_T
#include "pool/clamp.h"

#include "core/arithmetic.h"
#include "core/numeric.h"

#define FLOAT_SIGN 0x80000000U
#define FLOAT_UNIT 0x800000U     /* the lowest bit of the exponent */
#define WHOLE_EXPONENT 150U      /* under which the lowest bit of the fraction is worth 1 */
#define FAR INT64_C(0x200000000) /* twice a value that no element reaches */

/* Twice `limit` if that is a whole number, and else the odd number between twice the nearest two.
 * So it compares with twice an integer as `limit` does with the integer, and needs no arithmetic in
 * float, which a microcontroller may lack. */
/*@ assigns \nothing; */
static int64_t doubled(float limit, int64_t if_nan)
{
    uint32_t bits = ppi_bits_of_float(limit);
    if (bits == PPI_QUIET_NAN)
        return if_nan;
    if (bits % FLOAT_SIGN == 0)
        return 0;
    uint32_t exponent = bits % FLOAT_SIGN / FLOAT_UNIT;
    uint32_t small = 2 * (FLOAT_UNIT + bits % FLOAT_UNIT);
    /*@ loop assigns exponent, small;
        loop variant WHOLE_EXPONENT - exponent; */
    for (; exponent < WHOLE_EXPONENT && small > 1; exponent++)
        small = small / 4 * 2 + (small % 4 != 0);
    int64_t twice = small;
    /*@ loop invariant 0 <= twice;
        loop assigns exponent, twice;
        loop variant exponent; */
    for (; exponent > WHOLE_EXPONENT && twice < FAR; exponent--)
        twice *= 2;
    return bits >= FLOAT_SIGN ? -twice : twice;
}

#define PP_TEMPLATE "pool/clamp.c"
#define PP_TYPES (PP_MAX_TYPES | PP_REQUANTISED_TYPES)
#include "poolproof/typed/for_each_type.h"

#else

#if PP_TYPE & PP_INTEGERS
/* The limits are doubled. */
/*@ assigns \nothing; */
static PP_T PP_NAME(clamped)(PP_T value, int64_t low, int64_t high)
{
    int64_t twice = 2 * (int64_t)value;
    int64_t limited = twice < low ? low : twice > high ? high : twice;
    return (PP_T)ppi_clamp(limited / 2, PP_LOWEST, PP_HIGHEST);
}
#else
/* A value within the limits keeps its bits, and so does a NaN. */
/*@ assigns \nothing; */
static PP_T PP_NAME(clamped)(PP_T value, float low, float high)
{
    if (PP_NAME(ppi_widen)(value) < low)
        return PP_NAME(ppi_narrow)(low);
    if (PP_NAME(ppi_widen)(value) > high)
        return PP_NAME(ppi_narrow)(high);
    return value;
}
#endif

void PP_NAME(ppi_clamp_cells)(const pp_pool *pool, PP_T *y, const ppi_grid g)
{
#if PP_TYPE & PP_INTEGERS
    int64_t low = doubled(pool->clamp_low, -FAR);
    int64_t high = doubled(pool->clamp_high, FAR);
#else
    float low = pool->clamp_low;
    float high = pool->clamp_high;
#endif
    /*@ loop invariant ppi_walking(g, at);
        loop assigns at, y[0 .. g.length - 1];
        loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        int64_t offset = ppi_locate(g, at);
        y[offset] = PP_NAME(clamped)(y[offset], low, high);
    }
}

#endif
