/* The gradient of max pooling, where each index names a cell of its own plane. */
#ifndef POOLPROOF_FAST_GRADIENT_GRADIENT_H
#define POOLPROOF_FAST_GRADIENT_GRADIENT_H

#include "fast/common/layout.h"
#include "fast/vector/vector.h"
#include "pool/shape/line.h"

/* A sheet is `depth` planes that are interleaved without gaps: one in NCHW, a block of them, or a
 * whole image in NHWC. */
typedef struct ppi_gradient {
    const float *dy;
    const int64_t *indices;
    float *dx;
    ppi_addressing from, index, to;
    ppi_grid numbering;
    ppi_line d, h, w;
    int32_t scatter; /* a pp_scatter */

    int64_t depth, sheets_per_image, pieces;
    bool *strays; /* for each part of the check: it met an index that its kernel cannot take */
} ppi_gradient;

/* The items of these two are the pieces of the sheets. */

/* A stray is neither -1 nor of its own plane. A piece is a range of dy. */
PPI_DECLARE(void, ppi_gradient_check, (const void *job, int64_t first, int64_t end, int32_t part));

/* There must be no strays. A piece is a range of dx, so each cell's deltas stay in order. */
PPI_DECLARE(void, ppi_gradient_scatter,
            (const void *job, int64_t first, int64_t end, int32_t part));

/* The (stride, kernel) of the square windows for which ppi_gradient_gather is compiled. */
#define PPI_GATHERED_WINDOWS(X) X(1, 3) X(2, 2) X(2, 3) X(3, 3)

/* A stray is not of its own window. An item is a row of one sheet of dy. */
PPI_DECLARE(void, ppi_gradient_check_windows,
            (const void *job, int64_t first, int64_t end, int32_t part));

/* There must be no strays. An item is a row of one sheet's tiles. */
PPI_DECLARE(void, ppi_gradient_gather, (const void *job, int64_t first, int64_t end, int32_t part));

/* Tile q of a line is the `stride` cells with which window q starts, or would if there were one. */
static inline int64_t ppi_tiles(const ppi_line *line)
{
    return (line->pad_begin + line->input - 1) / line->stride + 1;
}

/* 64-bit indices in 32-bit lanes. */
typedef struct ppi_halves {
    ppi_v_i32 low, high;
} ppi_halves;

/* Of PPI_LANES indices, whose bytes fill `a` and then `b`. */
PPI_INLINE ppi_halves ppi_halves_of(ppi_v_i32 a, ppi_v_i32 b)
{
    ppi_v_i32 first = ppi_vevens_i32(a, b);
    ppi_v_i32 second = ppi_vodds_i32(a, b);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? (ppi_halves){first, second}
                                                     : (ppi_halves){second, first};
}

#endif
