/* Where max pooling writes its indices, and how it numbers them. */
#ifndef POOLPROOF_POOL_MAX_INDEX_PLAN_H
#define POOLPROOF_POOL_MAX_INDEX_PLAN_H

#include "pool/max/numbering.h"
#include "pool/shape/plan.h"

typedef struct ppi_index_plan {
    pp_status status; /* the rest means nothing unless this is PP_OK */
    bool wanted;      /* if not, indices.length is 0 */
    ppi_grid indices, numbering;
    bool none_is_minus_one; /* MAX-NO-INDEX */
} ppi_index_plan;

/*@ predicate ppi_index_plan_ok(ppi_index_plan i, ppi_pool_plan p) = i.wanted != 0 ==>
      ppi_fits(i.indices) && ppi_congruent(i.indices, p.y) &&
      ppi_fits(i.numbering) && ppi_congruent(i.numbering, p.x);
    logic integer ppi_stored_index(ppi_index_plan i, int64_t *indices, pp_cell o) =
      i.wanted != 0 ? indices[ppi_offset(i.indices, o)] : 0;

    // The index of output `o`, whose maximum was found at `at`, or was not found.
    predicate ppi_is_index(ppi_index_plan i, pp_cell o, boolean found, pp_cell at, integer index) =
      index == (found ? ppi_offset(i.numbering, at) : i.none_is_minus_one != 0 ? -1
                : ppi_place(i.numbering.n, o.n) + ppi_place(i.numbering.c, o.c));

    // The plan's indices are those of the public claims.
    predicate ppi_indices_show(ppi_index_plan i, pp_pool *pool, pp_view *x) =
      \forall pp_cell o, at, boolean found, integer index; ppi_is_index(i, o, found, at, index) ==>
        pp_chosen_index(pool, x, o, found, at, index); */

/* Its status is the refusal of `plan`, if that has one. */
/*@ requires \valid_read(pool) && (index_view == \null || \valid_read(index_view));
    assigns \nothing;
    ensures \result.status.rule == PP_OK ==> plan.status.rule == PP_OK &&
      ppi_index_plan_ok(\result, plan) && \result.indices.length == pp_length(index_view);
    ensures \result.status.rule == PP_OK && \result.wanted != 0 ==> ppi_distinct(\result.indices);
    ensures wanted: \result.status.rule == PP_OK ==> (\result.wanted != 0 <==> index_view != \null);
    ensures shows: \result.status.rule == PP_OK && index_view != \null ==>
      ppi_shows(\result.indices, index_view) && \forall pp_view *x;
        plan.rank == x->shape.rank && ppi_grid_is(plan.x, x) ==> ppi_indices_show(\result, pool, x);
    ensures accepts: plan.status.rule == PP_OK ==> \forall pp_view *x, *y;
      plan.rank == y->shape.rank && ppi_grid_is(plan.x, x) && ppi_grid_is(plan.y, y) ==>
        (\result.status.rule == PP_OK <==> pp_indices_allowed(pool, x, y, index_view)); */
ppi_index_plan ppi_plan_indices(const pp_pool *pool, ppi_pool_plan plan, const pp_view *index_view);

/*@ requires ppi_plan_ok(plan) && ppi_index_plan_ok(index, plan);
    requires ppi_inside(plan.y, o) && (found ==> ppi_inside(plan.x, at));
    assigns \nothing;
    ensures index.wanted != 0 ? ppi_is_index(index, o, found != 0, at, \result) : \result == 0; */
int64_t ppi_index_of(ppi_pool_plan plan, ppi_index_plan index, pp_cell o, bool found, pp_cell at);

#endif
