/* Row-major numbering of an outer coordinate and three spatial ones, and its inverse. */
#ifndef POOLPROOF_COLUMNS_DIGITS_H
#define POOLPROOF_COLUMNS_DIGITS_H

#include "core/arithmetic.h"

typedef struct ppi_digits {
    int64_t outer, d, h, w;
} ppi_digits;

/*@ logic integer ppi_number(integer outer, integer d, integer h, integer w,
                             integer depth, integer height, integer width) =
      ppi_times(ppi_times(ppi_times(outer, depth) + d, height) + h, width) + w; */

/*@ requires 0 <= number && 1 <= depth && 1 <= height && 1 <= width;
    assigns \nothing;
    ensures 0 <= \result.outer && 0 <= \result.d < depth && 0 <= \result.h < height &&
      0 <= \result.w < width;
    ensures number ==
      ppi_number(\result.outer, \result.d, \result.h, \result.w, depth, height, width);
    ensures least: \forall integer outer;
      number < ppi_number(outer, 0, 0, 0, depth, height, width) ==> \result.outer < outer; */
ppi_digits ppi_digits_of(int64_t number, int64_t depth, int64_t height, int64_t width);

#endif
