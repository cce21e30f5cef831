/*@ requires \valid_read(pool) && ppi_fits(g) && ppi_window_in(w, g);
    requires \valid_read(x + (0 .. g.length - 1));
    assigns \nothing; */
static PP_T PP_NAME(average)(const pp_pool *pool, const PP_T *x, ppi_grid g, ppi_window w,
                             ppi_divisor divisor)
{
#if PP_TYPE & PP_BYTES
    int64_t sum = 0;
    /*@ loop invariant ppi_scanning(w, t) && INT32_MIN <= sum <= INT32_MAX;
        loop assigns t, sum;
        loop variant ppi_taps_left(w, t); */
    for (ppi_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
        /* AVG-INTEGER-TAPS keeps the sum inside these limits; the proof does not count taps. */
        sum = ppi_clamp(sum + x[ppi_locate(g, t)] - pool->input_zero_point, INT32_MIN, INT32_MAX);
    }
    return (PP_T)ppi_integer_average(pool, (int32_t)sum, divisor, PP_NAME(ppi_lowest),
                                     PP_NAME(ppi_highest));
#else
    (void)pool;
    return PP_NAME(ppi_narrow)(PP_NAME(ppi_divide)(PP_NAME(ppi_sum)(x, g, w), divisor));
#endif
}

pp_status PP_NAME(pp_average_pool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                   const pp_view *y_view, PP_T *y)
{
    ppi_pool_plan plan = ppi_plan_forward(pool, x_view, y_view);
    if (plan.status.rule != PP_OK)
        return plan.status;
#if PP_TYPE & PP_BYTES
    pp_status status =
        ppi_check_integer_average(pool, plan, PP_NAME(ppi_lowest), PP_NAME(ppi_highest));
    if (status.rule != PP_OK)
        return status;
#endif
    /*@ loop invariant ppi_walking(plan.y, o);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (ppi_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o))
        y[ppi_locate(plan.y, o)] = PP_NAME(average)(pool, x, plan.x, ppi_plan_window(plan, o),
                                                    ppi_divisor_at(pool, plan, o));
    if (pool->clamp)
        PP_NAME(ppi_clamp_cells)(pool, y, plan.y);
    return plan.status;
}
