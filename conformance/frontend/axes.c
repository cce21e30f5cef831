#include "frontend/axes.h"

#include <inttypes.h>

void set_axes(Operation *operation, const char *name, AxisField field, int axes,
              const int64_t *values)
{
    for (int i = 0; i < axes; i++) {
        pp_pool_axis *axis = &pooling_of(operation)->pool.axis[i];
        int64_t *const fields[] = {&axis->kernel,    &axis->stride,  &axis->dilation,
                                   &axis->pad_begin, &axis->pad_end, &axis->pad_end};
        *fields[field] = values[i];
        if (field == FIELD_BOTH_PADS)
            axis->pad_begin = values[i];
        if (field <= FIELD_DILATION && values[i] < 1)
            operation_refuse(operation, CLASS_INVALID,
                             "%s[%d] is %" PRId64 "; it must be at least 1", name, i, values[i]);
    }
}

bool read_axes(Attributes *attributes, const char *name, AxisField field, int axes)
{
    int64_t values[PP_MAX_SPATIAL_AXES];
    bool given = attribute_ints(attributes, name, axes, values);
    set_axes(attributes->operation, name, field, axes, values);
    return given;
}

int spatial_axes(Operation *operation, int highest)
{
    if (input_has_rank(operation, 0, 3, highest))
        return (int)operation->inputs[0]->shape.rank - 2;
    operation_cite(operation, "POOL-RANK");
    return 0;
}

void refuse_empty_axes(Operation *operation, CaseClass class, int input, int first, int last)
{
    const pp_shape *shape = &operation->inputs[input]->shape;
    for (int axis = first; axis <= last && axis < shape->rank; axis++) {
        if (shape->size[axis] == 0)
            operation_refuse(operation, class,
                             "inputs[%d] has size 0 on axis %d; it must be at least 1", input,
                             axis);
    }
}
