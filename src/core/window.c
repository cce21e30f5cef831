#include "core/window.h"

#include "core/multiples.h"

/*@ lemma ppi_rest_positive: \forall integer outer, size, i;
      1 <= outer && 0 <= i < size ==> 1 <= ppi_rest(outer, size, i);
    lemma ppi_rest_falls: \forall integer a, b, size, i, j;
      b < a && 0 <= i < size && 0 <= j ==> ppi_rest(b, size, j) < ppi_rest(a, size, i);
    lemma ppi_rest_steps: \forall integer a, size, i, j;
      i < j ==> ppi_rest(a, size, j) < ppi_rest(a, size, i);
    lemma ppi_taps_are_left: \forall ppi_window w, pp_cell t;
      0 <= t.d && 0 <= t.h && 0 <= t.w && ppi_within_ends(w, t) ==> 0 <= ppi_taps_left(w, t);
    lemma ppi_taps_fall: \forall ppi_window w, pp_cell t, u;
      0 <= t.d && 0 <= t.h && 0 <= t.w && ppi_within_ends(w, t) &&
      0 <= u.d && 0 <= u.h && 0 <= u.w && ppi_scanned_before(w, t, u) ==>
      ppi_taps_left(w, u) < ppi_taps_left(w, t);

    lemma ppi_starts_on: \forall integer first, s; 1 <= s ==> ppi_steps_to(first, s, first); */

/*@ requires ppi_can_step(r) && ppi_on(r, i);
    assigns \nothing;
    ensures i < \result && (\result < r.end ==> ppi_on(r, \result));
    ensures \forall integer j; ppi_on(r, j) ==> j <= i || \result <= j; */
static int64_t step_along(ppi_range r, int64_t i)
{
    return i + r.step;
}

pp_cell ppi_first_tap(ppi_window w)
{
    pp_cell first = {w.n, w.c, w.d.first, w.h.first, w.w.first};
    return first;
}

PPI_IN_PLACE pp_cell ppi_next_tap(const ppi_window w, const pp_cell t)
{
    //@ assert ppi_on(w.d, w.d.first) && ppi_on(w.h, w.h.first) && ppi_on(w.w, w.w.first);
    int64_t next_d = step_along(w.d, t.d);
    int64_t next_h = step_along(w.h, t.h);
    int64_t next_w = step_along(w.w, t.w);
    if (w.column_major) {
        if (next_d < w.d.end)
            return (pp_cell){t.n, t.c, next_d, t.h, t.w};
        if (next_h < w.h.end)
            return (pp_cell){t.n, t.c, w.d.first, next_h, t.w};
        return (pp_cell){t.n, t.c, w.d.first, w.h.first, next_w};
    }
    if (next_w < w.w.end)
        return (pp_cell){t.n, t.c, t.d, t.h, next_w};
    if (next_h < w.h.end)
        return (pp_cell){t.n, t.c, t.d, next_h, w.w.first};
    return (pp_cell){t.n, t.c, next_d, w.h.first, w.w.first};
}
