/* No code: laws about spec/pool-shape.h, in a file of their own so that no other goal pays for them.
 *
 * The integer formulas count windows. Windows are numbered from 0, so "o < O just where window o
 * exists" makes O their number. */
#include "pool/shape/window.h"

/*@ // Window o lies in the padded input. It may overhang by less than a stride in ceil mode, and
    // so may window 0 where n / s is truncated.
    predicate ppi_window_fits(integer quotient, boolean ceil_mode, integer n, integer s,
                              integer o) =
      ceil_mode || (quotient == PP_QUOTIENT_TRUNCATED && o == 0) ? ppi_stepped(o, s) < n + s
                                                                 : ppi_stepped(o, s) <= n;

    // It fits, and is not dropped: it starts before the end of the input, or is not the last.
    predicate ppi_window_exists(integer quotient, integer last_window, boolean ceil_mode,
                                boolean padded, integer n, integer end, integer s, integer o) =
      ppi_window_fits(quotient, ceil_mode, n, s, o) &&
      (!pp_drops(last_window, ceil_mode, padded) || ppi_stepped(o, s) < end ||
       (last_window != PP_LAST_WINDOW_DROP_ALL_IN_CEIL &&
        ppi_window_fits(quotient, ceil_mode, n, s, o + 1)));

    lemma ppi_stepped_apart: \forall integer p, q, s; 1 <= s && p < q ==>
      ppi_stepped(p, s) + s <= ppi_stepped(q, s);
    lemma ppi_stepped_near: \forall integer p, q, s;
      (q == p + 1 ==> ppi_stepped(q, s) == ppi_stepped(p, s) + s) &&
      (q == -1 - p ==> ppi_stepped(q, s) == -s - ppi_stepped(p, s));
    lemma ppi_trunc_bounds: \forall integer a, s; 1 <= s ==>
      (0 <= a ? ppi_stepped(a / s, s) <= a < ppi_stepped(a / s, s) + s
              : ppi_stepped(a / s, s) - s < a <= ppi_stepped(a / s, s));
    lemma ppi_floor_bounds: \forall integer a, s; 1 <= s ==>
      ppi_stepped(pp_div_floor(a, s), s) <= a < ppi_stepped(pp_div_floor(a, s), s) + s;
    lemma ppi_ceil_bounds: \forall integer a, s; 1 <= s ==>
      ppi_stepped(pp_div_ceil(a, s), s) - s < a <= ppi_stepped(pp_div_ceil(a, s), s);

    lemma POOL_SIZE: \forall integer quotient, n, s, o, boolean ceil_mode; 1 <= s && 0 <= o ==>
      (o < pp_integer_count(quotient, ceil_mode, n, s) <==>
       ppi_window_fits(quotient, ceil_mode, n, s, o));

    lemma POOL_LAST_WINDOW: \forall integer quotient, last_window, n, end, s, count, o,
                                    boolean ceil_mode, padded;
      quotient != PP_QUOTIENT_FLOAT && quotient != PP_QUOTIENT_FLOAT_COUNT &&
      1 <= s && 0 <= o &&
      pp_counts_padded(quotient, last_window, ceil_mode, padded, n, end, s, count) ==>
        (o < count <==> ppi_window_exists(quotient, last_window, ceil_mode, padded, n, end, s, o));

    lemma ppi_whole_steps: \forall integer q, s; 0 <= q && 1 <= s ==> \forall integer room;
      ppi_stepped(q, s) <= room <= ppi_stepped(q, s) + s - 1 ==> pp_div_floor(room, s) == q;

    // With SAME's pads, the windows that fit are the ceil(I / s) that SAME promises.
    predicate ppi_pads_same(pp_pool *pool) =
      pool->padding == PP_PADDING_SAME_UPPER || pool->padding == PP_PADDING_SAME_LOWER;
    lemma POOL_SAME: \forall pp_pool *pool, integer axis, I;
      \let s = pool->axis[axis].stride;
      \let d = pool->policy.same_span == PP_SAME_SPAN_DILATED ? pool->axis[axis].dilation : 1;
      \let K = (pool->axis[axis].kernel - 1) * d + 1;
      \let pads = pp_pad_begin(pool, axis, I) + pp_pad_end(pool, axis, I);
      ppi_pads_same(pool) && 1 <= I && 1 <= K && 1 <= s ==>
        pp_div_floor(I + pads - K, s) + 1 == pp_div_ceil(I, s);

    lemma ppi_odd_cell: \forall pp_pool *pool, integer axis, I;
      \let b = pp_pad_begin(pool, axis, I); \let e = pp_pad_end(pool, axis, I);
      \let lower = pool->padding == PP_PADDING_SAME_LOWER &&
                   pool->policy.auto_size != PP_AUTO_SIZE_LOWER_FLOORS;
      ppi_pads_same(pool) && pool->policy.same_total == PP_SAME_TOTAL_CLAMPED ==>
        0 <= b && 0 <= e && 0 <= (lower ? b - e : e - b) <= 1; */
