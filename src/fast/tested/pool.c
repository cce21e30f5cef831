/* The entry points of max and average pooling. Each family of kernels is offered the call in turn,
 * and either records and computes it, clamp included, or declines. */
#include <stddef.h>

#include "core/numeric.h"
#include "fast/blocked.h"
#include "fast/tested/planes.h"
#include "fast/tested/pool_call.h"
#include "ref/clamp.h"
#include "ref/integer_average.h"

static bool has_adjacent_channels(const ppi_pool_call *call)
{
    return call->plan.x.c.stride == 1 && call->plan.y.c.stride == 1 && call->plan.y.c.size > 0;
}

#define PP_TEMPLATE "fast/tested/pool.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
