/* Max pooling: spec/max-pool.md. */
#include "poolproof/pool.h"

#include "ref/clamp.h"
#include "ref/maximum.h"
#include "shape/index_plan.h"

/*@ predicate ppi_rule_for(ppi_max_rule r, pp_pool *pool) =
      r.nan == pool->policy.nan && r.tie == pool->policy.tie && r.start == pool->policy.start; */

#define PP_TEMPLATE "ref/max_pool.inc"
#define PP_TYPES (PP_FLOATS | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
