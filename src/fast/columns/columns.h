/* How the fast col2im and im2col see a call.
 *
 * Lanes are neighbouring cells of a row, so the kernels want each plane of the image, and the rows
 * of the columns, without gaps. Tensors that lie otherwise pass through the workspace, a group of
 * channels at a time. */
#ifndef POOLPROOF_FAST_COLUMNS_COLUMNS_H
#define POOLPROOF_FAST_COLUMNS_COLUMNS_H

#include "columns/axis.h"
#include "fast/common/patch.h"

/* Kernels and strides, which size tables on the stack. */
#define PPI_COLUMNS_MAX_KERNEL 64
/* Every other number of an axis, so that no position overflows. */
#define PPI_COLUMNS_MAX_SIZE (INT64_C(1) << 30)

/* Planes, and their columns, without gaps. */
typedef struct ppi_columns_shape {
    ppi_slide d, h, w;
    int64_t cells, taps, windows; /* of one plane */
    bool accumulates;
} ppi_columns_shape;

/* Each takes `planes` planes that lie back to back. */

PPI_DECLARE(void, ppi_col2im_planes,
            (const ppi_columns_shape *shape, const float *col, float *image, int64_t planes));

PPI_DECLARE(void, ppi_im2col_planes,
            (const ppi_columns_shape *shape, const float *image, float *col, int64_t planes));

#endif
