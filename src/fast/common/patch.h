/* Copies between a tensor in any layout and a workspace in the order that a kernel wants. */
#ifndef POOLPROOF_FAST_COMMON_PATCH_H
#define POOLPROOF_FAST_COMMON_PATCH_H

#include "core/view.h"
#include "fast/vector/isa.h"

static inline int64_t ppi_lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t ppi_greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline bool ppi_empty_grid(ppi_grid g)
{
    return !ppi_holds(g, (ppi_cell){0});
}

/* A checked view that may be blocked. The grid has the logical sizes, and its channel stride holds
 * within a block. */
typedef struct ppi_laid_out {
    ppi_grid grid;
    int64_t block, block_stride; /* block is 0, 8 or 16 */
} ppi_laid_out;

/* `logical` is the grid of the view's ppi_layout.logical. */
static inline ppi_laid_out ppi_lay_out(ppi_grid logical, const pp_view *view)
{
    ppi_laid_out t = {logical, view->channel_block, view->stride[1]};
    if (t.block != 0) {
        ppi_axis *const inward[] = {&t.grid.d, &t.grid.h, &t.grid.w};
        for (int64_t axis = 2; axis < view->shape.rank; axis++)
            inward[axis + 3 - view->shape.rank]->stride = view->stride[axis];
        t.grid.n.stride = view->stride[0];
        t.grid.c.stride = 1;
    }
    return t;
}

/* Where plane (image, channel) starts. */
static inline int64_t ppi_plane_offset(const ppi_laid_out *t, int64_t image, int64_t channel)
{
    const int64_t start = image * t->grid.n.stride;
    if (t->block == 0)
        return start + channel * t->grid.c.stride;
    return start + (t->block == 8 ? channel / 8 : channel / 16) * t->block_stride +
           (channel & (t->block - 1));
}

static inline int64_t ppi_cell_offset(const ppi_laid_out *t, ppi_cell at)
{
    return ppi_plane_offset(t, at.n, at.c) + at.d * t->grid.d.stride + at.h * t->grid.h.stride +
           at.w * t->grid.w.stride;
}

/* `bottom` and `right` are past the end. */
typedef struct ppi_rectangle {
    int64_t top, bottom, left, right;
} ppi_rectangle;

/* A rectangle at one depth of `count` channels that are `step` apart. */
typedef struct ppi_patch {
    int64_t image, channel, step, count, depth;
    ppi_rectangle cells;
} ppi_patch;

/* How a workspace holds a patch, from the patch's first cell on. */
typedef struct ppi_pitch {
    int64_t channel, row, column;
} ppi_pitch;

PPI_DECLARE(void, ppi_read_patch,
            (float *to, ppi_pitch pitch, const float *x, const ppi_laid_out *layout,
             const ppi_patch *patch));

PPI_DECLARE(void, ppi_write_patch,
            (const float *from, ppi_pitch pitch, float *y, const ppi_laid_out *layout,
             const ppi_patch *patch));

#endif
