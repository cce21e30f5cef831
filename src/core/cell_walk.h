/* The walk of grid.h in the terms of the claims: proved once in a file, and not for each type. */
#ifndef POOLPROOF_CORE_CELL_WALK_H
#define POOLPROOF_CORE_CELL_WALK_H

#include "core/view.h"

/*@ predicate ppi_folding(ppi_grid g, pp_view *view, pp_cell at) =
      ppi_walking(g, at) && (ppi_inside(g, at) || pp_after_cells(view, at)); */

/*@ requires ppi_fits(g) && ppi_shows(g, view);
    assigns \nothing;
    ensures ppi_folding(g, view, \result) && pp_before_cells(view, \result); */
static inline pp_cell ppi_fold_start(void) /*@ ghost (ppi_grid g, const pp_view *view) */
{
    pp_cell first = {0, 0, 0, 0, 0};
    return first;
}

/*@ requires ppi_shows(g, view) && ppi_inside(g, at);
    assigns \nothing;
    ensures ppi_folding(g, view, \result) && pp_last_cell(view, at, \result);
    ensures 0 <= ppi_cells_left(g, at) && ppi_cells_left(g, \result) < ppi_cells_left(g, at); */
static inline pp_cell ppi_fold_next(ppi_grid g, pp_cell at) /*@ ghost (const pp_view *view) */
{
    return ppi_next_cell(g, at);
}

#endif
