/* The maximum of a window, for every element type. */
#ifndef POOLPROOF_CORE_PASSES_MAXIMUM_H
#define POOLPROOF_CORE_PASSES_MAXIMUM_H

#include "core/numeric.h"
#include "core/window.h"
#include "poolproof/pool_policy.h"

/* -FLT_MAX, as a double. */
#define ppi_lowest_float (-0x1.fffffep127)

/* A pp_nan, a pp_tie and a pp_start. */
typedef struct ppi_max_rule {
    int32_t nan, tie, start;
} ppi_max_rule;

#include "core/passes/order.h"

#define PP_TEMPLATE "core/passes/maximum_typed.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
