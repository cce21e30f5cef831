/* Wide maxima with a stride of 1 across. Along a row, the maxima of 1, 2, 4, ... taps each come from
 * the one before and a shifted copy of it, in registers. Down the columns, four windows at a time
 * share the rows that they have in common. Later taps never replace equal ones, so +0 and -0 come
 * out as in the reference, and only NaN sends a band to the ordered kernel. */
#include "fast/planar/lanes.h"

#define SHARING 4

typedef struct tile {
    int64_t count;               /* output columns */
    int64_t from, width;         /* the input columns that they read */
    int64_t lag;                 /* how many columns past `from` the first window ends */
    int64_t pitch;               /* of `maxima` */
    int64_t first_row, last_row; /* in it, padding included */
    int64_t top, bottom;         /* the first and last of those that are input */
    float *maxima;               /* across each window's columns */
} tile;

PPI_INLINE float *row_of(tile t, int64_t row)
{
    return t.maxima + (row - t.first_row) * t.pitch;
}

PPI_INLINE void pad_rows(tile t, int64_t first, int64_t end, ppi_v_f32 start)
{
    for (float *at = row_of(t, first); at < row_of(t, end); at += PPI_LANES)
        ppi_vstore_f32(at, start);
}

/* Returns the lanes in which it saw a NaN. `steps` is a constant. */
PPI_INLINE ppi_mask fold_across(int steps, const ppi_planar_job *job, tile t, int64_t slice)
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
    int64_t rest = t.width % PPI_LANES;
    ppi_mask nan = ppi_mask_first(0);
    for (int64_t row = t.top; row <= t.bottom; row++) {
        int64_t at = slice + row * row_stride + t.from;
        float *to = row_of(t, row);
        ppi_v_f32 before[PPI_MOST_DOUBLINGS + 1];
        PPI_UNROLL
        for (int step = 0; step <= steps; step++)
            before[step] = from.start;
        int64_t column = 0;
        for (; column < t.lag + t.count; column += PPI_LANES) {
            ppi_v_f32 v = from.start;
            if (column < t.width - rest)
                v = ppi_read(from, at + column, PPI_LANES);
            else if (column < t.width)
                v = ppi_read(from, at + column, rest);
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

/* Two rows at a time, which halves the chain of maxima. */
PPI_INLINE ppi_v_f32 fold_down(const float *first, int64_t rows, int64_t pitch, ppi_v_f32 start)
{
    ppi_v_f32 v = rows % 2 != 0 ? ppi_vmax_f32(ppi_vload_f32(first), start) : start;
    for (int64_t at = rows % 2 * pitch; at < rows * pitch; at += 2 * pitch)
        v = ppi_vmax_f32(ppi_vmax_f32(ppi_vload_f32(first + at + pitch), ppi_vload_f32(first + at)),
                         v);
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
    for (int64_t o = t.pitch - PPI_LANES; o >= 0; o -= PPI_LANES) {
        const float *head = row_of(t, top) + o;
        const float *tail = head + kernel * t.pitch;
        ppi_v_f32 shared = fold_down(head + 3 * t.pitch, kernel - 3, t.pitch, start);
        ppi_v_f32 second = ppi_vload_f32(head + t.pitch);
        ppi_v_f32 above = ppi_vload_f32(head + 2 * t.pitch);
        ppi_v_f32 below = ppi_vload_f32(tail);
        ppi_v_f32 sixth = ppi_vload_f32(tail + t.pitch);
        ppi_v_f32 upper = ppi_vmax_f32(shared, ppi_vmax_f32(above, second));
        ppi_v_f32 lower = ppi_vmax_f32(ppi_vmax_f32(sixth, below), shared);
        store(y + o, ppi_vmax_f32(upper, ppi_vload_f32(head)), room - o);
        store(y + y_stride + o, ppi_vmax_f32(below, upper), room - o);
        store(y + 2 * y_stride + o, ppi_vmax_f32(lower, above), room - o);
        store(y + 3 * y_stride + o, ppi_vmax_f32(ppi_vload_f32(tail + 2 * t.pitch), lower),
              room - o);
    }
}

static void fold_columns(const ppi_planar_job *job, const tile *staged, const ppi_band *band,
                         float *y)
{
    const ppi_line h = job->plan.h;
    const ppi_grid grid = job->plan.y;
    tile t = *staged;
    ppi_v_f32 start = ppi_vsplat_f32(job->start);
    bool whole_rows = t.count == grid.w.size;
    pad_rows(t, t.first_row, t.top, start);
    pad_rows(t, t.bottom + 1, t.last_row + 1, start);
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
                  fold_down(row_of(t, top) + o, h.kernel, t.pitch, start), room - o);
    }
}

static bool stage(const ppi_planar_job *job, const tile *t, int64_t slice)
{
    int64_t kernel = job->plan.w.kernel;
    if (kernel <= 8)
        return !ppi_mask_any(fold_across(3, job, *t, slice));
    if (kernel <= (PPI_LANES >= 8 ? 16 : 12))
        return !ppi_mask_any(fold_across(4, job, *t, slice));
    return !ppi_mask_any(fold_across(PPI_MOST_DOUBLINGS, job, *t, slice));
}

/* Stops and says so if it meets a NaN. */
static bool pool_band(const ppi_planar_job *job, const ppi_band *whole, int64_t most_rows)
{
    ppi_band band = *whole;
    _Alignas(PPI_WORKSPACE_ALIGNMENT) float maxima[PPI_STRIP_FLOATS];
    const ppi_pool_plan *plan = &job->plan;
    int64_t slice = ppi_slice(&plan->x, &band, ppi_taps_of(&plan->d, band.d).first);
    float *y = (float *)job->y + ppi_slice(&plan->y, &band, band.d);
    tile t = {.maxima = maxima};
    for (int64_t end = band.end; band.first < end; band.first = band.end) {
        band.end = ppi_least(band.first + most_rows, end);
        t.first_row = band.first * plan->h.stride - plan->h.pad_begin;
        t.last_row =
            t.first_row + (band.end - 1 - band.first) * plan->h.stride + plan->h.kernel - 1;
        t.top = ppi_most(t.first_row, 0);
        t.bottom = ppi_least(t.last_row, plan->h.input - 1);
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

void PPI_ISA_NAME(ppi_planar_doubling)(const void *shared, int64_t first, int64_t end, int32_t part)
{
    (void)part;
    const ppi_planar_job *job = shared;
    const ppi_grid *y = &job->plan.y;
    int64_t most_rows = (PPI_DOUBLING_ROWS - job->plan.h.kernel) / job->plan.h.stride + 1;
    for (ppi_band band = ppi_first_band(y, first, end); band.left > 0;
         band = ppi_next_band(y, band))
        if (!pool_band(job, &band, most_rows))
            PPI_ISA_NAME(ppi_planar_redo_band)(job, band);
    PPI_ISA_NAME(ppi_planar_clamp)(job, first, end);
}
