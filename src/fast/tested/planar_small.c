/* Windows of 2 or 3 columns. Their rows are folded into one as they are read, and their columns are
 * then phases of that row, or a phase shifted by one lane: nothing is stored but the result. */
#include "fast/tested/planar_lanes.h"

/* All of it is constant. */
typedef struct form {
    ppi_fold fold;
    int stride, kernel, pad;
} form;

typedef struct output_row {
    float *y;
    int64_t size, room;
    const float *reciprocals; /* of each column's count */
    ppi_v_f32 reciprocal;     /* of the other axes' counts */
} output_row;

PPI_INLINE ppi_v_f32 fold_columns(form f, ppi_phases before, ppi_phases now, ppi_phases after)
{
    ppi_v_f32 result = now.phase[0];
    PPI_UNROLL
    for (int phase = 1; phase < f.stride; phase++)
        result = ppi_combine(f.fold, result, now.phase[phase]);
    if (f.pad > 0)
        result = ppi_combine(
            f.fold, result,
            ppi_vslide_f32(before.phase[f.stride - 1], now.phase[f.stride - 1], PPI_LANES - 1));
    if (f.kernel - f.pad > f.stride)
        result = ppi_combine(f.fold, result, ppi_vslide_f32(now.phase[0], after.phase[0], 1));
    return result;
}

PPI_INLINE void pool_row(form f, ppi_source from, ppi_rows rows, int64_t width, output_row to,
                         ppi_watch *watch)
{
    int64_t ahead = f.kernel - f.pad > f.stride ? PPI_LANES : 0;
    ppi_phases now = {{from.start, from.start, from.start}};
    ppi_phases after = now;
    for (int64_t o = -ahead; o < to.size; o += PPI_LANES) {
        ppi_phases before = now;
        now = after;
        after = ppi_fold_rows(f.fold, f.stride, from, rows, (o + ahead) * f.stride, width, watch);
        after = ppi_split(after, f.stride);
        if (ahead == 0)
            now = after;
        else if (o < 0)
            continue;
        ppi_v_f32 result = fold_columns(f, before, now, after);
        if (f.fold == PPI_FOLD_SUM)
            result = ppi_vmul_f32(result,
                                  ppi_vmul_f32(to.reciprocal, ppi_vload_f32(to.reciprocals + o)));
        if (to.room - o >= PPI_LANES)
            ppi_vstore_f32(to.y + o, result);
        else
            ppi_vstore_first_f32(to.y + o, result, to.room - o);
    }
}

PPI_INLINE void pool_bands(form f, const ppi_planes *job, int64_t first, int64_t end,
                           const float *reciprocals)
{
    const ppi_pool_plan plan = job->plan;
    const pp_pool settings = *job->call->pool;
    const pp_pool *pool = &settings;
    ppi_source from = ppi_source_of(job, false);
    ppi_slab slab = {0};
    for (ppi_band band = ppi_first_band(&plan.y, first, end); band.left > 0;
         band = ppi_next_band(&plan.y, band)) {
        ppi_move_slab(&slab, &plan, &band);
        ppi_watch watch = ppi_new_watch();
        float *y = (float *)job->y + ppi_slice(&plan.y, &band, band.d);
        float depth = ppi_counted_taps(pool, &plan.d, band.d);
        for (int64_t row = band.first; row < band.end; row++) {
            output_row to = {y + row * plan.y.h.stride, plan.w.output,
                             ppi_room(&plan.y, band.end - row), reciprocals,
                             ppi_vsplat_f32(1 / (depth * ppi_counted_taps(pool, &plan.h, row)))};
            pool_row(f, from, ppi_rows_of(&slab, &plan, row), plan.w.input, to, &watch);
        }
        if (ppi_order_shows(watch))
            PPI_ISA_NAME(ppi_planar_redo_band)(job, band);
    }
}

void PPI_ISA_NAME(ppi_planar_small)(const void *planes, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planes *job = planes;
    const ppi_line *w = &job->plan.w;
    float reciprocals[PPI_MOST_COLUMNS];
    if (job->average) {
        ppi_column_divisors(job, 0, w->output, reciprocals);
        for (int64_t o = 0; o < w->output; o++)
            reciprocals[o] = 1 / reciprocals[o];
    }
#define RUN(s, k, p)                                                                               \
    if (w->stride == (s) && w->kernel == (k) && w->pad_begin == (p)) {                             \
        if (job->average)                                                                          \
            pool_bands((form){PPI_FOLD_SUM, s, k, p}, job, first, end, reciprocals);               \
        else                                                                                       \
            pool_bands((form){PPI_FOLD_MAX, s, k, p}, job, first, end, reciprocals);               \
    }
    PPI_SMALL_WINDOWS(RUN)
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
