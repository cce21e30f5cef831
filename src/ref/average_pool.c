/* Average pooling: spec/average-pool.md. */
#include "poolproof/pool.h"

#include "ref/clamp.h"
#include "ref/store.h"
#include "shape/plan_exact.h"
#include "spec/logic/divisor.h"
#include "spec/logic/integer_average.h"
#include "spec/logic/rounding.h"
#include "spec/logic/scan.h"

#define ppi_same_real_f32 pp_same_f32
#define ppi_same_real_f64 pp_same_f64
#define ppi_same_real_f16 pp_same_f32
#define ppi_same_real_bf16 pp_same_f32

#define SUM PP_NAME(ppi_real)
#define PP_TEMPLATE "ref/average_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"
#undef SUM

#define SUM int32_t
#define PP_TEMPLATE "ref/average_pool.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"
