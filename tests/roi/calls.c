#include "tests/roi/calls.h"

pp_roi new_roi(int32_t dialect, int32_t method, int64_t height, int64_t width)
{
    pp_roi roi;
    assert_ok(pp_roi_init(&roi, dialect));
    roi.method = method;
    roi.pooled[0] = height;
    roi.pooled[1] = width;
    return roi;
}

pp_roi new_sensitive_roi(int32_t dialect, int32_t method, int64_t height, int64_t width)
{
    pp_roi roi = new_roi(dialect, method, height, width);
    roi.channels = PP_ROI_CHANNELS_PER_BIN;
    roi.group[0] = height;
    roi.group[1] = width;
    roi.aligned = 1;
    return roi;
}

pp_shape output_shape(const pp_roi *roi, const tensor *x, const tensor *boxes)
{
    pp_shape shape = {0};
    assert_ok(pp_roi_shape(roi, &x->view.shape, boxes->view.shape.size[0], &shape));
    return shape;
}

#define OPTIONAL(t) (t) ? &(t)->view : NULL, (t) ? (t)->data : NULL

pp_status forward(const pp_roi *roi, const tensor *x, const tensor *boxes, const tensor *images,
                  const tensor *y, const tensor *indices)
{
#define ARGUMENTS roi, ARGS(*x), ARGS(*boxes), OPTIONAL(images), ARGS(*y), OPTIONAL(indices)
    switch (x->type) {
    case F32:
        return pp_roi_pool_f32(ARGUMENTS);
    case F64:
        return pp_roi_pool_f64(ARGUMENTS);
    case F16:
        return pp_roi_pool_f16(ARGUMENTS);
    case BF16:
        return pp_roi_pool_bf16(ARGUMENTS);
    case I8:
        return pp_roi_align_i8(roi, ARGS(*x), ARGS(*boxes), ARGS(*y));
    default:
        return pp_roi_align_u8(roi, ARGS(*x), ARGS(*boxes), ARGS(*y));
    }
#undef ARGUMENTS
}

pp_status backward(const pp_roi *roi, const tensor *dy, const tensor *boxes, const tensor *indices,
                   const tensor *dx)
{
#define ARGUMENTS roi, ARGS(*dy), ARGS(*boxes), NULL, NULL, OPTIONAL(indices), ARGS(*dx)
    if (dy->type == F32)
        return pp_roi_pool_backward_f32(ARGUMENTS);
    if (dy->type == F64)
        return pp_roi_pool_backward_f64(ARGUMENTS);
    tensor workspace = new_tensor(F32, SHAPE(dx->cells), ROW_MAJOR);
    return dy->type == F16 ? pp_roi_pool_backward_f16(ARGUMENTS, workspace.data, dx->cells)
                           : pp_roi_pool_backward_bf16(ARGUMENTS, workspace.data, dx->cells);
}

tensor pooled(const pp_roi *roi, const tensor *x, const tensor *boxes)
{
    tensor y = new_tensor(x->type, output_shape(roi, x, boxes), ROW_MAJOR);
    assert_ok(forward(roi, x, boxes, NULL, &y, NULL));
    return y;
}

tensor ramp(element_type type, pp_shape shape, double first, double step)
{
    tensor t = new_tensor(type, shape, ROW_MAJOR);
    for (int64_t cell = 0; cell < t.cells; cell++)
        set(&t, cell, first + step * (double)cell);
    return t;
}
