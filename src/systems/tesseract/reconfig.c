/* Tesseract's Reconfig and its backward pass, for float and int8. */
#include "systems/tesseract/cells.h"

#define PP_TEMPLATE "systems/tesseract/reconfig.inc"
#define PP_TYPES (PP_F32 | PP_I8)
#include "poolproof/typed/for_each_type.h"
