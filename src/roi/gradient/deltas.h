/* Checks the deltas of a gradient, and the indices that go with them. */
#ifndef POOLPROOF_ROI_GRADIENT_DELTAS_H
#define POOLPROOF_ROI_GRADIENT_DELTAS_H

#include "roi/boxes.h"

typedef struct ppi_roi_deltas {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_roi_buffer dy;
    ppi_grid grid;
    bool indexed;
    const int64_t *indices;
    ppi_grid index_grid;
} ppi_roi_deltas;

/*@ predicate ppi_roi_deltas_ok(ppi_roi_deltas d, ppi_roi_plan p) =
      ppi_roi_tensor(d.dy, d.grid) && ppi_has_sizes(d.grid, p.output) &&
      pp_has_gradient(p.roi.method, d.indexed != 0) &&
      (d.indexed != 0 ==> ppi_fits(d.index_grid) && ppi_congruent(d.index_grid, d.grid) &&
                          pp_readable_i64(d.indices, d.index_grid.length));

    // pp_tabulates_indices, for a grid.
    predicate ppi_index_table(int64_t K[][][][], ppi_roi_deltas d) =
      d.indexed != 0 ==> \forall pp_cell o; ppi_inside(d.index_grid, o) ==>
        K[o.n][o.c][o.h][o.w] == d.indices[ppi_offset(d.index_grid, o)]; */

/* Passes on a refusal of the plan's. */
/*@ requires \valid_read(dy_view) && ppi_roi_readable(dy, dy_view->length);
    requires index_view == \null || pp_input_i64(index_view, indices);
    requires plan.status.rule == PP_OK ==>
      ppi_roi_planes_ok(plan.input) && ppi_plan_shows(plan, roi, &dx_view->shape, box_view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> plan.status.rule == PP_OK &&
      pp_deltas_allowed(roi, dy_view, box_view, index_view, indices, dx_view);
    ensures ok: \result.status.rule == PP_OK ==> ppi_roi_deltas_ok(\result, plan);
    ensures shown: \result.status.rule == PP_OK ==>
      \result.dy == dy && \result.grid.length == dy_view->length &&
      ppi_shows(\result.grid, dy_view) && (\result.indexed != 0 <==> index_view != \null);
    ensures table: \result.status.rule == PP_OK ==> \forall int64_t K[][][][];
      pp_tabulates_indices(K, index_view, indices) ==> ppi_index_table(K, \result); */
ppi_roi_deltas ppi_roi_deltas_of(ppi_roi_plan plan, const pp_view *dy_view, ppi_roi_buffer dy,
                                 const pp_view *index_view, const int64_t *indices)
    /*@ ghost (const pp_roi *roi, const pp_view *box_view, const pp_view *dx_view) */;

#endif
