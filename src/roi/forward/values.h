/* The value of one output, for every method and element type. */
#ifndef POOLPROOF_ROI_FORWARD_VALUES_H
#define POOLPROOF_ROI_FORWARD_VALUES_H

#include "roi/forward/methods.h"

/*@ predicate ppi_is_output(ppi_roi_result m, pp_roi roi, integer E, double X[][][][], pp_cell x,
                            pp_roi_box b, pp_cell o) =
      pp_same_f64(m.value, pp_roi_value(roi, E, X, x.n, x.c, x.h, x.w, b, o)) &&
      m.index == pp_roi_index(roi, E, X, x.n, x.c, x.h, x.w, b, o) &&
      pp_roi_maximal(roi, E, X, x.n, x.c, x.h, x.w, b, o); */

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_tensor(x, g) && ppi_has_sizes(g, plan.input);
    requires plan.boxes.corners.type == pp_box_type(x.type);
    requires 0 <= at.n < plan.output.n && 0 <= at.h && 0 <= at.w;
    assigns \nothing;
    ensures \forall double X[][][][], pp_roi_box list[]; ppi_roi_inputs(X, list, plan, x, g) ==>
      ppi_is_output(\result, plan.roi, x.type, X, plan.input, list[at.n], at); */
ppi_roi_result ppi_roi_output(ppi_roi_plan plan, ppi_roi_buffer x, ppi_grid g, pp_cell at);

#endif
