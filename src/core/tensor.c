#include "poolproof/tensor.h"

#include "core/arithmetic.h"
#include "core/status.h"

int64_t pp_shape_cells(const pp_shape *shape)
{
    if (shape->rank < 0 || shape->rank > PP_MAX_RANK)
        return -1;
    int64_t cells = 1;
    /*@ loop invariant 0 <= axis <= shape->rank && -1 <= cells;
        loop assigns axis, cells;
        loop variant shape->rank - axis; */
    for (int32_t axis = 0; axis < (int32_t)shape->rank; axis++) {
        if (shape->size[axis] < 0)
            return -1;
        /* An empty axis makes up for an overflow before it. */
        cells = shape->size[axis] == 0 ? 0 : ppi_size_product(cells, shape->size[axis]);
    }
    return cells;
}

/*@ requires \valid_read(shape);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 0 <= shape->rank <= PP_MAX_RANK; */
static pp_status check_shape(const pp_shape *shape)
{
    if (shape->rank < 0)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, shape->rank, 0);
    if (shape->rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, shape->rank, PP_MAX_RANK);
    /*@ loop invariant 0 <= axis <= shape->rank;
        loop assigns axis;
        loop variant shape->rank - axis; */
    for (int32_t axis = 0; axis < shape->rank; axis++)
        if (shape->size[axis] < 0)
            return ppi_refuse(PP_RULE_SIZE, axis, shape->size[axis], 0);
    return ppi_ok();
}

/* The axis that comes at a position in memory, the outermost being 0. */
/*@ requires 0 <= position < rank;
    assigns \nothing;
    ensures 0 <= \result < rank; */
static int32_t axis_at(int32_t layout, int32_t rank, int32_t position)
{
    if (layout == PP_LAYOUT_ROW_MAJOR || position == 0)
        return position;
    return position == rank - 1 ? 1 : position + 1;
}

pp_status pp_view_init(pp_view *view, const pp_shape *shape, int32_t layout, int64_t length)
{
    pp_status status = check_shape(shape);
    if (status.rule != PP_OK)
        return status;
    if (layout != PP_LAYOUT_ROW_MAJOR && layout != PP_LAYOUT_CHANNELS_LAST)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, layout, PP_LAYOUT_CHANNELS_LAST);
    int64_t cells = pp_shape_cells(shape);
    if (cells < 0)
        return ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    if (length < cells)
        return ppi_refuse(PP_RULE_LENGTH, PPI_NO_AXIS, length, cells);

    pp_view dense = {.shape = *shape, .length = length};
    int32_t rank = (int32_t)shape->rank;
    int64_t stride = cells == 0 ? 0 : 1;
    /*@ loop invariant -1 <= position < rank;
        loop assigns position, stride, dense.stride[0 .. PP_MAX_RANK - 1];
        loop variant position; */
    for (int32_t position = rank - 1; position >= 0; position--) {
        int32_t axis = axis_at(layout, rank, position);
        dense.stride[axis] = stride;
        stride = ppi_size_product(stride, shape->size[axis]);
    }
    *view = dense;
    return status;
}
