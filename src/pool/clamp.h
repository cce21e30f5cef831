/* POOL-CLAMP, as a second pass over a result. */
#ifndef POOLPROOF_POOL_CLAMP_H
#define POOLPROOF_POOL_CLAMP_H

#include "core/grid.h"
#include "poolproof/pool.h"

#define PP_TEMPLATE "pool/clamp_typed.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
