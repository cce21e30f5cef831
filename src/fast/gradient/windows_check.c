/* Whether each index of a gradient names a cell of its own window, which has at most three rows. */
#include "fast/gradient/windows.h"

/* The input rows of a row of windows, as indices. If there are fewer, the last is repeated. */
typedef struct window_rows {
    int64_t first;
    ppi_v_i32 to_second, to_third;
} window_rows;

PPI_INLINE window_rows rows_of(const ppi_sheet *s, int64_t row)
{
    int64_t start = row * s->h.stride - s->h.pad_begin;
    int64_t top = ppi_most(start, 0);
    int64_t below = ppi_least(start + s->h.kernel, s->h.input) - 1 - top;
    return (window_rows){s->first_index + top * s->w.input,
                         ppi_vsplat_i32((int32_t)(ppi_least(below, 1) * s->w.input)),
                         ppi_vsplat_i32((int32_t)(below * s->w.input))};
}

/* Of `count` indices, those that are not among the `width` from `corner` on, in any of the rows.
 * Both are given plus INT32_MIN, which makes a signed comparison an unsigned one. */
PPI_INLINE ppi_mask strays_of(const int64_t *indices, int64_t count, window_rows rows,
                              ppi_v_i32 corner, ppi_v_i32 width)
{
    ppi_halves index = ppi_read_indices(indices, count);
    ppi_v_i32 past = ppi_vsub_i32(index.low, corner);
    ppi_v_i32 column = ppi_vmin_i32(
        past, ppi_vmin_i32(ppi_vsub_i32(past, rows.to_second), ppi_vsub_i32(past, rows.to_third)));
    return ppi_mask_and_not(
        ppi_mask_first(count),
        ppi_mask_and(ppi_vequal_i32(index.high, ppi_vsplat_i32(0)), ppi_vabove_i32(width, column)));
}

PPI_INLINE ppi_mask strays_in_row(const ppi_sheet *s, const int64_t *indices, window_rows rows)
{
    ppi_mask strays = ppi_mask_first(0);
    const ppi_v_i32 planes = ppi_plus(ppi_multiples_of(s->index_step), rows.first + INT32_MIN);
    const int64_t rest = s->live % PPI_LANES;
    for (int64_t q = 0; q < s->w.output; q++, indices += s->depth) {
        int64_t start = q * s->w.stride - s->w.pad_begin;
        int64_t left = ppi_most(start, 0);
        int64_t end = ppi_least(start + s->w.kernel, s->w.input);
        ppi_v_i32 width = ppi_vsplat_i32((int32_t)(end - left + INT32_MIN));
        ppi_v_i32 corner = ppi_plus(planes, left);
        for (int64_t c = 0; c < s->live - rest; c += PPI_LANES) {
            strays = ppi_mask_or(strays, strays_of(indices + c, PPI_LANES, rows, corner, width));
            corner = ppi_plus(corner, PPI_LANES * s->index_step);
        }
        if (rest > 0)
            strays =
                ppi_mask_or(strays, strays_of(indices + s->live - rest, rest, rows, corner, width));
    }
    return strays;
}

PPI_INLINE bool channels_stray(const ppi_sheet *s, int64_t first, int64_t end)
{
    for (int64_t row = first; row < end; row++)
        if (ppi_mask_any(
                strays_in_row(s, s->indices + row * s->w.output * s->depth, rows_of(s, row))))
            return true;
    return false;
}

/* A vector of windows at a time, down the rows, since its columns are the same in each. */
PPI_INLINE bool band_strays(const ppi_sheet *s, int64_t first, int64_t end)
{
    const bool prefetches = ppi_has_next_band(s, end);
    ppi_mask strays = ppi_mask_first(0);
    for (int64_t q = 0; q < s->w.output; q += PPI_LANES) {
        const int64_t count = ppi_least(s->w.output - q, PPI_LANES);
        ppi_v_i32 start = ppi_plus(ppi_multiples_of(s->w.stride), q * s->w.stride - s->w.pad_begin);
        ppi_v_i32 left = ppi_vmax_i32(start, ppi_vsplat_i32(0));
        ppi_v_i32 last = ppi_vmin_i32(start, ppi_vsplat_i32((int32_t)(s->w.input - s->w.kernel)));
        ppi_v_i32 width = ppi_plus(ppi_vsub_i32(last, left), s->w.kernel + INT32_MIN);
        for (int64_t row = first; row < end; row++) {
            if (prefetches)
                ppi_prefetch_pair(s->indices + (row + PPI_BAND_ROWS) * s->w.output + q);
            window_rows rows = rows_of(s, row);
            strays = ppi_mask_or(strays, strays_of(s->indices + row * s->w.output + q, count, rows,
                                                   ppi_plus(left, rows.first + INT32_MIN), width));
        }
    }
    return ppi_mask_any(strays);
}

PPI_INLINE bool plane_strays(const ppi_sheet *s, int64_t first, int64_t end)
{
    for (int64_t row = first; row < end; row += PPI_BAND_ROWS)
        if (band_strays(s, row, ppi_least(row + PPI_BAND_ROWS, end)))
            return true;
    return false;
}

void PPI_ISA_NAME(ppi_gradient_check_windows)(const void *gradient, int64_t first, int64_t end,
                                              int32_t part)
{
    const ppi_gradient *job = gradient;
    const int64_t height = job->h.output;
    /* The last sheet first, so that the cache is left holding the indices that are needed first. */
    for (int64_t number = (end - 1) / height; number >= first / height; number--) {
        const ppi_sheet s = ppi_sheet_of(job, number);
        const int64_t top = ppi_most(first - number * height, 0);
        const int64_t bottom = ppi_least(end - number * height, height);
        if (s.depth == 1 ? plane_strays(&s, top, bottom) : channels_stray(&s, top, bottom)) {
            job->strays[part] = true;
            return;
        }
    }
}
