#include "core/passes/spread.h"

#define PP_TEMPLATE "core/passes/spread.inc"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"
