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
        if (path == PP_PATH_AVX2 || path == PP_PATH_AVX512)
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

void PP_NAME(ppi_blocked_max)(int32_t path, const pp_pool *pool, ppi_pool_plan plan, const PP_T *x,
                              PP_T *y)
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
