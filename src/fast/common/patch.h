/* Copies between a tensor in any layout and a workspace in the order that a kernel wants. */
#ifndef POOLPROOF_FAST_COMMON_PATCH_H
#define POOLPROOF_FAST_COMMON_PATCH_H

#include "fast/common/extents.h"
#include "fast/common/layout.h"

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
            (float *to, ppi_pitch pitch, const float *x, const ppi_addressing *layout,
             const ppi_patch *patch));

PPI_DECLARE(void, ppi_write_patch,
            (const float *from, ppi_pitch pitch, float *y, const ppi_addressing *layout,
             const ppi_patch *patch));

#endif
