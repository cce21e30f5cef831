/* The ways in which a quotient becomes an integer. Divisors are positive. */
#ifndef POOLPROOF_CORE_QUOTIENT_H
#define POOLPROOF_CORE_QUOTIENT_H

#include "core/arithmetic.h"

/*@ // ACSL's / rounds toward zero, as C's does.
    logic integer ppi_div_floor(integer a, integer b) = a >= 0 ? a / b : -1 - (-1 - a) / b;
    logic integer ppi_div_ceil(integer a, integer b) = a > 0 ? (a - 1) / b + 1 : a / b;
    logic integer ppi_div_trunc(integer a, integer b) = a / b;

    logic integer ppi_limited(integer value, integer low, integer high) =
      value < low ? low : value > high ? high : value;

    // `result` is `value` rounded toward zero and kept within the limits. NaN gives `low`.
    predicate ppi_truncates_to(float value, integer low, integer high, integer result) =
      \gt_float(value, \neg_float((float)0x1p63)) && \lt_float(value, (float)0x1p63)
        ? result == ppi_limited((long long)value, low, high)
        : (\gt_float(value, (float)0) ? result == high : result == low); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract. */

/*@ ensures \result == ppi_div_floor(a, b); */
int64_t ppi_divide_down(int64_t a, int64_t b);

/*@ ensures \result == ppi_div_ceil(a, b); */
int64_t ppi_divide_up(int64_t a, int64_t b);

/*@ ensures ppi_truncates_to(value, low, high, \result); */
int64_t ppi_truncate_f32(float value, int64_t low, int64_t high);

/* NOLINTEND(readability-redundant-declaration) */

#endif
