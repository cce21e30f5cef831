/* From an entry of the columns to its cell of the image, and from a cell to its entries. */
#ifndef POOLPROOF_COLUMNS_WALK_H
#define POOLPROOF_COLUMNS_WALK_H

#include "columns/walk_logic.h"

/* Where in the image's buffer an entry's cell is, or -1 if its tap is outside the image. */
/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.col, entry);
    assigns \nothing;
    ensures -1 <= \result < plan.image.length;
    ensures COL_LAYOUT: ppi_is_source(plan, entry, \result); */
int64_t ppi_locate_source(ppi_columns_plan plan, pp_cell entry);

/*@ predicate ppi_touches(ppi_slide a, integer cell, ppi_touch t) =
      ppi_touch_in(a, t) && t.window == ppi_window_over(a, cell, t.tap);
    // The invariant of a walk over the taps that are over a cell: it is at one, or past them all.
    predicate ppi_touching(ppi_slide a, integer cell, ppi_touch t) = t.tap == a.kernel ||
      (ppi_touches(a, cell, t) && ppi_last_over(a, cell, t.tap + 1) == t.tap); */

/* The first tap, from number `from` on, that some window has over cell `cell`. If there is none,
 * its tap is a.kernel. */
/*@ requires ppi_slide_ok(a) && 0 <= cell < a.size && 0 <= from <= a.kernel;
    assigns \nothing;
    ensures COL_LAYOUT: from <= \result.tap && ppi_touching(a, cell, \result);
    ensures skips_none:
      ppi_last_over(a, cell, \result.tap) == (from == 0 ? -1 : ppi_last_over(a, cell, from)); */
ppi_touch ppi_next_touch(ppi_slide a, int64_t cell, int64_t from);

/* Where in the columns' buffer cell `at` has the entry of a tap. */
/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.image, at);
    requires ppi_touches(plan.d, at.d, d) && ppi_touches(plan.h, at.h, h) &&
      ppi_touches(plan.w, at.w, w);
    assigns \nothing;
    ensures 0 <= \result < plan.col.length;
    ensures COL_LAYOUT: \result == ppi_entry_offset(plan, at, d.tap, h.tap, w.tap); */
int64_t ppi_locate_entry(ppi_columns_plan plan, pp_cell at, ppi_touch d, ppi_touch h, ppi_touch w);

#endif
