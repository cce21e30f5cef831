/* Lp pooling: spec/lp-pool.md. */
#include "pool/lp/lp_pool.h"

#include "pool/clamp.h"
#include "spec/trusted/float_modes.h"

#define REAL PP_NAME(ppi_real)
#define PP_TEMPLATE "pool/lp/lp_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"
