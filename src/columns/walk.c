#include "columns/walk.h"

/* From an entry to its cell */

/* -1 outside the image. */
/*@ requires ppi_slide_ok(a) && ppi_touch_in(a, t);
    assigns \nothing;
    ensures COL_LAYOUT: \let cell = ppi_cell_under(a, t.tap, t.window);
      \result == (0 <= cell < a.size ? cell : -1); */
static int64_t cell_under(ppi_slide a, ppi_touch t)
{
    int64_t padded =
        ppi_scale(t.window, a.stride, a.windows - 1) + ppi_scale(t.tap, a.dilation, a.kernel - 1);
    return a.pad <= padded && padded < a.size + a.pad ? padded - a.pad : -1;
}

/*@ predicate below(ppi_digits i, ppi_digits base) = 0 <= i.outer < base.outer &&
      0 <= i.d < base.d && 0 <= i.h < base.h && 0 <= i.w < base.w;
    predicate counts(integer total, ppi_digits base) =
      ppi_is_product(total, base.outer, base.d, base.h, base.w);
    logic integer volume(ppi_digits base) =
      ppi_times(ppi_times(ppi_times(base.outer, base.d), base.h), base.w);
    logic integer joined(ppi_digits i, ppi_digits base) =
      ppi_number(i.outer, i.d, i.h, i.w, base.d, base.h, base.w); */

/*@ requires 0 <= number < volume(base) && 0 <= base.d && 0 <= base.h && 0 <= base.w;
    assigns \nothing;
    ensures below(\result, base) && number == joined(\result, base); */
static ppi_digits split(int64_t number, ppi_digits base)
{
    //@ assert number < ppi_number(base.outer, 0, 0, 0, base.d, base.h, base.w);
    return ppi_digits_of(number, base.d, base.h, base.w);
}

int64_t ppi_locate_source(ppi_columns_plan plan, pp_cell entry)
{
    ppi_digits taps = {plan.image.c.size, plan.d.kernel, plan.h.kernel, plan.w.kernel};
    ppi_digits windows = {1, plan.d.windows, plan.h.windows, plan.w.windows};
    ppi_digits tap = split(entry.c, taps);
    ppi_digits window = split(entry.w, windows);
    ppi_touch d = {tap.d, window.d};
    ppi_touch h = {tap.h, window.h};
    ppi_touch w = {tap.w, window.w};
    pp_cell at = {entry.n, tap.outer, cell_under(plan.d, d), cell_under(plan.h, h),
                  cell_under(plan.w, w)};
    int64_t source = ppi_holds(plan.image, at) ? ppi_locate(plan.image, at) : -1;
    //@ assert pairs: ppi_pairs(plan, entry, tap.outer, d, h, w, source);
    return source;
}

/* From a cell to its entries */

/*@ requires below(i, base) && counts(volume(base), base);
    assigns \nothing;
    ensures 0 <= \result == joined(i, base) < volume(base); */
static int64_t join(ppi_digits i, ppi_digits base)
{
    int64_t number = ppi_flat(i.outer, base.outer, i.d, base.d);
    int64_t count = base.outer * base.d;
    number = ppi_flat(number, count, i.h, base.h);
    return ppi_flat(number, count * base.h, i.w, base.w);
}

int64_t ppi_locate_entry(ppi_columns_plan plan, pp_cell at, ppi_touch d, ppi_touch h, ppi_touch w)
{
    ppi_digits tap = {at.c, d.tap, h.tap, w.tap};
    ppi_digits taps = {plan.image.c.size, plan.d.kernel, plan.h.kernel, plan.w.kernel};
    ppi_digits window = {0, d.window, h.window, w.window};
    ppi_digits windows = {1, plan.d.windows, plan.h.windows, plan.w.windows};
    pp_cell entry = {.n = at.n, .c = join(tap, taps), .w = join(window, windows)};
    return ppi_locate(plan.col, entry);
}

/*@ // No window has one of these taps over the cell.
    predicate misses(ppi_slide a, integer cell, integer from, integer end) =
      \forall integer tap, window; from <= tap < end && 0 <= window < a.windows ==>
        ppi_cell_under(a, tap, window) != cell;

    lemma times_grows: \forall integer i, j, step;
      0 <= step && i <= j ==> ppi_times(i, step) <= ppi_times(j, step);

    // Under taps `from` to `last`, windows up to `window` fall short of the cell and the rest
    // overshoot it.
    predicate straddles(ppi_slide a, integer cell, integer from, integer last, integer window) =
      ppi_times(window, a.stride) + ppi_times(last, a.dilation) < cell + a.pad &&
      (window == a.windows - 1 ||
       ppi_times(window + 1, a.stride) + ppi_times(from, a.dilation) > cell + a.pad);
    lemma falls_short: \forall ppi_slide a, integer j, o, cell, from, last, window;
      0 <= a.stride && 0 <= a.dilation && straddles(a, cell, from, last, window) &&
      o <= window && j <= last ==> ppi_cell_under(a, j, o) < cell;
    lemma overshoots: \forall ppi_slide a, integer j, o, cell, from, last, window;
      0 <= a.stride && 0 <= a.dilation && straddles(a, cell, from, last, window) &&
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
        //@ assert misses(a, cell, tap, tap + leap);
        tap = leap < a.kernel - tap ? tap + leap : a.kernel;
    }
    return none;
}

/*@ lemma exact_quotient: \forall integer window, stride;
      0 <= window && 1 <= stride ==> ppi_times(window, stride) / stride == window;
    lemma one_window: \forall ppi_slide a, integer cell, tap, window;
      0 <= window && 1 <= a.stride && ppi_cell_under(a, tap, window) == cell ==>
        ppi_window_over(a, cell, tap) == window; */

ppi_touch ppi_next_touch(ppi_slide a, int64_t cell, int64_t from)
{
    ppi_touch next = search(a, cell, from);
    /* An induction over the taps that the search leapt. Ghost code is not compiled. */
    /*@ ghost
      /@ loop invariant from <= tap <= next.tap;
         loop invariant ppi_last_over(a, cell, tap) == ppi_last_over(a, cell, from);
         loop assigns tap;
         loop variant next.tap - tap; @/
      for (int64_t tap = from; tap < next.tap; tap++) {} */
    return next;
}
