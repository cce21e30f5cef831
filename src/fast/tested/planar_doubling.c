/* Wide maxima with a stride of 1 across. Along a row, the maxima of 1, 2, 4, ... taps each come from
 * the one before and a shifted copy of it, in registers. Down the columns, four windows at a time
 * share the rows that they have in common. Later taps never replace equal ones, so +0 and -0 come
 * out as in the reference, and only NaN sends a band to the ordered kernel. */
#include "fast/tested/planar_lanes.h"

#define SHARING 4

typedef struct tile {
    int64_t count;       /* output columns */
    int64_t from, width; /* the input columns that they read */
    int64_t lag;         /* how many columns past `from` the first window ends */
    int64_t pitch;       /* of `maxima` */
    int64_t top, bottom; /* the first and last input row in it */
    float *maxima;       /* across each window's columns */
} tile;

/* Returns the lanes in which it saw a NaN. `steps` is a constant. */
PPI_INLINE ppi_mask fold_across(int steps, const ppi_planes *job, tile t, int64_t slice)
{
    ppi_source from = ppi_source_of(job, false);
    int64_t row_stride = job->plan.x.h.stride;
    int64_t slides[PPI_MOST_DOUBLINGS];
    int64_t covered = 1;
    PPI_UNROLL
    for (int step = 0; step < steps; step++) {
        int64_t shift = ppi_doubling_shift(covered, job->plan.w.kernel, PPI_LANES);
        slides[step] = PPI_LANES - shift;
        covered += shift;
    }
    int64_t skipped = t.lag / PPI_LANES * PPI_LANES;
    int64_t lag = t.lag % PPI_LANES;
    ppi_mask nan = ppi_mask_first(0);
    for (int64_t row = t.top; row <= t.bottom; row++) {
        int64_t at = slice + row * row_stride + t.from;
        float *to = t.maxima + (row - t.top) * t.pitch;
        ppi_v_f32 before[PPI_MOST_DOUBLINGS + 1];
        PPI_UNROLL
        for (int step = 0; step <= steps; step++)
            before[step] = from.start;
        int64_t column = 0;
        for (; column < t.lag + t.count; column += PPI_LANES) {
            ppi_v_f32 v = from.start;
            if (column + PPI_LANES <= t.width)
                v = ppi_read(from, at + column, PPI_LANES);
            else if (column < t.width)
                v = ppi_read(from, at + column, t.width - column);
            nan = ppi_mask_or(nan, ppi_vunordered_f32(v, v));
            PPI_UNROLL
            for (int step = 0; step < steps; step++) {
                ppi_v_f32 earlier = ppi_vslide_f32(before[step], v, slides[step]);
                before[step] = v;
                v = ppi_vmax_f32(v, earlier);
            }
            if (column > skipped)
                ppi_vstore_f32(to + (column - skipped - PPI_LANES),
                               ppi_vslide_f32(before[steps], v, lag));
            before[steps] = v;
        }
        if (column - skipped <= t.pitch)
            ppi_vstore_f32(to + (column - skipped - PPI_LANES),
                           ppi_vslide_f32(before[steps], before[steps], lag));
    }
    return nan;
}

/* A row of padding stands for the nearest row of input, which is in the same window. */
PPI_INLINE const float *row_of(tile t, int64_t row)
{
    return t.maxima + (ppi_least(ppi_most(row, t.top), t.bottom) - t.top) * t.pitch;
}

PPI_INLINE ppi_v_f32 fold_down(const float *first, const float *last, int64_t pitch, ppi_v_f32 v)
{
    for (int64_t at = 0; at <= last - first; at += pitch)
        v = ppi_vmax_f32(ppi_vload_f32(first + at), v);
    return v;
}

PPI_INLINE void store(float *y, ppi_v_f32 v, int64_t room)
{
    if (room >= PPI_LANES)
        ppi_vstore_f32(y, v);
    else
        ppi_vstore_first_f32(y, v, room);
}

/* Windows that start on rows `top` to `top` + 3. Vectors go from right to left, so that one which
 * spills into the next row is overwritten. */
PPI_INLINE void fold_four(tile t, int64_t top, int64_t kernel, ppi_v_f32 start, float *y,
                          int64_t y_stride, int64_t room)
{
    const float *rows[2 * SHARING];
    PPI_UNROLL
    for (int i = 0; i < SHARING; i++) {
        rows[i] = row_of(t, top + i);
        rows[SHARING + i] = row_of(t, top + kernel - 1 + i);
    }
    for (int64_t o = t.pitch - PPI_LANES; o >= 0; o -= PPI_LANES) {
        ppi_v_f32 shared = fold_down(rows[3] + o, rows[4] + o, t.pitch, start);
        ppi_v_f32 above = ppi_vload_f32(rows[2] + o);
        ppi_v_f32 below = ppi_vload_f32(rows[5] + o);
        ppi_v_f32 second = ppi_vload_f32(rows[1] + o);
        ppi_v_f32 sixth = ppi_vload_f32(rows[6] + o);
        ppi_v_f32 upper = ppi_vmax_f32(shared, ppi_vmax_f32(above, second));
        ppi_v_f32 lower = ppi_vmax_f32(ppi_vmax_f32(sixth, below), shared);
        store(y + o, ppi_vmax_f32(upper, ppi_vload_f32(rows[0] + o)), room - o);
        store(y + y_stride + o, ppi_vmax_f32(below, upper), room - o);
        store(y + 2 * y_stride + o, ppi_vmax_f32(lower, above), room - o);
        store(y + 3 * y_stride + o, ppi_vmax_f32(ppi_vload_f32(rows[7] + o), lower), room - o);
    }
}

static void fold_columns(const ppi_planes *job, const tile *staged, const ppi_band *band, float *y)
{
    const ppi_line h = job->plan.h;
    const ppi_grid grid = job->plan.y;
    tile t = *staged;
    ppi_v_f32 start = ppi_vsplat_f32(job->start);
    bool whole_rows = t.count == grid.w.size;
    int64_t row = band->first;
    if (h.stride == 1 && h.kernel >= SHARING)
        for (; row + SHARING <= band->end; row += SHARING)
            fold_four(t, row - h.pad_begin, h.kernel, start, y + row * grid.h.stride, grid.h.stride,
                      whole_rows ? ppi_room(&grid, band->end - row - (SHARING - 1)) : t.count);
    for (; row < band->end; row++) {
        int64_t top = row * h.stride - h.pad_begin;
        int64_t room = whole_rows ? ppi_room(&grid, band->end - row) : t.count;
        for (int64_t o = 0; o < t.count; o += PPI_LANES)
            store(y + row * grid.h.stride + o,
                  fold_down(row_of(t, top) + o, row_of(t, top + h.kernel - 1) + o, t.pitch, start),
                  room - o);
    }
}

static bool stage(const ppi_planes *job, const tile *t, int64_t slice)
{
    int64_t kernel = job->plan.w.kernel;
    if (kernel <= 8)
        return !ppi_mask_any(fold_across(3, job, *t, slice));
    if (kernel <= (PPI_LANES >= 8 ? 16 : 12))
        return !ppi_mask_any(fold_across(4, job, *t, slice));
    return !ppi_mask_any(fold_across(PPI_MOST_DOUBLINGS, job, *t, slice));
}

/* Stops and says so if it meets a NaN. */
static bool pool_band(const ppi_planes *job, const ppi_band *whole, int64_t most_rows)
{
    ppi_band band = *whole;
    _Alignas(PPI_WORKSPACE_ALIGNMENT) float maxima[PPI_STRIP_FLOATS];
    const ppi_pool_plan *plan = &job->plan;
    int64_t slice = ppi_slice(&plan->x, &band, ppi_taps_of(&plan->d, band.d).first);
    float *y = (float *)job->y + ppi_slice(&plan->y, &band, band.d);
    tile t = {.maxima = maxima};
    for (int64_t end = band.end; band.first < end; band.first = band.end) {
        band.end = ppi_least(band.first + most_rows, end);
        ppi_taps last = ppi_taps_of(&plan->h, band.end - 1);
        t.top = ppi_taps_of(&plan->h, band.first).first;
        t.bottom = last.first + last.count - 1;
        for (int64_t first = 0; first < plan->w.output; first += PPI_DOUBLING_COLUMNS) {
            int64_t corner = first - plan->w.pad_begin;
            t.count = ppi_least(plan->w.output - first, PPI_DOUBLING_COLUMNS);
            t.from = ppi_most(corner, 0);
            t.lag = corner + plan->w.kernel - 1 - t.from;
            t.width = ppi_least(t.lag + t.count, plan->w.input - t.from);
            t.pitch = ppi_round_up(t.count, PPI_LANES);
            if (!stage(job, &t, slice))
                return false;
            fold_columns(job, &t, &band, y + first);
        }
    }
    return true;
}

void PPI_ISA_NAME(ppi_planar_doubling)(const void *planes, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planes *job = planes;
    const ppi_grid *y = &job->plan.y;
    int64_t most_rows = (PPI_DOUBLING_ROWS - job->plan.h.kernel) / job->plan.h.stride + 1;
    for (ppi_band band = ppi_first_band(y, first, end); band.left > 0;
         band = ppi_next_band(y, band))
        if (!pool_band(job, &band, most_rows))
            PPI_ISA_NAME(ppi_planar_redo_band)(job, band);
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
