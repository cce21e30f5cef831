/* The gradient's checks, and its sums in float or double. */
#ifndef POOLPROOF_ROI_SCATTER_H
#define POOLPROOF_ROI_SCATTER_H

#include "roi/boxes.h"

/* The deltas, and the indices that go with them. */
typedef struct ppi_roi_deltas {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_roi_buffer dy;
    ppi_grid grid;
    bool indexed;
    const int64_t *indices;
    ppi_grid index_grid;
} ppi_roi_deltas;

/*@ predicate ppi_roi_deltas_ok(ppi_roi_deltas d) =
      ppi_roi_tensor(d.dy, d.grid) &&
      (d.indexed != 0 ==> ppi_fits(d.index_grid) && ppi_congruent(d.index_grid, d.grid) &&
                          pp_readable_i64(d.indices, d.index_grid.length)); */

/* Passes on a refusal of the plan's. */
/*@ requires \valid_read(dy_view) && ppi_roi_readable(dy, dy_view->length);
    requires index_view == \null || pp_input_i64(index_view, indices);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      plan.status.rule == PP_OK && ppi_roi_deltas_ok(\result); */
ppi_roi_deltas ppi_roi_deltas_of(ppi_roi_plan plan, const pp_view *dy_view, ppi_roi_buffer dy,
                                 const pp_view *index_view, const int64_t *indices);

#define PP_TEMPLATE "roi/scatter.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* Zeroes dx and adds every delta. */
/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_deltas_ok(deltas);
    requires ppi_fits(g) && ppi_has_sizes(g, plan.input) && \valid(dx + (0 .. g.length - 1));
    assigns dx[0 .. g.length - 1]; */
void PP_NAME(ppi_roi_scatter)(ppi_roi_plan plan, ppi_roi_deltas deltas, PP_T *dx, ppi_grid g);

#endif
