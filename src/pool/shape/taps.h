/* How many taps the windows of a call can have. */
#ifndef POOLPROOF_POOL_SHAPE_TAPS_H
#define POOLPROOF_POOL_SHAPE_TAPS_H

#include "pool/shape/plan.h"

/*@ // The line is axis `a` of this call.
    predicate ppi_line_of(ppi_line l, pp_pool *pool, pp_view *x, integer a) =
      ppi_line_for(l, pool, pp_axis(x, a) - 2) && l.input == pp_size(x, a);
    predicate ppi_lines_of(ppi_pool_plan p, pp_pool *pool, pp_view *x) =
      ppi_line_of(p.d, pool, x, PP_D) && ppi_line_of(p.h, pool, x, PP_H) &&
      ppi_line_of(p.w, pool, x, PP_W); */

/* No window has more taps than this. It is -1 if that overflows. */
/*@ requires ppi_plan_ok(plan);
    assigns \nothing;
    ensures \forall pp_pool *pool, pp_view *x; ppi_lines_of(plan, pool, x) ==>
      \let taps = pp_window_taps(pool, x); 1 <= taps && \result == (taps <= INT64_MAX ? taps : -1); */
int64_t ppi_most_taps(ppi_pool_plan plan);

/*@ requires ppi_plan_ok(plan);
    assigns \nothing;
    ensures AVG_LONG: \forall pp_pool *pool, pp_view *x;
      ppi_lines_of(plan, pool, x) ==> (\result <==> pp_is_long(pool, x)); */
bool ppi_has_long_sums(ppi_pool_plan plan);

#endif
