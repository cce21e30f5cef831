/* Measures an operation against a profile's limits. */

#include "operation/graph.h"
#include "operation/outline.h"

typedef struct {
    int64_t used[LIMIT_COUNT];
    int64_t spatial_axes;
    bool oblong, pad_fills_kernel;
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

/* False for an operation that was refused too early to tell. */
static bool measure(Extent *extent, const Operation *operation)
{
    Outline outline = operation_outline(operation);
    bool planned = operation->status == RESULT_OK;
    if (!planned && !outline.pools)
        return false;
    if (planned && outline.backward)
        measure_image(extent, &outline.pooled);
    measure_image(extent, &outline.image);
    if (outline.box_input)
        use(extent, LIMIT_BOXES, operation->inputs[outline.box_input]->shape.size[0]);
    for (int axis = 0; axis < extent->spatial_axes && outline.windows == PP_WINDOWS_SLIDING;
         axis++) {
        use(extent, LIMIT_KERNEL, outline.axis[axis].kernel);
        use(extent, LIMIT_STRIDE, outline.axis[axis].stride);
        use(extent, LIMIT_DILATION, outline.axis[axis].dilation);
        int64_t pad = MAX(outline.pad_begin[axis], outline.pad_end[axis]);
        use(extent, LIMIT_PAD, pad);
        /* Boxes have no kernel, which is then 0. */
        extent->pad_fills_kernel |= pad > 0 && pad >= outline.axis[axis].kernel;
        extent->oblong |= outline.axis[axis].kernel != outline.axis[0].kernel;
    }
    return extent->spatial_axes > 0;
}

static bool bounds_geometry(const Limits *limits)
{
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        if (limits->max[limit] != UNLIMITED)
            return true;
    return limits->spatial_axes != limits_none().spatial_axes || limits->square_kernels ||
           limits->pad_below_kernel;
}

static bool admits_geometry(const Limits *limits, const Operation *operation)
{
    Extent extent = {.used[LIMIT_OUTPUTS] = operation->output_count};
    if (!measure(&extent, operation) || !(limits->spatial_axes >> extent.spatial_axes & 1))
        return false;
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        if (extent.used[limit] > limits->max[limit])
            return false;
    return !(limits->square_kernels && extent.oblong) &&
           !(limits->pad_below_kernel && extent.pad_fills_kernel);
}

bool limits_admit(const Limits *limits, const Case *test, const Operation *operation)
{
    if (test->opset && (test->opset < limits->min_opset || test->opset > limits->max_opset))
        return false;
    if (limits->finite_only && !case_is_finite(test))
        return false;
    if (!bounds_geometry(limits))
        return true;
    for (int i = 0; operation->graph && i < operation->graph->count; i++) {
        const Operation *step = operation->graph->nodes[i].pooling;
        if (step && !admits_geometry(limits, step))
            return false;
    }
    return admits_geometry(limits, operation);
}
