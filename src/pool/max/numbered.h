/* From a numbering to the pp_number of the public claims. Only the files that need the lemmas
 * include this, since every goal pays for them. */
#ifndef POOLPROOF_POOL_MAX_NUMBERED_H
#define POOLPROOF_POOL_MAX_NUMBERED_H

#include "pool/max/numbering.h"

/*@ predicate ppi_flattens(ppi_axis A, ppi_axis B, ppi_axis C, ppi_axis D, ppi_axis E) =
      \forall integer a, b, c, d, e; pp_flat(a, b, B.size, c, C.size, d, D.size, e, E.size) ==
        ppi_place(A, a) + ppi_place(B, b) + ppi_place(C, c) + ppi_place(D, d) + ppi_place(E, e);

    lemma ppi_dense_flattens: \forall ppi_axis A, B, C, D, E;
      ppi_dense(A, B, C, D, E) ==> ppi_flattens(A, B, C, D, E);

    lemma ppi_left_out: \forall ppi_axis a, whole, boolean counts, integer i;
      ppi_counted_if(a, whole, counts) ==> ppi_place(a, i) == ppi_place(whole, counts ? i : 0);

    lemma ppi_numbering_numbers: \forall ppi_grid g, x, integer convention, pp_view *view;
      ppi_is_numbering(g, convention, view->shape.rank) && ppi_congruent(g, x) &&
      ppi_grid_is(x, view) ==> ppi_numbers(g, convention, view); */

#endif
