/* What one output reads. */
#ifndef POOLPROOF_ROI_SITE_H
#define POOLPROOF_ROI_SITE_H

#include "roi/boxes.h"

typedef struct ppi_roi_site {
    pp_cell plane; /* its first cell; outside the input if the output reads nothing */
    pp_box_side rows, columns;
    int64_t row_bin, column_bin;
} ppi_roi_site;

/* The arguments by which a claim names the bin of `site`. */
#define PPI_SIDES site.rows, site.columns, site.row_bin, site.column_bin

/*@ predicate ppi_roi_site_in(ppi_roi_site s, ppi_grid g) =
      ppi_inside(g, s.plane) && s.rows.size == g.h.size && s.columns.size == g.w.size;

    // Output o, of box b, reads s.
    predicate ppi_is_site(ppi_roi_site s, ppi_roi_plan p, pp_roi_box b, pp_cell o) =
      pp_in_margin(p.roi, o.h, o.w) || b.image < 0 ? s.plane.n < 0
      : s.row_bin == pp_py(p.roi, o.h) && s.column_bin == pp_px(p.roi, o.w) &&
        s.plane.n == b.image && s.plane.c == pp_channel_read(p.roi, o) &&
        s.plane.d == 0 && s.plane.h == 0 && s.plane.w == 0 &&
        ppi_same_side(s.rows, pp_box_rows(p.roi, p.boxes.corners.type, p.input.h, b)) &&
        ppi_same_side(s.columns, pp_box_columns(p.roi, p.boxes.corners.type, p.input.w, b)); */

/* The boxes are read again here, and an output may have overwritten them since they were checked.
 * So the plane need not be in the input: test it with ppi_holds. */
/*@ requires ppi_roi_plan_ok(plan) && 0 <= at.n < plan.output.n && 0 <= at.h && 0 <= at.w;
    assigns \nothing;
    ensures \result.rows.size == plan.input.h && \result.columns.size == plan.input.w;
    ensures site: \forall pp_roi_box list[]; ppi_roi_lists(list, plan) ==>
      ppi_is_site(\result, plan, list[at.n], at); */
ppi_roi_site ppi_roi_site_of(ppi_roi_plan plan, pp_cell at);

/* The four cells about a sample. */
/*@ requires ppi_roi_tensor(x, g) && ppi_inside(g, plane);
    requires ppi_roi_sample_in(row, g.h.size) && ppi_roi_sample_in(column, g.w.size);
    assigns \nothing;
    ensures \forall double X[][][][]; ppi_roi_table(X, x, g) ==> ppi_quad_is(\result,
      X[plane.n][plane.c][row.low][column.low], X[plane.n][plane.c][row.low][column.high],
      X[plane.n][plane.c][row.high][column.low], X[plane.n][plane.c][row.high][column.high]); */
ppi_roi_quad ppi_roi_neighbours(ppi_roi_buffer x, ppi_grid g, pp_cell plane, ppi_roi_sample row,
                                ppi_roi_sample column);

#endif
