/* Windows of 2 or 3 columns. Their rows are folded into one as they are read, and their columns are
 * then phases of that row, or a phase shifted by one lane: nothing is stored but the result. */
#include "fast/planar/lanes.h"

#define MOST_KERNEL 3
/* How far ahead to prefetch: further in an input that is too large to come from a cache. */
#define NEAR_FLOATS 1024
#define FAR_FLOATS 4096
#define MOST_CACHED_FLOATS (1 << 22)

/* All of it is constant. */
typedef struct form {
    ppi_fold fold;
    int stride, kernel, pad;
} form;

/* The input rows of an output row. Most windows are square, so the first `kernel` rows are read
 * without a loop. Where there are fewer, a row that changes nothing stands in. */
typedef struct input_rows {
    const float *first[MOST_KERNEL];
    const int64_t *offsets; /* from first[0] */
    int64_t count;
    int64_t ahead; /* how far past each row to prefetch */
} input_rows;

typedef struct output_row {
    float *y;
    int64_t size, room;
    const float *reciprocals; /* of each column's count */
    ppi_v_f32 reciprocal;     /* of the other axes' counts */
} output_row;

PPI_INLINE input_rows rows_at(form f, const float *x, ppi_rows rows)
{
    static const float zeros[PPI_MOST_PHASES * (PPI_MOST_COLUMNS + PPI_LANES)];
    input_rows in = {{x + rows.origin}, rows.offsets, rows.count, 0};
    if (__builtin_expect(rows.count >= f.kernel, 1)) {
        PPI_UNROLL
        for (int i = 1; i < f.kernel; i++)
            in.first[i] = in.first[0] + rows.offsets[i];
        return in;
    }
    in.first[1] = in.first[2] = f.fold == PPI_FOLD_SUM ? zeros : in.first[0];
    if (rows.count > 1)
        in.first[1] = in.first[0] + rows.offsets[1];
    return in;
}

PPI_INLINE void step_down(form f, input_rows *in, int64_t step)
{
    PPI_UNROLL
    for (int i = 0; i < f.kernel; i++)
        in->first[i] += f.fold == PPI_FOLD_MAX || i == 0 || i < in->count ? step : 0;
}

/* Folds into `sum` the stride * PPI_LANES columns at `row`, of which `count` > 0 exist. */
PPI_INLINE void take_row(form f, const float *row, int64_t count, ppi_phases *sum, ppi_watch *watch)
{
    ppi_v_f32 v[PPI_MOST_PHASES];
    PPI_UNROLL
    for (int64_t i = 0; i < f.stride; i++) {
        int64_t first = i == 0 ? 0 : ppi_least(i * PPI_LANES, count);
        v[i] = ppi_vload_first_f32(row + first, ppi_least(count - first, PPI_LANES));
        if (f.fold == PPI_FOLD_MAX)
            v[i] = ppi_vheld_f32(v[i]);
        sum->phase[i] = ppi_combine(f.fold, sum->phase[i], v[i]);
    }
    PPI_UNROLL
    for (int i = 0; i < f.stride; i += 2)
        if (f.fold == PPI_FOLD_MAX)
            ppi_watch_pair(watch, v[i], v[i + 1 < f.stride ? i + 1 : i]);
}

/* A processor's own prefetcher stops at each page, and follows short rows badly. */
PPI_INLINE void prefetch(form f, const float *row)
{
    PPI_UNROLL
    for (int64_t at = 0; at < (int64_t)f.stride * PPI_LANES; at += PPI_MOST_LANES)
        __builtin_prefetch(row + at);
}

PPI_INLINE ppi_phases fold_rows(form f, ppi_v_f32 start, input_rows in, int64_t column, bool whole,
                                int64_t count, ppi_watch *watch)
{
    ppi_phases sum = {{start, start, start}};
    PPI_UNROLL
    for (int i = 0; i < f.kernel; i++) {
        take_row(f, in.first[i] + column, count, &sum, watch);
        if (i >= f.kernel - f.stride && whole)
            prefetch(f, in.first[i] + column + in.ahead);
    }
    for (int64_t i = f.kernel; __builtin_expect(i < in.count, 0); i++) {
        take_row(f, in.first[0] + in.offsets[i] + column, count, &sum, watch);
        if (whole)
            prefetch(f, in.first[0] + in.offsets[i] + column + in.ahead);
    }
    /* Columns that do not exist were read as zeros, which only a sum can keep. */
    PPI_UNROLL
    for (int64_t i = 0; i < f.stride; i++)
        if (f.fold == PPI_FOLD_MAX && !whole) {
            int64_t lanes = ppi_least(count - ppi_least(i * PPI_LANES, count), PPI_LANES);
            sum.phase[i] = ppi_vselect_f32(ppi_mask_first(lanes), sum.phase[i], start);
        }
    return ppi_split(sum, f.stride);
}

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

/* The last two vectors of columns that were read, and the outputs that the next one completes. */
typedef struct progress {
    ppi_phases older, newer;
    int64_t o;
} progress;

PPI_INLINE bool looks_ahead(form f)
{
    return f.kernel - f.pad > f.stride;
}

PPI_INLINE void advance(form f, progress *p, ppi_phases read, output_row to)
{
    ppi_v_f32 result = looks_ahead(f) ? fold_columns(f, p->older, p->newer, read)
                                      : fold_columns(f, p->newer, read, read);
    int64_t o = p->o;
    *p = (progress){p->newer, read, o + PPI_LANES};
    if (looks_ahead(f) && o < 0)
        return;
    if (f.fold == PPI_FOLD_SUM)
        result =
            ppi_vmul_f32(result, ppi_vmul_f32(to.reciprocal, ppi_vload_f32(to.reciprocals + o)));
    if (__builtin_expect(to.room - o >= PPI_LANES, 1))
        ppi_vstore_f32(to.y + o, result);
    else
        ppi_vstore_first_f32(to.y + o, result, to.room - o);
}

/* `width` leaves out the columns that no window reads. */
PPI_INLINE void pool_row(form f, ppi_v_f32 start, input_rows in, int64_t width, output_row to,
                         ppi_watch *watch)
{
    const int64_t step = (int64_t)f.stride * PPI_LANES;
    const int64_t rest = width % step;
    const ppi_phases padding = {{start, start, start}};
    progress p = {padding, padding, looks_ahead(f) ? -PPI_LANES : 0};
    for (int64_t column = 0; column < width - rest; column += step)
        advance(f, &p, fold_rows(f, start, in, column, true, step, watch), to);
    if (rest > 0)
        advance(f, &p, fold_rows(f, start, in, width - rest, false, rest, watch), to);
    while (p.o < to.size)
        advance(f, &p, padding, to);
}

/* A whole number of output rows ahead, from each input row that starts before `limit`. */
typedef struct lookahead {
    int64_t distance, limit;
} lookahead;

static lookahead lookahead_of(const ppi_pool_plan *plan)
{
    const ppi_grid *x = &plan->x;
    if (plan->h.output == 1 || x->h.size == 1 || x->h.stride == 0 || x->h.stride > INT32_MAX)
        return (lookahead){0, 0};
    int64_t floats = x->length > MOST_CACHED_FLOATS ? FAR_FLOATS : NEAR_FLOATS;
    int64_t distance = ppi_round_up(floats, plan->h.stride * x->h.stride);
    int64_t window = (ppi_least(plan->d.span, x->d.size) - 1) * x->d.stride +
                     (ppi_least(plan->h.span, x->h.size) - 1) * x->h.stride + x->w.size;
    return (lookahead){distance, x->length - window - distance};
}

PPI_INLINE void pool_bands(form f, const ppi_planar_job *job, int64_t first, int64_t end,
                           const float *reciprocals)
{
    const ppi_pool_plan plan = job->plan;
    const pp_pool pool = *job->call->pool;
    const float *x = job->x;
    const ppi_v_f32 start = ppi_vsplat_f32(f.fold == PPI_FOLD_SUM ? 0 : job->start);
    const lookahead ahead = lookahead_of(&plan);
    const ppi_interior inside = ppi_interior_of(&plan.h);
    const int64_t step = ppi_row_step(&plan, inside);
    const int64_t room_step = ppi_room(&plan.y, 2) - plan.w.output;
    int64_t width = ppi_least(plan.w.input, (plan.w.output - 1) * f.stride + f.kernel - f.pad);
    ppi_slab slab = {0};
    for (ppi_band band = ppi_first_band(&plan.y, first, end); band.left > 0;
         band = ppi_next_band(&plan.y, band)) {
        ppi_move_slab(&slab, &plan, &band);
        ppi_watch watch = ppi_new_watch();
        float *y = (float *)job->y + ppi_slice(&plan.y, &band, band.d);
        float depth = ppi_counted_taps(&pool, &plan.d, band.d);
        for (int64_t row = band.first; row < band.end;) {
            int64_t alike = ppi_alike(inside, row, band.end);
            ppi_rows rows = ppi_rows_of(&slab, &plan, row);
            input_rows in = rows_at(f, x, rows);
            output_row to = {y + row * plan.y.h.stride, plan.w.output,
                             ppi_room(&plan.y, band.end - row), reciprocals,
                             ppi_vsplat_f32(1 / (depth * ppi_counted_taps(&pool, &plan.h, row)))};
            row += alike;
            for (;;) {
                in.ahead = rows.origin < ahead.limit && in.count >= f.kernel ? ahead.distance : 0;
                pool_row(f, start, in, width, to, &watch);
                if (--alike == 0)
                    break;
                step_down(f, &in, step);
                rows.origin += step;
                to.y += plan.y.h.stride;
                to.room -= room_step;
            }
        }
        if (ppi_order_shows(watch))
            PPI_ISA_NAME(ppi_planar_redo_band)(job, band);
    }
}

/* A function for each form: in one, they would compete for registers and compile slowly. */
#define DEFINE_FORM(s, k, p)                                                                       \
    static __attribute__((noinline)) void pool_##s##_##k##_##p(                                    \
        const ppi_planar_job *job, int64_t first, int64_t end, const float *reciprocals)           \
    {                                                                                              \
        if (job->average)                                                                          \
            pool_bands((form){PPI_FOLD_SUM, s, k, p}, job, first, end, reciprocals);               \
        else                                                                                       \
            pool_bands((form){PPI_FOLD_MAX, s, k, p}, job, first, end, reciprocals);               \
    }
PPI_SMALL_WINDOWS(DEFINE_FORM)

void PPI_ISA_NAME(ppi_planar_small)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planar_job *job = shared;
    const ppi_line *w = &job->plan.w;
    float reciprocals[PPI_MOST_COLUMNS];
    if (job->average) {
        ppi_column_divisors(job, 0, w->output, reciprocals);
        for (int64_t o = 0; o < w->output; o++)
            reciprocals[o] = 1 / reciprocals[o];
    }
#define RUN_FORM(s, k, p)                                                                          \
    if (w->stride == (s) && w->kernel == (k) && w->pad_begin == (p))                               \
        pool_##s##_##k##_##p(job, first, end, reciprocals);
    PPI_SMALL_WINDOWS(RUN_FORM)
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
