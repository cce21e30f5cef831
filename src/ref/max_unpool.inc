pp_status PP_NAME(pp_max_unpool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view, PP_T *y)
{
    ppi_scatter_plan plan = ppi_plan_unpool(pool, x_view, index_view, indices, y_view);
    if (plan.status.rule != PP_OK)
        return plan.status;
    PP_NAME(ppi_zero)(y, plan.to);
    /*@ loop invariant ppi_walking(plan.from, at);
        loop assigns at, y[0 .. plan.to.length - 1];
        loop variant ppi_cells_left(plan.from, at); */
    for (ppi_cell at = {0}; ppi_holds(plan.from, at); at = ppi_next_cell(plan.from, at)) {
        int64_t target = ppi_scatter_target(plan, indices, at);
        if (target >= 0)
            y[target] = x[ppi_locate(plan.from, at)];
    }
    return plan.status;
}
