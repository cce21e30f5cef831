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
