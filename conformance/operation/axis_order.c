#include "operation/axis_order.h"

#include <string.h>

/* Reorders a value for each stored axis into [N, C, spatial...], and returns their number. */
static int64_t to_logical(AxisOrder order, const int64_t *stored, int64_t rank, int64_t *logical)
{
    if (order == AXES_C_SPATIAL && rank < PP_MAX_RANK) {
        logical[0] = 1;
        memcpy(logical + 1, stored, rank * sizeof *stored);
        return rank + 1;
    }
    memcpy(logical, stored, rank * sizeof *stored);
    if (order == AXES_N_SPATIAL_C && rank > 2) {
        logical[1] = stored[rank - 1];
        memcpy(logical + 2, stored + 1, (rank - 2) * sizeof *stored);
    }
    return rank;
}

pp_shape logical_shape(AxisOrder order, const pp_shape *stored)
{
    pp_shape logical = {0};
    logical.rank = to_logical(order, stored->size, stored->rank, logical.size);
    return logical;
}

pp_shape stored_shape(AxisOrder order, const pp_shape *logical)
{
    pp_shape stored = {0};
    for (int axis = order == AXES_C_SPATIAL; axis < logical->rank; axis++) {
        if (axis != 1 || order != AXES_N_SPATIAL_C)
            stored.size[stored.rank++] = logical->size[axis];
    }
    if (order == AXES_N_SPATIAL_C)
        stored.size[stored.rank++] = logical->size[1];
    return stored;
}

pp_view logical_view(AxisOrder order, const Tensor *tensor)
{
    pp_view stored = tensor_view(tensor);
    pp_view view = {.shape = logical_shape(order, &tensor->shape), .length = stored.length};
    to_logical(order, stored.stride, stored.shape.rank, view.stride);
    if (order == AXES_C_SPATIAL)
        view.stride[0] = view.length;
    return view;
}

Operand operand_of(AxisOrder order, const Tensor *tensor)
{
    return tensor ? (Operand){logical_view(order, tensor), tensor->data} : (Operand){0};
}
