/* Windows of any shape, through strips (see planar.h). The separable kernel folds the rows of a
 * window as it stages them. The ordered one stages every row, and visits taps as the reference
 * does. */
#include "fast/planar/lanes.h"

typedef struct strip {
    const ppi_planar_job *job;
    ppi_strip_plan plan;
    bool separable;
    int64_t first, count; /* output columns */
    int64_t from, width;  /* the input columns that they read */
    int64_t padded;       /* the width, rounded up to a vector for each phase */
    int64_t taps;
    int32_t places[PPI_MOST_TAPS];  /* of each tap, from a window's place in `staged` */
    int32_t numbers[PPI_MOST_TAPS]; /* its index, less that of the window's corner */
    float divisors[PPI_MOST_COLUMNS];
    ppi_slab slab;
    _Alignas(PPI_WORKSPACE_ALIGNMENT) float staged[PPI_STRIP_FLOATS];
} strip;

/* MAX-TIE: the last of equal maxima is the first when the taps are listed backwards. */
static void list_taps(strip *s, int64_t corner)
{
    const ppi_pool_plan *plan = &s->job->plan;
    const ppi_grid *numbering = &s->job->index.numbering;
    int64_t depth = s->separable ? 1 : plan->d.kernel;
    int64_t height = s->separable ? 1 : plan->h.kernel;
    bool backwards = !s->job->average && s->job->call->pool->policy.tie == PP_TIE_LAST;
    s->taps = depth * height * plan->w.kernel;
    for (int64_t w = 0; w < plan->w.kernel; w++) {
        int64_t column = s->plan.lead * plan->w.stride + corner - s->from + w * plan->w.dilation;
        int64_t place = column % plan->w.stride * s->plan.phase + column / plan->w.stride;
        for (int64_t d = 0; d < depth; d++)
            for (int64_t h = 0; h < height; h++) {
                int64_t turn = plan->column_major ? (w * height + h) * depth + d
                                                  : (d * height + h) * plan->w.kernel + w;
                turn = backwards ? s->taps - 1 - turn : turn;
                int64_t row = d * s->plan.height + h * plan->h.dilation;
                s->places[turn] = (int32_t)(row * s->plan.pitch + place);
                s->numbers[turn] = (int32_t)(d * plan->d.dilation * numbering->d.stride +
                                             h * plan->h.dilation * numbering->h.stride +
                                             w * plan->w.dilation * numbering->w.stride);
            }
    }
}

/* Padding is written here, once for all planes: staging puts only padding over it. */
static void place_strip(strip *s, int64_t first)
{
    const ppi_pool_plan *plan = &s->job->plan;
    int64_t corner = first * plan->w.stride - plan->w.pad_begin;
    s->first = first;
    s->count = ppi_least(s->plan.columns, plan->w.output - first);
    s->from = ppi_most(corner, 0);
    s->width =
        ppi_least(corner + (s->count - 1) * plan->w.stride + plan->w.span, plan->w.input) - s->from;
    s->padded = ppi_round_up(s->width, plan->w.stride * PPI_LANES);
    list_taps(s, corner);
    if (s->job->average)
        ppi_column_divisors(s->job, first, s->count, s->divisors);
    int64_t floats = (s->separable ? 1 : plan->d.kernel) * s->plan.height * s->plan.pitch;
    ppi_v_f32 padding = ppi_vsplat_f32(s->job->start);
    for (int64_t i = 0; i < floats; i += PPI_LANES)
        ppi_vstore_f32(s->staged + i, padding);
}

PPI_INLINE ppi_v_f32 fold_down(ppi_fold fold, ppi_source from, ppi_rows rows, int64_t column,
                               int64_t count, ppi_watch *watch)
{
    ppi_v_f32 result = from.start;
    for (int64_t row = 0; row < rows.count; row++) {
        ppi_v_f32 v = ppi_read_loosely(from, rows.origin + rows.offsets[row] + column, count);
        result = ppi_combine(fold, result, fold == PPI_FOLD_MARKED_MAX ? ppi_mark_nan(v) : v);
        if (fold == PPI_FOLD_MAX && !from.bytes)
            ppi_watch_pair(watch, v, v);
    }
    return ppi_keep_first(from, result, count);
}

/* Folds `rows` into one row of `end` floats, of which those from `width` on are padding. */
PPI_INLINE void fold_row(ppi_fold fold, ppi_source from, ppi_rows rows, int64_t width, int64_t end,
                         float *to, ppi_watch *watch)
{
    int64_t i = 0;
    for (; i + PPI_LANES <= width; i += PPI_LANES)
        ppi_vstore_f32(to + i, fold_down(fold, from, rows, i, PPI_LANES, watch));
    for (; i < end; i += PPI_LANES)
        ppi_vstore_f32(to + i,
                       i < width ? fold_down(fold, from, rows, i, width - i, watch) : from.start);
}

PPI_INLINE void shuffle_row(int stride, const float *row, int64_t end, float *to, int64_t pitch)
{
    for (int64_t i = 0; i * stride < end; i += PPI_LANES) {
        ppi_phases v = {0};
        PPI_UNROLL
        for (int64_t phase = 0; phase < stride; phase++)
            v.phase[phase] = ppi_vload_f32(row + i * stride + phase * PPI_LANES);
        v = ppi_split(v, stride);
        PPI_UNROLL
        for (int64_t phase = 0; phase < stride; phase++)
            ppi_vstore_f32(to + phase * pitch + i, v.phase[phase]);
    }
}

/* Splits a row of `end` floats, a multiple of stride * PPI_LANES, into phases `pitch` apart. */
static void split_row(int64_t stride, const float *row, int64_t end, float *to, int64_t pitch)
{
    if (stride == 2) {
        shuffle_row(2, row, end, to, pitch);
    } else if (stride == 3) {
        shuffle_row(3, row, end, to, pitch);
    } else {
        ppi_v_i32 columns = ppi_vmul_i32(ppi_viota_i32(), ppi_vsplat_i32((int32_t)stride));
        for (int64_t i = 0; i * stride < end; i += PPI_LANES)
            for (int64_t phase = 0; phase < stride; phase++)
                ppi_vstore_f32(to + phase * pitch + i,
                               ppi_vgather_f32(row + i * stride + phase, columns));
    }
}

/* One input row, or none if it is padding. */
PPI_INLINE ppi_rows single_row(const ppi_pool_plan *plan, const ppi_band *band, int64_t d,
                               int64_t h)
{
    static const int64_t only[] = {0};
    if (d < 0 || d >= plan->d.input || h < 0 || h >= plan->h.input)
        return (ppi_rows){0, only, 0};
    return (ppi_rows){ppi_slice(&plan->x, band, d) + h * plan->x.h.stride, only, 1};
}

/* Says whether the order of taps shows in what it staged. */
PPI_INLINE bool stage_as(ppi_fold fold, bool bytes, strip *s, const ppi_band *band)
{
    const ppi_pool_plan *plan = &s->job->plan;
    ppi_source from = ppi_source_of(s->job, bytes);
    ppi_watch watch = ppi_new_watch();
    bool separable = fold == PPI_FOLD_MAX || (fold == PPI_FOLD_SUM && s->separable);
    int64_t count = band->end - band->first;
    int64_t height = separable ? count : (count - 1) * plan->h.stride + plan->h.span;
    int64_t top = band->first * plan->h.stride - plan->h.pad_begin;
    int64_t stride = plan->w.stride;
    float *spare = s->staged + PPI_STRIP_FLOATS - s->plan.pitch;
    for (int64_t layer = 0; layer < (separable ? 1 : plan->d.kernel); layer++) {
        int64_t d = band->d * plan->d.stride - plan->d.pad_begin + layer * plan->d.dilation;
        float *to = s->staged + layer * s->plan.height * s->plan.pitch + s->plan.lead;
        for (int64_t i = 0; i < height; i++) {
            ppi_rows rows = separable ? ppi_rows_of(&s->slab, plan, band->first + i)
                                      : single_row(plan, band, d, top + i);
            float *row = to + i * s->plan.pitch;
            int64_t width = rows.count > 0 ? s->width : 0;
            rows.origin += s->from;
            rows.count = separable ? rows.count : 1; /* a constant, which saves a loop */
            fold_row(fold, from, rows, width, s->padded, stride == 1 ? row : spare, &watch);
            if (stride > 1)
                split_row(stride, spare, s->padded, row, s->plan.phase);
        }
    }
    return ppi_order_shows(watch);
}

PPI_INLINE bool stage_by_fold(bool bytes, strip *s, const ppi_band *band)
{
    if (s->job->average)
        return stage_as(PPI_FOLD_SUM, bytes, s, band);
    if (s->separable)
        return stage_as(PPI_FOLD_MAX, bytes, s, band);
    return stage_as(PPI_FOLD_MARKED_MAX, bytes, s, band);
}

static bool stage(strip *s, const ppi_band *band)
{
    return s->job->type == PP_F32 ? stage_by_fold(false, s, band) : stage_by_fold(true, s, band);
}

PPI_INLINE const float *staged_row(const strip *s, int64_t row)
{
    return s->staged + row * (s->separable ? 1 : s->job->plan.h.stride) * s->plan.pitch;
}

PPI_INLINE void fold_values(ppi_fold fold, const strip *s, const ppi_band *band)
{
    const ppi_pool_plan *plan = &s->job->plan;
    const pp_pool *pool = s->job->call->pool;
    ppi_sink to = ppi_sink_of(s->job);
    int64_t taps = s->taps;
    int64_t count = s->count;
    float depth = ppi_counted_taps(pool, &plan->d, band->d);
    for (int64_t row = band->first; row < band->end; row++) {
        const float *staged = staged_row(s, row - band->first);
        int64_t at = ppi_slice(&plan->y, band, band->d) + row * plan->y.h.stride + s->first;
        int64_t room = count == plan->w.output ? ppi_room(&plan->y, band->end - row) : count;
        float height = ppi_counted_taps(pool, &plan->h, row);
        for (int64_t o = 0; o < count; o += PPI_LANES) {
            /* Staging added each value to +0, so a sum need not start there again. */
            ppi_v_f32 v = ppi_vload_f32(staged + o + s->places[0]);
            for (int64_t tap = 1; tap < taps; tap++)
                v = ppi_combine(fold, v, ppi_vload_f32(staged + o + s->places[tap]));
            if (fold == PPI_FOLD_SUM)
                v = ppi_average(to, v, depth, height, ppi_vload_f32(s->divisors + o));
            ppi_write(to, at + o, v, ppi_least(room - o, PPI_LANES));
        }
    }
}

static void redo_unsettled(const ppi_planar_job *job, pp_cell o, const float *maxima, int64_t count)
{
    for (int64_t lane = 0; lane < count; lane++, o.w++)
        if (maxima[lane] == job->start || maxima[lane] == __builtin_inff())
            job->redo_cell(job, o);
}

/* MAX-INDEX: the index of the corner of a row's first window, though that may be padding. */
static int64_t corner_index(const strip *s, const ppi_band *band, int64_t row)
{
    const ppi_pool_plan *plan = &s->job->plan;
    const ppi_grid *numbering = &s->job->index.numbering;
    return ppi_slice(numbering, band, band->d * plan->d.stride - plan->d.pad_begin) +
           (row * plan->h.stride - plan->h.pad_begin) * numbering->h.stride +
           (s->first * plan->w.stride - plan->w.pad_begin) * numbering->w.stride;
}

PPI_INLINE void fold_in_order(bool with_indices, const strip *s, const ppi_band *band)
{
    const ppi_planar_job *job = s->job;
    const ppi_grid *indices = &job->index.indices;
    ppi_sink to = ppi_sink_of(job);
    ppi_v_f32 start = ppi_vsplat_f32(job->start);
    int64_t taps = s->taps;
    int64_t step = job->plan.w.stride * job->index.numbering.w.stride;
    ppi_v_i32 lane_numbers = ppi_vmul_i32(ppi_viota_i32(), ppi_vsplat_i32((int32_t)step));
    for (int64_t row = band->first; row < band->end; row++) {
        const float *staged = staged_row(s, row - band->first);
        int64_t at = ppi_slice(&job->plan.y, band, band->d) + row * job->plan.y.h.stride + s->first;
        int64_t index_at = ppi_slice(indices, band, band->d) + row * indices->h.stride + s->first;
        int64_t corner = corner_index(s, band, row);
        for (int64_t o = 0; o < s->count; o += PPI_LANES) {
            int64_t count = ppi_least(s->count - o, PPI_LANES);
            ppi_v_f32 best = ppi_vload_f32(staged + o + s->places[0]);
            ppi_v_i32 number = ppi_vsplat_i32(s->numbers[0]);
            for (int64_t tap = 1; tap < taps; tap++) {
                ppi_v_f32 v = ppi_vload_f32(staged + o + s->places[tap]);
                number = ppi_vselect_i32(ppi_vabove_f32(v, best), ppi_vsplat_i32(s->numbers[tap]),
                                         number);
                best = ppi_vmax_f32(v, best);
            }
            ppi_write(to, at + o, best, count);
            if (with_indices)
                ppi_vstore_i64(job->indices + index_at + o, ppi_vadd_i32(number, lane_numbers),
                               corner + o * step, count);
            if (ppi_mask_any(ppi_mask_and(ppi_unsettled(best, start), ppi_mask_first(count)))) {
                float maxima[PPI_LANES];
                ppi_vstore_f32(maxima, best);
                pp_cell cell = {band->n, band->c, band->d, row, s->first + o};
                redo_unsettled(job, cell, maxima, count);
            }
        }
    }
}

/* Says whether a separable maximum has to be done again. */
static bool pool_band(strip *s, ppi_band band)
{
    if (s->separable)
        ppi_move_slab(&s->slab, &s->job->plan, &band);
    for (int64_t end = band.end; band.first < end; band.first = band.end) {
        band.end = ppi_least(band.first + s->plan.rows, end);
        if (stage(s, &band))
            return true;
        if (s->job->average)
            fold_values(PPI_FOLD_SUM, s, &band);
        else if (s->separable)
            fold_values(PPI_FOLD_MAX, s, &band);
        else if (s->job->index.wanted)
            fold_in_order(true, s, &band);
        else
            fold_in_order(false, s, &band);
    }
    return false;
}

/* Says whether a separable maximum met values on which the order of taps shows. It stops there. */
static bool pool_strips(const ppi_planar_job *job, bool separable, int64_t column, ppi_band *band)
{
    strip s;
    s.job = job;
    s.plan = separable ? job->separable : job->ordered;
    s.separable = separable;
    s.slab.depth = 0;
    place_strip(&s, column);
    for (; band->left > 0; *band = ppi_next_band(&job->plan.y, *band))
        if (pool_band(&s, *band))
            return true;
    return false;
}

/* Output columns `first` to `end` - 1, and perhaps some past them. */
static void redo_columns(const ppi_planar_job *job, ppi_band band, int64_t first, int64_t end)
{
    band.left = band.end - band.first;
    if (job->ordered.rows > 0) {
        for (int64_t column = first; column < end; column += job->ordered.columns)
            pool_strips(job, false, column, (ppi_band[]){band});
        return;
    }
    for (int64_t row = band.first; row < band.end; row++)
        for (int64_t column = first; column < end; column++)
            job->redo_cell(job, (pp_cell){band.n, band.c, band.d, row, column});
}

void PPI_ISA_NAME(ppi_planar_redo_band)(const ppi_planar_job *job, ppi_band band)
{
    redo_columns(job, band, 0, job->plan.w.output);
}

static void pool_rows(const ppi_planar_job *job, bool separable, int64_t first, int64_t end)
{
    const ppi_grid *y = &job->plan.y;
    int64_t columns = separable ? job->separable.columns : job->ordered.columns;
    for (int64_t column = 0; column < y->w.size; column += columns)
        for (ppi_band band = ppi_first_band(y, first, end);
             band.left > 0 && pool_strips(job, separable, column, &band);
             band = ppi_next_band(y, band))
            redo_columns(job, band, column, ppi_least(column + columns, y->w.size));
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}

void PPI_ISA_NAME(ppi_planar_separable)(const void *job, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    pool_rows(job, true, first, end);
}

void PPI_ISA_NAME(ppi_planar_ordered)(const void *job, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    pool_rows(job, false, first, end);
}
