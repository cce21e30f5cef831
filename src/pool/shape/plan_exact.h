/* A kernel's plan holds the sizes and pads of shape inference. See pool_exact.h. */
#ifndef POOLPROOF_POOL_SHAPE_PLAN_EXACT_H
#define POOLPROOF_POOL_SHAPE_PLAN_EXACT_H

#include "pool/shape/line_exact.h"
#include "pool/shape/plan.h"

/*@ // A negative axis is one that the tensor lacks.
    predicate ppi_line_planned(ppi_line l, pp_pool *pool, integer axes, integer axis) =
      axis < 0 ? ppi_line_is_plane(l) : ppi_line_resolves(l, pool, axes, axis);
    predicate ppi_lines_planned(ppi_line d, ppi_line h, ppi_line w, pp_pool *pool, integer axes) =
      ppi_line_planned(d, pool, axes, axes - 3) && ppi_line_planned(h, pool, axes, axes - 2) &&
      ppi_line_planned(w, pool, axes, axes - 1); */

/* NOLINTBEGIN(readability-redundant-declaration): it adds to a contract. */

/*@ ensures resolved: \result.status.rule == PP_OK ==>
      ppi_lines_planned(\result.d, \result.h, \result.w, pool, \result.rank - 2); */
ppi_pool_plan ppi_plan_exactly(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view);

/* NOLINTEND(readability-redundant-declaration) */

#endif
