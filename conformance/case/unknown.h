/* Shapes in which some sizes are SIZE_UNKNOWN. Sets of axes are masks. */
#ifndef CASE_UNKNOWN_H
#define CASE_UNKNOWN_H

#include "case/tensor.h"

unsigned unknown_axes(const pp_shape *shape);

/* Makes the sizes of these axes unknown. */
void forget_axes(pp_shape *shape, unsigned axes);

/* The shape with `size` in place of each unknown one. */
pp_shape shape_completed(const pp_shape *shape, int64_t size);

/* Its cells, with each unknown size taken as 1; -1 if they overflow. */
int64_t least_cells(const pp_shape *shape);

/* Whether some completions of the two are equal. */
bool sizes_may_agree(int64_t a, int64_t b);
bool shapes_may_agree(const pp_shape *a, const pp_shape *b);

/* Fills the unknown sizes of `shape` from one that it must equal, and returns the axes that just one
 * of the two knew. Does nothing if they cannot agree. */
unsigned shape_merge(pp_shape *shape, const pp_shape *other);

/* "3", or "an unknown number of". The caller frees it. */
char *count_text(int64_t size);

#endif
