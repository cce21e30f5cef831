/* Max pooling's entry points: plan, pool, clamp. The lemmas lift what max_cells.h promises of a
 * plan to the claim of spec/max-pool.h. */
#ifndef PP_T
#include "pool/clamp.h"
#include "pool/max/max_cells.h"
#include "pool/max/max_shown.h"
#include "spec/trusted/float_modes.h"

/*@ predicate ppi_max_call(ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i, pp_pool *pool,
                           pp_view *x_view, pp_view *y_view, pp_view *index_view) =
      ppi_rule_is(r, pool) &&
      (p.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR) &&
      ppi_plan_shows(p, pool, x_view, y_view) &&
      (index_view != \null ==> i.wanted != 0 && ppi_shows(i.indices, index_view) &&
        ppi_indices_show(i, pool, x_view));

    lemma ppi_call_taps: \forall ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i, pp_pool *pool,
        pp_view *x_view, *y_view, *index_view, ppi_window w, pp_cell o;
      ppi_max_call(r, p, i, pool, x_view, y_view, index_view) && ppi_inside(p.y, o) &&
      ppi_window_for(w, p, o) ==> ppi_same_taps(r, p.x, w, pool, x_view, o); */

#define PP_TEMPLATE "pool/max/max_pool.c"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#else

/*@ lemma PP_NAME(ppi_max_lifts): \forall ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i,
        pp_pool *pool, pp_view *x_view, *y_view, *index_view, PP_T *x, pp_cell o, PP_T y,
        integer index, ppi_window w, PP_NAME(ppi_best) m;
      ppi_max_call(r, p, i, pool, x_view, y_view, index_view) && ppi_inside(p.y, o) &&
      PP_NAME(ppi_pooled_from)(r, p, i, x, o, y, index, w, m) ==>
        PP_NAME(pp_max_value)(pool, x_view, x, o, m.at, m.value) &&
        (index_view != \null ==> pp_max_index(pool, x_view, o, m.at, index));
    lemma PP_NAME(ppi_max_chooses): \forall ppi_max_rule r, ppi_pool_plan p, ppi_index_plan i,
        pp_pool *pool, pp_view *x_view, *y_view, *index_view, PP_T *x, pp_cell o, PP_T y, integer index;
      ppi_max_call(r, p, i, pool, x_view, y_view, index_view) && ppi_inside(p.y, o) &&
      PP_NAME(ppi_pooled)(r, p, i, x, o, y, index) ==> \exists pp_cell chosen;
        PP_NAME(pp_max_value)(pool, x_view, x, o, chosen, y) &&
        (index_view != \null ==> pp_max_index(pool, x_view, o, chosen, index)); */

pp_status PP_NAME(pp_max_pool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                               const pp_view *y_view, PP_T *y, const pp_view *index_view,
                               int64_t *indices)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_max_rule rule = {pool->policy.nan, pool->policy.tie, pool->policy.start};
    const ppi_limits limits = ppi_limits_of(pool);
    ppi_pool_plan plan = ppi_plan_exactly(pool, x_view, y_view);
    ppi_index_plan index = ppi_plan_indices(pool, plan, index_view);
    if (index.status.rule != PP_OK)
        return index.status;
    //@ assert ppi_max_call(rule, plan, index, pool, x_view, y_view, index_view);
    PP_NAME(ppi_max_cells)(rule, plan, index, x, y, indices);
    PP_NAME(ppi_clamp_cells)(limits, y, plan.y);
    return index.status;
}

#endif
