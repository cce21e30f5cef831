/* Max-unpool: spec/max-unpool.md. */
#include "poolproof/pool.h"

#include "core/cells.h"
#include "pool/max/scatter_plan_logic.h"

/*@ predicate follows(ppi_grid g, pp_cell at, pp_cell next) =
      \forall pp_cell u; ppi_inside(g, u) ==>
        (ppi_before(u, next) <==> ppi_before(u, at) || u == at);

    // Of the cells of x before `end`, none goes to `to`; or `last` is the last that does.
    predicate none_goes(ppi_scatter_plan p, int64_t *indices, pp_cell end, pp_cell to) =
      \forall pp_cell u; ppi_goes_to(p, indices, u, to) ==> !ppi_before(u, end);
    predicate goes_last(ppi_scatter_plan p, int64_t *indices, pp_cell end, pp_cell last,
                        pp_cell to) =
      ppi_goes_to(p, indices, last, to) &&
      \forall pp_cell u; ppi_goes_to(p, indices, u, to) && ppi_before(u, end) ==>
        !ppi_before(last, u); */

#define PP_TEMPLATE "pool/max/max_unpool.inc"
#define PP_TYPES PP_ELEMENTS
#include "poolproof/typed/for_each_type.h"
