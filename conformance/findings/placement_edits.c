/* How a placement follows its tensor through shrinking, and how it is made plainer. */
#include <string.h>

#include "findings/shrink.h"

/* What an axis of one cell has, unless it is meant to be odd. */
static int64_t usual_stride(const pp_shape *shape, const Placement *placement, int axis)
{
    int64_t stride = 1;
    for (int inner = axis + 1; inner < shape->rank; inner++)
        stride = MAX(stride, placement->strides[inner] * shape->size[inner]);
    return stride;
}

/* The axis that moves through memory in the smallest steps after those of `done`, or -1. */
static int next_axis(const Tensor *tensor, unsigned done)
{
    const int64_t *stride = tensor->placement.strides;
    int next = -1;
    for (int axis = 0; axis < tensor->shape.rank; axis++)
        if (!(done >> axis & 1) && tensor->shape.size[axis] > 1 && stride[axis] > 0 &&
            (next < 0 || stride[axis] < stride[next]))
            next = axis;
    return next;
}

/* Keeps the order of the axes and the gap before each step, counted in steps of the axis inside.
 * That of `narrowed` is cut to `most`. Strides that interleave stay as they are. */
static Placement refitted(const Tensor *model, const pp_shape *shape, int narrowed, int64_t most)
{
    const Placement *old = &model->placement;
    Placement placement = *old;
    int64_t old_step = 1, old_extent = 1, step = 1, extent = 1;
    unsigned done = 0;
    for (int axis; (axis = next_axis(model, done)) >= 0; done |= 1U << axis) {
        if (old->strides[axis] < old_extent)
            return *old;
        int64_t gap = (old->strides[axis] - old_extent + old_step - 1) / old_step;
        step = placement.strides[axis] = extent + step * (axis == narrowed ? MIN(gap, most) : gap);
        extent = step * shape->size[axis];
        old_step = old->strides[axis];
        old_extent = old_step * model->shape.size[axis];
    }
    for (int axis = (int)shape->rank - 1; axis >= 0; axis--)
        if (model->shape.size[axis] == 1 &&
            old->strides[axis] == usual_stride(&model->shape, old, axis))
            placement.strides[axis] = usual_stride(shape, &placement, axis);
    return placement;
}

Placement placement_cropped(const Tensor *model, const pp_shape *shape)
{
    return model->placement.given ? refitted(model, shape, -1, 0) : model->placement;
}

static Placement with_usual_strides(const Tensor *tensor)
{
    Placement placement = tensor->placement;
    for (int axis = (int)tensor->shape.rank - 1; axis >= 0; axis--)
        if (tensor->shape.size[axis] == 1)
            placement.strides[axis] = usual_stride(&tensor->shape, &placement, axis);
    return placement;
}

bool placement_simplified(const Tensor *tensor, int way, Placement *placement)
{
    enum {
        ONLY_OFFSET,
        NO_OFFSET,
        LEAST_OFFSET,
        USUAL_UNIT_STRIDES,
        NARROWER_GAPS, /* two ways for each axis */
    };
    *placement = tensor->placement;
    if (way == ONLY_OFFSET) {
        pp_view dense = tensor_view(tensor);
        memcpy(placement->strides, dense.stride, sizeof placement->strides);
    } else if (way < USUAL_UNIT_STRIDES) {
        placement->offset = MIN(placement->offset, way - NO_OFFSET);
    } else if (way == USUAL_UNIT_STRIDES) {
        *placement = with_usual_strides(tensor);
    } else {
        *placement =
            refitted(tensor, &tensor->shape, (way - NARROWER_GAPS) / 2, (way - NARROWER_GAPS) % 2);
    }
    return way < NARROWER_GAPS + 2 * tensor->shape.rank;
}
