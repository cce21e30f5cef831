/* Checks a caller's view, of at most five axes, and turns it into a grid. */
#ifndef POOLPROOF_CORE_VIEW_H
#define POOLPROOF_CORE_VIEW_H

#include "core/grid.h"
#include "core/status.h"
#include "poolproof/tensor.h"

#define PPI_GRID_RANK (2 + PP_MAX_KERNEL_AXES)

typedef struct ppi_tensor {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    int64_t rank;
    ppi_grid grid;
} ppi_tensor;

/*@ // Axis `axis` of the view if it has it, and an axis of size 1 if not.
    predicate ppi_axis_is(ppi_axis a, pp_view *view, integer axis, integer lowest) =
      lowest <= axis < view->shape.rank
        ? a.size == view->shape.size[axis] && a.stride == view->stride[axis]
        : a.size == 1 && a.stride == 0;
    predicate ppi_grid_is(ppi_grid g, pp_view *view) =
      g.length == view->length && ppi_axis_is(g.n, view, 0, 0) && ppi_axis_is(g.c, view, 1, 0) &&
      ppi_axis_is(g.d, view, view->shape.rank - 3, 2) &&
      ppi_axis_is(g.h, view, view->shape.rank - 2, 2) &&
      ppi_axis_is(g.w, view, view->shape.rank - 1, 2);
    // The same, as a public claim needs it. shown.h gets this from ppi_grid_is.
    predicate ppi_shows(ppi_grid g, pp_view *view) = \forall pp_cell t;
      ppi_offset(g, t) == pp_offset(view, t) && (ppi_inside(g, t) <==> pp_inside(view, t));
    predicate ppi_view_has(pp_view *view, integer rank, pp_cell sizes) =
      pp_has_sizes(view, rank, sizes.n, sizes.c, sizes.d, sizes.h, sizes.w);
    predicate ppi_checked(ppi_tensor t, pp_view *view) =
      0 <= t.rank == view->shape.rank <= PPI_GRID_RANK &&
      ppi_fits(t.grid) && ppi_grid_is(t.grid, view);

    // The stride of `outer` is the size of `inner` times its stride.
    predicate ppi_steps_over(ppi_axis outer, ppi_axis inner) =
      outer.stride == ppi_reach(inner) + inner.stride;
    // From the slowest axis to the fastest.
    predicate ppi_dense(ppi_axis a, ppi_axis b, ppi_axis c, ppi_axis d, ppi_axis e) =
      ppi_steps_over(a, b) && ppi_steps_over(b, c) && ppi_steps_over(c, d) &&
      ppi_steps_over(d, e) && e.stride == 1; */

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_checked(\result, view);
    ensures accepts: \result.status.rule == PP_OK <==> pp_legal_input(view); */
ppi_tensor ppi_input(const pp_view *view);

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_checked(\result, view) && ppi_distinct(\result.grid);
    ensures accepts: \result.status.rule == PP_OK <==> pp_legal_output(view); */
ppi_tensor ppi_output(const pp_view *view);

/* The same, where the operation fixes the rank and sizes. */

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_checked(\result, view) && \result.rank == rank && ppi_has_sizes(\result.grid, sizes);
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_legal_input(view) && ppi_view_has(view, rank, sizes); */
ppi_tensor ppi_shaped_input(const pp_view *view, int64_t rank, pp_cell sizes);

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_checked(\result, view) && \result.rank == rank && ppi_has_sizes(\result.grid, sizes) &&
      ppi_distinct(\result.grid);
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_legal_output(view) && ppi_view_has(view, rank, sizes); */
ppi_tensor ppi_shaped_output(const pp_view *view, int64_t rank, pp_cell sizes);

/* The steps of those four, for a plan that has no room for a ppi_tensor. */

/*@ predicate ppi_has_axes(pp_view *view) = 0 <= view->shape.rank <= PPI_GRID_RANK &&
      \forall integer i; 0 <= i < view->shape.rank ==>
        0 <= view->shape.size[i] && 0 <= view->stride[i];
    predicate ppi_view_fits(pp_view *view) = \forall ppi_grid g; ppi_grid_is(g, view) ==> ppi_fits(g); */

/*@ requires \valid_read(view);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> ppi_has_axes(view);
    ensures fits: \result.rule == PP_OK ==> ppi_view_fits(view);
    ensures accepts: \result.rule == PP_OK <==> pp_legal_input(view); */
pp_status ppi_check_view(const pp_view *view);

/*@ requires \valid_read(view) && ppi_has_axes(view);
    assigns \nothing;
    ensures ppi_grid_is(\result, view); */
ppi_grid ppi_grid_of(const pp_view *view);

/*@ requires \valid_read(view) && ppi_has_axes(view);
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==> ppi_view_has(view, rank, sizes); */
pp_status ppi_check_sizes(const pp_view *view, int64_t rank, pp_cell sizes);

/*@ requires \valid_read(view) && ppi_has_axes(view) && ppi_view_fits(view);
    assigns \nothing;
    ensures \result.rule == PP_OK ==> \forall ppi_grid g; ppi_grid_is(g, view) ==> ppi_distinct(g);
    ensures accepts: \result.rule == PP_OK <==> pp_nests(view); */
pp_status ppi_check_writable(const pp_view *view);

/* A row-major grid without gaps, for a workspace. Its length is -1 if the cells overflow. */
/*@ assigns \nothing;
    ensures \result.length >= 0 ==> ppi_fits(\result) && ppi_has_sizes(\result, sizes);
    ensures accepts: \result.length >= 0 <==>
      pp_countable(sizes.n, sizes.c, sizes.d, sizes.h, sizes.w);
    ensures length: \result.length >= 0 ==>
      \result.length == sizes.n * (sizes.c * (sizes.d * (sizes.h * sizes.w)));
    ensures distinct: \result.length >= 0 ==> ppi_distinct(\result);
    ensures dense: \result.length >= 0 ==>
      ppi_dense(\result.n, \result.c, \result.d, \result.h, \result.w); */
ppi_grid ppi_dense_grid(pp_cell sizes);

#endif
