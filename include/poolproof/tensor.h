/* Shapes, and strided views of the caller's buffers. */
#ifndef POOLPROOF_TENSOR_H
#define POOLPROOF_TENSOR_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/status.h"

PP_BEGIN_DECLS

#define PP_MAX_RANK 8
#define PP_MAX_SPATIAL_AXES 6 /* for shape inference */
#define PP_MAX_KERNEL_AXES 3  /* for computing */

/* Axes are in logical order, [N, C, spatial...] for images, whatever the order in memory. */
typedef struct pp_shape {
    int64_t rank;
    int64_t size[PP_MAX_RANK];
} pp_shape;

/* Cell (i0, i1, ...) is element i0 * stride[0] + i1 * stride[1] + ... of a buffer. Strides are
 * not negative. An input may repeat cells with a stride of 0; an output's axes must nest. */
typedef struct pp_view {
    pp_shape shape;
    int64_t stride[PP_MAX_RANK]; /* in elements */
    int64_t length;              /* elements in the buffer */
    int64_t reserved[3];         /* zero */
    int64_t channel_block;       /* zero, but in the blocked layouts of fast.h */
} pp_view;

enum pp_layout {
    PP_LAYOUT_ROW_MAJOR = 0,     /* NCHW */
    PP_LAYOUT_CHANNELS_LAST = 1, /* NHWC: axis 1 varies fastest */
};

#include "poolproof/spec/dense.h"

/* The number of cells, or -1 if the rank or a size is out of range or the product overflows. */
/*@ requires shape: \valid_read(shape);
    assigns \nothing;
    ensures cells: \let cells = pp_cells_from(shape, PP_LAYOUT_ROW_MAJOR, 0);
      pp_legal_shape(shape) && cells <= INT64_MAX ? 0 <= \result == cells : \result == -1; */
int64_t pp_shape_cells(const pp_shape *shape);

/* Describes a buffer of `length` elements that holds `shape` without gaps, in a pp_layout. */
/*@ requires view: \valid(view);
    requires shape: \valid_read(shape);
    assigns *view;
    ensures accepts: \result.rule == PP_OK <==> \old(pp_legal_shape(shape)) &&
      (layout == PP_LAYOUT_ROW_MAJOR || layout == PP_LAYOUT_CHANNELS_LAST) &&
      \old(pp_cells_from(shape, layout, 0)) <= length;
    ensures refusal_keeps_view: \result.rule != PP_OK ==> *view == \old(*view);
    ensures dense: \result.rule == PP_OK ==>
      view->length == length && pp_is_dense{Pre}(*view, shape, layout); */
PP_MUST_CHECK pp_status pp_view_init(pp_view *view, const pp_shape *shape, int32_t layout,
                                     int64_t length);

PP_END_DECLS

#endif
