/* Max pooling: spec/max-pool.md. */
#include "poolproof/pool.h"

#include "core/passes/maximum.h"
#include "pool/clamp.h"
#include "pool/max/index_plan.h"
#include "spec/trusted/float_modes.h"

/*@ predicate ppi_rule_for(ppi_max_rule r, pp_pool *pool) =
      r.nan == pool->policy.nan && r.tie == pool->policy.tie && r.start == pool->policy.start;

    lemma ppi_place_bounds: \forall ppi_axis a, integer i;
      0 <= i < a.size && 0 <= a.stride ==> 0 <= ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_offset_bounds: \forall ppi_grid g, ppi_cell at;
      ppi_fits(g) && ppi_inside(g, at) ==> 0 <= ppi_offset(g, at) < g.length; */

#define PP_TEMPLATE "pool/max/max_pool.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
