/* A window: cells of one plane of a grid, and the walk over them. Padding is never part of it. */
#ifndef POOLPROOF_CORE_WINDOW_H
#define POOLPROOF_CORE_WINDOW_H

#include "core/grid.h"

/* Coordinates first, first + step, ... below end. Empty if end <= first. */
typedef struct ppi_range {
    int64_t first, end, step;
} ppi_range;

typedef struct ppi_window {
    int64_t n, c;
    ppi_range d, h, w;
    bool column_major; /* the walk moves along d first, not w */
} ppi_window;

/*@ predicate ppi_range_in(ppi_range r, ppi_axis a) =
      0 <= r.first && 1 <= r.step && r.end <= a.size && r.end - 1 + r.step <= INT64_MAX;
    predicate ppi_window_in(ppi_window w, ppi_grid g) =
      0 <= w.n < g.n.size && 0 <= w.c < g.c.size &&
      ppi_range_in(w.d, g.d) && ppi_range_in(w.h, g.h) && ppi_range_in(w.w, g.w);

    logic integer ppi_multiple(integer count, integer step) = count * step;
    predicate ppi_aligned(integer distance, integer step) =
      distance == ppi_multiple(distance / step, step);
    predicate ppi_steps_to(integer first, integer step, integer i) =
      first <= i && ppi_aligned(i - first, step);
    predicate ppi_on(ppi_range r, integer i) = ppi_steps_to(r.first, r.step, i) && i < r.end;
    predicate ppi_is_tap(ppi_window w, pp_cell t) =
      t.n == w.n && t.c == w.c && ppi_on(w.d, t.d) && ppi_on(w.h, t.h) && ppi_on(w.w, t.w);

    predicate ppi_earlier(boolean column_major, pp_cell a, pp_cell b) = column_major
      ? a.w < b.w || (a.w == b.w && (a.h < b.h || (a.h == b.h && a.d < b.d)))
      : a.d < b.d || (a.d == b.d && (a.h < b.h || (a.h == b.h && a.w < b.w)));
    predicate ppi_scanned_before(ppi_window w, pp_cell a, pp_cell b) =
      ppi_earlier(w.column_major != 0, a, b);
    logic integer ppi_taps_left(ppi_window w, pp_cell t) = w.column_major != 0
      ? ppi_rest(ppi_rest(w.w.end - t.w, w.h.end, t.h), w.d.end, t.d)
      : ppi_rest(ppi_rest(w.d.end - t.d, w.h.end, t.h), w.w.end, t.w);

    // The invariant of a walk: it is at a tap, or past them all.
    predicate ppi_within_ends(ppi_window w, pp_cell t) =
      t.d < w.d.end && t.h < w.h.end && t.w < w.w.end;
    predicate ppi_scanning(ppi_window w, pp_cell t) = ppi_within_ends(w, t)
      ? ppi_is_tap(w, t)
      : (\forall pp_cell u; ppi_is_tap(w, u) ==> ppi_scanned_before(w, u, t)); */

/* The walk over every tap:
 *
 *     loop invariant ppi_scanning(w, t); loop variant ppi_taps_left(w, t);
 *     for (pp_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t))
 */

/*@ requires 1 <= w.d.step && 1 <= w.h.step && 1 <= w.w.step;
    assigns \nothing;
    ensures ppi_scanning(w, \result);
    ensures skips_none: \forall pp_cell u; ppi_is_tap(w, u) ==>
      !ppi_scanned_before(w, u, \result); */
pp_cell ppi_first_tap(ppi_window w);

/*@ assigns \nothing;
    ensures \result <==> ppi_within_ends(w, t); */
static inline bool ppi_more_taps(ppi_window w, pp_cell t)
{
    return t.d < w.d.end && t.h < w.h.end && t.w < w.w.end;
}

/*@ predicate ppi_can_step(ppi_range r) =
      0 <= r.first && 1 <= r.step && r.end - 1 + r.step <= INT64_MAX; */

/*@ requires ppi_can_step(w.d) && ppi_can_step(w.h) && ppi_can_step(w.w) && ppi_is_tap(w, t);
    assigns \nothing;
    ensures ppi_scanning(w, \result);
    ensures ends: 0 <= ppi_taps_left(w, t) && ppi_taps_left(w, \result) < ppi_taps_left(w, t);
    ensures skips_none: \forall pp_cell u; ppi_is_tap(w, u) ==>
      (ppi_scanned_before(w, u, \result) <==> ppi_scanned_before(w, u, t) || u == t); */
pp_cell ppi_next_tap(ppi_window w, pp_cell t);

/* The first of start, start + step, ... that is not negative. */
/*@ requires 1 <= step && step - start <= INT64_MAX;
    assigns \nothing;
    ensures 0 <= \result;
    ensures same_taps: \forall integer i;
      ppi_steps_to(\result, step, i) <==> 0 <= i && ppi_steps_to(start, step, i); */
int64_t ppi_first_inside(int64_t start, int64_t step);

#endif
