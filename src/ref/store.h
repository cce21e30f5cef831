/* What a store to a grid leaves in each cell, for the kernels whose values are proved. */
#ifndef POOLPROOF_REF_STORE_H
#define POOLPROOF_REF_STORE_H

#include "ref/cells.h"

#define PP_TEMPLATE "ref/store_typed.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
