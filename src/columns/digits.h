/* Row-major numbering of an outer coordinate and three spatial ones, and its inverse. */
#ifndef POOLPROOF_COLUMNS_DIGITS_H
#define POOLPROOF_COLUMNS_DIGITS_H

#include "core/arithmetic.h"
#include "poolproof/columns.h"

/* Four coordinates, or as `base` their four sizes. */
typedef struct ppi_digits {
    int64_t outer, d, h, w;
} ppi_digits;

/*@ // A product of four sizes that fits at every step.
    predicate ppi_is_product(integer product, integer a, integer b, integer c, integer d) =
      ppi_times(a, b) <= INT64_MAX && ppi_times(ppi_times(a, b), c) <= INT64_MAX &&
      product == ppi_times(ppi_times(ppi_times(a, b), c), d) <= INT64_MAX;
    logic integer ppi_volume(ppi_digits base) =
      ppi_times(ppi_times(ppi_times(base.outer, base.d), base.h), base.w);
    logic integer ppi_number(integer outer, integer d, integer h, integer w,
                             integer depth, integer height, integer width) =
      ppi_times(ppi_times(ppi_times(outer, depth) + d, height) + h, width) + w;

    predicate ppi_below(ppi_digits i, ppi_digits base) = 0 <= i.outer < base.outer &&
      0 <= i.d < base.d && 0 <= i.h < base.h && 0 <= i.w < base.w;
    predicate ppi_spells(ppi_digits i, integer number, ppi_digits base) =
      i.outer == pp_digit(PP_C, number, base.d, base.h, base.w) &&
      i.d == pp_digit(PP_D, number, base.d, base.h, base.w) &&
      i.h == pp_digit(PP_H, number, base.d, base.h, base.w) &&
      i.w == pp_digit(PP_W, number, base.d, base.h, base.w); */

/*@ requires 0 <= number < ppi_volume(base) && 0 <= base.d && 0 <= base.h && 0 <= base.w;
    assigns \nothing;
    ensures ppi_below(\result, base) && ppi_spells(\result, number, base); */
ppi_digits ppi_split(int64_t number, ppi_digits base);

/*@ requires ppi_below(i, base);
    requires ppi_is_product(ppi_volume(base), base.outer, base.d, base.h, base.w);
    assigns \nothing;
    ensures 0 <= \result < ppi_volume(base) && ppi_spells(i, \result, base);
    ensures \result == ppi_number(i.outer, i.d, i.h, i.w, base.d, base.h, base.w); */
int64_t ppi_join(ppi_digits i, ppi_digits base);

#endif
