#include "pool/max/max_pool_logic.h"

/*@ requires ppi_fits(plan.y) && ppi_index_plan_ok(index, plan) && ppi_inside(plan.y, o);
    requires ppi_distinct(plan.y) && (index.wanted != 0 ==> ppi_distinct(index.indices));
    requires \valid(y + (0 .. plan.y.length - 1));
    requires index.wanted != 0 ? \valid(indices + (0 .. index.indices.length - 1))
                               : source == 0;
    assigns y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
    ensures PP_NAME(pp_same)(y[ppi_offset(plan.y, o)], value);
    ensures ppi_stored_index(index, indices, o) == source;
    ensures \forall ppi_cell u; ppi_inside(plan.y, u) && u != o ==>
      PP_NAME(pp_same)(y[ppi_offset(plan.y, u)], \old(y[ppi_offset(plan.y, u)])) &&
      ppi_stored_index(index, indices, u) == \old(ppi_stored_index(index, indices, u)); */
static void PP_NAME(store)(ppi_pool_plan plan, ppi_index_plan index, ppi_cell o, PP_T value,
                           int64_t source, PP_T *y, int64_t *indices)
{
    y[ppi_locate(plan.y, o)] = value;
    if (index.wanted)
        indices[ppi_locate(index.indices, o)] = source;
}

/*@ requires ppi_plan_ok(plan) && ppi_index_plan_ok(index, plan);
    requires ppi_distinct(plan.y) && (index.wanted != 0 ==> ppi_distinct(index.indices));
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    requires index.wanted != 0 ==> \valid(indices + (0 .. index.indices.length - 1));
    requires \separated(x + (0 .. plan.x.length - 1), y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
    ensures PP_NAME(ppi_max_pooled){Pre, Post}(rule, plan, index, x, y, indices); */
static void PP_NAME(pool_cells)(ppi_max_rule rule, ppi_pool_plan plan, ppi_index_plan index,
                                const PP_T *x, PP_T *y, int64_t *indices)
{
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant pooled: \forall ppi_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
          PP_NAME(ppi_pooled){Pre}(rule, plan, index, x, u, y[ppi_offset(plan.y, u)],
                                   ppi_stored_index(index, indices, u));
        loop assigns o, y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (ppi_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        ppi_window window = ppi_plan_window(plan, o);
        /*@ assert x_kept: \forall ppi_cell u; ppi_is_tap(window, u) ==>
              \let i = ppi_offset(plan.x, u); PP_NAME(pp_same)(x[i], \at(x[i], Pre)); */
        PP_NAME(ppi_best) best = PP_NAME(ppi_maximum)(rule, x, plan.x, window);
        //@ assert of_x: PP_NAME(ppi_is_maximum){Pre}(rule, x, plan.x, window, best);
        int64_t source = ppi_index_of(plan, index, o, best.found, best.at);
        //@ assert pooled: PP_NAME(ppi_pooled){Pre}(rule, plan, index, x, o, best.value, source);
        PP_NAME(store)(plan, index, o, best.value, source, y, indices);
    }
}

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures maximum: \result.rule == PP_OK && \old(pool->clamp) == 0 ==>
      \exists ppi_max_rule rule, ppi_pool_plan plan, ppi_index_plan index;
        ppi_rule_for{Pre}(rule, pool) && ppi_plan_for{Pre}(plan, pool, x_view, y_view) &&
        ppi_index_plan_for{Pre}(index, pool, index_view) &&
        ppi_plan_ok(plan) && ppi_index_plan_ok(index, plan) &&
        PP_NAME(ppi_max_pooled){Pre, Post}(rule, plan, index, x, y, indices); */
pp_status PP_NAME(pp_max_pool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                               const pp_view *y_view, PP_T *y, const pp_view *index_view,
                               int64_t *indices)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
    bool clamps = pool->clamp;
    ppi_pool_plan plan = ppi_plan_exactly(pool, x_view, y_view);
    ppi_index_plan index = ppi_plan_indices(pool, plan, index_view);
    if (index.status.rule != PP_OK)
        return index.status;
    PP_NAME(pool_cells)(rule, plan, index, x, y, indices);
    if (clamps)
        PP_NAME(ppi_clamp_cells)(pool, y, plan.y);
    return index.status;
}
