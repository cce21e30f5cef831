#include "core/view.h"

#include "core/arithmetic.h"
#include "core/grid.h"

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> ppi_has_axes(view);
    ensures accepts: \result.rule == PP_OK <==> pp_legal_fields(view); */
static pp_status check_fields(const pp_view *view)
{
    int64_t rank = view->shape.rank;
    if (view->channel_block != 0)
        return ppi_refuse(PP_RULE_CHANNEL_BLOCK, PPI_NO_AXIS, view->channel_block, 0);
    /*@ loop invariant 0 <= i <= 3 && \forall integer k; 0 <= k < i ==> view->reserved[k] == 0;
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

/*@ logic integer ppi_reach_on(pp_view *view, integer a, integer role) =
      a < role ? pp_reach(view, a) : 0;
    // How far the axes before `role` reach together.
    logic integer ppi_reach_before(pp_view *view, integer role) =
      ppi_reach_on(view, PP_N, role) + ppi_reach_on(view, PP_C, role) +
      ppi_reach_on(view, PP_D, role) + ppi_reach_on(view, PP_H, role) +
      ppi_reach_on(view, PP_W, role);

    predicate ppi_is_axis(ppi_axis a, pp_view *view, integer role) =
      a.size == pp_size(view, role) && a.stride == pp_stride(view, role);
    predicate ppi_has_reach(ppi_axis a, pp_view *view, integer role) =
      ppi_is_axis(a, view, role) && ppi_reach(a) == pp_reach(view, role);
    lemma ppi_same_reach: \forall ppi_axis a, pp_view *view, integer role;
      ppi_is_axis(a, view, role) ==> ppi_has_reach(a, view, role);
    lemma ppi_grid_axes: \forall ppi_grid g, pp_view *view; ppi_grid_is(g, view) ==>
      ppi_has_reach(g.n, view, PP_N) && ppi_has_reach(g.c, view, PP_C) &&
      ppi_has_reach(g.d, view, PP_D) && ppi_has_reach(g.h, view, PP_H) &&
      ppi_has_reach(g.w, view, PP_W); */

/* The length of the shortest buffer that holds the view, or -1 on overflow. */
/*@ requires \valid_read(view) && ppi_has_axes(view);
    assigns \nothing;
    ensures \let last = ppi_reach_before(view, PP_W + 1);
      pp_empty(view) ? \result == 0 : 0 <= last && \result == (last < INT64_MAX ? last + 1 : -1); */
static int64_t extent(const pp_view *view)
{
    int64_t length = 1;
    /*@ loop invariant PP_N <= role <= PP_W + 1;
        loop invariant filled: \forall integer a; PP_N <= a < role ==> pp_size(view, a) != 0;
        loop invariant reached: \let last = ppi_reach_before(view, role);
          0 <= last && length == (last < INT64_MAX ? last + 1 : -1);
        loop assigns role, length;
        loop variant PP_W - role; */
    for (int32_t role = PP_N; role <= PP_W; role++) {
        ppi_axis axis = axis_of(view, role);
        //@ assert ppi_is_axis(axis, view, role) && ppi_axis_ok(axis);
        if (axis.size == 0)
            return 0;
        int64_t reach = ppi_size_product(axis.size - 1, axis.stride);
        /*@ assert reach: 0 <= ppi_reach(axis) &&
              reach == (ppi_reach(axis) <= INT64_MAX ? ppi_reach(axis) : -1); */
        length = ppi_size_sum(length, reach);
    }
    return length;
}

PPI_OWN_FRAME pp_status ppi_check_view(const pp_view *view)
{
    pp_status status = check_fields(view);
    if (status.rule != PP_OK)
        return status;
    int64_t needed = extent(view);
    if (needed < 0)
        status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    else if (needed > view->length)
        status = ppi_refuse(PP_RULE_LENGTH, PPI_NO_AXIS, view->length, needed);
    return status;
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
