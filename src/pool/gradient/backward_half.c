/* Gradients of the 16-bit floats: widen into the workspace, use float's kernel, round once. */
#ifndef PP_T
#include "core/arithmetic.h"
#include "core/cells.h"
#include "pool/gradient/backward.h"
#include "spec/trusted/float_modes.h"

/* The workspace holds dx, then dy, then for Lp x, each without gaps. */
typedef struct staging {
    pp_status status;
    bool has_work; /* an empty workspace may be NULL, and must not be stepped through */
    ppi_grid dx, dy;
} staging;

/*@ requires 1 <= copies_of_dx <= 2;
    assigns \nothing;
    ensures \result.has_work != 0 ==> \result.status.rule == PP_OK && so_far.rule == PP_OK &&
      ppi_fits(\result.dx) && ppi_congruent(\result.dx, dx) && 1 <= \result.dx.length &&
      ppi_fits(\result.dy) && ppi_congruent(\result.dy, dy) &&
      \result.dx.length * copies_of_dx + \result.dy.length <= length; */
static staging stage(pp_status so_far, ppi_grid dx, ppi_grid dy, int64_t copies_of_dx,
                     int64_t length)
{
    ppi_grid wide_dx = ppi_dense_grid(ppi_sizes(dx));
    ppi_grid wide_dy = ppi_dense_grid(ppi_sizes(dy));
    int64_t needed = ppi_size_sum(ppi_size_product(wide_dx.length, copies_of_dx), wide_dy.length);
    if (so_far.rule != PP_OK)
        return (staging){.status = so_far};
    if (needed < 0)
        return (staging){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)};
    if (length < needed)
        return (staging){.status = ppi_refuse(PP_RULE_WORKSPACE, PPI_NO_AXIS, length, needed)};
    return (staging){so_far, wide_dx.length > 0, wide_dx, wide_dy};
}

/*@ requires ppi_plan_ok(plan) && ppi_fits(s.dx) && ppi_fits(s.dy);
    requires ppi_congruent(s.dx, plan.x) && ppi_congruent(s.dy, plan.y);
    assigns \nothing;
    ensures ppi_plan_ok(\result) && ppi_congruent(s.dx, \result.x);
    ensures \result.x.length == s.dx.length && \result.y.length == s.dy.length; */
static ppi_pool_plan staged_windows(ppi_pool_plan plan, staging s)
{
    return (ppi_pool_plan){plan.status, plan.rank, s.dx,   s.dy,
                           plan.d,      plan.h,    plan.w, plan.column_major};
}

/*@ requires ppi_scatter_ok(plan) && ppi_fits(s.dx) && ppi_fits(s.dy);
    requires ppi_congruent(s.dy, plan.from);
    assigns \nothing;
    ensures ppi_scatter_ok(\result) && \result.indices.length == plan.indices.length;
    ensures \result.to.length == s.dx.length && \result.from.length == s.dy.length; */
static ppi_scatter_plan staged_scatter(ppi_scatter_plan plan, staging s)
{
    return (ppi_scatter_plan){plan.status, s.dy, plan.indices, plan.numbering, s.dx, plan.scatter};
}

#define PP_TEMPLATE "pool/gradient/backward_half.c"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"

#else

pp_status PP_NAME(pp_max_pool_backward)(const pp_pool *pool, const pp_view *dy_view, const PP_T *dy,
                                        const pp_view *index_view, const int64_t *indices,
                                        const pp_view *dx_view, PP_T *dx, float *workspace,
                                        int64_t workspace_length)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_scatter_plan plan = ppi_plan_max_backward(pool, dy_view, index_view, indices, dx_view);
    staging s = stage(plan.status, plan.to, plan.from, 1, workspace_length);
    if (!s.has_work)
        return s.status;
    float *wide_dy = workspace + s.dx.length;
    PP_NAME(ppi_widen_cells)(dy, plan.from, wide_dy, s.dy);
    if (plan.scatter == PP_SCATTER_ACCUMULATE)
        PP_NAME(ppi_widen_cells)(dx, plan.to, workspace, s.dx);
    ppi_max_gradient_f32(staged_scatter(plan, s), wide_dy, indices, workspace);
    PP_NAME(ppi_narrow_cells)(workspace, s.dx, dx, plan.to);
    return s.status;
}

pp_status PP_NAME(pp_average_pool_backward)(const pp_pool *pool, const pp_view *dy_view,
                                            const PP_T *dy, const pp_view *dx_view, PP_T *dx,
                                            float *workspace, int64_t workspace_length)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_plan plan = ppi_plan_backward(pool, dx_view, dy_view);
    staging s = stage(plan.status, plan.x, plan.y, 1, workspace_length);
    if (!s.has_work)
        return s.status;
    float *wide_dy = workspace + s.dx.length;
    PP_NAME(ppi_widen_cells)(dy, plan.y, wide_dy, s.dy);
    ppi_average_gradient_f32(pool, staged_windows(plan, s), wide_dy, workspace);
    PP_NAME(ppi_narrow_cells)(workspace, s.dx, dx, plan.x);
    return s.status;
}

pp_status PP_NAME(pp_lp_pool_backward)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                       const pp_view *dy_view, const PP_T *dy,
                                       const pp_view *dx_view, PP_T *dx, float *workspace,
                                       int64_t workspace_length)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_lp_plan plan = ppi_plan_lp_backward(pool, x_view, dy_view, dx_view);
    staging s = stage(plan.status, plan.windows.x, plan.windows.y, 2, workspace_length);
    if (!s.has_work)
        return s.status;
    float *wide_dy = workspace + s.dx.length;
    float *wide_x = wide_dy + s.dy.length;
    PP_NAME(ppi_widen_cells)(dy, plan.windows.y, wide_dy, s.dy);
    PP_NAME(ppi_widen_cells)(x, plan.x, wide_x, s.dx);
    ppi_lp_gradient_f32(pool, staged_windows(plan.windows, s), wide_x, s.dx, wide_dy, workspace);
    PP_NAME(ppi_narrow_cells)(workspace, s.dx, dx, plan.windows.x);
    return s.status;
}

#endif
