/* From an entry of the columns to its cell of the image, and from a cell to its entries. */
#ifndef POOLPROOF_COLUMNS_WALK_H
#define POOLPROOF_COLUMNS_WALK_H

#include "columns/plan.h"

/* Where in the image's buffer an entry's cell is, or -1 if its tap is outside the image. */
/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.col, entry);
    assigns \nothing;
    ensures -1 <= \result == ppi_source(plan, entry) < plan.image.length; */
int64_t ppi_locate_source(ppi_columns_plan plan, pp_cell entry);

/* A step of the walk over a cell's entries, which goes down the rows. */
typedef struct ppi_term {
    int64_t row;   /* past the last entry, the number of rows */
    int64_t entry; /* where it is in the columns' buffer */
    ppi_touch d, h, w;
} ppi_term;

/*@ // The invariant of the walk: it is at an entry, or past them all.
    predicate ppi_is_term(ppi_columns_plan p, pp_cell at, ppi_term t) = t.row == p.col.c.size ||
      (0 <= t.row < p.col.c.size && 0 <= t.entry < p.col.length && 0 <= ppi_column(p, at, t.row) &&
       t.entry == ppi_entry(p, at.n, t.row, ppi_column(p, at, t.row)) &&
       ppi_touches(p.d, at.d, t.d) && t.d.tap == ppi_tap(p, PP_D, t.row) &&
       ppi_touches(p.h, at.h, t.h) && t.h.tap == ppi_tap(p, PP_H, t.row) &&
       ppi_touches(p.w, at.w, t.w) && t.w.tap == ppi_tap(p, PP_W, t.row));
    // Rows `from` to end - 1 have no entry for the cell.
    predicate ppi_no_terms(ppi_columns_plan p, pp_cell at, integer from, integer end) =
      from <= end && \forall integer row; from <= row < end ==> ppi_column(p, at, row) < 0; */

/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.image, at);
    assigns \nothing;
    ensures ppi_is_term(plan, at, \result);
    ensures skips_none: ppi_no_terms(plan, at, 0, \result.row); */
ppi_term ppi_first_term(ppi_columns_plan plan, pp_cell at);

/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.image, at);
    requires ppi_is_term(plan, at, t) && t.row < plan.col.c.size;
    assigns \nothing;
    ensures ppi_is_term(plan, at, \result);
    ensures skips_none: ppi_no_terms(plan, at, t.row + 1, \result.row); */
ppi_term ppi_next_term(ppi_columns_plan plan, pp_cell at, ppi_term t);

#endif
