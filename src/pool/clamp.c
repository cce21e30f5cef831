#include "pool/clamp.h"

#include "core/arithmetic.h"
#include "core/numeric.h"

#define PP_TEMPLATE "pool/clamp.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
