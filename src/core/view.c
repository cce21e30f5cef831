#include "core/view.h"

#include "core/arithmetic.h"
#include "core/grid.h"

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> 0 <= view->shape.rank <= PPI_GRID_RANK;
    ensures \result.rule == PP_OK ==> \forall integer i; 0 <= i < view->shape.rank ==>
      0 <= view->shape.size[i] && 0 <= view->stride[i]; */
static pp_status check_fields(const pp_view *view)
{
    int64_t rank = view->shape.rank;
    if (view->channel_block != 0)
        return ppi_refuse(PP_RULE_CHANNEL_BLOCK, PPI_NO_AXIS, view->channel_block, 0);
    /*@ loop invariant 0 <= i <= 3;
        loop assigns i;
        loop variant 3 - i; */
    for (int32_t i = 0; i < 3; i++)
        if (view->reserved[i] != 0)
            return ppi_refuse(PP_RULE_RESERVED, i, view->reserved[i], 0);
    if (rank < 0)
        return ppi_refuse(PP_RULE_RANK_LOW, PPI_NO_AXIS, rank, 0);
    if (rank > PP_MAX_RANK)
        return ppi_refuse(PP_RULE_RANK_HIGH, PPI_NO_AXIS, rank, PP_MAX_RANK);
    if (rank > PPI_GRID_RANK)
        return ppi_refuse(PP_RULE_SPATIAL_AXES, PPI_NO_AXIS, rank - 2, PP_MAX_KERNEL_AXES);
    /*@ loop invariant 0 <= axis <= rank;
        loop invariant \forall integer i; 0 <= i < axis ==>
          0 <= view->shape.size[i] && 0 <= view->stride[i];
        loop assigns axis;
        loop variant rank - axis; */
    for (int32_t axis = 0; axis < rank; axis++) {
        if (view->shape.size[axis] < 0)
            return ppi_refuse(PP_RULE_SIZE, axis, view->shape.size[axis], 0);
        if (view->stride[axis] < 0)
            return ppi_refuse(PP_RULE_MEMORY_STRIDE, axis, view->stride[axis], 0);
    }
    return ppi_ok();
}

/*@ requires \valid_read(view) && view->shape.rank <= PPI_GRID_RANK && 0 <= lowest;
    requires \forall integer i; 0 <= i < view->shape.rank ==>
      0 <= view->shape.size[i] && 0 <= view->stride[i];
    assigns \nothing;
    ensures ppi_axis_is(\result, view, axis, lowest) && ppi_axis_ok(\result); */
static ppi_axis axis_of(const pp_view *view, int64_t axis, int64_t lowest)
{
    if (axis < lowest || axis >= view->shape.rank)
        return (ppi_axis){1, 0};
    return (ppi_axis){view->shape.size[axis], view->stride[axis]};
}

/*@ requires 1 <= a.size;
    assigns \nothing;
    ensures 0 <= \result ==> 0 <= so_far && \result == so_far + ppi_reach(a); */
static int64_t add_reach(int64_t so_far, ppi_axis a)
{
    return ppi_size_sum(so_far, ppi_size_product(a.size - 1, a.stride));
}

/* The length of the shortest buffer that holds the grid, or -1 on overflow. */
/*@ requires ppi_axis_ok(g.n) && ppi_axis_ok(g.c);
    requires ppi_axis_ok(g.d) && ppi_axis_ok(g.h) && ppi_axis_ok(g.w);
    assigns \nothing;
    ensures 0 <= \result ==> ppi_empty(g) || \result ==
      1 + ppi_reach(g.n) + ppi_reach(g.c) + ppi_reach(g.d) + ppi_reach(g.h) + ppi_reach(g.w); */
static int64_t extent(ppi_grid g)
{
    if (!ppi_holds(g, (pp_cell){0}))
        return 0;
    return add_reach(add_reach(add_reach(add_reach(add_reach(1, g.n), g.c), g.d), g.h), g.w);
}

/*@ assigns \nothing;
    ensures \result.status.rule == status.rule; */
static ppi_tensor refused(pp_status status)
{
    ppi_tensor tensor = {.status = status};
    return tensor;
}

ppi_tensor ppi_input(const pp_view *view)
{
    pp_status status = check_fields(view);
    if (status.rule != PP_OK)
        return refused(status);
    int64_t rank = view->shape.rank;
    ppi_grid grid = {axis_of(view, 0, 0),        axis_of(view, 1, 0),
                     axis_of(view, rank - 3, 2), axis_of(view, rank - 2, 2),
                     axis_of(view, rank - 1, 2), view->length};
    int64_t needed = extent(grid);
    if (needed < 0)
        return refused(ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX));
    if (needed > grid.length)
        return refused(ppi_refuse(PP_RULE_LENGTH, PPI_NO_AXIS, grid.length, needed));
    return (ppi_tensor){status, rank, grid};
}

/*@ requires tensor.status.rule == PP_OK ==> ppi_fits(tensor.grid);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> tensor.status.rule == PP_OK && ppi_distinct(tensor.grid); */
static pp_status check_writable(ppi_tensor tensor)
{
    if (tensor.status.rule == PP_OK && !ppi_nests(tensor.grid))
        return ppi_refuse(PP_RULE_OVERLAP, PPI_NO_AXIS, 0, 0);
    return tensor.status;
}

/*@ requires tensor.status.rule == PP_OK ==> 0 <= tensor.rank <= PPI_GRID_RANK;
    assigns \nothing;
    ensures \result.rule == PP_OK ==>
      tensor.status.rule == PP_OK && tensor.rank == rank && ppi_has_sizes(tensor.grid, sizes); */
static pp_status check_shape(ppi_tensor tensor, int64_t rank, pp_cell sizes)
{
    ppi_grid g = tensor.grid;
    if (tensor.status.rule != PP_OK)
        return tensor.status;
    if (tensor.rank != rank)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, tensor.rank, rank);
    int32_t last = (int32_t)rank - 1;
    if (g.n.size != sizes.n)
        return ppi_refuse(PP_RULE_SIZE_MISMATCH, 0, g.n.size, sizes.n);
    if (g.c.size != sizes.c)
        return ppi_refuse(PP_RULE_SIZE_MISMATCH, 1, g.c.size, sizes.c);
    if (g.d.size != sizes.d)
        return ppi_refuse(PP_RULE_SIZE_MISMATCH, last - 2, g.d.size, sizes.d);
    if (g.h.size != sizes.h)
        return ppi_refuse(PP_RULE_SIZE_MISMATCH, last - 1, g.h.size, sizes.h);
    if (g.w.size != sizes.w)
        return ppi_refuse(PP_RULE_SIZE_MISMATCH, last, g.w.size, sizes.w);
    return tensor.status;
}

ppi_tensor ppi_output(const pp_view *view)
{
    ppi_tensor tensor = ppi_input(view);
    tensor.status = check_writable(tensor);
    return tensor;
}

ppi_tensor ppi_shaped_input(const pp_view *view, int64_t rank, pp_cell sizes)
{
    ppi_tensor tensor = ppi_input(view);
    tensor.status = check_shape(tensor, rank, sizes);
    return tensor;
}

ppi_tensor ppi_shaped_output(const pp_view *view, int64_t rank, pp_cell sizes)
{
    ppi_tensor tensor = ppi_shaped_input(view, rank, sizes);
    tensor.status = check_writable(tensor);
    return tensor;
}

/* The axis that steps over all of `inner`. */
/*@ assigns \nothing;
    ensures \result.size == size;
    ensures 0 <= \result.stride ==>
      ppi_axis_ok(inner) && \result.stride == ppi_reach(inner) + inner.stride; */
static ppi_axis around(ppi_axis inner, int64_t size)
{
    ppi_axis outer = {size, ppi_size_product(inner.size, inner.stride)};
    return outer;
}

ppi_grid ppi_dense_grid(pp_cell sizes)
{
    ppi_axis w = {sizes.w, 1};
    ppi_axis h = around(w, sizes.h);
    ppi_axis d = around(h, sizes.d);
    ppi_axis c = around(d, sizes.c);
    ppi_axis n = around(c, sizes.n);
    return (ppi_grid){n, c, d, h, w, around(n, 1).stride};
}
