#include "operation/limits.h"

#include "operation/columns/columns.h"
#include "operation/pooling/pooling.h"
#include "operation/roi/roi.h"
#include "operation/tesseract/tesseract.h"

typedef struct {
    int64_t used[LIMIT_COUNT];
    int64_t spatial_axes;
} Extent;

static void use(Extent *extent, Limit limit, int64_t value)
{
    extent->used[limit] = MAX(extent->used[limit], value);
}

/* [N, C, spatial...] */
static void measure_image(Extent *extent, const pp_shape *image)
{
    extent->spatial_axes = image->rank - 2;
    use(extent, LIMIT_BATCH, image->size[0]);
    use(extent, LIMIT_CHANNELS, image->size[1]);
    for (int64_t axis = 2; axis < image->rank; axis++)
        use(extent, LIMIT_SIZE, image->size[axis]);
}

static void measure_window(Extent *extent, int64_t kernel, int64_t stride, int64_t dilation,
                           int64_t pad)
{
    use(extent, LIMIT_KERNEL, kernel);
    use(extent, LIMIT_STRIDE, stride);
    use(extent, LIMIT_DILATION, dilation);
    use(extent, LIMIT_PAD, pad);
}

static void measure_pooling(Extent *extent, const Operation *operation, const Pooling *pooling)
{
    bool planned = operation->status == RESULT_OK;
    pp_shape first = pooling_logical_shape(pooling->order, &operation->inputs[0]->shape);
    measure_image(extent, &first);
    if (planned)
        measure_image(extent, &pooling->image);
    const pp_pool *pool = &pooling->pool;
    for (int axis = 0; axis < extent->spatial_axes && pool->windows == PP_WINDOWS_SLIDING; axis++) {
        const pp_pool_axis *window = &pool->axis[axis];
        int64_t pad = planned
                          ? MAX(pooling->geometry.pad_begin[axis], pooling->geometry.pad_end[axis])
                          : MAX(window->pad_begin, window->pad_end);
        measure_window(extent, window->kernel, window->stride, window->dilation, pad);
    }
}

static void measure_columns(Extent *extent, const Columns *columns)
{
    const pp_columns_geometry *geometry = &columns->geometry;
    measure_image(extent, &geometry->image);
    for (int axis = 0; axis < extent->spatial_axes; axis++) {
        const pp_columns_axis *window = &columns->columns.axis[axis];
        measure_window(extent, window->kernel, window->stride, window->dilation,
                       MAX(geometry->pad_begin[axis], geometry->pad_end[axis]));
    }
}

/* False for an operation that was refused too early to tell. */
static bool measure(Extent *extent, const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    const Columns *columns = columns_of(operation);
    const Roi *roi = roi_of(operation);
    const Tesseract *tesseract = tesseract_of(operation);
    if (pooling) {
        measure_pooling(extent, operation, pooling);
    } else if (operation->status != RESULT_OK) {
        return false;
    } else if (columns) {
        measure_columns(extent, columns);
    } else if (roi) {
        measure_image(extent, &roi->input);
        use(extent, LIMIT_BOXES, operation->inputs[ROI_BOXES]->shape.size[0]);
    } else if (tesseract) {
        int64_t scale = MAX(tesseract->scale.x, tesseract->scale.y);
        measure_image(extent, &tesseract->x);
        measure_window(extent, scale, scale, 1, 0);
    }
    return extent->spatial_axes > 0;
}

static bool bounds_geometry(const Limits *limits)
{
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        if (limits->max[limit] != UNLIMITED)
            return true;
    return limits->spatial_axes != limits_none().spatial_axes;
}

bool limits_admit(const Limits *limits, const Case *test, const Operation *operation)
{
    if (test->opset && (test->opset < limits->min_opset || test->opset > limits->max_opset))
        return false;
    if (limits->finite_only && !case_is_finite(test))
        return false;
    if (!bounds_geometry(limits))
        return true;

    Extent extent = {.used[LIMIT_OUTPUTS] = test->output_count};
    if (!measure(&extent, operation) || !(limits->spatial_axes >> extent.spatial_axes & 1))
        return false;
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        if (extent.used[limit] > limits->max[limit])
            return false;
    return true;
}
