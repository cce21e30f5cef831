/* Clipping a run of evenly spaced taps at coordinate 0. */
#include "core/window.h"

#include "core/arithmetic.h"
#include "core/multiples.h"

/*@ lemma ppi_exact_quotient: \forall integer a, q, s; 0 <= a && 1 <= s &&
      a == ppi_multiple(q, s) ==> a / s == q;
    lemma ppi_multiples_add: \forall integer p, q, r, s; 1 <= s ==>
      \let sum = ppi_multiple(p, s) + ppi_multiple(q, s);
      (r < p + q ==> ppi_multiple(r, s) + s <= sum) && (r == p + q ==> ppi_multiple(r, s) == sum) &&
      (r > p + q ==> sum + s <= ppi_multiple(r, s));
    lemma ppi_aligned_shift: \forall integer a, b, s; 0 <= a && 0 <= b && 1 <= s &&
      ppi_aligned(a, s) ==> (ppi_aligned(b, s) <==> ppi_aligned(a + b, s)); */

PPI_IN_PLACE int64_t ppi_first_inside(int64_t start, int64_t step)
{
    if (start >= 0)
        return start;
    int64_t steps = ppi_divide_up(-start, step);
    int64_t skipped = ppi_scale(steps, step, steps);
    //@ assert skipped == ppi_multiple(steps, step);
    //@ assert skipped / step == steps;
    //@ assert ppi_aligned(skipped, step);
    return start + skipped;
}
