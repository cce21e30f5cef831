/* Max and average pooling where channels are adjacent: NHWC, and blocked tensors once folded. */
#ifndef POOLPROOF_FAST_BLOCKED_BAND_H
#define POOLPROOF_FAST_BLOCKED_BAND_H

#include "fast/blocked/sweep.h"

typedef struct ppi_blocked {
    ppi_pool_plan plan;
    /* Elements of x below this are all cells, so a vector of few channels may be loaded whole. */
    int64_t gapless;
    float low, high; /* results are clamped to these, which are in order */
} ppi_blocked;

/*@ predicate ppi_blocked_ok(ppi_blocked job) =
      ppi_plan_sweepable(job.plan) && 0 <= job.gapless <= job.plan.x.length; */

#define PP_TEMPLATE "fast/blocked/band_typed.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#endif
