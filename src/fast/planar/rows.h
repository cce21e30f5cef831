/* The walk over output rows, and the input rows that each one reads. Planes can be tiny, so all of
 * this is inlined, and none of it divides in the common case. */
#ifndef POOLPROOF_FAST_PLANAR_ROWS_H
#define POOLPROOF_FAST_PLANAR_ROWS_H

#include "fast/common/extents.h"
#include "fast/planar/planar.h"

/* Output rows first to end - 1 at one depth of one plane. */
typedef struct ppi_band {
    int64_t n, c, d, first, end;
    int64_t left; /* rows from `first` to the end of the walk */
} ppi_band;

/* for (band = ppi_first_band(y, first, end); band.left > 0; band = ppi_next_band(y, band)) */
PPI_INLINE ppi_band ppi_first_band(const ppi_grid *y, int64_t first, int64_t end)
{
    int64_t slice = first / y->h.size;
    int64_t plane = slice / y->d.size;
    int64_t row = first % y->h.size;
    return (ppi_band){.n = plane / y->c.size,
                      .c = plane % y->c.size,
                      .d = slice % y->d.size,
                      .first = row,
                      .end = ppi_least(y->h.size, row + end - first),
                      .left = end - first};
}

PPI_INLINE ppi_band ppi_next_band(const ppi_grid *y, ppi_band band)
{
    band.left -= band.end - band.first;
    band.first = 0;
    band.end = ppi_least(y->h.size, band.left);
    if (++band.d == y->d.size) {
        band.d = 0;
        if (++band.c == y->c.size) {
            band.c = 0;
            band.n++;
        }
    }
    return band;
}

/* The offset of row 0 at depth `d` of the band's plane. */
PPI_INLINE int64_t ppi_slice(const ppi_grid *g, const ppi_band *band, int64_t d)
{
    return band->n * g->n.stride + band->c * g->c.stride + d * g->d.stride;
}

/* How many elements from the start of an output row may be written, when `rows` rows, this one
 * first, are written in turn. A whole vector that spills into the next row beats a partial one. */
PPI_INLINE int64_t ppi_room(const ppi_grid *y, int64_t rows)
{
    return y->h.stride == y->w.size ? rows * y->w.size : y->w.size;
}

/* The taps of a window that fall before `distance` cells from its start, which is positive. */
PPI_INLINE int64_t ppi_taps_within(const ppi_line *line, int64_t distance)
{
    if (distance >= line->span)
        return line->kernel;
    return line->dilation == 1 ? distance : (distance + line->dilation - 1) / line->dilation;
}

/* The taps of a window that lie in the input: the first one's coordinate, and how many. */
typedef struct ppi_taps {
    int64_t first, count;
} ppi_taps;

PPI_INLINE ppi_taps ppi_taps_of(const ppi_line *line, int64_t o)
{
    int64_t start = o * line->stride - line->pad_begin;
    int64_t skipped = start < 0 ? ppi_taps_within(line, -start) : 0;
    return (ppi_taps){start + skipped * line->dilation,
                      ppi_taps_within(line, line->input - start) - skipped};
}

/* Windows first to end - 1 have all their taps in the input, so they differ only in their place. */
typedef struct ppi_interior {
    int64_t first, end;
} ppi_interior;

PPI_INLINE ppi_interior ppi_interior_of(const ppi_line *line)
{
    int64_t room = line->pad_begin + line->input + ppi_least(line->pad_end, 0) - line->span;
    return (ppi_interior){(line->pad_begin + line->stride - 1) / line->stride,
                          room < 0 ? 0 : room / line->stride + 1};
}

/* How many of windows `o` to end - 1 are known to be like the first: at least 1. */
PPI_INLINE int64_t ppi_alike(ppi_interior inside, int64_t o, int64_t end)
{
    return inside.first <= o && o < inside.end ? ppi_least(inside.end, end) - o : 1;
}

/* How far apart the input rows of neighbouring interior windows are. */
PPI_INLINE int64_t ppi_row_step(const ppi_pool_plan *plan, ppi_interior inside)
{
    return inside.end - inside.first > 1 ? plan->h.stride * plan->x.h.stride : 0;
}

/* AVG-DIVISOR, AVG-COUNT-PADDING: one axis's factor. An override is left to the columns. */
PPI_INLINE float ppi_counted_taps(const pp_pool *pool, const ppi_line *line, int64_t o)
{
    if (pool->divisor_override != 0)
        return 1;
    if (!pool->count_padding)
        return (float)ppi_taps_of(line, o).count;
    if (pool->policy.padded_divisor == PP_DIVISOR_KERNEL)
        return (float)line->kernel;
    return (float)ppi_taps_within(line,
                                  line->input + line->pad_end + line->pad_begin - o * line->stride);
}

/* Input rows, at the offsets origin + offsets[i]. */
typedef struct ppi_rows {
    int64_t origin;
    const int64_t *offsets;
    int64_t count;
} ppi_rows;

/* The rows under a band's windows. Depth varies fastest in the table, so that the rows of a window
 * that padding cuts short are a prefix of it. Start with a depth of 0. */
typedef struct ppi_slab {
    int64_t origin, depth;
    int64_t offsets[PPI_MOST_ROWS];
} ppi_slab;

PPI_INLINE void ppi_move_slab(ppi_slab *slab, const ppi_pool_plan *plan, const ppi_band *band)
{
    ppi_taps d = ppi_taps_of(&plan->d, band->d);
    slab->origin = ppi_slice(&plan->x, band, d.first);
    if (slab->depth == d.count)
        return;
    slab->depth = d.count;
    int64_t height = ppi_taps_within(&plan->h, plan->h.input);
    for (int64_t i = 0; i < height; i++)
        for (int64_t j = 0; j < d.count; j++)
            slab->offsets[i * d.count + j] =
                i * plan->h.dilation * plan->x.h.stride + j * plan->d.dilation * plan->x.d.stride;
}

PPI_INLINE ppi_rows ppi_rows_of(const ppi_slab *slab, const ppi_pool_plan *plan, int64_t row)
{
    ppi_taps h = ppi_taps_of(&plan->h, row);
    return (ppi_rows){slab->origin + h.first * plan->x.h.stride, slab->offsets,
                      h.count * slab->depth};
}

#endif
