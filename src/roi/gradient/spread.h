/* Adds one delta to the cells that its output read, in float or double. */
#ifndef POOLPROOF_ROI_GRADIENT_SPREAD_H
#define POOLPROOF_ROI_GRADIENT_SPREAD_H

#include "core/cells.h"
#include "roi/gradient/deltas.h"

#define PP_TEMPLATE "roi/gradient/spread.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ predicate PP_NAME(ppi_roi_sums)(PP_T *dx, ppi_grid g) =
      ppi_fits(g) && ppi_distinct(g) && g.d.size == 1 && \valid(dx + (0 .. g.length - 1)); */

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_deltas_ok(deltas, plan);
    requires ppi_inside(deltas.grid, at);
    requires PP_NAME(ppi_roi_sums)(dx, g) && ppi_has_sizes(g, plan.input);
    assigns dx[0 .. g.length - 1];
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(g, dx);
    ensures sent: \forall double DY[][][][], pp_roi_box list[], int64_t K[][][][], pp_cell t;
      ppi_roi_inputs{Pre}(DY, list, plan, deltas.dy, deltas.grid) &&
      ppi_index_table{Pre}(K, deltas) && ppi_inside(g, t) ==>
        PP_NAME(pp_same)(dx[ppi_offset(g, t)], PP_NAME(pp_delta_sent)(t,
          \old(dx[ppi_offset(g, t)]), plan.roi, plan.boxes.corners.type, plan.input.h, plan.input.w,
          list[at.n], at.c, at.h, at.w, (PP_T)DY[at.n][at.c][at.h][at.w], deltas.indexed != 0,
          K[at.n][at.c][at.h][at.w])); */
void PP_NAME(ppi_roi_spread)(ppi_roi_plan plan, ppi_roi_deltas deltas, pp_cell at, PP_T *dx,
                             ppi_grid g);

#endif
