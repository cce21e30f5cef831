/* Average pooling: spec/average-pool.md. */
#include "poolproof/pool.h"

#include "core/cells.h"
#include "core/numeric.h"
#include "pool/average/divisor_logic.h"
#include "pool/average/integer_average_logic.h"
#include "pool/average/scan.h"
#include "pool/clamp.h"
#include "pool/shape/taps.h"
#include "spec/trusted/float_modes.h"

/* A double holds a partial sum of either precision. */
#define SUM double
#define REAL PP_NAME(ppi_real)
#define PP_TEMPLATE "pool/average/average_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"
#undef SUM

#define SUM int32_t
#define PP_TEMPLATE "pool/average/average_pool.inc"
#define PP_TYPES PP_INTEGERS
#include "poolproof/typed/for_each_type.h"
