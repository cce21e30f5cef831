/* Channel-blocked views: as the reference's checks and plans see them, and as kernels do. */
#ifndef POOLPROOF_FAST_COMMON_LAYOUT_H
#define POOLPROOF_FAST_COMMON_LAYOUT_H

#include "core/view.h"
#include "poolproof/fast.h"

/* Where the view is not blocked, `logical` and `folded` are copies of it. */
typedef struct ppi_layout {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    /* The same shape and length, channels last. A plan of it refuses what the reference would, and
     * has the right sizes and numbering, but not the right addresses. */
    pp_view logical;
    /* The same memory, as N ceil(C / block) channels-last images of `block` channels. */
    pp_view folded;
} ppi_layout;

/* Refuses a view whose channel block is not `block`, and a blocked one that pp_blocked_view_init
 * would not have made. */
ppi_layout ppi_layout_of(const pp_view *view, int64_t block);

/* Where the cells of a checked view are, whether or not its channels are blocked. */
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

/* Where plane (image, channel) starts. */
static inline int64_t ppi_plane_address(const ppi_addressing *a, int64_t image, int64_t channel)
{
    const int64_t start = image * a->grid.n.stride;
    if (a->block == 0)
        return start + channel * a->grid.c.stride;
    return start + (channel >> __builtin_ctz((unsigned)a->block)) * a->block_stride +
           (channel & (a->block - 1));
}

static inline int64_t ppi_address(const ppi_addressing *a, pp_cell at)
{
    const ppi_grid *g = &a->grid;
    return ppi_plane_address(a, at.n, at.c) + at.d * g->d.stride + at.h * g->h.stride +
           at.w * g->w.stride;
}

static inline bool ppi_empty_grid(ppi_grid g)
{
    return !ppi_holds(g, (pp_cell){0});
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
