/* Row-major numbering of a pair of coordinates. */
#ifndef POOLPROOF_CORE_FLAT_H
#define POOLPROOF_CORE_FLAT_H

#include "core/arithmetic.h"

/*@ logic integer ppi_times(integer a, integer b) = a * b; */

/*@ requires 0 <= i < rows && 0 <= j < row_size && ppi_times(rows, row_size) <= INT64_MAX;
    assigns \nothing;
    ensures \result == ppi_times(i, row_size) + j;
    ensures 0 <= \result < ppi_times(rows, row_size); */
static inline int64_t ppi_flat(int64_t i, int64_t rows, int64_t j, int64_t row_size)
{
    return ppi_scale(i, row_size, rows - 1) + j;
}

#endif
