#include "ref/columns_walk.h"

/*@ lemma times_grows: \forall integer i, j, step;
      0 <= step && i <= j ==> ppi_times(i, step) <= ppi_times(j, step);

    // Under taps `from` to `last`, windows up to `window` fall short of the cell and the rest
    // overshoot it.
    predicate straddles(ppi_slide a, integer cell, integer from, integer last, integer window) =
      ppi_times(window, a.stride) + ppi_times(last, a.dilation) < cell + a.pad &&
      (window == a.windows - 1 ||
       ppi_times(window + 1, a.stride) + ppi_times(from, a.dilation) > cell + a.pad);
    lemma falls_short: \forall ppi_slide a, ppi_touch t, integer cell, from, last, window;
      0 <= a.stride && 0 <= a.dilation && straddles(a, cell, from, last, window) &&
      t.window <= window && t.tap <= last ==> ppi_cell_under(a, t) < cell;
    lemma overshoots: \forall ppi_slide a, ppi_touch t, integer cell, from, last, window;
      0 <= a.stride && 0 <= a.dilation && straddles(a, cell, from, last, window) &&
      window < t.window < a.windows && from <= t.tap ==> ppi_cell_under(a, t) > cell; */

/* Searches by leaps: the last window that starts early enough for this tap, then the first tap that
 * reaches far enough from that window. So neither a huge kernel nor a huge image makes it slow. */
ppi_touch ppi_next_touch(ppi_slide a, int64_t cell, int64_t from)
{
    ppi_touch none = {a.kernel, 0};
    int64_t tap = from;
    /*@ loop invariant from <= tap <= a.kernel;
        loop invariant ppi_misses(a, cell, from, tap);
        loop assigns tap;
        loop variant a.kernel - tap; */
    while (tap < a.kernel && a.windows > 0) {
        int64_t reached = ppi_scale(tap, a.dilation, a.kernel - 1);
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
        //@ assert straddles(a, cell, tap, tap + leap - 1, window);
        //@ assert ppi_misses(a, cell, tap, tap + leap);
        tap = leap < a.kernel - tap ? tap + leap : a.kernel;
    }
    return none;
}

/* A row is numbered by channel and three taps, and a column by 0 and three windows. */
typedef struct digits {
    int64_t outer, d, h, w;
} digits;

/*@ predicate below(digits i, digits base) = 0 <= i.outer < base.outer &&
      0 <= i.d < base.d && 0 <= i.h < base.h && 0 <= i.w < base.w;
    predicate counts(integer total, digits base) =
      ppi_is_product(total, base.outer, base.d, base.h, base.w);
    logic integer volume(digits base) =
      ppi_times(ppi_times(ppi_times(base.outer, base.d), base.h), base.w); */

/*@ requires below(i, base) && counts(volume(base), base);
    assigns \nothing;
    ensures 0 <= \result < volume(base); */
static int64_t join(digits i, digits base)
{
    int64_t number = ppi_flat(i.outer, base.outer, i.d, base.d);
    int64_t count = base.outer * base.d;
    number = ppi_flat(number, count, i.h, base.h);
    return ppi_flat(number, count * base.h, i.w, base.w);
}

int64_t ppi_locate_entry(ppi_columns_plan plan, ppi_cell at, ppi_touch d, ppi_touch h, ppi_touch w)
{
    digits tap = {at.c, d.tap, h.tap, w.tap};
    digits taps = {plan.image.c.size, plan.d.kernel, plan.h.kernel, plan.w.kernel};
    digits window = {0, d.window, h.window, w.window};
    digits windows = {1, plan.d.windows, plan.h.windows, plan.w.windows};
    ppi_cell entry = {.n = at.n, .c = join(tap, taps), .w = join(window, windows)};
    return ppi_locate(plan.col, entry);
}

/* -1 outside the image. */
/*@ requires ppi_slide_ok(a) && ppi_touch_in(a, t);
    assigns \nothing;
    ensures COL_LAYOUT: \result == (0 <= ppi_cell_under(a, t) < a.size ? ppi_cell_under(a, t) : -1); */
static int64_t cell_under(ppi_slide a, ppi_touch t)
{
    int64_t padded =
        ppi_scale(t.window, a.stride, a.windows - 1) + ppi_scale(t.tap, a.dilation, a.kernel - 1);
    return a.pad <= padded && padded < a.size + a.pad ? padded - a.pad : -1;
}

ppi_pairing ppi_pair(ppi_columns_plan plan, ppi_cell tap, ppi_cell window)
{
    ppi_touch d = {tap.d, window.d};
    ppi_touch h = {tap.h, window.h};
    ppi_touch w = {tap.w, window.w};
    ppi_cell at = {tap.n, tap.c, cell_under(plan.d, d), cell_under(plan.h, h),
                   cell_under(plan.w, w)};
    ppi_pairing pairing = {ppi_locate_entry(plan, tap, d, h, w), -1};
    if (ppi_holds(plan.image, at))
        pairing.cell = ppi_locate(plan.image, at);
    return pairing;
}

ppi_grid ppi_all_taps(ppi_columns_plan plan)
{
    ppi_grid taps = {.n.size = plan.image.n.size,
                     .c.size = plan.image.c.size,
                     .d.size = plan.d.kernel,
                     .h.size = plan.h.kernel,
                     .w.size = plan.w.kernel};
    return taps;
}

ppi_grid ppi_all_windows(ppi_columns_plan plan)
{
    ppi_grid windows = {.n.size = 1,
                        .c.size = 1,
                        .d.size = plan.d.windows,
                        .h.size = plan.h.windows,
                        .w.size = plan.w.windows};
    return windows;
}
