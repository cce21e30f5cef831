/* The entry points of max and average pooling. Each family of kernels is offered the call in turn,
 * and either records and computes it, clamp included, or declines. */
#include <stddef.h>

#include "core/numeric.h"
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

#define PP_TEMPLATE "fast/pool.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
