/* MAX-INDEX. A numbering is a grid in which a cell's offset is its index. An axis that the index
 * leaves out has a stride of 0. */
#ifndef POOLPROOF_POOL_MAX_NUMBERING_H
#define POOLPROOF_POOL_MAX_NUMBERING_H

#include "core/view.h"
#include "poolproof/pool.h"

/*@ // A cell's offset in `g` counts every axis, in the convention's order.
    predicate ppi_ordered(ppi_grid g, integer convention) =
      convention == PP_INDEX_COLUMN_MAJOR ? ppi_dense(g.n, g.c, g.w, g.h, g.d)
      : convention == PP_INDEX_TIME_STEP ? ppi_dense(g.c, g.n, g.d, g.h, g.w)
      : convention == PP_INDEX_CHANNELS_LAST || convention == PP_INDEX_SAMPLE_CHANNELS_LAST
        ? ppi_dense(g.n, g.d, g.h, g.w, g.c)
      : ppi_dense(g.n, g.c, g.d, g.h, g.w);

    predicate ppi_counted_if(ppi_axis a, ppi_axis whole, boolean counts) =
      a.size == whole.size && a.stride == (counts ? whole.stride : 0);
    // `g` is `all`, but with a stride of 0 on the axes that the convention leaves out.
    predicate ppi_spans(ppi_grid g, ppi_grid all, integer convention, integer rank) =
      \let first = pp_first_counted(convention);
      ppi_counted_if(g.n, all.n, first == 0) &&
      ppi_counted_if(g.c, all.c, first <= 1 && convention != PP_INDEX_TIME_STEP) &&
      ppi_counted_if(g.d, all.d, first <= rank - 3) &&
      ppi_counted_if(g.h, all.h, first <= rank - 2) &&
      ppi_counted_if(g.w, all.w, first <= rank - 1);
    predicate ppi_is_numbering(ppi_grid g, integer convention, integer rank) =
      \exists ppi_grid all; ppi_ordered(all, convention) && ppi_spans(g, all, convention, rank);

    // The same, as the public claims have it.
    predicate ppi_numbers(ppi_grid g, integer convention, pp_view *view) =
      \forall integer n, c, d, h, w;
        ppi_place(g.n, n) + ppi_place(g.c, c) + ppi_place(g.d, d) + ppi_place(g.h, h) +
        ppi_place(g.w, w) == pp_number(convention, view, n, c, d, h, w);

    logic integer ppi_coordinate(ppi_axis a, integer index, integer if_left_out) =
      a.stride > 0 && a.size > 0 ? index / a.stride % a.size : if_left_out;
    // `index` is the number of cell `to`. An image or channel that it leaves out is that of `from`.
    predicate ppi_names(ppi_grid g, integer index, pp_cell from, pp_cell to) =
      ppi_inside(g, to) && 0 <= index == ppi_offset(g, to) &&
      to.n == ppi_coordinate(g.n, index, from.n) && to.c == ppi_coordinate(g.c, index, from.c) &&
      to.d == ppi_coordinate(g.d, index, 0) && to.h == ppi_coordinate(g.h, index, 0) &&
      to.w == ppi_coordinate(g.w, index, 0);
    predicate ppi_names_a_cell(ppi_grid g, integer index, pp_cell from) =
      \exists pp_cell to; ppi_names(g, index, from, to);
    predicate ppi_is_index_of(ppi_grid g, integer index, pp_cell from, boolean may_be_none) =
      ppi_names_a_cell(g, index, from) || (may_be_none && index == -1);
    predicate ppi_all_name_cells(ppi_grid numbering, int64_t *indices, ppi_grid g,
                                 boolean may_be_none) = \forall pp_cell at; ppi_inside(g, at) ==>
      ppi_is_index_of(numbering, indices[ppi_offset(g, at)], at, may_be_none); */

/* `convention` is a pp_index. */
/*@ assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_fits(\result.grid) && ppi_has_sizes(\result.grid, sizes);
    ensures MAX_INDEX: \result.status.rule == PP_OK && 0 <= rank <= PPI_GRID_RANK ==>
      ppi_is_numbering(\result.grid, convention, rank);
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_can_number(convention, sizes.n, sizes.c, sizes.d, sizes.h, sizes.w); */
ppi_tensor ppi_numbering(int32_t convention, int64_t rank, pp_cell sizes);

/* The cell that `index` names, for the value at `from`. It is outside the grid if there is none. */
/*@ requires ppi_fits(numbering);
    assigns \nothing;
    ensures named: \result.n < 0 || ppi_names(numbering, index, from, \result);
    ensures only: \forall pp_cell to; ppi_names(numbering, index, from, to) ==> to == \result; */
pp_cell ppi_numbered_cell(ppi_grid numbering, int64_t index, pp_cell from);

/* UNPOOL-INDEX: every index names a cell, or is -1 where `may_be_none`. */
/*@ requires ppi_fits(numbering) && ppi_fits(g) && \valid_read(indices + (0 .. g.length - 1));
    assigns \nothing;
    ensures UNPOOL_INDEX: \result.rule == PP_OK <==> pp_first_counted(convention) <= PP_D &&
      ppi_all_name_cells(numbering, indices, g, may_be_none != 0); */
pp_status ppi_check_indices(int32_t convention, ppi_grid numbering, const int64_t *indices,
                            ppi_grid g, bool may_be_none);

#endif
