/* im2col, for each element type. */
#include "ref/columns_walk.h"
#include "ref/store.h"
#include "shape/columns_exact.h"
#include "spec/logic/depth.h"

#define PP_TEMPLATE "ref/im2col.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
