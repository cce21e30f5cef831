/* The layouts of the fast path, worked out here without the library's help. */
#ifndef TESTS_FAST_LAYOUTS_H
#define TESTS_FAST_LAYOUTS_H

#include "tests/support/tensors.h"

typedef enum layout {
    NCHW,
    NHWC,
    NCHW8C,
    NCHW16C,
    NCHW_WITH_GAPS, /* of drawn sizes, after any axis */
    NHWC_WITH_GAPS,
    ANY_STRIDES, /* each view draws its own order of axes */
    LAYOUTS,
} layout;

const char *layout_name(layout which);

/* A shape of rank 1 is row-major in every layout. */
pp_view view_in(layout which, pp_shape shape);

/* Where each cell of a view is, in elements and in row-major order. It lasts until free_tensors. */
const int64_t *offsets_of(const pp_view *view);

/* Puts the cells of a row-major tensor of floats, bytes or indices at `offsets` of a buffer. */
void scatter_cells(const tensor *cells, const int64_t *offsets, void *buffer);

/* A copy of a row-major tensor, which lasts until free_tensors. Its gaps and spare lanes are
 * UNWRITTEN. `get` and `set` cannot address a blocked one. */
tensor laid_out(const tensor *cells, layout which);

#endif
