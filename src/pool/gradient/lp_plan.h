/* The plan of an Lp gradient, which also reads x. */
#ifndef POOLPROOF_POOL_GRADIENT_LP_PLAN_H
#define POOLPROOF_POOL_GRADIENT_LP_PLAN_H

#include "pool/shape/taps.h"

typedef struct ppi_lp_plan {
    pp_status status;      /* the rest means nothing unless this is PP_OK */
    ppi_pool_plan forward; /* from x to dy */
    ppi_grid dx;
} ppi_lp_plan;

/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(dy_view) && \valid_read(dx_view);
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_lp_backward_allowed(pool, x_view, dy_view, dx_view);
    ensures forward: \result.status.rule == PP_OK ==> \let p = \result.forward; ppi_plan_ok(p) &&
      p.x.length == x_view->length && p.y.length == dy_view->length &&
      (p.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR) &&
      ppi_lines_of(p, pool, x_view);
    ensures shows: \result.status.rule == PP_OK ==>
      ppi_plan_shows(\result.forward, pool, x_view, dy_view);
    ensures dx: \result.status.rule == PP_OK ==> ppi_fits(\result.dx) && ppi_distinct(\result.dx) &&
      ppi_congruent(\result.dx, \result.forward.x) && ppi_grid_is(\result.dx, dx_view) &&
      ppi_shows(\result.dx, dx_view); */
ppi_lp_plan ppi_plan_lp_backward(const pp_pool *pool, const pp_view *x_view, const pp_view *dy_view,
                                 const pp_view *dx_view);

#endif
