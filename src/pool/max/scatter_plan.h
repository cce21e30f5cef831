/* Plans for the operators that follow indices: max-unpool and the gradient of max pooling. */
#ifndef POOLPROOF_POOL_MAX_SCATTER_PLAN_H
#define POOLPROOF_POOL_MAX_SCATTER_PLAN_H

#include "pool/max/numbering.h"
#include "pool/shape/line.h"

/* Each cell of `from` goes to the cell of `to` that its index names. */
typedef struct ppi_scatter_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    ppi_grid from, indices, numbering, to;
} ppi_scatter_plan;

/*@ predicate ppi_scatter_ok(ppi_scatter_plan p) =
      ppi_fits(p.from) && ppi_fits(p.indices) && ppi_fits(p.numbering) && ppi_fits(p.to) &&
      ppi_congruent(p.from, p.indices);
    predicate ppi_scatter_for(ppi_scatter_plan p, pp_view *from, pp_view *indices, pp_view *to) =
      ppi_scatter_ok(p) && p.from.length == from->length &&
      p.indices.length == indices->length && p.to.length == to->length;

    // pp_goes_to of the claim, for a plan.
    predicate ppi_goes_to(ppi_scatter_plan p, int64_t *indices, pp_cell from, pp_cell to) =
      ppi_inside(p.from, from) &&
      ppi_names(p.numbering, indices[ppi_offset(p.indices, from)], from, to);
    predicate ppi_shows_targets(ppi_scatter_plan p, pp_pool *pool, pp_view *x, pp_view *index_view,
                                int64_t *indices, pp_view *y) =
      \forall pp_cell from, to; ppi_goes_to(p, indices, from, to) <==>
        pp_goes_to(pool, x, index_view, indices, y, from, to); */

/*@ requires \valid_read(pool) && \valid_read(x_view) && \valid_read(y_view);
    requires pp_input_i64(index_view, indices);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> ppi_scatter_for(\result, x_view, index_view, y_view);
    ensures distinct: \result.status.rule == PP_OK ==> ppi_distinct(\result.to);
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_unpool_allowed(pool, x_view, index_view, indices, y_view);
    ensures shows: \result.status.rule == PP_OK ==>
      ppi_shows(\result.from, x_view) && ppi_shows(\result.to, y_view) &&
      ppi_shows_targets(\result, pool, x_view, index_view, indices, y_view); */
ppi_scatter_plan ppi_plan_unpool(const pp_pool *pool, const pp_view *x_view,
                                 const pp_view *index_view, const int64_t *indices,
                                 const pp_view *y_view);

/*@ predicate ppi_shows_deltas(ppi_scatter_plan p, pp_pool *pool, pp_view *index_view,
                               int64_t *indices, pp_view *dx) =
      \forall pp_cell o, t; ppi_goes_to(p, indices, o, t) <==>
        pp_delta_goes(pool, index_view, indices, dx, o, t); */

/*@ requires \valid_read(pool) && \valid_read(dy_view) && \valid_read(dx_view);
    requires pp_input_i64(index_view, indices);
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_scatter_for(\result, dy_view, index_view, dx_view) && ppi_distinct(\result.to);
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_max_backward_allowed(pool, dy_view, index_view, indices, dx_view);
    ensures shows: \result.status.rule == PP_OK ==>
      ppi_shows(\result.from, dy_view) && ppi_shows(\result.to, dx_view) &&
      ppi_grid_is(\result.to, dx_view) &&
      ppi_shows_deltas(\result, pool, index_view, indices, dx_view); */
ppi_scatter_plan ppi_plan_max_backward(const pp_pool *pool, const pp_view *dy_view,
                                       const pp_view *index_view, const int64_t *indices,
                                       const pp_view *dx_view);

#endif
