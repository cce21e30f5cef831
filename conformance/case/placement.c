#include "case/placement.h"

#include <inttypes.h>
#include <string.h>

#include "base/caps.h"
#include "case/case_text.h"

Placement placement_of(const Tensor *tensor)
{
    if (tensor->placement.given)
        return tensor->placement;
    Placement dense = {.given = true};
    pp_view view = tensor_view(tensor);
    memcpy(dense.strides, view.stride, sizeof dense.strides);
    return dense;
}

int64_t placement_span(const Tensor *tensor)
{
    Placement placement = placement_of(tensor);
    if (tensor->cells == 0)
        return placement.offset;
    int64_t span = 0, reach = 0;
    if (__builtin_add_overflow(placement.offset, 1, &span))
        return -1;
    for (int axis = 0; axis < tensor->shape.rank; axis++)
        if (__builtin_mul_overflow(tensor->shape.size[axis] - 1, placement.strides[axis], &reach) ||
            __builtin_add_overflow(span, reach, &span))
            return -1;
    return span;
}

pp_view placement_view(const Tensor *tensor)
{
    Placement placement = placement_of(tensor);
    pp_view view = {.shape = tensor->shape, .length = placement_span(tensor) - placement.offset};
    memcpy(view.stride, placement.strides, sizeof view.stride);
    return view;
}

int64_t placement_position(const Tensor *tensor, int64_t cell)
{
    if (!tensor->placement.given)
        return cell;
    int64_t position = 0;
    for (int64_t axis = tensor->shape.rank - 1; axis >= 0; axis--) {
        position += cell % tensor->shape.size[axis] * tensor->placement.strides[axis];
        cell /= tensor->shape.size[axis];
    }
    return position;
}

bool placement_is_dense(const Tensor *tensor)
{
    if (!tensor->placement.given || tensor->cells == 0)
        return true;
    pp_view dense = tensor_view(tensor);
    for (int axis = 0; axis < tensor->shape.rank; axis++)
        if (tensor->shape.size[axis] > 1 && tensor->placement.strides[axis] != dense.stride[axis])
            return false;
    return true;
}

bool placement_nests(const Tensor *tensor)
{
    if (placement_is_dense(tensor))
        return true;
    const int64_t *size = tensor->shape.size, *stride = tensor->placement.strides;
    for (int axis = 0; axis < tensor->shape.rank; axis++) {
        int64_t inner_reach = 0;
        for (int other = 0; other < tensor->shape.rank; other++)
            if (other != axis && stride[other] <= stride[axis])
                inner_reach += (size[other] - 1) * stride[other];
        if (size[axis] > 1 && stride[axis] <= inner_reach)
            return false;
    }
    return true;
}

static char *element(const Tensor *tensor, const void *start, int64_t position)
{
    return (char *)start + position * dtype_info(tensor->dtype)->size;
}

/* From the last cell to the first, which so stays where several share a place. */
void placement_scatter(const Tensor *tensor, void *first)
{
    if (placement_is_dense(tensor)) {
        memcpy(first, tensor->data, tensor_byte_count(tensor));
        return;
    }
    for (int64_t cell = tensor->cells - 1; cell >= 0; cell--)
        memcpy(element(tensor, first, placement_position(tensor, cell)),
               element(tensor, tensor->data, cell), dtype_info(tensor->dtype)->size);
}

void placement_gather(Tensor *tensor, const void *first)
{
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        memcpy(element(tensor, tensor->data, cell),
               element(tensor, first, placement_position(tensor, cell)),
               dtype_info(tensor->dtype)->size);
}

void placement_reconcile(Tensor *tensor)
{
    if (placement_nests(tensor))
        return;
    void *memory = g_malloc_n(placement_view(tensor).length, dtype_info(tensor->dtype)->size);
    placement_scatter(tensor, memory);
    placement_gather(tensor, memory);
    g_free(memory);
}

Tensor *placement_buffer(const Tensor *tensor, double poison)
{
    Tensor *buffer = tensor_new(tensor->dtype, SHAPE(placement_span(tensor)));
    for (int64_t position = 0; position < buffer->cells; position++)
        tensor_set(buffer, position, poison);
    placement_scatter(tensor, element(tensor, buffer->data, placement_of(tensor).offset));
    return buffer;
}

Tensor *placement_reread(const Tensor *tensor, const Placement *as, double poison)
{
    g_autoptr(Tensor) buffer = placement_buffer(tensor, poison);
    Tensor *seen = tensor_new_like(tensor);
    seen->placement = *as;
    for (int64_t cell = 0; cell < seen->cells; cell++) {
        int64_t position = as->offset + placement_position(seen, cell);
        if (position < buffer->cells)
            memcpy(element(seen, seen->data, cell), element(buffer, buffer->data, position),
                   dtype_info(seen->dtype)->size);
        else
            tensor_set(seen, cell, poison);
    }
    seen->placement = (Placement){0};
    return seen;
}

/* Even an axis of one cell has a bounded stride, so that no backend's count of bytes overflows. */
static bool read_distance(json_object *value, const char *name, Dtype dtype, int64_t *distance,
                          GError **error)
{
    if (!integer_from_json(value, distance) || *distance < 0)
        return format_demand(error, name, value, "a whole number of elements, 0 or more");
    if (tensor_fits(dtype, SHAPE(*distance)))
        return true;
    g_autofree char *limit = cap_text(CAP_TENSOR);
    return fail_malformed(error, "%s is %" PRId64 " elements; a tensor's buffer may take %s", name,
                          *distance, limit);
}

static bool read_strides(json_object *list, Tensor *tensor, GError **error)
{
    if (!json_object_is_type(list, json_type_array) ||
        (int64_t)list_length(list) != tensor->shape.rank) {
        g_autofree char *demand = g_strdup_printf(
            "a list of %" PRId64 " strides in memory, one for each axis", tensor->shape.rank);
        return format_demand(error, "strides", list, demand);
    }
    for (int axis = 0; axis < tensor->shape.rank; axis++) {
        g_autofree char *name = g_strdup_printf("strides[%d]", axis);
        if (!read_distance(json_object_array_get_idx(list, axis), name, tensor->dtype,
                           &tensor->placement.strides[axis], error))
            return false;
    }
    return true;
}

static bool check_span(const Tensor *tensor, GError **error)
{
    int64_t span = placement_span(tensor);
    if (span >= 0 && tensor_fits(tensor->dtype, SHAPE(span)))
        return true;
    g_autofree char *limit = cap_text(CAP_TENSOR);
    g_autofree char *count =
        span < 0 ? g_strdup("more than 2^63") : g_strdup_printf("%" PRId64, span);
    return fail_malformed(
        error, "strides and offset span %s elements; a tensor's buffer may take %s", count, limit);
}

static bool check_shared_places(const Tensor *tensor, GError **error)
{
    if (placement_nests(tensor))
        return true;
    g_autoptr(Tensor) held = tensor_copy(tensor);
    held->placement = tensor->placement;
    placement_reconcile(held);
    int64_t cell = 0, first = 0;
    while (cell < tensor->cells && tensor_cells_equal(tensor, cell, held, cell))
        cell++;
    if (cell == tensor->cells)
        return true;
    while (placement_position(tensor, first) != placement_position(tensor, cell))
        first++;
    g_autofree char *one = cell_text(tensor, first), *other = cell_text(tensor, cell);
    char values[2][TENSOR_CELL_TEXT_SIZE];
    return fail_malformed(error, "strides put cells %s and %s in one place, but they are %s and %s",
                          one, other, tensor_cell_text(tensor, first, values[0]),
                          tensor_cell_text(tensor, cell, values[1]));
}

bool placement_from_json(json_object *object, Tensor *tensor, GError **error)
{
    json_object *strides = json_object_object_get(object, "strides");
    json_object *offset = json_object_object_get(object, "offset");
    if (!strides && !offset)
        return true;
    if (!tensor->data)
        return format_demand(error, strides ? "strides" : "offset", strides ? strides : offset,
                             "left out where there is neither data nor bytes");
    tensor->placement = placement_of(tensor);
    return (!strides || read_strides(strides, tensor, error)) &&
           (!offset ||
            read_distance(offset, "offset", tensor->dtype, &tensor->placement.offset, error)) &&
           check_span(tensor, error) && check_shared_places(tensor, error);
}

void placement_to_json(const Tensor *tensor, json_object *object)
{
    const Placement *placement = &tensor->placement;
    if (placement->given)
        put(object, "strides", integers_to_json(placement->strides, (int)tensor->shape.rank));
    if (placement->given && placement->offset > 0)
        put(object, "offset", json_object_new_int64(placement->offset));
}
