#include "core/passes/cells.h"

#include "core/passes/store.h"

#define PP_TEMPLATE "core/passes/cells.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#define PP_TEMPLATE "core/passes/cells_half.inc"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"
