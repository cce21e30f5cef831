/* Every channel of one window, into the output pixel `y`. */
/*@ requires ppi_fits(g) && g.c.stride == 1 && ppi_window_in(w, g);
    requires \valid_read(x + (0 .. g.length - 1)) && \valid(y + (0 .. g.c.size - 1));
    assigns y[0 .. g.c.size - 1]; */
static void PP_NAME(pool_pixel)(int32_t path, ppi_max_rule rule, const PP_T *x, ppi_grid g,
                                ppi_window w, PP_T *y)
{
    PP_T maxima[PP_NAME(PPI_LANES)] = {0};
    /*@ loop invariant 0 <= first <= g.c.size;
        loop assigns first, maxima[0 .. PP_NAME(PPI_LANES) - 1], y[0 .. g.c.size - 1];
        loop variant g.c.size - first; */
    for (int64_t first = 0; first < g.c.size;) {
        int64_t count = ppi_clamp(g.c.size - first, 1, PP_NAME(PPI_LANES));
        ppi_window block = w;
        block.c = first;
        if (path == PP_PATH_AVX2)
            PP_NAME(ppi_block_max_avx2)(rule, x, g, block, count, maxima);
        else
            PP_NAME(ppi_block_max_portable)(rule, x, g, block, count, maxima);
        /*@ loop invariant 0 <= lane <= count;
            loop assigns lane, y[0 .. g.c.size - 1];
            loop variant count - lane; */
        for (int64_t lane = 0; lane < count; lane++)
            y[first + lane] = maxima[lane];
        first += count;
    }
}

/*@ requires \valid_read(pool) && ppi_blockable(plan);
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1]; */
static void PP_NAME(pool_pixels)(int32_t path, const pp_pool *pool, ppi_pool_plan plan,
                                 const PP_T *x, PP_T *y)
{
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
    ppi_grid pixels = ppi_pixels(plan.y);
    /*@ loop invariant ppi_walking(pixels, o);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(pixels, o); */
    for (ppi_cell o = {0}; ppi_holds(pixels, o); o = ppi_next_cell(pixels, o)) {
        ppi_window window = ppi_plan_window(plan, o);
        PP_T *pixel = y + ppi_locate_block(plan.y, o, plan.y.c.size);
        PP_NAME(pool_pixel)(path, rule, x, plan.x, window, pixel);
    }
    if (pool->clamp)
        PP_NAME(ppi_clamp_cells)(pool, y, plan.y);
}

pp_status PP_NAME(pp_fast_max_pool)(pp_fast *fast, const pp_pool *pool, const pp_view *x_view,
                                    const PP_T *x, const pp_view *y_view, PP_T *y,
                                    const pp_view *index_view, int64_t *indices)
{
    pp_status status = ppi_check_fast(fast);
    if (status.rule != PP_OK)
        return status;
    ppi_pool_plan plan = ppi_plan_forward(pool, x_view, y_view);
    int32_t path = ppi_choose_path(fast->wanted, plan);
    if (index_view != NULL)
        path = PP_PATH_REFERENCE;
    if (path == PP_PATH_REFERENCE)
        status = PP_NAME(pp_max_pool)(pool, x_view, x, y_view, y, index_view, indices);
    else
        PP_NAME(pool_pixels)(path, pool, plan, x, y);
    if (status.rule == PP_OK)
        fast->taken = path;
    return status;
}
