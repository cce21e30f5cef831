/* im2col, for each element type. */
#include "columns/plan_exact.h"
#include "columns/walk.h"
#include "core/cells.h"

#define PP_TEMPLATE "columns/im2col.inc"
#define PP_TYPES PP_ELEMENTS
#include "poolproof/typed/for_each_type.h"
