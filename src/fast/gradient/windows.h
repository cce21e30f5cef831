/* What the gathering gradient and its check share: a sheet, and reading its indices. */
#ifndef POOLPROOF_FAST_GRADIENT_WINDOWS_H
#define POOLPROOF_FAST_GRADIENT_WINDOWS_H

#include "fast/common/extents.h"
#include "fast/gradient/gradient.h"
#include "fast/vector/stream.h"

/* A plane is walked down its columns, this many rows of windows at a time. No processor's prefetcher
 * follows that, so each band asks for the next. */
#define PPI_BAND_ROWS INT64_C(8)

typedef struct ppi_sheet {
    const int64_t *indices;
    const float *dy;
    float *dx;
    ppi_line h, w;
    int64_t depth, live;              /* its planes, and those that are not spare lanes */
    int64_t first_index, index_step;  /* of its first plane, and from one to the next */
    int64_t windows_left, cells_left; /* from its start to the ends of the buffers */
} ppi_sheet;

PPI_INLINE ppi_sheet ppi_sheet_of(const ppi_gradient *job, int64_t number)
{
    const ppi_grid *numbering = &job->numbering;
    pp_cell corner = {.n = number / job->sheets_per_image,
                      .c = number % job->sheets_per_image * job->depth};
    const int64_t index = ppi_address(&job->index, corner);
    const int64_t from = ppi_address(&job->from, corner), to = ppi_address(&job->to, corner);
    return (ppi_sheet){
        .indices = job->indices + index,
        .dy = job->dy + from,
        .dx = job->dx + to,
        .windows_left = ppi_least(job->index.grid.length - index, job->from.grid.length - from),
        .cells_left = job->to.grid.length - to,
        .h = job->h,
        .w = job->w,
        .depth = job->depth,
        .live = ppi_least(numbering->c.size - corner.c, job->depth),
        .first_index = corner.n * numbering->n.stride + corner.c * numbering->c.stride,
        .index_step = numbering->c.stride,
    };
}

/* Whether the buffers hold a band after the one that ends at row `end`, if only in the next plane. */
PPI_INLINE bool ppi_has_next_band(const ppi_sheet *s, int64_t end)
{
    const int64_t rows = end + PPI_BAND_ROWS;
    return rows * s->w.output + PPI_LANES <= s->windows_left &&
           rows * s->h.stride * s->w.input + PPI_LANES <= s->cells_left;
}

/* Of what fills two vectors. */
PPI_INLINE void ppi_prefetch_pair(const void *first)
{
    __builtin_prefetch(first, 0, 2);
    if (PPI_LANES == PPI_LINE_FLOATS)
        __builtin_prefetch((const float *)first + PPI_LANES, 0, 2);
}

/* Only the lanes of cells that exist need to fit; the others may wrap. */
PPI_INLINE ppi_v_i32 ppi_plus(ppi_v_i32 v, int64_t term)
{
    return ppi_vadd_i32(v, ppi_vsplat_i32((int32_t)term));
}

PPI_INLINE ppi_v_i32 ppi_multiples_of(int64_t step)
{
    return ppi_vmul_i32(ppi_viota_i32(), ppi_vsplat_i32((int32_t)step));
}

/* 0 <= count <= PPI_LANES. */
PPI_INLINE ppi_halves ppi_read_indices(const int64_t *indices, int64_t count)
{
    const int32_t *words = (const void *)indices;
    if (count == PPI_LANES)
        return ppi_halves_of(ppi_vload_i32(words), ppi_vload_i32(words + PPI_LANES));
    int64_t first = ppi_least(2 * count, PPI_LANES);
    return ppi_halves_of(ppi_vload_first_i32(words, first),
                         ppi_vload_first_i32(words + first, 2 * count - first));
}

#endif
