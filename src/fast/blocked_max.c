/* Max pooling, a block of channels at a time. */
#include <stddef.h>

#include "core/arithmetic.h"
#include "fast/blocked.h"
#include "fast/blocks.h"
#include "ref/clamp.h"

#define PP_TEMPLATE "fast/blocked_max.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
