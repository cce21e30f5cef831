#include "pool/shape/plan.h"

#include "pool/shape/line.h"

/*@ predicate ppi_line_counted(ppi_line l, pp_pool *pool, integer axes, integer axis) =
      0 <= axis ==> pp_axis_size(pool, axes, axis, l.input, l.output); */

/* A negative axis is one that the tensor lacks. */
/*@ requires \valid_read(pool) && axis < axes <= PP_MAX_KERNEL_AXES && (axis < 0 ==> input == 1);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_line_ok(\result.line) &&
      \result.line.input == input && ppi_line_for(\result.line, pool, axis);
    ensures \result.status.rule == PP_OK ==> ppi_line_counted(\result.line, pool, axes, axis); */
static ppi_checked_line plan_line(const pp_pool *pool, int32_t axis, int32_t axes, int64_t input)
{
    ppi_checked_line result = {ppi_ok(), ppi_whole_line(1)};
    if (axis >= 0)
        result = ppi_resolve_line(pool, axis, axes, input);
    if (result.status.rule == PP_OK)
        result.status = ppi_check_placement(result.line, axis);
    return result;
}

/*@ predicate ppi_half_planned(ppi_pool_plan p, ppi_tensor x) =
      p.rank == x.rank && p.x == x.grid &&
      ppi_line_ok(p.d) && ppi_line_ok(p.h) && ppi_line_ok(p.w) &&
      p.d.input == p.x.d.size && p.h.input == p.x.h.size && p.w.input == p.x.w.size; */

/* The plan without its y. */
/*@ requires \valid_read(pool);
    requires x.status.rule == PP_OK ==> x.rank <= PPI_GRID_RANK &&
      (x.rank < 5 ==> x.grid.d.size == 1) && (x.rank < 4 ==> x.grid.h.size == 1);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> x.status.rule == PP_OK;
    ensures \result.status.rule == PP_OK ==> ppi_half_planned(\result, x);
    ensures \result.status.rule == PP_OK ==> ppi_windows_for(\result, pool);
    ensures counted: \result.status.rule == PP_OK ==> 3 <= x.rank &&
      ppi_line_counted(\result.d, pool, x.rank - 2, x.rank - 5) &&
      ppi_line_counted(\result.h, pool, x.rank - 2, x.rank - 4) &&
      ppi_line_counted(\result.w, pool, x.rank - 2, x.rank - 3); */
static ppi_pool_plan plan_windows(const pp_pool *pool, ppi_tensor x)
{
    pp_status status = x.status.rule == PP_OK ? ppi_check_pool(pool, x.rank) : x.status;
    if (status.rule != PP_OK)
        return (ppi_pool_plan){.status = status};
    int32_t axes = (int32_t)x.rank - 2;
    ppi_checked_line d = plan_line(pool, axes - 3, axes, x.grid.d.size);
    ppi_checked_line h = plan_line(pool, axes - 2, axes, x.grid.h.size);
    ppi_checked_line w = plan_line(pool, axes - 1, axes, x.grid.w.size);
    status = ppi_first_refusal(d.status, ppi_first_refusal(h.status, w.status));
    bool column_major = pool->policy.scan == PP_SCAN_COLUMN_MAJOR;
    return (ppi_pool_plan){status, x.rank, x.grid, x.grid, d.line, h.line, w.line, column_major};
}

/*@ assigns \nothing;
    ensures \result.n == plan.x.n.size && \result.c == plan.x.c.size &&
      \result.d == plan.d.output && \result.h == plan.h.output && \result.w == plan.w.output; */
static pp_cell output_sizes(ppi_pool_plan plan)
{
    return (pp_cell){plan.x.n.size, plan.x.c.size, plan.d.output, plan.h.output, plan.w.output};
}

ppi_pool_plan ppi_plan_forward(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view)
{
    ppi_pool_plan plan = plan_windows(pool, ppi_input(x_view));
    ppi_tensor y = ppi_shaped_output(y_view, plan.rank, output_sizes(plan));
    plan.status = ppi_first_refusal(plan.status, y.status);
    plan.y = y.grid;
    return plan;
}

ppi_pool_plan ppi_plan_backward(const pp_pool *pool, const pp_view *dx_view, const pp_view *dy_view)
{
    ppi_pool_plan plan = plan_windows(pool, ppi_output(dx_view));
    ppi_tensor dy = ppi_shaped_input(dy_view, plan.rank, output_sizes(plan));
    plan.status = ppi_first_refusal(plan.status, dy.status);
    plan.y = dy.grid;
    return plan;
}

ppi_window ppi_plan_window(ppi_pool_plan plan, pp_cell o)
{
    return (ppi_window){o.n,
                        o.c,
                        ppi_line_range(plan.d, o.d),
                        ppi_line_range(plan.h, o.h),
                        ppi_line_range(plan.w, o.w),
                        plan.column_major};
}
