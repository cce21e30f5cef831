/* What the plan of max-unpool has to do with the call, and where it sends each value. */
#ifndef POOLPROOF_POOL_MAX_SCATTER_PLAN_LOGIC_H
#define POOLPROOF_POOL_MAX_SCATTER_PLAN_LOGIC_H

#include "pool/max/numbering.h"
#include "pool/max/scatter_plan.h"

/*@ // UNPOOL-SHAPE: indices are read in `size`, which y can hold. A negative axis is one it lacks.
    predicate ppi_is_indexed_size(integer size, pp_pool *pool, integer axis,
                                  ppi_axis x, ppi_axis y) =
      size <= y.size && size == (axis < 0 || pool->policy.unpool_shape == PP_UNPOOL_OUTPUT_SHAPE
                                   ? y.size : ppi_default_size(pool->axis[axis], x.size));

    predicate ppi_unpool_for(ppi_scatter_plan p, pp_pool *pool, pp_view *x_view,
                             pp_view *index_view, pp_view *y_view) =
      \let rank = x_view->shape.rank;
      ppi_grid_is(p.from, x_view) && ppi_grid_is(p.indices, index_view) &&
      ppi_grid_is(p.to, y_view) && ppi_is_numbering(p.numbering, pool->policy.index, rank) &&
      p.numbering.n.size == p.from.n.size == p.to.n.size &&
      p.numbering.c.size == p.from.c.size == p.to.c.size &&
      ppi_is_indexed_size(p.numbering.d.size, pool, rank - 5, p.from.d, p.to.d) &&
      ppi_is_indexed_size(p.numbering.h.size, pool, rank - 4, p.from.h, p.to.h) &&
      ppi_is_indexed_size(p.numbering.w.size, pool, rank - 3, p.from.w, p.to.w);

    predicate ppi_goes_to(ppi_scatter_plan p, int64_t *indices, pp_cell from, pp_cell to) =
      ppi_inside(p.from, from) &&
      ppi_names(p.numbering, indices[ppi_offset(p.indices, from)], from, to); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract in scatter_plan.h. */

/*@ ensures exact: \result.status.rule == PP_OK ==>
      ppi_unpool_for(\result, pool, x_view, index_view, y_view);
    ensures distinct: \result.status.rule == PP_OK ==> ppi_distinct(\result.to);
    ensures UNPOOL_INDEX: \result.status.rule == PP_OK ==>
      ppi_all_name_cells(\result.numbering, indices, \result.indices); */
ppi_scatter_plan ppi_plan_unpool(const pp_pool *pool, const pp_view *x_view,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view);

/* NOLINTEND(readability-redundant-declaration) */

#endif
