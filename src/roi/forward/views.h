/* Checks the tensors of a forward pass against its plan. */
#ifndef POOLPROOF_ROI_FORWARD_VIEWS_H
#define POOLPROOF_ROI_FORWARD_VIEWS_H

#include "roi/boxes.h"

typedef struct ppi_roi_views {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_grid x, y, indices;
} ppi_roi_views;

/*@ predicate ppi_roi_views_fit(ppi_roi_views g, ppi_roi_plan p) =
      ppi_fits(g.x) && ppi_has_sizes(g.x, p.input) &&
      ppi_fits(g.y) && ppi_distinct(g.y) && ppi_has_sizes(g.y, p.output);
    predicate ppi_roi_indices_fit(ppi_roi_views g) =
      ppi_fits(g.indices) && ppi_distinct(g.indices) && ppi_congruent(g.indices, g.y); */

/* Passes on a refusal of the plan's. */
/*@ requires \valid_read(x_view) && \valid_read(y_view);
    requires index_view == \null || \valid_read(index_view);
    requires plan.status.rule == PP_OK ==> ppi_plan_shows(plan, roi, &x_view->shape, box_view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==> plan.status.rule == PP_OK &&
      pp_roi_views_allowed(roi, x_view, box_view, y_view, index_view);
    ensures fit: \result.status.rule == PP_OK ==> plan.status.rule == PP_OK &&
      ppi_roi_views_fit(\result, plan) && (index_view != \null ==> ppi_roi_indices_fit(\result));
    ensures lengths: \result.status.rule == PP_OK ==> \result.x.length == x_view->length &&
      \result.y.length == y_view->length && \result.indices.length == pp_length(index_view);
    ensures shown: \result.status.rule == PP_OK ==>
      ppi_shows(\result.x, x_view) && ppi_shows(\result.y, y_view) &&
      (index_view != \null ==> ppi_shows(\result.indices, index_view)); */
ppi_roi_views ppi_roi_views_of(ppi_roi_plan plan, const pp_view *x_view, const pp_view *y_view,
                               const pp_view *index_view)
    /*@ ghost (const pp_roi *roi, const pp_view *box_view) */;

#endif
