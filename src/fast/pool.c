/* The entry points of max and average pooling. Each family of kernels is offered the call in turn,
 * and either records and computes it, clamp included, or declines. */
#ifndef PP_T
#include <stddef.h>

#include "fast/blocked/blocked.h"
#include "fast/common/pool_call.h"
#include "fast/long_sums/long_sums.h"
#include "fast/planar/planar.h"
#include "pool/average/integer_average.h"
#include "spec/trusted/float_modes.h"

/* The reference cannot read a blocked tensor, but one is declined only if there is no output. */
static bool left_to_reference(pp_fast *fast, const pp_view *x_view)
{
    return ppi_record(fast, PP_PATH_REFERENCE, PPI_KERNEL_REFERENCE, 0) &&
           x_view->channel_block == 0;
}

#define PP_TEMPLATE "fast/pool.c"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#else

static bool PP_NAME(offer_average)(pp_fast *fast, const ppi_pool_call *call, const PP_T *x, PP_T *y)
{
#if PP_TYPE == PP_F32
    if (ppi_offer_long_average(fast, call, x, y))
        return true;
#else
    if (call->pool->policy.integer_rounding > PPI_LAST_VECTOR_ROUNDING)
        return PP_NAME(ppi_offer_blocked_average)(fast, call, x, y);
#endif
    return PP_NAME(ppi_offer_planar_average)(fast, call, x, y) ||
           PP_NAME(ppi_offer_blocked_average)(fast, call, x, y);
}

pp_status PP_NAME(pp_fast_max_pool)(pp_fast *fast, const pp_pool *pool, const pp_view *x_view,
                                    const PP_T *x, const pp_view *y_view, PP_T *y,
                                    const pp_view *index_view, int64_t *indices)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_call call;
    pp_status status = ppi_check_pool_call(&call, fast, pool, x_view, y_view, index_view);
    if (status.rule != PP_OK)
        return status;
    if (call.path != PP_PATH_REFERENCE &&
        (PP_NAME(ppi_offer_planar_max)(fast, &call, x, y, indices) ||
         PP_NAME(ppi_offer_blocked_max)(fast, &call, x, y, indices)))
        return status;
    if (!left_to_reference(fast, x_view))
        return status;
    return PP_NAME(pp_max_pool)(pool, x_view, x, y_view, y, index_view, indices);
}

pp_status PP_NAME(pp_fast_average_pool)(pp_fast *fast, const pp_pool *pool, const pp_view *x_view,
                                        const PP_T *x, const pp_view *y_view, PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_call call;
    pp_status status = ppi_check_pool_call(&call, fast, pool, x_view, y_view, NULL);
#if PP_TYPE & PP_BYTES
    if (status.rule == PP_OK)
        status = ppi_check_integer_average(pool, call.plan, PP_LOWEST, PP_HIGHEST);
#endif
    if (status.rule != PP_OK)
        return status;
    if (call.path != PP_PATH_REFERENCE && PP_NAME(offer_average)(fast, &call, x, y))
        return status;
    if (!left_to_reference(fast, x_view))
        return status;
    return PP_NAME(pp_average_pool)(pool, x_view, x, y_view, y);
}

#endif
