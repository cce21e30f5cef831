/* Dividing a row-major number finds its digits. This is a file of its own, so that no other goal pays
 * for the lemmas. */
#include "pool/max/decoding.h"

#include "core/arithmetic.h"
#include "pool/max/numbered.h"

/*@ // `low` is n less its digits above axis a, and `high` is those digits, as a number.
    predicate splits(ppi_axis a, integer n, integer high, integer i, integer low) =
      0 <= high && 0 <= i < a.size && 0 <= low < a.stride &&
      n == ppi_product(ppi_product(high, a.size) + i, a.stride) + low;
    predicate is_digit(ppi_axis a, integer n, integer i) =
      0 <= n && 1 <= a.stride && n / a.stride % a.size == i;

    predicate divides_to(integer n, integer s, integer q) = 0 <= n && n / s == q &&
      n % s == n - ppi_product(q, s);
    lemma quotient_is: \forall integer n, q, s;
      0 <= q && ppi_product(q, s) <= n < ppi_product(q, s) + s ==> divides_to(n, s, q);
    predicate splits_twice(ppi_axis a, integer n, integer high, integer i) =
      \let above = ppi_product(high, a.size) + i;
      divides_to(above, a.size, high) && divides_to(n, a.stride, above);
    lemma split_twice: \forall ppi_axis a, integer n, high, i, low;
      splits(a, n, high, i, low) ==> splits_twice(a, n, high, i);
    lemma split_digit: \forall ppi_axis a, integer n, high, i, low;
      splits(a, n, high, i, low) ==> is_digit(a, n, i);

    // From one axis to the next slower one.
    logic integer appended(integer high, ppi_axis a, integer i) = ppi_product(high, a.size) + i;
    lemma carry: \forall ppi_axis outer, inner, integer n, high, i, j, low;
      ppi_steps_over(outer, inner) && 0 <= high && 0 <= i < outer.size &&
      splits(inner, n, appended(high, outer, i), j, low) ==>
        splits(outer, n, high, i, ppi_place(inner, j) + low);
    lemma appended_sign: \forall ppi_axis a, integer high, i;
      0 <= high && 0 <= i < a.size ==> 0 <= appended(high, a, i);

    predicate splits_last(ppi_axis A, ppi_axis B, ppi_axis C, ppi_axis D, ppi_axis E, integer n,
                          integer a, integer b, integer c, integer d, integer e) =
      splits(E, n, appended(appended(appended(appended(0, A, a), B, b), C, c), D, d), e, 0);
    lemma flat_splits: \forall ppi_axis A, B, C, D, E, integer a, b, c, d, e;
      ppi_dense(A, B, C, D, E) && 0 <= a < A.size && 0 <= b < B.size && 0 <= c < C.size &&
      0 <= d < D.size && 0 <= e < E.size ==>
        splits_last(A, B, C, D, E, pp_flat(a, b, B.size, c, C.size, d, D.size, e, E.size), a, b, c, d, e);

    lemma found_is_named: \forall ppi_grid g, integer index, rank, number, pp_cell from, to;
      ppi_is_numbering(g, index, rank) && ppi_names(g, number, from, to) ==>
        pp_names(index, rank, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size, number, from, to);
    lemma named_is_found: \forall ppi_grid g, integer index, rank, number, pp_cell from, to;
      ppi_is_numbering(g, index, rank) &&
      pp_names(index, rank, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size, number, from, to) ==>
        ppi_names(g, number, from, to); */

ppi_tensor ppi_decoding(int32_t convention, int64_t rank, pp_cell sizes)
{
    return ppi_numbering(convention, rank, sizes);
}
