#include "operation/input_roles.h"

#include <string.h>

#include "operation/outline.h"

InputRole input_role(const Operation *operation, int input)
{
    const Tensor *tensor = operation->inputs[input];
    if (!tensor || !tensor->data)
        return ROLE_NONE;
    if (input == 0)
        return ROLE_FIRST;
    int boxes = operation_outline(operation).box_input;
    if (input == boxes || (boxes && tensor->shape.rank == 1))
        return ROLE_BOXES;
    if (dtype_is_float(tensor->dtype))
        return ROLE_IMAGE;
    return shape_equal(&tensor->shape, &operation->inputs[0]->shape) ? ROLE_INDICES : ROLE_NONE;
}

int input_channel_axis(const Operation *operation, int input)
{
    const pp_shape *shape = &operation->inputs[input]->shape;
    int64_t rank = shape->rank;
    Outline outline = operation_outline(operation);
    if (input_role(operation, input) == ROLE_BOXES || outline.channels_last)
        return (int)rank - 1;
    /* Columns have three axes with a batch, and so has a plane without one. */
    bool unbatched = rank < outline.image.rank &&
                     (outline.pools || rank < 3 ||
                      (outline.image.size[0] == 1 && rank + 1 == outline.image.rank &&
                       !memcmp(shape->size, outline.image.size + 1, rank * sizeof *shape->size)));
    return !unbatched;
}

void input_other_order(const Operation *operation, int input, int order[PP_MAX_RANK])
{
    int rank = (int)operation->inputs[input]->shape.rank;
    int channels = input_channel_axis(operation, input);
    int place = channels < rank - 1 ? rank - 1 : rank > 2;
    for (int at = 0, axis = 0; at < rank; at++) {
        axis += axis == channels;
        order[at] = at == place ? channels : axis++;
    }
}
