#include "pool/gradient/lp_plan.h"

#include "pool/lp/formula.h"

ppi_lp_plan ppi_plan_lp_backward(const pp_pool *pool, const pp_view *x_view, const pp_view *dy_view,
                                 const pp_view *dx_view)
{
    ppi_pool_plan windows = ppi_plan_backward_exactly(pool, dx_view, dy_view);
    if (windows.status.rule != PP_OK)
        return (ppi_lp_plan){.status = windows.status};
    ppi_tensor x = ppi_shaped_input(x_view, windows.rank, ppi_sizes(windows.x));
    pp_status status = ppi_first_refusal(x.status, ppi_check_exponent(pool->exponent));
    if (status.rule != PP_OK)
        return (ppi_lp_plan){.status = status};
    ppi_pool_plan forward = ppi_plan_over(windows, x.grid);
    //@ assert ppi_plan_for(forward, pool, x_view, dy_view);
    return (ppi_lp_plan){status, forward, windows.x};
}
