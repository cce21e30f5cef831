/* im2col, for each element type. */
#include "ref/columns_walk.h"

#define PP_TEMPLATE "ref/im2col.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
