#include "poolproof/tensor.h"

#include "core/arithmetic.h"
#include "core/status.h"

/*@ requires \valid_read(shape);
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==> pp_legal_shape(shape); */
static pp_status check_shape(const pp_shape *shape)
{
    if (shape->rank < 0)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, shape->rank, 0);
    if (shape->rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, shape->rank, PP_MAX_RANK);
    /*@ loop invariant 0 <= axis <= shape->rank;
        loop invariant \forall integer i; 0 <= i < axis ==> 0 <= shape->size[i];
        loop assigns axis;
        loop variant shape->rank - axis; */
    for (int32_t axis = 0; axis < shape->rank; axis++)
        if (shape->size[axis] < 0)
            return ppi_refuse(PP_RULE_SIZE, axis, shape->size[axis], 0);
    return ppi_ok();
}

/*@ requires 0 <= position < rank;
    assigns \nothing;
    ensures 0 <= \result == pp_axis_at(layout, rank, position) < rank; */
static int32_t axis_at(int32_t layout, int32_t rank, int32_t position)
{
    if (layout == PP_LAYOUT_ROW_MAJOR || position == 0)
        return position;
    return position == rank - 1 ? 1 : position + 1;
}

/*@ // A count, or -1 for one that overflows.
    predicate stands_for(integer held, integer count) =
      0 <= count && held == (count <= INT64_MAX ? count : -1);

    lemma product_grows: \forall integer size, count;
      1 <= size && 0 <= count ==> count <= ppi_product(size, count); */

/* An empty axis makes up for an overflow. */
/*@ requires 0 <= size;
    assigns \nothing;
    ensures \forall integer count;
      stands_for(cells, count) ==> stands_for(\result, ppi_product(size, count)); */
static int64_t times(int64_t size, int64_t cells)
{
    return size == 0 ? 0 : ppi_size_product(size, cells);
}

/*@ requires \valid_read(shape) && pp_legal_shape(shape) && 0 <= first <= shape->rank;
    assigns \nothing;
    ensures stands_for(\result, pp_cells_from(shape, layout, first)); */
static int64_t cells_from(const pp_shape *shape, int32_t layout, int32_t first)
{
    int32_t rank = (int32_t)shape->rank;
    int64_t cells = 1;
    /*@ loop invariant first <= position <= rank;
        loop invariant counted: stands_for(cells, pp_cells_from(shape, layout, position));
        loop assigns position, cells;
        loop variant position; */
    for (int32_t position = rank; position > first; position--) {
        int64_t size = shape->size[axis_at(layout, rank, position - 1)];
        /*@ assert step: pp_cells_from(shape, layout, position - 1) ==
              ppi_product(size, pp_cells_from(shape, layout, position)); */
        cells = times(size, cells);
    }
    return cells;
}

int64_t pp_shape_cells(const pp_shape *shape)
{
    return check_shape(shape).rule == PP_OK ? cells_from(shape, PP_LAYOUT_ROW_MAJOR, 0) : -1;
}

/*@ requires \valid_read(shape) && pp_legal_shape(shape) && 0 <= position < shape->rank;
    requires 1 <= pp_cells_from(shape, layout, position) <= INT64_MAX;
    assigns \nothing;
    ensures 1 <= \result == pp_cells_from(shape, layout, position + 1); */
static int64_t stride_at(const pp_shape *shape, int32_t layout, int32_t position)
{
    /*@ assert step: \let size = shape->size[pp_axis_at(layout, shape->rank, position)];
          0 <= size && pp_cells_from(shape, layout, position) ==
            ppi_product(size, pp_cells_from(shape, layout, position + 1)); */
    return cells_from(shape, layout, position + 1);
}

pp_status pp_view_init(pp_view *view, const pp_shape *shape, int32_t layout, int64_t length)
{
    pp_status status = check_shape(shape);
    if (status.rule != PP_OK)
        return status;
    if (layout != PP_LAYOUT_ROW_MAJOR && layout != PP_LAYOUT_CHANNELS_LAST)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, layout, PP_LAYOUT_CHANNELS_LAST);
    int64_t cells = cells_from(shape, layout, 0);
    if (cells < 0)
        return ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    if (length < cells)
        return ppi_refuse(PP_RULE_LENGTH, PPI_NO_AXIS, length, cells);

    pp_view dense = {.shape = *shape, .length = length};
    int32_t rank = (int32_t)shape->rank;
    /*@ loop invariant 0 <= position <= rank;
        loop invariant cells != 0 ==> 1 <= pp_cells_from(shape, layout, position) <= INT64_MAX;
        loop invariant strides: \forall integer p; 0 <= p < position ==>
          dense.stride[pp_axis_at(layout, rank, p)] == pp_dense_stride(shape, layout, p);
        loop assigns position, dense.stride[0 .. PP_MAX_RANK - 1];
        loop variant rank - position; */
    for (int32_t position = 0; position < rank; position++) {
        int64_t stride = cells == 0 ? 0 : stride_at(shape, layout, position);
        dense.stride[axis_at(layout, rank, position)] = stride;
    }
    //@ assert dense: pp_is_dense(dense, shape, layout);
    *view = dense;
    //@ assert stored: *view == dense;
    return status;
}
