/* Max and average pooling where channels are adjacent. */
#ifndef POOLPROOF_FAST_BLOCKED_H
#define POOLPROOF_FAST_BLOCKED_H

#include "poolproof/fast.h"
#include "shape/pool_plan.h"

/*@ predicate ppi_blockable(ppi_pool_plan p) =
      ppi_plan_ok(p) && p.x.c.stride == 1 && p.y.c.stride == 1 && 1 <= p.y.c.size; */

/* The grid of channel 0 alone: a walk over it visits each pixel once. */
/*@ assigns \nothing;
    ensures \result.n.size == g.n.size && \result.c.size == 1 &&
      \result.d.size == g.d.size && \result.h.size == g.h.size && \result.w.size == g.w.size; */
ppi_grid ppi_pixels(ppi_grid g);

#define PP_TEMPLATE "fast/blocked_typed.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
