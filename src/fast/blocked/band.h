/* The maximum and the average of one band, for any window. These kernels are proved safe. */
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

#define PP_TEMPLATE "fast/blocked/band.h"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/* These compute one band. band.inc has their contract. */
PPI_DECLARE(void, PP_NAME(ppi_blocked_max),
            (const pp_pool *pool, ppi_blocked job, ppi_band band, const PP_T *x, PP_T *y));
PPI_DECLARE(void, PP_NAME(ppi_blocked_average),
            (const pp_pool *pool, ppi_blocked job, ppi_band band, const PP_T *x, PP_T *y));

/* Vector code rounds an integer average by the rules up to this one. */
#define PPI_LAST_VECTOR_ROUNDING PP_ROUND_TOWARD_ZERO

#endif
