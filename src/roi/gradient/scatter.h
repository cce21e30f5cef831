/* The gradient's sums, in float or double. */
#ifndef POOLPROOF_ROI_GRADIENT_SCATTER_H
#define POOLPROOF_ROI_GRADIENT_SCATTER_H

#include "roi/gradient/spread.h"

/* dx holds the sums of the deltas before (r, c, h, w), unless it overlaps an input. */
/* clang-format off */
#define PPI_DX_APART(b, size)                                                                      \
    ((b).type == PP_TYPE ==> PP_NAME(pp_apart)((b).PP_SUFFIX, size, dx, g.length))
#define PPI_INPUTS_APART                                                                           \
    (PPI_DX_APART(deltas.dy, deltas.grid.length) &&                                                \
     PPI_DX_APART(plan.boxes.corners, plan.boxes.grid.length))
#define PPI_SUMMED(...)                                                                            \
    (PPI_INPUTS_APART ==>                                                                          \
     \forall double DY[][][][], pp_roi_box list[], int64_t K[][][][], pp_cell t;                   \
     ppi_roi_inputs{Pre}(DY, list, plan, deltas.dy, deltas.grid) &&                                \
     ppi_index_table{Pre}(K, deltas) && ppi_inside(g, t) ==>                                       \
     PP_NAME(pp_same)(dx[ppi_offset(g, t)], PP_NAME(pp_roi_gradient)(t, plan.roi,                  \
         plan.boxes.corners.type, plan.input.h, plan.input.w, list, DY, deltas.indexed != 0, K,    \
         plan.output.c, plan.output.h, plan.output.w, __VA_ARGS__)))
/* clang-format on */

#define PP_TEMPLATE "roi/gradient/scatter.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* Zeroes dx and adds every delta. */
/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_deltas_ok(deltas, plan);
    requires PP_NAME(ppi_roi_sums)(dx, g) && ppi_has_sizes(g, plan.input);
    assigns dx[0 .. g.length - 1];
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(g, dx);
    ensures sums: PPI_SUMMED(plan.output.n, 0, 0, 0); */
void PP_NAME(ppi_roi_scatter)(ppi_roi_plan plan, ppi_roi_deltas deltas, PP_T *dx, ppi_grid g);

#endif
