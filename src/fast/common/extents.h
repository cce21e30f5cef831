/* Arithmetic on sizes that are known not to overflow, inlined for the kernels' loops. */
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

#endif
