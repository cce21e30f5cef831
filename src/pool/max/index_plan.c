#include "pool/max/index_plan.h"

#include <stddef.h>

#include "core/configuration.h"
#include "core/shown.h"
#include "pool/max/numbered.h"

/*@ lemma ppi_numbers_show: \forall ppi_index_plan i, pp_pool *pool, pp_view *x;
      ppi_numbers(i.numbering, pool->policy.index, x) &&
      (i.none_is_minus_one != 0 <==> pool->policy.no_index == PP_NO_INDEX_MINUS_ONE) ==>
        ppi_indices_show(i, pool, x); */

PPI_IN_PLACE ppi_index_plan ppi_plan_indices(const pp_pool *pool, const ppi_pool_plan plan,
                                             const pp_view *index_view)
{
    bool none_is_minus_one = pool->policy.no_index == PP_NO_INDEX_MINUS_ONE;
    if (index_view == NULL || plan.status.rule != PP_OK)
        return (ppi_index_plan){plan.status, .none_is_minus_one = none_is_minus_one};
    if (PPI_IS_SMALL)
        return (ppi_index_plan){.status = ppi_refuse_left_out()};
    ppi_tensor indices = ppi_shaped_output(index_view, plan.rank, ppi_sizes(plan.y));
    ppi_tensor numbering = ppi_numbering(pool->policy.index, plan.rank, ppi_sizes(plan.x));
    return (ppi_index_plan){ppi_first_refusal(indices.status, numbering.status), true, indices.grid,
                            numbering.grid, none_is_minus_one};
}

PPI_IN_PLACE int64_t ppi_index_of(const ppi_pool_plan plan, const ppi_index_plan index,
                                  const pp_cell o, bool found, pp_cell at)
{
    (void)plan;
    if (!index.wanted)
        return 0;
    if (found)
        return ppi_locate(index.numbering, at);
    return index.none_is_minus_one ? -1
                                   : ppi_locate(index.numbering, (pp_cell){.n = o.n, .c = o.c});
}
