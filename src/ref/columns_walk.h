/* Which entry of the columns pairs with which cell of the image (COL-LAYOUT). */
#ifndef POOLPROOF_REF_COLUMNS_WALK_H
#define POOLPROOF_REF_COLUMNS_WALK_H

#include "shape/columns_plan.h"

/* One tap of one window, along one axis. */
typedef struct ppi_touch {
    int64_t tap, window;
} ppi_touch;

/*@ logic integer ppi_cell_under(ppi_slide a, ppi_touch t) =
      ppi_times(t.window, a.stride) + ppi_times(t.tap, a.dilation) - a.pad;
    predicate ppi_touch_in(ppi_slide a, ppi_touch t) =
      0 <= t.tap < a.kernel && 0 <= t.window < a.windows;
    // The invariant of a walk over the taps that touch a cell: it is at one, or past them all.
    predicate ppi_touching(ppi_slide a, ppi_touch t) = t.tap == a.kernel || ppi_touch_in(a, t);
    // No window has one of these taps over the cell.
    predicate ppi_misses(ppi_slide a, integer cell, integer from, integer end) =
      \forall ppi_touch t; ppi_touch_in(a, t) && from <= t.tap < end ==>
        ppi_cell_under(a, t) != cell; */

/* The first tap, from number `from` on, that some window has over cell `cell`. If there is none,
 * its tap is a.kernel. */
/*@ requires ppi_slide_ok(a) && 0 <= cell < a.size && 0 <= from <= a.kernel;
    assigns \nothing;
    ensures from <= \result.tap && ppi_touching(a, \result);
    ensures COL_LAYOUT: \result.tap < a.kernel ==> ppi_cell_under(a, \result) == cell;
    ensures skips_none: ppi_misses(a, cell, from, \result.tap); */
ppi_touch ppi_next_touch(ppi_slide a, int64_t cell, int64_t from);

/* Where in the columns' buffer plane (at.n, at.c) has the entry of a tap and window. */
/*@ requires ppi_columns_ok(plan) && 0 <= at.n < plan.image.n.size && 0 <= at.c < plan.image.c.size;
    requires ppi_touch_in(plan.d, d) && ppi_touch_in(plan.h, h) && ppi_touch_in(plan.w, w);
    assigns \nothing;
    ensures 0 <= \result < plan.col.length; */
int64_t ppi_locate_entry(ppi_columns_plan plan, ppi_cell at, ppi_touch d, ppi_touch h, ppi_touch w);

/*@ predicate ppi_are_taps(ppi_grid g, ppi_columns_plan plan) =
      g.n.size == plan.image.n.size && g.c.size == plan.image.c.size &&
      g.d.size == plan.d.kernel && g.h.size == plan.h.kernel && g.w.size == plan.w.kernel;
    predicate ppi_are_windows(ppi_grid g, ppi_columns_plan plan) = g.n.size == 1 && g.c.size == 1 &&
      g.d.size == plan.d.windows && g.h.size == plan.h.windows && g.w.size == plan.w.windows; */

/* Grids to walk, with no buffer behind them: the taps of every plane, and the windows. */

/*@ assigns \nothing;
    ensures ppi_are_taps(\result, plan); */
ppi_grid ppi_all_taps(ppi_columns_plan plan);

/*@ assigns \nothing;
    ensures ppi_are_windows(\result, plan); */
ppi_grid ppi_all_windows(ppi_columns_plan plan);

/* Places in the two buffers. `cell` is -1 if the tap is outside the image. */
typedef struct ppi_pairing {
    int64_t entry, cell;
} ppi_pairing;

/*@ requires ppi_columns_ok(plan);
    requires 0 <= tap.n < plan.image.n.size && 0 <= tap.c < plan.image.c.size;
    requires 0 <= tap.d < plan.d.kernel && 0 <= window.d < plan.d.windows;
    requires 0 <= tap.h < plan.h.kernel && 0 <= window.h < plan.h.windows;
    requires 0 <= tap.w < plan.w.kernel && 0 <= window.w < plan.w.windows;
    assigns \nothing;
    ensures 0 <= \result.entry < plan.col.length && -1 <= \result.cell < plan.image.length; */
ppi_pairing ppi_pair(ppi_columns_plan plan, ppi_cell tap, ppi_cell window);

#endif
