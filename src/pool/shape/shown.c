/* A plan's windows are those of spec/terms.h. This is a file of its own, so that no other goal pays
 * for the lemmas. */
#include "core/shown.h"
#include "pool/shape/reads.h"

/*@ lemma ppi_plan_reads: \forall ppi_pool_plan p, pp_pool *pool, pp_view *x_view, *y_view;
      ppi_plan_ok(p) && ppi_plan_for(p, pool, x_view, y_view) ==>
        ppi_plan_shows(p, pool, x_view, y_view); */

ppi_pool_plan ppi_plan_exactly(const pp_pool *pool, const pp_view *x_view, const pp_view *y_view)
{
    return ppi_plan_forward(pool, x_view, y_view);
}

ppi_pool_plan ppi_plan_backward_exactly(const pp_pool *pool, const pp_view *dx_view,
                                        const pp_view *dy_view)
{
    return ppi_plan_backward(pool, dx_view, dy_view);
}

ppi_pool_plan ppi_plan_over(ppi_pool_plan plan, ppi_grid x)
{
    plan.x = x;
    return plan;
}
