#include "operation/axis_order.h"

#include <string.h>

#include "case/placement.h"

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

pp_view logical_view_of(AxisOrder order, const pp_view *stored)
{
    pp_view view = {.shape = logical_shape(order, &stored->shape), .length = stored->length};
    to_logical(order, stored->stride, stored->shape.rank, view.stride);
    if (order == AXES_C_SPATIAL)
        view.stride[0] = view.length;
    return view;
}

pp_view logical_view(AxisOrder order, const Tensor *tensor)
{
    pp_view stored = tensor_view(tensor);
    return logical_view_of(order, &stored);
}

Operand operand_of(AxisOrder order, const Tensor *tensor)
{
    return tensor ? (Operand){logical_view(order, tensor), tensor->data} : (Operand){0};
}

LaidInput laid_input(bool placed, AxisOrder order, const Tensor *tensor)
{
    if (!placed || !tensor || !tensor->placement.given || tensor->cells == 0)
        return (LaidInput){.operand = operand_of(order, tensor)};
    const DtypeInfo *type = dtype_info(tensor->dtype);
    /* It wins a maximum, which may skip NaN; it spoils a sum; and no index is so large. */
    g_autoptr(Tensor) memory = placement_buffer(tensor, type->highest);
    char *buffer = g_malloc(tensor_byte_count(memory) + PLACEMENT_ALIGNMENT);
    char *start = buffer + -(uintptr_t)buffer % PLACEMENT_ALIGNMENT;
    memcpy(start, memory->data, tensor_byte_count(memory));
    pp_view stored = placement_view(tensor);
    return (LaidInput){
        {logical_view_of(order, &stored), start + tensor->placement.offset * type->size}, buffer};
}

void laid_input_clear(LaidInput *input)
{
    g_clear_pointer(&input->buffer, g_free);
}
