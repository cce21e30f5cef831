/* MAX-INDEX, read backwards: the cell that an index names. */
#ifndef POOLPROOF_POOL_MAX_DECODING_H
#define POOLPROOF_POOL_MAX_DECODING_H

#include "pool/max/numbering.h"

/*@ // The numbering finds the cells that the claims name.
    predicate ppi_decodes(ppi_grid g, integer convention, integer rank) =
      \forall integer number, pp_cell from, to; ppi_names(g, number, from, to) <==>
        pp_names(convention, rank, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size, number, from, to); */

/* ppi_numbering, for an operator that follows indices. */
/*@ requires 0 <= rank <= PPI_GRID_RANK;
    assigns \nothing;
    ensures accepts: \result.status.rule == PP_OK <==>
      pp_can_number(convention, sizes.n, sizes.c, sizes.d, sizes.h, sizes.w);
    ensures \result.status.rule == PP_OK ==> ppi_fits(\result.grid) &&
      ppi_has_sizes(\result.grid, sizes) && ppi_decodes(\result.grid, convention, rank); */
ppi_tensor ppi_decoding(int32_t convention, int64_t rank, pp_cell sizes);

#endif
