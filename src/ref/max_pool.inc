#include "spec/logic/max_pool.h"

typedef struct PP_NAME(result) {
    PP_T value;
    int64_t index;
} PP_NAME(result);

/*@ requires ppi_plan_ok(plan) && ppi_index_plan_ok(index, plan) && ppi_inside(plan.y, o);
    requires \valid_read(x + (0 .. plan.x.length - 1));
    assigns \nothing;
    ensures PP_NAME(ppi_pooled)(rule, plan, index, x, o, \result.value, \result.index); */
static PP_NAME(result) PP_NAME(pool_cell)(ppi_max_rule rule, ppi_pool_plan plan,
                                          ppi_index_plan index, const PP_T *x, ppi_cell o)
{
    PP_NAME(ppi_best) best = PP_NAME(ppi_maximum)(rule, x, plan.x, ppi_plan_window(plan, o));
    PP_NAME(result) result = {best.value, 0};
    if (index.wanted)
        result.index = ppi_index_of(plan, index, o, best.found, best.at);
    return result;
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
                                   indices[ppi_offset(index.indices, u)]);
        loop assigns o, y[0 .. plan.y.length - 1], indices[0 .. index.indices.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (ppi_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        PP_NAME(result) result = PP_NAME(pool_cell)(rule, plan, index, x, o);
        //@ assert x_kept: PP_NAME(ppi_pooled){Pre}(rule, plan, index, x, o, result.value, result.index);
        y[ppi_locate(plan.y, o)] = result.value;
        if (index.wanted)
            indices[ppi_locate(index.indices, o)] = result.index;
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
    ppi_pool_plan plan = ppi_plan_forward(pool, x_view, y_view);
    ppi_index_plan index = ppi_plan_indices(pool, plan, index_view);
    if (index.status.rule != PP_OK)
        return index.status;
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
    bool clamps = pool->clamp;
    PP_NAME(pool_cells)(rule, plan, index, x, y, indices);
    if (clamps)
        PP_NAME(ppi_clamp_cells)(pool, y, plan.y);
    return index.status;
}
