/* Passes over every cell of a grid. Gaps between the cells are left alone. */
#ifndef POOLPROOF_CORE_PASSES_CELLS_H
#define POOLPROOF_CORE_PASSES_CELLS_H

#include "core/grid.h"
#include "core/numeric.h"

#define PP_TEMPLATE "core/passes/cells_typed.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#define PP_TEMPLATE "core/passes/cells_half.h"
#define PP_TYPES PP_HALVES
#include "poolproof/typed/for_each_type.h"

#endif
