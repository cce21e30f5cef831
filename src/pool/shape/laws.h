/* The integer formulas of pool_count.h and pool_shape.h count windows. Windows are numbered from 0,
 * so "o < O just where window o exists" makes O their number. No other proof uses these laws. */
#ifndef POOLPROOF_POOL_SHAPE_LAWS_H
#define POOLPROOF_POOL_SHAPE_LAWS_H

#include "pool/shape/shape_logic.h"
#include "pool/shape/times.h"

/*@ // Window o lies in the padded input. It may overhang by less than a stride in ceil mode, and
    // so may window 0 where n / s is truncated.
    predicate ppi_window_fits(integer quotient, boolean ceil_mode, integer n, integer s,
                              integer o) =
      ceil_mode || (quotient == PP_QUOTIENT_TRUNCATED && o == 0) ? ppi_times(o, s) < n + s
                                                                 : ppi_times(o, s) <= n;

    // It fits, and is not dropped: it starts before the end of the input, or is not the last.
    predicate ppi_window_exists(integer quotient, integer last_window, boolean ceil_mode,
                                boolean padded, integer n, integer end, integer s, integer o) =
      ppi_window_fits(quotient, ceil_mode, n, s, o) &&
      (!ppi_drops(last_window, ceil_mode, padded) || ppi_times(o, s) < end ||
       (last_window != PP_LAST_WINDOW_DROP_ALL_IN_CEIL &&
        ppi_window_fits(quotient, ceil_mode, n, s, o + 1)));

    lemma ppi_times_apart: \forall integer p, q, s; 1 <= s && p < q ==>
      ppi_times(p, s) + s <= ppi_times(q, s);
    lemma ppi_times_near: \forall integer p, q, s;
      (q == p + 1 ==> ppi_times(q, s) == ppi_times(p, s) + s) &&
      (q == -1 - p ==> ppi_times(q, s) == -s - ppi_times(p, s));
    lemma ppi_trunc_bounds: \forall integer a, s; 1 <= s ==>
      (0 <= a ? ppi_times(a / s, s) <= a < ppi_times(a / s, s) + s
              : ppi_times(a / s, s) - s < a <= ppi_times(a / s, s));
    lemma ppi_floor_bounds: \forall integer a, s; 1 <= s ==>
      ppi_times(ppi_div_floor(a, s), s) <= a < ppi_times(ppi_div_floor(a, s), s) + s;
    lemma ppi_ceil_bounds: \forall integer a, s; 1 <= s ==>
      ppi_times(ppi_div_ceil(a, s), s) - s < a <= ppi_times(ppi_div_ceil(a, s), s);

    lemma POOL_SIZE: \forall integer quotient, n, s, o, boolean ceil_mode; 1 <= s && 0 <= o ==>
      (o < ppi_integer_count(quotient, ceil_mode, n, s) <==>
       ppi_window_fits(quotient, ceil_mode, n, s, o));

    lemma POOL_LAST_WINDOW: \forall integer quotient, last_window, n, end, s, count, o,
                                    boolean ceil_mode, padded;
      ppi_in_integers(quotient) && 1 <= s && 0 <= o &&
      ppi_counts_padded(quotient, last_window, ceil_mode, padded, n, end, s, count) ==>
        (o < count <==> ppi_window_exists(quotient, last_window, ceil_mode, padded, n, end, s, o));

    // With SAME's pads, the windows that fit are the ceil(I / s) that SAME promises.
    lemma POOL_SAME: \forall integer same_total, I, K, s, b, e, boolean lower;
      1 <= I && 1 <= K && 1 <= s && ppi_splits(same_total, lower, ppi_same_total(I, K, s), b, e) ==>
        ppi_div_floor(I + b + e - K, s) + 1 == ppi_div_ceil(I, s);

    lemma ppi_odd_cell: \forall integer T, b, e, boolean lower;
      ppi_splits(PP_SAME_TOTAL_CLAMPED, lower, T, b, e) ==>
        0 <= b && 0 <= e && 0 <= (lower ? b - e : e - b) <= 1; */

#endif
