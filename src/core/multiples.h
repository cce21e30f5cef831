/* Facts about multiples of a step. With them, goals about dilated windows are linear. */
#ifndef POOLPROOF_CORE_MULTIPLES_H
#define POOLPROOF_CORE_MULTIPLES_H

#include "core/window.h"

/*@ lemma ppi_quotient_bounds: \forall integer a, s; 0 <= a && 1 <= s ==>
      ppi_multiple(a / s, s) <= a < ppi_multiple(a / s, s) + s;
    lemma ppi_multiples_apart: \forall integer p, q, s; 1 <= s && p < q ==>
      ppi_multiple(p, s) + s <= ppi_multiple(q, s);
    lemma ppi_aligned_apart: \forall integer a, b, s;
      0 <= a < b && 1 <= s && ppi_aligned(a, s) && ppi_aligned(b, s) ==> a + s <= b; */

#endif
