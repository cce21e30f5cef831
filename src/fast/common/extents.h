/* Sizes that are known not to overflow, inlined for the kernels' loops. */
#ifndef POOLPROOF_FAST_COMMON_EXTENTS_H
#define POOLPROOF_FAST_COMMON_EXTENTS_H

#include "fast/vector/isa.h"

PPI_INLINE int64_t ppi_least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

PPI_INLINE int64_t ppi_most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

PPI_INLINE int64_t ppi_round_up(int64_t value, int64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* PPI_LANES of a pp_path other than the reference. */
static inline int64_t ppi_lanes_of(int32_t path)
{
    static const int64_t lanes[] = {[PP_PATH_PORTABLE] = PPI_LANES_portable,
                                    [PP_PATH_AVX2] = PPI_LANES_avx2,
                                    [PP_PATH_AVX512] = PPI_LANES_avx512,
                                    [PP_PATH_NEON] = PPI_LANES_neon};
    return lanes[path];
}

#endif
