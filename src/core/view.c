#include "core/view.h"

#include "core/arithmetic.h"
#include "core/grid.h"

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> ppi_has_axes(view); */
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

/*@ logic integer ppi_reach_on(pp_view *view, integer axis, integer axes) =
      axis < axes ? (view->shape.size[axis] - 1) * view->stride[axis] : 0;
    // How far the first `axes` axes reach together.
    logic integer ppi_reach_of(pp_view *view, integer axes) =
      ppi_reach_on(view, 0, axes) + ppi_reach_on(view, 1, axes) + ppi_reach_on(view, 2, axes) +
      ppi_reach_on(view, 3, axes) + ppi_reach_on(view, 4, axes);

    lemma ppi_grid_reaches: \forall ppi_grid g, pp_view *view;
      0 <= view->shape.rank <= PPI_GRID_RANK && ppi_grid_is(g, view) ==>
        ppi_reach(g.n) + ppi_reach(g.c) + ppi_reach(g.d) + ppi_reach(g.h) + ppi_reach(g.w) ==
          ppi_reach_of(view, view->shape.rank); */

/* The length of the shortest buffer that holds the view, or -1 on overflow. */
/*@ requires \valid_read(view) && ppi_has_axes(view);
    assigns \nothing;
    ensures 0 <= \result ==> \result == 1 + ppi_reach_of(view, view->shape.rank) ||
      \exists integer i; 0 <= i < view->shape.rank && view->shape.size[i] == 0; */
static int64_t extent(const pp_view *view)
{
    int64_t length = 1;
    /*@ loop invariant 0 <= axis <= view->shape.rank;
        loop invariant 0 <= length ==> length == 1 + ppi_reach_of(view, axis);
        loop assigns axis, length;
        loop variant view->shape.rank - axis; */
    for (int32_t axis = 0; axis < (int32_t)view->shape.rank; axis++) {
        if (view->shape.size[axis] == 0)
            return 0;
        length =
            ppi_size_sum(length, ppi_size_product(view->shape.size[axis] - 1, view->stride[axis]));
    }
    return length;
}

PPI_OWN_FRAME pp_status ppi_check_view(const pp_view *view)
{
    pp_status status = check_fields(view);
    if (status.rule != PP_OK)
        return status;
    int64_t needed = extent(view);
    /*@ assert empty: \forall ppi_grid g, integer i; ppi_grid_is(g, view) &&
          0 <= i < view->shape.rank && view->shape.size[i] == 0 ==> ppi_empty(g); */
    if (needed < 0)
        status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    else if (needed > view->length)
        status = ppi_refuse(PP_RULE_LENGTH, PPI_NO_AXIS, view->length, needed);
    return status;
}

/* `role` is PP_N, PP_C, PP_D, PP_H or PP_W. */
/*@ requires \valid_read(view) && ppi_has_axes(view) && PP_N <= role <= PP_W;
    assigns \nothing;
    ensures \result == pp_axis(view, role); */
static int32_t number_of(const pp_view *view, int32_t role)
{
    return role < PP_D ? role : role + (int32_t)view->shape.rank - PPI_GRID_RANK;
}

/*@ requires \valid_read(view) && ppi_has_axes(view) && PP_N <= role <= PP_W;
    assigns \nothing;
    ensures ppi_axis_is(\result, view, pp_axis(view, role), role < PP_D ? 0 : 2); */
static PPI_OWN_FRAME ppi_axis axis_of(const pp_view *view, int32_t role)
{
    int32_t axis = number_of(view, role);
    if (role < PP_D ? axis >= (int32_t)view->shape.rank : axis < 2)
        return (ppi_axis){1, 0};
    return (ppi_axis){view->shape.size[axis], view->stride[axis]};
}

PPI_OWN_FRAME ppi_grid ppi_grid_of(const pp_view *view)
{
    ppi_grid grid = {.length = view->length};
    grid.n = axis_of(view, PP_N);
    grid.c = axis_of(view, PP_C);
    grid.d = axis_of(view, PP_D);
    grid.h = axis_of(view, PP_H);
    grid.w = axis_of(view, PP_W);
    return grid;
}

PPI_OWN_FRAME pp_status ppi_check_sizes(const pp_view *view, int64_t rank, pp_cell sizes)
{
    if (view->shape.rank != rank)
        return ppi_refuse(PP_RULE_RANK_MISMATCH, PPI_NO_AXIS, view->shape.rank, rank);
    const int64_t wanted[] = {sizes.n, sizes.c, sizes.d, sizes.h, sizes.w};
    /*@ loop invariant PP_N <= role <= PP_W + 1;
        loop invariant \forall integer a; PP_N <= a < role ==> wanted[a] == pp_size(view, a);
        loop assigns role;
        loop variant PP_W - role; */
    for (int32_t role = PP_N; role <= PP_W; role++) {
        int64_t size = axis_of(view, role).size;
        if (size != wanted[role])
            return ppi_refuse(PP_RULE_SIZE_MISMATCH, number_of(view, role), size, wanted[role]);
    }
    /*@ assert wanted[PP_N] == sizes.n && wanted[PP_C] == sizes.c && wanted[PP_D] == sizes.d &&
          wanted[PP_H] == sizes.h && wanted[PP_W] == sizes.w; */
    return ppi_ok();
}

PPI_OWN_FRAME pp_status ppi_check_writable(const pp_view *view)
{
    const ppi_grid g = ppi_grid_of(view);
    return ppi_nests(g) ? ppi_ok() : ppi_refuse(PP_RULE_OVERLAP, PPI_NO_AXIS, 0, 0);
}

ppi_tensor ppi_input(const pp_view *view)
{
    pp_status status = ppi_check_view(view);
    if (status.rule != PP_OK)
        return (ppi_tensor){.status = status};
    return (ppi_tensor){status, view->shape.rank, ppi_grid_of(view)};
}

ppi_tensor ppi_output(const pp_view *view)
{
    ppi_tensor tensor = ppi_input(view);
    if (tensor.status.rule == PP_OK)
        tensor.status = ppi_check_writable(view);
    return tensor;
}

ppi_tensor ppi_shaped_input(const pp_view *view, int64_t rank, pp_cell sizes)
{
    ppi_tensor tensor = ppi_input(view);
    if (tensor.status.rule == PP_OK)
        tensor.status = ppi_check_sizes(view, rank, sizes);
    return tensor;
}

ppi_tensor ppi_shaped_output(const pp_view *view, int64_t rank, pp_cell sizes)
{
    ppi_tensor tensor = ppi_shaped_input(view, rank, sizes);
    if (tensor.status.rule == PP_OK)
        tensor.status = ppi_check_writable(view);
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
