/* Average pooling: spec/average-pool.md. */
#include "poolproof/pool.h"

#include "ref/clamp.h"
#include "ref/store.h"
#include "shape/plan_exact.h"
#include "shape/pool_taps.h"
#include "spec/logic/divisor.h"
#include "spec/logic/integer_average.h"
#include "spec/logic/rounding.h"
#include "spec/logic/scan.h"
#include "spec/trusted/float_modes.h"

/* A double holds a partial sum of either precision. */
#define SUM double
#define REAL PP_NAME(ppi_real)
#define PP_TEMPLATE "ref/average_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"
#undef SUM

#define SUM int32_t
#define PP_TEMPLATE "ref/average_pool.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"
