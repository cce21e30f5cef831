/* Pooling of whole planes, PPI_LANES of them at a time, so that their results fill a vector. */
#include "fast/tested/planar_lanes.h"
#include "ref/divisor.h"

#define CHAINS 4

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

PPI_INLINE void write_group(const ppi_planes *job, ppi_sink to, group g, ppi_v_f32 v)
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
static divisor divisor_of(const ppi_planes *job)
{
    ppi_divisor counts = ppi_divisor_at(job->call->pool, job->call->plan, (ppi_cell){0});
    if (counts.per_axis)
        return (divisor){(float)counts.d, (float)counts.h, (float)counts.w};
    return (divisor){1, 1, (float)((double)counts.d * (double)counts.h * (double)counts.w)};
}

PPI_INLINE ppi_v_f32 take(ppi_fold fold, ppi_source from, int64_t at, int64_t count,
                          ppi_v_f32 so_far, ppi_watch *watch)
{
    ppi_v_f32 v = ppi_read(from, at, count);
    if (fold == PPI_FOLD_MAX && !from.bytes)
        ppi_watch_pair(watch, v, v);
    return ppi_combine(fold, so_far, v);
}

/* Folds CHAINS planes, side by side, into one vector each. */
PPI_INLINE void fold_planes(ppi_fold fold, ppi_source from, group g, int64_t first, ppi_v_f32 *sums,
                            ppi_watch *watch)
{
    int64_t origins[CHAINS];
    PPI_UNROLL
    for (int i = 0; i < CHAINS; i++) {
        origins[i] = g.origin + ppi_least(first + i, g.count - 1) * g.stride;
        sums[i] = from.start;
    }
    if (first >= g.count)
        return;
    int64_t cell = 0;
    for (; cell + PPI_LANES <= g.cells; cell += PPI_LANES) {
        PPI_UNROLL
        for (int i = 0; i < CHAINS; i++)
            sums[i] = take(fold, from, origins[i] + cell, PPI_LANES, sums[i], watch);
    }
    if (cell < g.cells) {
        PPI_UNROLL
        for (int i = 0; i < CHAINS; i++)
            sums[i] = take(fold, from, origins[i] + cell, g.cells - cell, sums[i], watch);
    }
}

/* Folds neighbouring lanes, so that `a` and `b` share a vector. */
PPI_INLINE ppi_v_f32 merge(ppi_fold fold, ppi_v_f32 a, ppi_v_f32 b)
{
    return ppi_combine(fold, ppi_vevens_f32(a, b), ppi_vodds_f32(a, b));
}

/* Lane i is the fold of plane i. Its order is the same in every lane. */
PPI_INLINE ppi_v_f32 fold_group(ppi_fold fold, ppi_source from, group g, ppi_watch *watch)
{
    ppi_v_f32 merged[PPI_LANES / CHAINS];
    for (int i = 0; i < PPI_LANES / CHAINS; i++) {
        ppi_v_f32 sums[CHAINS];
        fold_planes(fold, from, g, (int64_t)i * CHAINS, sums, watch);
        merged[i] = merge(fold, merge(fold, sums[0], sums[1]), merge(fold, sums[2], sums[3]));
    }
    PPI_UNROLL
    for (size_t count = PPI_LANES / CHAINS / 2; count > 0; count /= 2) {
        PPI_UNROLL
        for (size_t i = 0; i < count; i++)
            merged[i] = merge(fold, merged[2 * i], merged[2 * i + 1]);
    }
    return merged[0];
}

/* Turns `count` cells of each plane into as many vectors, with a plane in each lane. */
static void read_across(const ppi_planes *job, const group *g, int64_t cell, int64_t count,
                        ppi_v_f32 cells[PPI_LANES])
{
    ppi_source from = ppi_source_of(job, job->type != PP_F32);
    for (int i = 0; i < PPI_LANES; i++)
        cells[i] = ppi_read(from, g->origin + ppi_least(i, g->count - 1) * g->stride + cell, count);
    ppi_vtranspose_f32(cells);
}

/* AVG-SUM. */
static ppi_v_f32 sum_in_order(const ppi_planes *job, const group *g)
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
static void write_index(const ppi_planes *job, const group *g, int64_t c, int64_t cell)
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
static void max_in_order(const ppi_planes *job, const group *g)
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
            ppi_planar_redo_cell(job, (ppi_cell){.n = g->n, .c = g->c + lane});
        else if (job->index.wanted)
            write_index(job, g, g->c + lane, numbers[lane]);
}

static void redo_group(const ppi_planes *job, group g)
{
    if (!job->plan.column_major) {
        max_in_order(job, &g);
        return;
    }
    for (int64_t lane = 0; lane < g.count; lane++)
        ppi_planar_redo_cell(job, (ppi_cell){.n = g.n, .c = g.c + lane});
}

PPI_INLINE void pool_groups(ppi_fold fold, bool bytes, const ppi_planes *job, int64_t first,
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

void PPI_ISA_NAME(ppi_planar_global)(const void *planes, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planes *job = planes;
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

void PPI_ISA_NAME(ppi_planar_global_ordered)(const void *planes, int64_t first, int64_t end,
                                             int32_t part)
{
    (void)part;
    const ppi_planes *job = planes;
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
