/* The gradient's entry points. */
#include "ref/cells.h"
#include "ref/roi_scatter.h"
#include "spec/trusted/float_modes.h"

#define PP_TEMPLATE "ref/roi_backward.inc"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#define PP_TEMPLATE "ref/roi_backward_half.inc"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"
