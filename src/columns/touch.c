#include "columns/touch.h"

int64_t ppi_cell_touched(ppi_slide a, ppi_touch t)
{
    int64_t padded =
        ppi_scale(t.window, a.stride, a.windows - 1) + ppi_scale(t.tap, a.dilation, a.kernel - 1);
    return a.pad <= padded && padded < a.size + a.pad ? padded - a.pad : -1;
}

/*@ // No window has one of these taps over the cell.
    predicate misses(ppi_slide a, integer cell, integer from, integer end) =
      \forall integer tap, window; from <= tap < end && 0 <= window < a.windows ==>
        ppi_cell_under(a, tap, window) != cell;

    // Up to tap `last`, windows up to `window` fall short of the cell. From tap `from` on, the
    // windows after it overshoot.
    predicate short_of(ppi_slide a, integer cell, integer last, integer window) =
      ppi_times(window, a.stride) + ppi_times(last, a.dilation) < cell + a.pad;
    predicate beyond(ppi_slide a, integer cell, integer from, integer window) =
      window == a.windows - 1 ||
      ppi_times(window + 1, a.stride) + ppi_times(from, a.dilation) > cell + a.pad;
    lemma falls_short: \forall ppi_slide a, integer j, o, cell, last, window;
      0 <= a.stride && 0 <= a.dilation && short_of(a, cell, last, window) &&
      o <= window && j <= last ==> ppi_cell_under(a, j, o) < cell;
    lemma overshoots: \forall ppi_slide a, integer j, o, cell, from, window;
      0 <= a.stride && 0 <= a.dilation && beyond(a, cell, from, window) &&
      window < o < a.windows && from <= j ==> ppi_cell_under(a, j, o) > cell; */

/* Searches by leaps: the last window that starts early enough for this tap, then the first tap that
 * reaches far enough from that window. So neither a huge kernel nor a huge image makes it slow. */
/*@ requires ppi_slide_ok(a) && 0 <= cell < a.size && 0 <= from <= a.kernel;
    assigns \nothing;
    ensures from <= \result.tap && (\result.tap == a.kernel || ppi_touch_in(a, \result));
    ensures over: \result.tap < a.kernel ==> ppi_cell_under(a, \result.tap, \result.window) == cell;
    ensures skips_none: misses(a, cell, from, \result.tap); */
static ppi_touch search(ppi_slide a, int64_t cell, int64_t from)
{
    ppi_touch none = {a.kernel, 0};
    int64_t tap = from;
    /*@ loop invariant from <= tap <= a.kernel;
        loop invariant misses(a, cell, from, tap);
        loop assigns tap;
        loop variant a.kernel - tap; */
    while (tap < a.kernel && a.windows > 0) {
        int64_t reached = ppi_scale(tap, a.dilation, a.kernel - 1);
        //@ assert cell + a.pad < reached ==> beyond(a, cell, tap, -1);
        if (cell + a.pad < reached)
            break;
        int64_t start = cell + a.pad - reached;
        int64_t latest = ppi_divide_down(start, a.stride);
        int64_t window = latest < a.windows ? latest : a.windows - 1;
        int64_t shortfall = start - ppi_scale(window, a.stride, latest);
        if (shortfall == 0) {
            ppi_touch found = {tap, window};
            return found;
        }
        int64_t leap = ppi_divide_up(shortfall, a.dilation);
        //@ assert short_of(a, cell, tap + leap - 1, window) && beyond(a, cell, tap, window);
        //@ assert misses(a, cell, tap, tap + leap);
        tap = leap < a.kernel - tap ? tap + leap : a.kernel;
    }
    return none;
}

/*@ lemma exact_quotient: \forall integer window, stride;
      0 <= window && 1 <= stride ==> ppi_times(window, stride) / stride == window;
    lemma one_window: \forall ppi_slide a, integer cell, tap, window;
      0 <= window < a.windows && 1 <= a.stride && ppi_cell_under(a, tap, window) == cell ==>
        ppi_window_over(a, cell, tap) == window;
    lemma no_window: \forall ppi_slide a, integer cell, tap;
      \let window = ppi_window_over(a, cell, tap);
      0 <= window ==> window < a.windows && ppi_cell_under(a, tap, window) == cell; */

/* The search, with its contract in the terms of the claim. */
ppi_touch ppi_next_touch(ppi_slide a, int64_t cell, int64_t from)
{
    return search(a, cell, from);
}
