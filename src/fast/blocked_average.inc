/*@ requires \valid_read(pool) && -MOST_ZERO_POINTS <= s.zero_points <= MOST_ZERO_POINTS;
    assigns \nothing; */
static PP_T PP_NAME(average_of)(const pp_pool *pool, PP_NAME(ppi_lane_sum) sum, scaling s)
{
#if PP_TYPE & PP_BYTES
    int32_t centred = (int32_t)ppi_clamp(sum - s.zero_points, INT32_MIN, INT32_MAX);
    return (PP_T)ppi_integer_average(pool, centred, s.divisor, PP_NAME(ppi_lowest),
                                     PP_NAME(ppi_highest));
#else
    (void)pool;
    return ppi_divide_f32(sum, s.divisor);
#endif
}

/* Every channel of one window, into the output pixel `y`. */
/*@ requires \valid_read(pool) && -MOST_ZERO_POINTS <= s.zero_points <= MOST_ZERO_POINTS;
    requires ppi_fits(g) && g.c.stride == 1 && ppi_window_in(w, g);
    requires \valid_read(x + (0 .. g.length - 1)) && \valid(y + (0 .. g.c.size - 1));
    assigns y[0 .. g.c.size - 1]; */
static void PP_NAME(pool_pixel)(int32_t path, const pp_pool *pool, scaling s, const PP_T *x,
                                ppi_grid g, ppi_window w, PP_T *y)
{
    PP_NAME(ppi_lane_sum) sums[PP_NAME(PPI_LANES)] = {0};
    /*@ loop invariant 0 <= first <= g.c.size;
        loop assigns first, sums[0 .. PP_NAME(PPI_LANES) - 1], y[0 .. g.c.size - 1];
        loop variant g.c.size - first; */
    for (int64_t first = 0; first < g.c.size;) {
        int64_t count = ppi_clamp(g.c.size - first, 1, PP_NAME(PPI_LANES));
        ppi_window block = w;
        block.c = first;
        if (path == PP_PATH_AVX2 || path == PP_PATH_AVX512)
            PP_NAME(ppi_block_sum_avx2)(x, g, block, count, sums);
        else
            PP_NAME(ppi_block_sum_portable)(x, g, block, count, sums);
        /*@ loop invariant 0 <= lane <= count;
            loop assigns lane, y[0 .. g.c.size - 1];
            loop variant count - lane; */
        for (int64_t lane = 0; lane < count; lane++)
            y[first + lane] = PP_NAME(average_of)(pool, sums[lane], s);
        first += count;
    }
}

void PP_NAME(ppi_blocked_average)(int32_t path, const pp_pool *pool, ppi_pool_plan plan,
                                  const PP_T *x, PP_T *y)
{
    ppi_grid pixels = ppi_pixels(plan.y);
    /*@ loop invariant ppi_walking(pixels, o);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(pixels, o); */
    for (ppi_cell o = {0}; ppi_holds(pixels, o); o = ppi_next_cell(pixels, o)) {
        ppi_window window = ppi_plan_window(plan, o);
        PP_T *pixel = y + ppi_locate_block(plan.y, o, plan.y.c.size);
        PP_NAME(pool_pixel)(path, pool, scaling_at(pool, plan, o), x, plan.x, window, pixel);
    }
    if (pool->clamp)
        PP_NAME(ppi_clamp_cells)(pool, y, plan.y);
}
