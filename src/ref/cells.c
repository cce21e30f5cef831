#include "ref/cells.h"

#include "ref/store.h"

#define PP_TEMPLATE "ref/cells.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#define PP_TEMPLATE "ref/cells_half.inc"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"
