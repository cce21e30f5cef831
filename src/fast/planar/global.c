/* Pooling of whole planes, PPI_LANES of them at a time, so that their results fill a vector. */
#include "fast/planar/lanes.h"
#include "pool/average/divisor.h"

/* Planes that are read side by side: enough to hide the latency of a sum. */
#define TOGETHER 4

/* Planes of one image. */
typedef struct group {
    int64_t n, c, count, left;
    int64_t origin, stride, cells;
} group;

/* The planes from (n, c) on, of which `left` remain. There are none at the end. */
PPI_INLINE group group_at(const ppi_grid *x, int64_t n, int64_t c, int64_t left)
{
    if (c == x->c.size) {
        c = 0;
        n++;
    }
    return (group){.n = n,
                   .c = c,
                   .count = ppi_least(ppi_least(x->c.size - c, left), PPI_LANES),
                   .left = left,
                   .origin = left > 0 ? n * x->n.stride + c * x->c.stride : 0,
                   .stride = x->c.stride,
                   .cells = x->d.size * x->h.size * x->w.size};
}

PPI_INLINE group first_group(const ppi_grid *x, int64_t first, int64_t end)
{
    return group_at(x, first / x->c.size, first % x->c.size, end - first);
}

PPI_INLINE group next_group(const ppi_grid *x, group g)
{
    return group_at(x, g.n, g.c + g.count, g.left - g.count);
}

PPI_INLINE void write_group(const ppi_planar_job *job, ppi_sink to, group g, ppi_v_f32 v)
{
    const ppi_grid *y = &job->plan.y;
    int64_t at = g.n * y->n.stride + g.c * y->c.stride;
    if (y->c.stride == 1) {
        ppi_write(to, at, v, g.count);
        return;
    }
    for (int64_t lane = 0; lane < g.count; lane++)
        ppi_write(to, at + lane * y->c.stride, ppi_vslide_f32(v, v, lane), 1);
}

typedef struct divisor {
    float d, h, w;
} divisor;

/* Where the counts are not divided by in turn, their product is rounded once, as in the reference. */
static divisor divisor_of(const ppi_planar_job *job)
{
    pp_divisor counts = ppi_divisor_at(job->call->pool, job->call->plan, (pp_cell){0});
    if (counts.per_axis)
        return (divisor){(float)counts.d, (float)counts.h, (float)counts.w};
    return (divisor){1, 1, (float)((double)counts.d * (double)counts.h * (double)counts.w)};
}

/* Folds the vector at `at` of each plane into its sum, but for its first `repeated` lanes. */
PPI_INLINE void take(ppi_fold fold, ppi_source from, int planes, int64_t at, group g,
                     int64_t repeated, ppi_v_f32 *sums, ppi_watch *watch)
{
    PPI_UNROLL
    for (int i = 0; i < planes; i++) {
        at = i > 0 ? ppi_held(at + g.stride) : at;
        ppi_v_f32 v = ppi_read(from, at, PPI_LANES);
        if (fold == PPI_FOLD_MAX && !from.bytes)
            ppi_watch_pair(watch, v, v);
        v = ppi_combine(fold, sums[i], v);
        bool counts_twice = fold == PPI_FOLD_SUM && repeated > 0;
        sums[i] = counts_twice ? ppi_vselect_f32(ppi_mask_first(repeated), sums[i], v) : v;
    }
}

/* Folds a constant number of planes, each at least a vector long, into one vector each. */
PPI_INLINE void fold_planes(ppi_fold fold, ppi_source from, int planes, int64_t origin, group g,
                            ppi_v_f32 *sums, ppi_watch *watch)
{
    PPI_UNROLL
    for (int i = 0; i < planes; i++)
        sums[i] = from.start;
    int64_t cell = 0;
    for (; cell + PPI_LANES <= g.cells; cell += PPI_LANES)
        take(fold, from, planes, origin + cell, g, 0, sums, watch);
    int64_t repeated = cell + PPI_LANES - g.cells;
    if (repeated < PPI_LANES)
        take(fold, from, planes, origin + g.cells - PPI_LANES, g, repeated, sums, watch);
}

PPI_INLINE ppi_v_f32 fold_plane(ppi_fold fold, ppi_source from, int64_t origin, group g,
                                ppi_watch *watch)
{
    ppi_v_f32 sum;
    if (g.cells >= PPI_LANES) {
        fold_planes(fold, from, 1, origin, g, &sum, watch);
        return sum;
    }
    ppi_v_f32 v = ppi_read(from, origin, g.cells);
    if (fold == PPI_FOLD_MAX && !from.bytes)
        ppi_watch_pair(watch, v, v);
    return ppi_combine(fold, from.start, v);
}

/* Folds neighbouring lanes, so that `a` and `b` share a vector. */
PPI_INLINE ppi_v_f32 merge(ppi_fold fold, ppi_v_f32 a, ppi_v_f32 b)
{
    return ppi_combine(fold, ppi_vevens_f32(a, b), ppi_vodds_f32(a, b));
}

/* Lane i is the fold of plane i. Its order is the same in every lane. */
PPI_INLINE ppi_v_f32 fold_group(ppi_fold fold, ppi_source from, group g, ppi_watch *watch)
{
    ppi_v_f32 sums[PPI_LANES];
    if (g.count == PPI_LANES && g.cells >= PPI_LANES && !from.bytes) {
        PPI_UNROLL
        for (int i = 0; i < PPI_LANES; i += TOGETHER)
            fold_planes(fold, from, TOGETHER, g.origin + i * g.stride, g, sums + i, watch);
    } else {
        ppi_v_f32 each[PPI_LANES]; /* indexed by a variable, which would keep `sums` in memory */
        for (int i = 0; i < PPI_LANES; i++)
            each[i] = i < g.count ? fold_plane(fold, from, g.origin + i * g.stride, g, watch)
                                  : from.start;
        PPI_UNROLL
        for (int i = 0; i < PPI_LANES; i++)
            sums[i] = each[i];
    }
    PPI_UNROLL
    for (int round = 1; round <= __builtin_ctz(PPI_LANES); round++) {
        PPI_UNROLL
        for (size_t i = 0; i < PPI_LANES / 2; i++)
            if (i < (size_t)PPI_LANES >> round)
                sums[i] = merge(fold, sums[2 * i], sums[2 * i + 1]);
    }
    return sums[0];
}

/* Turns `count` cells of each plane into as many vectors, with a plane in each lane. */
static void read_across(const ppi_planar_job *job, const group *g, int64_t cell, int64_t count,
                        ppi_v_f32 cells[PPI_LANES])
{
    ppi_source from = ppi_source_of(job, job->type != PP_F32);
    for (int i = 0; i < PPI_LANES; i++)
        cells[i] = ppi_read(from, g->origin + ppi_least(i, g->count - 1) * g->stride + cell, count);
    ppi_vtranspose_f32(cells);
}

/* AVG-SUM. */
static ppi_v_f32 sum_in_order(const ppi_planar_job *job, const group *g)
{
    ppi_v_f32 sum = ppi_vsplat_f32(0);
    for (int64_t cell = 0; cell < g->cells; cell += PPI_LANES) {
        ppi_v_f32 cells[PPI_LANES];
        int64_t count = ppi_least(g->cells - cell, PPI_LANES);
        read_across(job, g, cell, count, cells);
        for (int64_t i = 0; i < count; i++)
            sum = ppi_vadd_f32(sum, cells[i]);
    }
    return sum;
}

/* MAX-INDEX, for cell number `cell` of plane `c`. */
static void write_index(const ppi_planar_job *job, const group *g, int64_t c, int64_t cell)
{
    const ppi_grid *to = &job->index.indices;
    const ppi_grid *numbering = &job->index.numbering;
    int64_t row = cell / numbering->w.size;
    job->indices[g->n * to->n.stride + c * to->c.stride] =
        g->n * numbering->n.stride + c * numbering->c.stride +
        row / numbering->h.size * numbering->d.stride +
        row % numbering->h.size * numbering->h.stride +
        cell % numbering->w.size * numbering->w.stride;
}

/* MAX-TIE, for a row-major scan. */
static void max_in_order(const ppi_planar_job *job, const group *g)
{
    bool last_wins = job->call->pool->policy.tie == PP_TIE_LAST;
    ppi_v_f32 best = ppi_vsplat_f32(job->start);
    ppi_v_i32 number = ppi_vsplat_i32(0);
    for (int64_t cell = 0; cell < g->cells; cell += PPI_LANES) {
        ppi_v_f32 cells[PPI_LANES];
        int64_t count = ppi_least(g->cells - cell, PPI_LANES);
        read_across(job, g, cell, count, cells);
        for (int64_t i = 0; i < count; i++) {
            ppi_v_f32 v = ppi_mark_nan(cells[i]);
            ppi_mask wins = last_wins ? ppi_vat_least_f32(v, best) : ppi_vabove_f32(v, best);
            number = ppi_vselect_i32(wins, ppi_vsplat_i32((int32_t)(cell + i)), number);
            best = ppi_vselect_f32(wins, v, best);
        }
    }
    write_group(job, ppi_sink_of(job), *g, best);
    float maxima[PPI_LANES];
    int32_t numbers[PPI_LANES];
    ppi_vstore_f32(maxima, best);
    ppi_vstore_i32(numbers, number);
    for (int64_t lane = 0; lane < g->count; lane++)
        if (maxima[lane] == job->start || maxima[lane] == __builtin_inff())
            job->redo_cell(job, (pp_cell){.n = g->n, .c = g->c + lane});
        else if (job->index.wanted)
            write_index(job, g, g->c + lane, numbers[lane]);
}

static void redo_group(const ppi_planar_job *job, group g)
{
    if (!job->plan.column_major) {
        max_in_order(job, &g);
        return;
    }
    for (int64_t lane = 0; lane < g.count; lane++)
        job->redo_cell(job, (pp_cell){.n = g.n, .c = g.c + lane});
}

PPI_INLINE void pool_groups(ppi_fold fold, bool bytes, const ppi_planar_job *job, int64_t first,
                            int64_t end)
{
    const ppi_grid x = job->plan.x;
    ppi_source from = ppi_source_of(job, bytes);
    ppi_sink to = ppi_sink_of(job);
    divisor by = fold == PPI_FOLD_SUM ? divisor_of(job) : (divisor){1, 1, 1};
    for (group g = first_group(&x, first, end); g.count > 0; g = next_group(&x, g)) {
        ppi_watch watch = ppi_new_watch();
        ppi_v_f32 v = fold_group(fold, from, g, &watch);
        if (fold == PPI_FOLD_SUM)
            v = ppi_average(to, v, by.d, by.h, ppi_vsplat_f32(by.w));
        write_group(job, to, g, v);
        if (ppi_order_shows(watch))
            redo_group(job, g);
    }
}

void PPI_ISA_NAME(ppi_planar_global)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planar_job *job = shared;
    if (job->average && job->type == PP_F32)
        pool_groups(PPI_FOLD_SUM, false, job, first, end);
    else if (job->average)
        pool_groups(PPI_FOLD_SUM, true, job, first, end);
    else if (job->type == PP_F32)
        pool_groups(PPI_FOLD_MAX, false, job, first, end);
    else
        pool_groups(PPI_FOLD_MAX, true, job, first, end);
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}

void PPI_ISA_NAME(ppi_planar_global_ordered)(const void *shared, int64_t first, int64_t end,
                                             int32_t part)
{
    (void)part;
    const ppi_planar_job *job = shared;
    ppi_sink to = ppi_sink_of(job);
    divisor by = divisor_of(job);
    const ppi_grid *x = &job->plan.x;
    for (group g = first_group(x, first, end); g.count > 0; g = next_group(x, g)) {
        if (job->average)
            write_group(job, to, g,
                        ppi_average(to, sum_in_order(job, &g), by.d, by.h, ppi_vsplat_f32(by.w)));
        else
            max_in_order(job, &g);
    }
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
