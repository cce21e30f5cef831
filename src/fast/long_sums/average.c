/* The kernels of long_sums.h. The vector layer has no doubles, so these are plain loops of constant
 * counts, which the compiler turns into vectors. */
#include "core/arithmetic.h"
#include "fast/long_sums/long_sums.h"
#include "pool/average/divisor.h"

/* A window's taps on one axis, as offsets. */
typedef struct run {
    int64_t count, step;
} run;

typedef struct taps {
    const float *first;
    run outer, middle, inner;
} taps;

static run run_of(ppi_range range, ppi_axis axis)
{
    int64_t count = ppi_divide_up(range.end - range.first, range.step);
    return (run){count, count > 1 ? range.step * axis.stride : 0};
}

static taps taps_of(const ppi_long_sums *job, pp_cell o)
{
    const ppi_grid *x = &job->call->plan.x;
    ppi_window window = ppi_plan_window(job->call->plan, o);
    pp_cell first = ppi_first_tap(window);
    if (!ppi_more_taps(window, first))
        return (taps){.first = job->x};
    const float *at = job->x + ppi_locate(*x, first);
    run d = run_of(window.d, x->d), h = run_of(window.h, x->h), w = run_of(window.w, x->w);
    return window.column_major && !job->along_rows ? (taps){at, w, h, d} : (taps){at, d, h, w};
}

/* AVG-SUM, for a constant number of channels that are `stride` apart. */
PPI_INLINE void sum_channels(taps t, int channels, int64_t stride, double *results)
{
    double sums[PPI_LONG_LANES] = {0};
    for (int64_t i = 0; i < t.outer.count; i++)
        for (int64_t j = 0; j < t.middle.count; j++) {
            const float *line = t.first + i * t.outer.step + j * t.middle.step;
            for (int64_t k = 0; k < t.inner.count; k++) {
                PPI_UNROLL
                for (int c = 0; c < channels; c++)
                    sums[c] += line[k * t.inner.step + c * stride];
            }
        }
    PPI_UNROLL
    for (int c = 0; c < channels; c++)
        results[c] = sums[c];
}

/* Sums the first of `left` channels and as many more as suits it. Returns how many. */
PPI_APART int64_t sum_in_order(taps t, int64_t left, int64_t stride, double *sums)
{
    if (stride == 1 && left >= PPI_LONG_LANES) {
        sum_channels(t, PPI_LONG_LANES, 1, sums);
        return PPI_LONG_LANES;
    }
    if (stride == 1 && left >= PPI_LONG_LANES / 2) {
        sum_channels(t, PPI_LONG_LANES / 2, 1, sums);
        return PPI_LONG_LANES / 2;
    }
    if (left >= 4)
        sum_channels(t, 4, stride, sums);
    else if (left == 3)
        sum_channels(t, 3, stride, sums);
    else
        sum_channels(t, 1, stride, sums);
    return left >= 4 ? 4 : left == 3 ? 3 : 1;
}

PPI_APART void add_row(const float *restrict row, int64_t count, double *restrict sums)
{
    int64_t at = 0;
    for (; at + PPI_LONG_LANES <= count; at += PPI_LONG_LANES) {
        PPI_UNROLL
        for (int lane = 0; lane < PPI_LONG_LANES; lane++)
            sums[lane] += row[at + lane];
    }
    for (int lane = 0; at + lane < count; lane++)
        sums[lane] += row[at + lane];
}

static int64_t sum_along_rows(taps t, double *sum)
{
    if (t.middle.step == t.inner.count) { /* the rows touch */
        t.inner.count *= t.middle.count;
        t.middle.count = 1;
    }
    double sums[PPI_LONG_LANES] = {0};
    for (int64_t i = 0; i < t.outer.count; i++)
        for (int64_t j = 0; j < t.middle.count; j++)
            add_row(t.first + i * t.outer.step + j * t.middle.step, t.inner.count, sums);
    *sum = 0;
    for (int lane = 0; lane < PPI_LONG_LANES; lane++)
        *sum += sums[lane];
    return 1;
}

/* Averages the window of `o` in its channel and the next, up to channel `end`. */
static void average_window(const ppi_long_sums *job, pp_cell o, int64_t end)
{
    const ppi_pool_plan *plan = &job->call->plan;
    pp_divisor divisor = ppi_divisor_at(job->call->pool, *plan, o);
    while (o.c < end) {
        double sums[PPI_LONG_LANES];
        taps t = taps_of(job, o);
        int64_t count = job->along_rows ? sum_along_rows(t, sums)
                                        : sum_in_order(t, end - o.c, plan->x.c.stride, sums);
        for (int64_t i = 0; i < count; i++, o.c++)
            job->y[ppi_locate(plan->y, o)] = (float)ppi_divide_f64(sums[i], divisor);
    }
}

void PPI_ISA_NAME(ppi_long_average)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_long_sums *job = shared;
    const ppi_grid *y = &job->call->plan.y;
    int64_t groups = ppi_divide_up(y->c.size, job->channels);
    for (int64_t item = first; item < end; item++) {
        int64_t row = item / y->w.size, sheet = row / y->h.size, group = sheet / y->d.size;
        pp_cell o = {group / groups, group % groups * job->channels, sheet % y->d.size,
                     row % y->h.size, item % y->w.size};
        average_window(job, o, ppi_clamp(o.c + job->channels, 0, y->c.size));
    }
}
