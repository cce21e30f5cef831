/* A line can be placed just where the claims say so. Only the files that need the lemma include
 * this, since every goal pays for it. */
#ifndef POOLPROOF_POOL_SHAPE_PLACED_H
#define POOLPROOF_POOL_SHAPE_PLACED_H

#include "pool/shape/window.h"

/*@ lemma ppi_line_places: \forall ppi_line l, pp_pool *pool, integer axis;
      ppi_line_bounded(l) && 0 <= l.output && ppi_line_is(l, pool, axis) ==>
        (ppi_line_ok(l) <==> pp_can_place(pool, axis, l.input, l.output)); */

#endif
