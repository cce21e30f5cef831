/* The walk of core/window.h in the terms of the claims: proved once in a file, and not for each type. */
#ifndef POOLPROOF_POOL_SHAPE_TAP_WALK_H
#define POOLPROOF_POOL_SHAPE_TAP_WALK_H

#include "pool/shape/plan.h"

/*@ predicate ppi_window_of(ppi_window w, pp_pool *pool, pp_view *x, pp_cell o) =
      ppi_can_step(w.d) && ppi_can_step(w.h) && ppi_can_step(w.w) &&
      (w.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR) &&
      \forall pp_cell t; ppi_is_tap(w, t) <==> pp_is_tap(pool, x, o, t);
    predicate ppi_summing(ppi_window w, pp_pool *pool, pp_view *x, pp_cell o, pp_cell t) =
      ppi_within_ends(w, t) ? ppi_is_tap(w, t) : pp_after_taps(pool, x, o, t); */

/*@ requires ppi_window_of(w, pool, x, o);
    assigns \nothing;
    ensures ppi_summing(w, pool, x, o, \result) && pp_before_taps(pool, x, o, \result); */
static inline pp_cell
ppi_first_addend(const ppi_window w) /*@ ghost (const pp_pool *pool, const pp_view *x, pp_cell o) */
{
    return ppi_first_tap(w);
}

/*@ requires ppi_window_of(w, pool, x, o) && ppi_is_tap(w, t);
    assigns \nothing;
    ensures ppi_summing(w, pool, x, o, \result) && pp_last_tap(pool, x, o, t, \result);
    ensures 0 <= ppi_taps_left(w, t) && ppi_taps_left(w, \result) < ppi_taps_left(w, t); */
static PPI_IN_PLACE pp_cell ppi_next_addend(const ppi_window w, const pp_cell t)
/*@ ghost (const pp_pool *pool, const pp_view *x, pp_cell o) */
{
    return ppi_next_tap(w, t);
}

#endif
