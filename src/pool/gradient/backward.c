/* Gradients of pooling: spec/pool-gradients.md. */
#include "pool/gradient/backward.h"

#include "core/passes/cells.h"
#include "core/passes/spread.h"
#include "pool/lp/lp_pool.h"
#include "spec/trusted/float_modes.h"

ppi_lp_plan ppi_plan_lp_backward(const pp_pool *pool, const pp_view *x_view, const pp_view *dy_view,
                                 const pp_view *dx_view)
{
    ppi_pool_plan windows = ppi_plan_backward(pool, dx_view, dy_view);
    ppi_tensor x = ppi_shaped_input(x_view, windows.rank, ppi_sizes(windows.x));
    pp_status status = ppi_first_refusal(windows.status, x.status);
    return (ppi_lp_plan){ppi_first_refusal(status, ppi_check_exponent(pool)), windows, x.grid};
}

#define PP_TEMPLATE "pool/gradient/backward.inc"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"
