/* Template: the loops that max and average pooling share. The file that includes it defines
 *
 *   KERNEL       the name of the entry point
 *   WIDTH        the channels in a vector
 *   recipe       what the outputs of a box share, and recipe_for, which makes it
 *   tally        the running results of a group, and first_tally
 *   with_tap     a tally after one more tap
 *   store_group  which finishes a tally and writes it */

/* `loaded` is a constant where whole vectors are loaded. */
/*@ requires \valid_read(pool) && ppi_group_ok(g, WIDTH) && g.count <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. ppi_last_load(g) + loaded - 1));
    requires \valid(y + (0 .. g.fourth.y + g.count - 1));
    assigns y[0 .. g.fourth.y + g.count - 1]; */
PPI_INLINE void PP_NAME(pool_group)(const pp_pool *pool, PP_NAME(recipe) r, ppi_group g,
                                    int64_t loaded, const PP_T *x, PP_T *y)
{
    PP_NAME(tally) so_far = PP_NAME(first_tally)(r);
    ppi_taps t = g.taps;
    /*@ loop invariant 0 <= i;
        loop assigns i, so_far;
        loop variant t.outer.reach - i; */
    for (int64_t i = t.empty ? t.outer.reach + 1 : 0; i <= t.outer.reach; i += t.outer.step) {
        /*@ loop invariant i <= j;
            loop assigns j, so_far;
            loop variant i + t.middle.reach - j; */
        for (int64_t j = i; j <= i + t.middle.reach; j += t.middle.step) {
            /*@ loop invariant j <= k;
                loop assigns k, so_far;
                loop variant j + t.inner.reach - k; */
            for (int64_t k = j; k <= j + t.inner.reach; k += t.inner.step)
                so_far = PP_NAME(with_tap)(so_far, g, loaded, x + k);
        }
    }
    PP_NAME(store_group)(pool, r, g, so_far, x, y);
}

/* The innermost march. Vectors are loaded whole where that reads nothing from `whole_end` on. */
/*@ requires \valid_read(pool) && ppi_group_ok(g, WIDTH) && ppi_march_ok(m);
    requires \valid_read(x + (0 .. m.last.x + ppi_last_load(g) + g.count - 1));
    requires \valid_read(x + (0 .. whole_end - 1));
    requires \valid(y + (0 .. m.last.y + g.fourth.y + g.count - 1));
    assigns y[0 .. m.last.y + g.fourth.y + g.count - 1]; */
PPI_INLINE void PP_NAME(pool_march)(const pp_pool *pool, PP_NAME(recipe) r, ppi_group g,
                                    ppi_march m, int64_t whole_end, const PP_T *x, PP_T *y)
{
    int64_t extent =
        g.fourth.x + g.taps.outer.reach + g.taps.middle.reach + g.taps.inner.reach + WIDTH;
    /*@ loop invariant ppi_marching(m, at);
        loop assigns at, y[0 .. m.last.y + g.fourth.y + g.count - 1];
        loop variant m.last.y - at.y; */
    for (ppi_offsets at = {0}; at.y <= m.last.y; at = ppi_advance(m, at)) {
        if (at.x + extent <= whole_end)
            PP_NAME(pool_group)(pool, r, g, WIDTH, x + at.x, y + at.y);
        else
            PP_NAME(pool_group)(pool, r, g, g.count, x + at.x, y + at.y);
    }
}

/*@ requires \valid_read(pool) && ppi_sweep_in(s, WIDTH, length.x, length.y);
    requires 0 <= gapless <= length.x;
    requires \valid_read(x + (0 .. length.x - 1)) && \valid(y + (0 .. length.y - 1));
    assigns y[0 .. length.y - 1]; */
static void PP_NAME(pool_sweep)(const pp_pool *pool, PP_NAME(recipe) r, ppi_sweep s,
                                ppi_offsets length, int64_t gapless, const PP_T *x, PP_T *y)
{
    int64_t whole_end = s.group.count == WIDTH ? length.x : gapless;
    /*@ loop invariant ppi_marching(s.images, n);
        loop assigns n, y[0 .. length.y - 1];
        loop variant s.images.last.y - n.y; */
    for (ppi_offsets n = {0}; n.y <= s.images.last.y; n = ppi_advance(s.images, n)) {
        /*@ loop invariant ppi_marching(s.rows, h);
            loop assigns h, y[0 .. length.y - 1];
            loop variant s.rows.last.y - h.y; */
        for (ppi_offsets h = {0}; h.y <= s.rows.last.y; h = ppi_advance(s.rows, h)) {
            /*@ loop invariant ppi_marching(s.columns, w);
                loop assigns w, y[0 .. length.y - 1];
                loop variant s.columns.last.y - w.y; */
            for (ppi_offsets w = {0}; w.y <= s.columns.last.y; w = ppi_advance(s.columns, w)) {
                int64_t from = s.origin.x + n.x + h.x + w.x;
                int64_t to = s.origin.y + n.y + h.y + w.y;
                PP_NAME(pool_march)
                (pool, r, s.group, s.channels, whole_end - from, x + from, y + to);
            }
        }
    }
}

/*@ requires \valid_read(pool) && ppi_blocked_ok(job) && ppi_band_in(band, job.plan.y);
    requires \valid_read(x + (0 .. job.plan.x.length - 1));
    requires \valid(y + (0 .. job.plan.y.length - 1));
    assigns y[0 .. job.plan.y.length - 1]; */
void PPI_ISA_NAME(PP_NAME(KERNEL))(const pp_pool *pool, ppi_blocked job, ppi_band band,
                                   const PP_T *x, PP_T *y)
{
    ppi_offsets length = {job.plan.x.length, job.plan.y.length};
    ppi_cell o = {.n = band.n, .d = band.d, .h = band.h};
    /*@ loop invariant ppi_corner_in(o, band, job.plan.y);
        loop assigns o, y[0 .. job.plan.y.length - 1];
        loop variant ppi_rest(band.h_end - o.h, job.plan.y.w.size, o.w); */
    while (o.h < band.h_end) {
        ppi_stage stage = ppi_stage_at(job.plan, band, o, WIDTH);
        PP_NAME(pool_sweep)
        (pool, PP_NAME(recipe_for)(pool, job, o), stage.sweep, length, job.gapless, x, y);
        o = stage.next;
    }
}
