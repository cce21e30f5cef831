/* Average pooling: spec/average-pool.md. */
#include "poolproof/pool.h"

#include "core/arithmetic.h"
#include "ref/clamp.h"
#include "ref/integer_average.h"
#include "ref/sum.h"

#define PP_TEMPLATE "ref/average_pool.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
