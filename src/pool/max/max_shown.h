/* From the maximum of a window to the pp_max_value of the public claims. Only the files that need the
 * lemmas include this, since every goal pays for them. */
#ifndef POOLPROOF_POOL_MAX_MAX_SHOWN_H
#define POOLPROOF_POOL_MAX_MAX_SHOWN_H

#include "core/maximum.h"
#include "core/view.h"

/*@ predicate ppi_rule_is(ppi_max_rule r, pp_pool *pool) =
      r.nan == pool->policy.nan && r.tie == pool->policy.tie && r.start == pool->policy.start;
    // `w` is the window of output cell `o`.
    predicate ppi_same_taps(ppi_max_rule r, ppi_grid g, ppi_window w, pp_pool *pool, pp_view *x,
                            pp_cell o) =
      ppi_rule_is(r, pool) && (\forall pp_cell t; ppi_offset(g, t) == pp_offset(x, t)) &&
      (\forall pp_cell t; ppi_is_tap(w, t) <==> pp_is_tap(pool, x, o, t)) &&
      (\forall pp_cell a, b; ppi_scanned_before(w, a, b) <==> pp_before(pool, a, b)); */

#define PP_TEMPLATE "pool/max/max_shown.h"
#define PP_TYPES PP_MAX_TYPES
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ lemma PP_NAME(ppi_maximum_shows): \forall ppi_max_rule r, ppi_grid g, ppi_window w, pp_pool *pool,
      pp_view *x_view, PP_T *x, pp_cell o, PP_NAME(ppi_best) m;
      ppi_same_taps(r, g, w, pool, x_view, o) && 0 <= o.n && PP_NAME(ppi_is_maximum)(r, x, g, w, m) ==>
        PP_NAME(pp_max_value)(pool, x_view, x, o, m.at, m.value) &&
        (m.found != 0 <==> pp_is_tap(pool, x_view, o, m.at)); */

#endif
