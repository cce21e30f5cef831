/* Which code computes a call. */
#ifndef POOLPROOF_FAST_DISPATCH_H
#define POOLPROOF_FAST_DISPATCH_H

#include "poolproof/fast.h"
#include "shape/pool_plan.h"

/*@ predicate ppi_blockable(ppi_pool_plan p) =
      ppi_plan_ok(p) && p.x.c.stride == 1 && p.y.c.stride == 1 && 1 <= p.y.c.size; */

/* CALL-CHOICE. */
/*@ requires \valid_read(fast);
    assigns \nothing; */
pp_status ppi_check_fast(const pp_fast *fast);

/* A pp_path. A plan that was refused goes to the reference, which refuses it again. */
/*@ requires plan.status.rule == PP_OK ==> ppi_plan_ok(plan);
    assigns \nothing;
    ensures \result != PP_PATH_REFERENCE ==> plan.status.rule == PP_OK && ppi_blockable(plan); */
int32_t ppi_choose_path(int32_t wanted, ppi_pool_plan plan);

/* The grid of channel 0 alone: a walk over it visits each pixel once. */
/*@ assigns \nothing;
    ensures \result.n.size == g.n.size && \result.c.size == 1 &&
      \result.d.size == g.d.size && \result.h.size == g.h.size && \result.w.size == g.w.size; */
ppi_grid ppi_pixels(ppi_grid g);

#endif
