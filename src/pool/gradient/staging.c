#include "pool/gradient/staging.h"

/*@ predicate holds(pp_cell s, integer length) =
      pp_countable(s.n, s.c, s.d, s.h, s.w) && s.n * (s.c * (s.d * (s.h * s.w))) <= length;

    lemma holds_view: \forall pp_cell s, pp_view *view, integer length;
      ppi_view_has(view, view->shape.rank, s) ==> (pp_holds_cells(view, length) <==> holds(s, length)); */

/*@ assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) && ppi_distinct(\result.grid) &&
      ppi_has_sizes(\result.grid, sizes) && \result.grid.length <= length;
    ensures accepts: \result.status.rule == PP_OK <==> holds(sizes, length); */
static ppi_tensor dense_within(pp_cell sizes, int64_t length)
{
    ppi_tensor sums = {ppi_ok(), PPI_GRID_RANK, ppi_dense_grid(sizes)};
    if (sums.grid.length < 0)
        sums.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    else if (length < sums.grid.length)
        sums.status = ppi_refuse(PP_RULE_WORKSPACE, PPI_NO_AXIS, length, sums.grid.length);
    return sums;
}

ppi_tensor ppi_stage(pp_status so_far, ppi_grid dx, int64_t length)
{
    if (so_far.rule != PP_OK)
        return (ppi_tensor){.status = so_far};
    pp_cell sizes = ppi_sizes(dx);
    /*@ assert \forall pp_view *view;
          ppi_grid_is(dx, view) ==> ppi_view_has(view, view->shape.rank, sizes); */
    return dense_within(sizes, length);
}
