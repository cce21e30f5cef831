/* The gradient of max pooling, where each index names a cell of its own plane. */
#ifndef POOLPROOF_FAST_TESTED_GRADIENT_H
#define POOLPROOF_FAST_TESTED_GRADIENT_H

#include "fast/isa.h"
#include "fast/tested/addressing.h"

/* A sheet is `depth` planes that are interleaved without gaps: one in NCHW, a block of them, or a
 * whole image in NHWC. The items of a job are the pieces of its sheets. */
typedef struct ppi_gradient {
    const float *dy;
    const int64_t *indices;
    float *dx;
    ppi_addressing from, index, to;
    ppi_grid numbering;
    int32_t scatter; /* a pp_scatter */

    int64_t depth, sheets_per_image, pieces;
    bool *strays; /* for each part of the check: it met an index that is not of its own plane */
} ppi_gradient;

/* Sets strays[part]. A piece is a range of dy. */
PPI_DECLARE(void, ppi_gradient_check, (const void *job, int64_t first, int64_t end, int32_t part));

/* There must be no strays. A piece is a range of dx, so each cell's deltas stay in order. */
PPI_DECLARE(void, ppi_gradient_scatter,
            (const void *job, int64_t first, int64_t end, int32_t part));

#endif
