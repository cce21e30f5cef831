/* Everything about a pooling that does not depend on the element type. */
#ifndef POOLPROOF_POOL_SHAPE_PLAN_H
#define POOLPROOF_POOL_SHAPE_PLAN_H

#include "core/view.h"
#include "pool/shape/window.h"

typedef struct ppi_pool_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    int64_t rank;
    ppi_grid x, y; /* for a gradient, dx and dy */
    ppi_line d, h, w;
    bool column_major;
} ppi_pool_plan;

/*@ predicate ppi_joins(ppi_line l, ppi_axis x, ppi_axis y) =
      ppi_line_ok(l) && l.input == x.size && l.output == y.size;
    predicate ppi_plan_ok(ppi_pool_plan p) =
      ppi_fits(p.x) && ppi_fits(p.y) && p.x.n.size == p.y.n.size && p.x.c.size == p.y.c.size &&
      ppi_joins(p.d, p.x.d, p.y.d) && ppi_joins(p.h, p.x.h, p.y.h) && ppi_joins(p.w, p.x.w, p.y.w);

    // The plan is that of this call.
    predicate ppi_line_for(ppi_line l, pp_pool *pool, integer axis) =
      axis < 0 ? ppi_line_is_whole(l) : ppi_line_is(l, pool, axis);
    predicate ppi_windows_for(ppi_pool_plan p, pp_pool *pool) =
      ppi_line_for(p.d, pool, p.rank - 5) && ppi_line_for(p.h, pool, p.rank - 4) &&
      ppi_line_for(p.w, pool, p.rank - 3) &&
      (p.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR);
    predicate ppi_plan_for(ppi_pool_plan p, pp_pool *pool, pp_view *x_view, pp_view *y_view) =
      3 <= p.rank == x_view->shape.rank <= PPI_GRID_RANK &&
      ppi_grid_is(p.x, x_view) && ppi_grid_is(p.y, y_view) &&
      ppi_windows_for(p, pool);

    // `w` holds just the cells that output `o` is made of.
    predicate ppi_window_for(ppi_window w, ppi_pool_plan p, pp_cell o) =
      w.n == o.n && w.c == o.c && w.column_major == p.column_major &&
      ppi_lists(w.d, p.d, o.d) && ppi_lists(w.h, p.h, o.h) && ppi_lists(w.w, p.w, o.w);

    // The plan's cells and windows are those of the public claims.
    predicate ppi_plan_shows(ppi_pool_plan p, pp_pool *pool, pp_view *x_view, pp_view *y_view) =
      ppi_shows(p.x, x_view) && ppi_shows(p.y, y_view) &&
      \forall ppi_window w, pp_cell o, t; ppi_inside(p.y, o) && ppi_window_for(w, p, o) ==>
        (ppi_is_tap(w, t) <==> pp_is_tap(pool, x_view, o, t)); */

/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(y_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_plan_ok(\result) && ppi_distinct(\result.y) &&
      \result.x.length == x_view->length && \result.y.length == y_view->length;
    ensures \result.status.rule == PP_OK ==> ppi_plan_for(\result, pool, x_view, y_view);
    ensures shape: \result.status.rule == PP_OK ==> pp_pooled_shape(pool, x_view, y_view);
    ensures accepts: \result.status.rule == PP_OK <==> pp_forward_allowed(pool, x_view, y_view); */
ppi_pool_plan ppi_plan_forward(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view);

/* The same plan, for a kernel whose values are proved. */
/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(y_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_plan_ok(\result) && ppi_distinct(\result.y) &&
      ppi_plan_for(\result, pool, x_view, y_view) && pp_pooled_shape(pool, x_view, y_view);
    ensures shows: \result.status.rule == PP_OK ==> ppi_plan_shows(\result, pool, x_view, y_view);
    ensures accepts: \result.status.rule == PP_OK <==> pp_forward_allowed(pool, x_view, y_view); */
ppi_pool_plan ppi_plan_exactly(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view);

/*@ requires \valid_read(pool) && \valid_read(dx_view) && \valid_read(dy_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_plan_ok(\result) && ppi_distinct(\result.x) &&
      \result.x.length == dx_view->length && \result.y.length == dy_view->length;
    ensures \result.status.rule == PP_OK ==> ppi_plan_for(\result, pool, dx_view, dy_view);
    ensures accepts: \result.status.rule == PP_OK <==> pp_backward_allowed(pool, dx_view, dy_view); */
ppi_pool_plan ppi_plan_backward(const pp_pool *pool, const pp_view *dx_view,
                                const pp_view *dy_view);

/*@ requires \valid_read(pool) && \valid_read(dx_view) && \valid_read(dy_view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_plan_ok(\result) && ppi_distinct(\result.x) &&
      ppi_plan_for(\result, pool, dx_view, dy_view);
    ensures shows: \result.status.rule == PP_OK ==> ppi_plan_shows(\result, pool, dx_view, dy_view);
    ensures accepts: \result.status.rule == PP_OK <==> pp_backward_allowed(pool, dx_view, dy_view); */
ppi_pool_plan ppi_plan_backward_exactly(const pp_pool *pool, const pp_view *dx_view,
                                        const pp_view *dy_view);

/* The same windows, over another tensor of the input's shape. */
/*@ requires ppi_plan_ok(plan) && ppi_fits(x) && ppi_congruent(x, plan.x);
    assigns \nothing;
    ensures ppi_plan_ok(\result) && \result == {plan \with .x = x};
    ensures shows: \forall pp_pool *pool, pp_view *x_view, *y_view;
      ppi_plan_for(\result, pool, x_view, y_view) ==> ppi_plan_shows(\result, pool, x_view, y_view); */
ppi_pool_plan ppi_plan_over(ppi_pool_plan plan, ppi_grid x);

/* The window of output cell `o`. */
/*@ requires ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing;
    ensures ppi_window_in(\result, plan.x);
    ensures exact: ppi_window_for(\result, plan, o); */
ppi_window ppi_plan_window(ppi_pool_plan plan, pp_cell o);

#endif
