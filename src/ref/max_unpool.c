/* Max-unpool: spec/max-unpool.md. */
#include "poolproof/pool.h"

#include "ref/cells.h"
#include "shape/scatter_plan.h"

#define PP_TEMPLATE "ref/max_unpool.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
