/* Lp pooling: spec/lp-pool.md. */
#include "ref/lp_pool.h"

#include "ref/clamp.h"
#include "spec/trusted/float_modes.h"

#define REAL PP_NAME(ppi_real)
#define PP_TEMPLATE "ref/lp_pool.inc"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"
