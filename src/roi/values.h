/* The value of one output, for every method and element type. */
#ifndef POOLPROOF_ROI_VALUES_H
#define POOLPROOF_ROI_VALUES_H

#include "roi/maximum.h"

/*@ // pp_roi_max, for a plan and a buffer of any type.
    predicate ppi_roi_max(ppi_roi_plan p, ppi_roi_buffer x, ppi_grid g, pp_cell o, double m,
                          integer index) =
      \let b = p.boxes; \let py = pp_py(p.roi, o); \let px = pp_px(p.roi, o);
      \let channel = pp_roi_channel(p.roi, o.c, py, px);
      pp_in_margin(p.roi, o) || o.n >= p.live ? pp_reads_nothing(m, index)
      : \exists integer image; pp_roi_image(p.roi.policy.image, ppi_image_number(b, o.n), image) &&
          (!(0 <= image < g.n.size && 0 <= channel < g.c.size) ? pp_reads_nothing(m, index)
           : \exists pp_cell lo, hi, chosen; lo.n == image && lo.c == channel &&
               pp_bin(p.roi, b.corners.type, 0, g.h.size, ppi_box_entry(b, o.n, 2),
                      ppi_box_entry(b, o.n, 0), py, lo.h, hi.h) &&
               pp_bin(p.roi, b.corners.type, 1, g.w.size, ppi_box_entry(b, o.n, 3),
                      ppi_box_entry(b, o.n, 1), px, lo.w, hi.w) &&
               ppi_bin_max(p.roi.policy, x, g, lo, hi, chosen, m) &&
               pp_bin_index(g.w.size, lo, hi, chosen, index)); */

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_tensor(x, g) && ppi_has_sizes(g, plan.input);
    requires 0 <= at.n && 0 <= at.h && 0 <= at.w;
    assigns \nothing;
    ensures maximum: plan.roi.method == PP_ROI_MAX ==>
      ppi_roi_max(plan, x, g, at, \result.value, \result.index); */
ppi_roi_result ppi_roi_output(ppi_roi_plan plan, ppi_roi_buffer x, ppi_grid g, pp_cell at);

#endif
