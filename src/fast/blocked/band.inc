/* Template: the loops that max and average pooling share. The file that includes it defines
 *
 *   KERNEL    the name of the entry point
 *   WIDTH     the channels in a vector
 *   recipe    what the outputs of a box share, and recipe_for, which makes it
 *   tally     the running result of a vector, and first_tally
 *   with_tap  a tally after one more tap, and with_taps after two
 *   is_sure   whether a tally holds the result, and finish, which writes it in either case
 *
 * It also defines ALWAYS_NARROW if WIDTH channels never pass 16 bytes. */

/* The channels in 16 bytes. Loads of no more cross fewer cache lines, and two fit in a cycle. */
#define NARROW (16 / (int64_t)sizeof(PP_T))

/* One row of a square window. */
/*@ requires ppi_tap_line_ok(l) && l.step <= l.reach && 1 <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. l.reach + loaded - 1));
    assigns \nothing; */
PPI_INLINE PP_NAME(tally)
    PP_NAME(with_row)(PP_NAME(tally) t, ppi_tap_line l, int64_t side, int64_t loaded, const PP_T *x)
{
    t = PP_NAME(with_taps)(t, loaded, x, x + l.step);
    return side == 3 ? PP_NAME(with_tap)(t, loaded, x + l.reach) : t;
}

/* Gives up, with false, at a tally that is not sure: a call here would spill the loop's vectors. */
/*@ requires \valid_read(pool) && ppi_group_ok(g, WIDTH) && ppi_march_ok(m);
    requires ppi_unrollable(g.taps) && g.count <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. m.last.x + ppi_last_load(g) + loaded - 1));
    requires \valid(y + (0 .. m.last.y + g.fourth.y + g.count - 1));
    assigns y[0 .. m.last.y + g.fourth.y + g.count - 1]; */
PPI_INLINE bool PP_NAME(pool_squares)(const pp_pool *pool, PP_NAME(recipe) r, ppi_group g,
                                      ppi_march m, int64_t side, int64_t loaded, const PP_T *x,
                                      PP_T *y)
{
    ppi_taps taps = g.taps;
    /*@ loop invariant ppi_marching(m, at) && at.y <= m.last.y;
        loop assigns at, y[0 .. m.last.y + g.fourth.y + g.count - 1];
        loop variant m.last.y - at.y; */
    for (ppi_offsets at = {0};; at = ppi_following(m, at)) {
        const PP_T *top = x + at.x;
        PP_NAME(tally) t = PP_NAME(first_tally)(r);
        t = PP_NAME(with_row)(t, taps.inner, side, loaded, top);
        if (side == 3)
            t = PP_NAME(with_row)(t, taps.inner, side, loaded, top + taps.middle.step);
        t = PP_NAME(with_row)(t, taps.inner, side, loaded, top + taps.middle.reach);
        if (ppi_seldom(!PP_NAME(is_sure)(t)))
            return false;
        PP_NAME(finish)(pool, r, taps, g.count, t, top, y + at.y);
        if (at.y == m.last.y)
            return true;
    }
}

/*@ requires \valid_read(pool) && ppi_group_ok(g, WIDTH) && g.count <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. ppi_last_load(g) + loaded - 1));
    requires \valid(y + (0 .. g.fourth.y + g.count - 1));
    assigns y[0 .. g.fourth.y + g.count - 1]; */
PPI_INLINE void PP_NAME(pool_group)(const pp_pool *pool, PP_NAME(recipe) r, ppi_group g,
                                    int64_t loaded, const PP_T *x, PP_T *y)
{
    PP_NAME(tally) first = PP_NAME(first_tally)(r), second = first, third = first, fourth = first;
    ppi_taps t = g.taps;
    /*@ loop invariant 0 <= i;
        loop assigns i, first, second, third, fourth;
        loop variant t.outer.reach - i; */
    for (int64_t i = t.empty ? t.outer.reach + 1 : 0; i <= t.outer.reach; i += t.outer.step) {
        /*@ loop invariant i <= j;
            loop assigns j, first, second, third, fourth;
            loop variant i + t.middle.reach - j; */
        for (int64_t j = i; j <= i + t.middle.reach; j += t.middle.step) {
            /*@ loop invariant j <= k;
                loop assigns k, first, second, third, fourth;
                loop variant j + t.inner.reach - k; */
            for (int64_t k = j; k <= j + t.inner.reach; k += t.inner.step) {
                first = PP_NAME(with_tap)(first, loaded, x + k);
                second = PP_NAME(with_tap)(second, loaded, x + g.second.x + k);
                third = PP_NAME(with_tap)(third, loaded, x + g.third.x + k);
                fourth = PP_NAME(with_tap)(fourth, loaded, x + g.fourth.x + k);
            }
        }
    }
    PP_NAME(finish)(pool, r, t, g.count, first, x, y);
    PP_NAME(finish)(pool, r, t, g.count, second, x + g.second.x, y + g.second.y);
    PP_NAME(finish)(pool, r, t, g.count, third, x + g.third.x, y + g.third.y);
    PP_NAME(finish)(pool, r, t, g.count, fourth, x + g.fourth.x, y + g.fourth.y);
}

/* The innermost march: of squares, or of groups if `side` is 0. */
/*@ requires \valid_read(pool) && ppi_group_ok(g, WIDTH) && ppi_march_ok(m);
    requires (side != 0 ==> ppi_unrollable(g.taps)) && g.count <= loaded <= WIDTH;
    requires \valid_read(x + (0 .. m.last.x + ppi_last_load(g) + loaded - 1));
    requires \valid(y + (0 .. m.last.y + g.fourth.y + g.count - 1));
    assigns y[0 .. m.last.y + g.fourth.y + g.count - 1]; */
PPI_INLINE bool PP_NAME(pool_march)(const pp_pool *pool, PP_NAME(recipe) r, ppi_group g,
                                    ppi_march m, int64_t side, int64_t loaded, const PP_T *x,
                                    PP_T *y)
{
    if (side != 0)
        return PP_NAME(pool_squares)(pool, r, g, m, side, loaded, x, y);
    /*@ loop invariant ppi_marching(m, at);
        loop assigns at, y[0 .. m.last.y + g.fourth.y + g.count - 1];
        loop variant m.last.y - at.y; */
    for (ppi_offsets at = {0}; at.y <= m.last.y; at = ppi_advance(m, at))
        PP_NAME(pool_group)(pool, r, g, loaded, x + at.x, y + at.y);
    return true;
}

/* `side` and `loaded` are constants. Few channels are loaded that wide where it reads only cells. */
/*@ requires \valid_read(pool) && ppi_sweep_in(s, WIDTH, length.x, length.y);
    requires (side != 0 ==> ppi_unrollable(s.group.taps)) && s.group.count <= loaded <= WIDTH;
    requires 0 <= gapless <= length.x;
    requires \valid_read(x + (0 .. length.x - 1)) && \valid(y + (0 .. length.y - 1));
    assigns y[0 .. length.y - 1]; */
PPI_INLINE bool PP_NAME(pool_sweep)(const pp_pool *pool, PP_NAME(recipe) r, ppi_sweep s,
                                    int64_t side, int64_t loaded, ppi_offsets length,
                                    int64_t gapless, const PP_T *x, PP_T *y)
{
    ppi_group g = s.group;
    ppi_march m = s.channels;
    int64_t last_whole = (g.count == loaded ? length.x : gapless) - loaded - m.last.x - g.fourth.x -
                         g.taps.outer.reach - g.taps.middle.reach - g.taps.inner.reach;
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
                bool done =
                    ppi_seldom(from > last_whole)
                        ? PP_NAME(pool_march)(pool, r, g, m, side, g.count, x + from, y + to)
                        : PP_NAME(pool_march)(pool, r, g, m, side, loaded, x + from, y + to);
                if (!done)
                    return false;
            }
        }
    }
    return true;
}

/*@ requires \valid_read(pool) && ppi_sweep_in(s, WIDTH, length.x, length.y);
    requires ppi_unrollable(s.group.taps) && 0 <= gapless <= length.x;
    requires \valid_read(x + (0 .. length.x - 1)) && \valid(y + (0 .. length.y - 1));
    assigns y[0 .. length.y - 1]; */
PPI_APART bool PP_NAME(sweep_squares)(const pp_pool *pool, PP_NAME(recipe) r, ppi_sweep s,
                                      int64_t side, ppi_offsets length, int64_t gapless,
                                      const PP_T *x, PP_T *y)
{
#ifndef ALWAYS_NARROW
    if (s.group.count <= NARROW && NARROW < WIDTH)
        return side == 2 ? PP_NAME(pool_sweep)(pool, r, s, 2, NARROW, length, gapless, x, y)
                         : PP_NAME(pool_sweep)(pool, r, s, 3, NARROW, length, gapless, x, y);
#endif
    return side == 2 ? PP_NAME(pool_sweep)(pool, r, s, 2, WIDTH, length, gapless, x, y)
                     : PP_NAME(pool_sweep)(pool, r, s, 3, WIDTH, length, gapless, x, y);
}

/*@ requires \valid_read(pool) && ppi_sweep_in(s, WIDTH, length.x, length.y);
    requires ppi_ungrouped(s.group) && 0 <= gapless <= length.x;
    requires \valid_read(x + (0 .. length.x - 1)) && \valid(y + (0 .. length.y - 1));
    assigns y[0 .. length.y - 1]; */
PPI_APART void PP_NAME(pool_box)(const pp_pool *pool, PP_NAME(recipe) r, ppi_sweep s,
                                 ppi_offsets length, int64_t gapless, const PP_T *x, PP_T *y)
{
    int64_t side = ppi_square_side(s.group.taps);
    if (side == 0 || !PP_NAME(sweep_squares)(pool, r, s, side, length, gapless, x, y))
        PP_NAME(pool_sweep)(pool, r, ppi_in_groups(s), 0, WIDTH, length, gapless, x, y);
}

/*@ requires \valid_read(pool) && ppi_blocked_ok(job) && ppi_band_in(band, job.plan.y);
    requires \valid_read(x + (0 .. job.plan.x.length - 1));
    requires \valid(y + (0 .. job.plan.y.length - 1));
    assigns y[0 .. job.plan.y.length - 1]; */
void PPI_ISA_NAME(PP_NAME(KERNEL))(const pp_pool *pool, ppi_blocked job, ppi_band band,
                                   const PP_T *x, PP_T *y)
{
    ppi_offsets length = {job.plan.x.length, job.plan.y.length};
    pp_cell o = {.n = band.n, .d = band.d, .h = band.h};
    /*@ loop invariant ppi_corner_in(o, band, job.plan.y);
        loop assigns o, y[0 .. job.plan.y.length - 1];
        loop variant ppi_rest(band.h_end - o.h, job.plan.y.w.size, o.w); */
    while (o.h < band.h_end) {
        ppi_stage stage = ppi_stage_at(job.plan, band, o, WIDTH);
        PP_NAME(pool_box)
        (pool, PP_NAME(recipe_for)(pool, job, o), stage.sweep, length, job.gapless, x, y);
        o = stage.next;
    }
}

#undef NARROW
