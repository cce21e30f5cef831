/* POOL-CLAMP, as a second pass over a result. */
#ifndef POOLPROOF_REF_CLAMP_H
#define POOLPROOF_REF_CLAMP_H

#include "core/grid.h"
#include "poolproof/pool.h"

#define PP_TEMPLATE "ref/clamp_typed.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
