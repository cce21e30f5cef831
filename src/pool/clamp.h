/* POOL-CLAMP, as a second pass over a result. */
#ifndef POOLPROOF_POOL_CLAMP_H
#define POOLPROOF_POOL_CLAMP_H

#include "core/cells.h"
#include "poolproof/pool.h"

/* Read before anything is written: for all that the prover knows, an output overlaps the pp_pool. */
typedef struct ppi_limits {
    bool on;
    float low, high;
} ppi_limits;

/*@ predicate ppi_limits_are(ppi_limits l, pp_pool *pool) = (l.on != 0 <==> pool->clamp != 0) &&
      pp_same_f32(l.low, pool->clamp_low) && pp_same_f32(l.high, pool->clamp_high); */

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures ppi_limits_are(\result, pool); */
ppi_limits ppi_limits_of(const pp_pool *pool);

#define PP_TEMPLATE "pool/clamp.h"
#define PP_TYPES (PP_MAX_TYPES | PP_REQUANTISED_TYPES)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ predicate PP_NAME(ppi_clamps_to)(ppi_limits l, PP_T v, PP_T y) =
      l.on == 0 ? PP_NAME(pp_same)(y, v) : PP_NAME(pp_limits_to)(l.low, l.high, v, y); */

/*@ requires ppi_fits(g) && ppi_distinct(g) && \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1];
    ensures POOL_CLAMP: \forall pp_cell u; ppi_inside(g, u) ==>
      PP_NAME(ppi_clamps_to)(limits, \old(y[ppi_offset(g, u)]), y[ppi_offset(g, u)]);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(g, y); */
void PP_NAME(ppi_clamp_cells)(ppi_limits limits, PP_T *y, ppi_grid g);

#endif
