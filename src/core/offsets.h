/* Every cell lies in the buffer. Only the files that need the lemmas include this, since every goal
 * pays for them. */
#ifndef POOLPROOF_CORE_OFFSETS_H
#define POOLPROOF_CORE_OFFSETS_H

#include "core/grid.h"

/*@ lemma ppi_place_bounds: \forall ppi_axis a, integer i;
      0 <= i < a.size && 0 <= a.stride ==> 0 <= ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_offset_bounds: \forall ppi_grid g, pp_cell at;
      ppi_fits(g) && ppi_inside(g, at) ==> 0 <= ppi_offset(g, at) < g.length; */

#endif
