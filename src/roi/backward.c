/* The gradient's entry points. */
#include "core/cells.h"
#include "roi/scatter.h"
#include "spec/trusted/float_modes.h"

#define PP_TEMPLATE "roi/backward.inc"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#define PP_TEMPLATE "roi/backward_half.inc"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"
