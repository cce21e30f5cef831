/* Copying a tensor from one layout to another, a tile of channels and pixels at a time. */
#ifndef POOLPROOF_FAST_REORDER_REORDER_H
#define POOLPROOF_FAST_REORDER_REORDER_H

#include "fast/vector/isa.h"

/* Strides are in elements. */
typedef struct ppi_tile {
    const void *x;
    void *y;
    int64_t element_bytes;
    int64_t rows, columns;
    int64_t x_row, x_column, y_row, y_column;
} ppi_tile;

/* For elements of 1 or 4 bytes, where x_column and y_row are 1. */
PPI_DECLARE(void, ppi_transpose_tile, (const ppi_tile *tile));

#endif
