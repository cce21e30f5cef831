#include "fast/long_sums/long_sums.h"

#include "core/arithmetic.h"
#include "fast/common/layout.h"
#include "fast/common/threads.h"
#include "pool/clamp.h"
#include "pool/shape/taps.h"

/* Planes that are read side by side: enough to hide the latency of a sum. */
#define PLANES_TOGETHER 4

bool ppi_offer_long_average(pp_fast *fast, const ppi_pool_call *call, const float *x, float *y)
{
    const ppi_pool_plan *plan = &call->plan;
    if (ppi_empty_grid(plan->y) || !ppi_has_long_sums(*plan))
        return false;
    bool along_rows = !fast->exact && plan->x.w.stride == 1 && plan->w.dilation == 1;
    int64_t channels = along_rows ? 1 : plan->x.c.stride == 1 ? PPI_LONG_LANES : PLANES_TOGETHER;
    if (!ppi_record(fast, call->path, along_rows ? PPI_KERNEL_LONG_ROW_SUM : PPI_KERNEL_LONG_SUM,
                    0))
        return true;
    int64_t windows = plan->y.n.size * plan->y.d.size * plan->y.h.size * plan->y.w.size;
    ppi_share(fast, windows * ppi_divide_up(plan->y.c.size, channels),
              PPI_PICK(call->path, ppi_long_average),
              &(ppi_long_sums){call, x, y, along_rows, channels});
    ppi_clamp_cells_f32(ppi_limits_of(call->pool), y, plan->y);
    return true;
}
