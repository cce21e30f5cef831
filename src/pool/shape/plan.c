#include "pool/shape/plan.h"

#include "pool/shape/placed.h"

/*@ // The line is spatial axis `axis` of this call. A negative axis is one that the tensor lacks.
    predicate ppi_planned(ppi_line l, pp_pool *pool, pp_view *x, integer axis) =
      ppi_line_ok(l) && ppi_line_for(l, pool, axis) &&
      (axis < 0 ? l.input == 1
       : l.input == x->shape.size[2 + axis] &&
         pp_axis_allowed(pool, x->shape.rank - 2, axis, l.input) &&
         pp_axis_size(pool, x->shape.rank - 2, axis, l.input, l.output) &&
         pp_is_only_size(pool, x->shape.rank - 2, axis, l.input, l.output));
    predicate ppi_allowed(pp_pool *pool, pp_view *x, pp_view *y, boolean forward) =
      forward ? pp_forward_allowed(pool, x, y) : pp_backward_allowed(pool, x, y);

    lemma ppi_axis_needed: \forall pp_pool *pool, pp_view *x, *y, integer axis;
      pp_pools(pool, x, y) && 0 <= axis < x->shape.rank - 2 ==>
        pp_axis_allowed(pool, x->shape.rank - 2, axis, x->shape.size[2 + axis]);
    lemma ppi_axis_pooled: \forall ppi_line l, pp_pool *pool, pp_view *x, *y, integer a;
      PP_D <= a <= PP_W && y->shape.rank == x->shape.rank &&
      ppi_planned(l, pool, x, pp_axis(x, a) - 2) ==>
        (pp_pools_axis(pool, x, y, a) <==> pp_size(y, a) == l.output); */

/* One function, which fills in its result as it goes: each that took or returned a part-made plan
 * would hold a copy on the stack. */
/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(y_view);
    assigns \nothing;
    ensures views: \result.status.rule == PP_OK ==>
      3 <= \result.rank == x_view->shape.rank == y_view->shape.rank <= PPI_GRID_RANK &&
      ppi_grid_is(\result.x, x_view) && ppi_grid_is(\result.y, y_view) &&
      ppi_fits(\result.x) && ppi_fits(\result.y) &&
      (forward ? ppi_distinct(\result.y) : ppi_distinct(\result.x));
    ensures lines: \result.status.rule == PP_OK ==>
      ppi_planned(\result.d, pool, x_view, x_view->shape.rank - 5) &&
      ppi_planned(\result.h, pool, x_view, x_view->shape.rank - 4) &&
      ppi_planned(\result.w, pool, x_view, x_view->shape.rank - 3) &&
      (\result.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR);
    ensures sizes: \result.status.rule == PP_OK ==>
      pp_size(y_view, PP_N) == x_view->shape.size[0] &&
      pp_size(y_view, PP_C) == x_view->shape.size[1] && pp_size(y_view, PP_D) == \result.d.output &&
      pp_size(y_view, PP_H) == \result.h.output && pp_size(y_view, PP_W) == \result.w.output;
    ensures allowed: \result.status.rule == PP_OK ==> ppi_allowed(pool, x_view, y_view, forward != 0);
    ensures accepts: ppi_allowed(pool, x_view, y_view, forward != 0) ==> \result.status.rule == PP_OK; */
static PPI_OWN_FRAME ppi_pool_plan plan_call(const pp_pool *pool, const pp_view *x_view,
                                             const pp_view *y_view, bool forward)
{
    ppi_pool_plan plan = {0};
    plan.status = ppi_check_view(x_view);
    if (plan.status.rule != PP_OK)
        return plan;
    plan.x = ppi_grid_of(x_view);
    if (!forward)
        plan.status = ppi_check_writable(x_view);
    if (plan.status.rule == PP_OK)
        plan.status = ppi_check_pool(pool, x_view->shape.rank);
    if (plan.status.rule != PP_OK)
        return plan;
    int32_t axes = (int32_t)x_view->shape.rank - 2;
    plan.w = ppi_whole_line(1);
    plan.h = plan.w;
    /*@ loop invariant 0 <= axis <= axes;
        loop invariant d: 0 < axis ==> ppi_planned(plan.d, pool, x_view, axis - 3);
        loop invariant h: ppi_planned(plan.h, pool, x_view, axis - 2);
        loop invariant w: ppi_planned(plan.w, pool, x_view, axis - 1);
        loop assigns axis, plan.status, plan.d, plan.h, plan.w;
        loop variant axes - axis; */
    for (int32_t axis = 0; axis < axes; axis++) {
        const ppi_checked_line next =
            ppi_resolve_line(pool, axis, axes, x_view->shape.size[2 + axis]);
        if (next.status.rule == PP_OK)
            plan.status = ppi_check_placement(next.line, axis);
        else
            plan.status = next.status;
        /*@ assert allowed: plan.status.rule == PP_OK <==>
              pp_axis_allowed(pool, axes, axis, x_view->shape.size[2 + axis]); */
        if (plan.status.rule != PP_OK)
            return plan;
        plan.d = plan.h;
        plan.h = plan.w;
        plan.w = next.line;
    }
    /*@ assert axes: y_view->shape.rank == x_view->shape.rank ==>
          (pp_pools_axis(pool, x_view, y_view, PP_D) <==> pp_size(y_view, PP_D) == plan.d.output) &&
          (pp_pools_axis(pool, x_view, y_view, PP_H) <==> pp_size(y_view, PP_H) == plan.h.output) &&
          (pp_pools_axis(pool, x_view, y_view, PP_W) <==> pp_size(y_view, PP_W) == plan.w.output); */
    plan.status = ppi_check_view(y_view);
    if (plan.status.rule != PP_OK)
        return plan;
    plan.y = ppi_grid_of(y_view);
    plan.rank = x_view->shape.rank;
    plan.column_major = pool->policy.scan == PP_SCAN_COLUMN_MAJOR;
    plan.status = ppi_check_sizes(y_view, plan.rank,
                                  (pp_cell){x_view->shape.size[0], x_view->shape.size[1],
                                            plan.d.output, plan.h.output, plan.w.output});
    if (plan.status.rule == PP_OK && forward)
        plan.status = ppi_check_writable(y_view);
    return plan;
}

PPI_IN_PLACE ppi_pool_plan ppi_plan_forward(const pp_pool *pool, const pp_view *x_view,
                                            const pp_view *y_view)
{
    return plan_call(pool, x_view, y_view, true);
}

ppi_pool_plan ppi_plan_backward(const pp_pool *pool, const pp_view *dx_view, const pp_view *dy_view)
{
    return plan_call(pool, dx_view, dy_view, false);
}

PPI_IN_PLACE ppi_window ppi_plan_window(const ppi_pool_plan plan, const pp_cell o)
{
    ppi_window window = {.n = o.n, .c = o.c, .column_major = plan.column_major};
    window.d = ppi_line_range(plan.d, o.d);
    window.h = ppi_line_range(plan.h, o.h);
    window.w = ppi_line_range(plan.w, o.w);
    return window;
}
