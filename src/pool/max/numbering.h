/* MAX-INDEX. A numbering is a grid in which a cell's offset is its index. An axis that the index
 * leaves out has a stride of 0. */
#ifndef POOLPROOF_POOL_MAX_NUMBERING_H
#define POOLPROOF_POOL_MAX_NUMBERING_H

#include "core/view.h"
#include "poolproof/pool.h"

/* `convention` is a pp_index. */
/*@ assigns \nothing;
    ensures \result.status.rule == PP_OK ==>
      ppi_fits(\result.grid) && ppi_has_sizes(\result.grid, sizes); */
ppi_tensor ppi_numbering(int32_t convention, int64_t rank, ppi_cell sizes);

/* The cell that `index` names, for the value at `from`. It is outside the grid if there is none. */
/*@ requires ppi_fits(numbering);
    assigns \nothing; */
ppi_cell ppi_numbered_cell(ppi_grid numbering, int64_t index, ppi_cell from);

/* UNPOOL-INDEX: every index names a cell, or is -1 where `may_be_none`. */
/*@ requires ppi_fits(numbering) && ppi_fits(g) && \valid_read(indices + (0 .. g.length - 1));
    assigns \nothing; */
pp_status ppi_check_indices(int32_t convention, ppi_grid numbering, const int64_t *indices,
                            ppi_grid g, bool may_be_none);

#endif
