/* Where the cells of a tensor are, whether or not its channels are blocked. */
#ifndef POOLPROOF_FAST_COMMON_ADDRESSING_H
#define POOLPROOF_FAST_COMMON_ADDRESSING_H

#include "core/view.h"
#include "poolproof/fast.h"

typedef struct ppi_addressing {
    ppi_grid grid;               /* its channel stride holds within a block */
    int64_t block, block_stride; /* both 0 if the channels are not blocked */
} ppi_addressing;

/* `logical` is the checked grid of the view's ppi_layout.logical. */
static inline ppi_addressing ppi_addressing_of(const pp_view *view, ppi_grid logical)
{
    int64_t block = view->channel_block;
    if (block == 0)
        return (ppi_addressing){.grid = logical};
    int64_t rank = view->shape.rank;
    logical.n.stride = view->stride[0];
    logical.c.stride = 1;
    logical.d.stride = rank > 4 ? view->stride[rank - 3] : 0;
    logical.h.stride = rank > 3 ? view->stride[rank - 2] : 0;
    logical.w.stride = block;
    return (ppi_addressing){logical, block, view->stride[1]};
}

static inline int64_t ppi_address(const ppi_addressing *a, ppi_cell at)
{
    const ppi_grid *g = &a->grid;
    int64_t channel = at.c * g->c.stride;
    if (a->block != 0) {
        int64_t lane = at.c & (a->block - 1);
        channel = (at.c >> __builtin_ctz((unsigned)a->block)) * a->block_stride + lane;
    }
    return at.n * g->n.stride + channel + at.d * g->d.stride + at.h * g->h.stride +
           at.w * g->w.stride;
}

static inline bool ppi_steps_by(ppi_axis axis, int64_t stride)
{
    return axis.size == 1 || axis.stride == stride;
}

static inline int64_t ppi_pixels(const ppi_grid *g)
{
    return g->d.size * g->h.size * g->w.size;
}

/* Whether pixel i of a plane, in row-major order, is at i * pitch. The grid has cells. */
static inline bool ppi_has_pitch(const ppi_grid *g, int64_t pitch)
{
    return ppi_steps_by(g->w, pitch) && (g->h.size == 1 || g->h.stride == g->w.size * pitch) &&
           (g->d.size == 1 || g->d.stride == g->h.size * g->w.size * pitch);
}

#endif
