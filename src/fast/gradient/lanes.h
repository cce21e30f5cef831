/* 64-bit indices in 32-bit lanes, for the gradient's kernels. */
#ifndef POOLPROOF_FAST_GRADIENT_LANES_H
#define POOLPROOF_FAST_GRADIENT_LANES_H

#include "fast/gradient/gradient.h"
#include "fast/vector/vector.h"

typedef struct ppi_halves {
    ppi_v_i32 low, high;
} ppi_halves;

/* Of PPI_LANES indices, whose bytes fill `a` and then `b`. */
PPI_INLINE ppi_halves ppi_halves_of(ppi_v_i32 a, ppi_v_i32 b)
{
    ppi_v_i32 first = ppi_vevens_i32(a, b);
    ppi_v_i32 second = ppi_vodds_i32(a, b);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? (ppi_halves){first, second}
                                                     : (ppi_halves){second, first};
}

#endif
