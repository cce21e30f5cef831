#ifndef PP_T
#include "pool/clamp.h"

#include "core/arithmetic.h"
#include "core/numeric.h"

#define PP_TEMPLATE "pool/clamp.c"
#define PP_TYPES (PP_MAX_TYPES | PP_REQUANTISED_TYPES)
#include "poolproof/typed/for_each_type.h"

#else

/* A value within the limits keeps its bits, and so does a NaN. */
/*@ assigns \nothing; */
static PP_T PP_NAME(clamped)(PP_T value, float low, float high)
{
#if PP_TYPE & PP_INTEGERS
    if (!((float)value < low || (float)value > high))
        return value;
    float limit = (float)value < low ? low : high;
    return (PP_T)ppi_truncate_f32(limit, PP_LOWEST, PP_HIGHEST);
#else
    if (PP_NAME(ppi_widen)(value) < low)
        return PP_NAME(ppi_narrow)(low);
    if (PP_NAME(ppi_widen)(value) > high)
        return PP_NAME(ppi_narrow)(high);
    return value;
#endif
}

void PP_NAME(ppi_clamp_cells)(const pp_pool *pool, PP_T *y, ppi_grid g)
{
    float low = pool->clamp_low;
    float high = pool->clamp_high;
    /*@ loop invariant ppi_walking(g, at);
        loop assigns at, y[0 .. g.length - 1];
        loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        int64_t offset = ppi_locate(g, at);
        y[offset] = PP_NAME(clamped)(y[offset], low, high);
    }
}

#endif
