/* What a store to a grid leaves in each cell, for the kernels whose values are proved. */
#ifndef POOLPROOF_CORE_PASSES_STORE_H
#define POOLPROOF_CORE_PASSES_STORE_H

#include "core/passes/cells.h"

#define PP_TEMPLATE "core/passes/store_typed.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
