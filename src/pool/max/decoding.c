/* Dividing a row-major number finds its digits. This is a file of its own, so that no other goal pays
 * for the lemmas. */
#include "pool/max/decoding.h"

#include "pool/max/numbered.h"

/*@ logic integer appended(integer high, ppi_axis a, integer i) = high * a.size + i;
    lemma appended_sign: \forall ppi_axis a, integer high, i;
      0 <= high && 0 <= i < a.size ==> 0 <= appended(high, a, i);

    // Digit i of n stands on axis a, with `high` above it and `low` below it.
    predicate splits(ppi_axis a, integer n, integer high, integer i, integer low) =
      0 <= high && 0 <= i < a.size && 0 <= low < a.stride &&
      n == ppi_place(a, appended(high, a, i)) + low;
    predicate is_digit(ppi_axis a, integer n, integer i) =
      0 <= n && 1 <= a.stride && n / a.stride % a.size == i;

    predicate is_quotient(integer n, integer s, integer q) = n / s == q;
    predicate is_remainder(integer m, integer s, integer q, integer i) = m == q * s + i && m % s == i;
    lemma quotient_is: \forall integer n, q, s; 0 <= q && q * s <= n < q * s + s ==> is_quotient(n, s, q);
    lemma remainder_is: \forall integer m, q, s, i;
      0 <= q && 0 <= i < s && m == q * s + i ==> is_remainder(m, s, q, i);
    lemma place_sign: \forall ppi_axis a, integer i; 0 <= i && 0 <= a.stride ==> 0 <= ppi_place(a, i);
    lemma split_divides: \forall ppi_axis a, integer n, high, i, low;
      splits(a, n, high, i, low) ==> is_quotient(n, a.stride, appended(high, a, i)) &&
                                     is_remainder(appended(high, a, i), a.size, high, i);
    lemma split_digit: \forall ppi_axis a, integer n, high, i, low;
      splits(a, n, high, i, low) ==> is_digit(a, n, i);

    // From one axis to the next slower one.
    lemma place_carries: \forall ppi_axis outer, inner, integer high, j;
      ppi_steps_over(outer, inner) ==>
        ppi_place(inner, appended(high, inner, j)) == ppi_place(outer, high) + ppi_place(inner, j);
    lemma place_is_below: \forall ppi_axis outer, inner, integer j;
      ppi_steps_over(outer, inner) && 0 <= j < inner.size && 0 <= inner.stride ==>
        ppi_place(inner, j) + inner.stride <= outer.stride;
    lemma carry: \forall ppi_axis outer, inner, integer n, high, i, j, low;
      ppi_steps_over(outer, inner) && 0 <= high && 0 <= i < outer.size &&
      splits(inner, n, appended(high, outer, i), j, low) ==>
        splits(outer, n, high, i, ppi_place(inner, j) + low);

    predicate splits_last(ppi_axis A, ppi_axis B, ppi_axis C, ppi_axis D, ppi_axis E, integer n,
                          integer a, integer b, integer c, integer d, integer e) =
      splits(E, n, appended(appended(appended(appended(0, A, a), B, b), C, c), D, d), e, 0);
    predicate has_digits(ppi_axis A, ppi_axis B, ppi_axis C, ppi_axis D, ppi_axis E, integer n,
                         integer a, integer b, integer c, integer d, integer e) =
      is_digit(A, n, a) && is_digit(B, n, b) && is_digit(C, n, c) && is_digit(D, n, d) &&
      is_digit(E, n, e);
    lemma all_split: \forall ppi_axis A, B, C, D, E, integer n, a, b, c, d, e;
      ppi_dense(A, B, C, D, E) && 0 <= a < A.size && 0 <= b < B.size && 0 <= c < C.size &&
      0 <= d < D.size && splits_last(A, B, C, D, E, n, a, b, c, d, e) ==>
        has_digits(A, B, C, D, E, n, a, b, c, d, e);
    lemma flat_splits: \forall ppi_axis A, B, C, D, E, integer a, b, c, d, e;
      ppi_dense(A, B, C, D, E) && 0 <= a < A.size && 0 <= b < B.size && 0 <= c < C.size &&
      0 <= d < D.size && 0 <= e < E.size ==>
        splits_last(A, B, C, D, E, pp_flat(a, b, B.size, c, C.size, d, D.size, e, E.size), a, b, c, d, e);

    lemma flat_has_digits: \forall ppi_axis A, B, C, D, E, integer a, b, c, d, e;
      ppi_dense(A, B, C, D, E) && 0 <= a < A.size && 0 <= b < B.size && 0 <= c < C.size &&
      0 <= d < D.size && 0 <= e < E.size ==>
        has_digits(A, B, C, D, E, pp_flat(a, b, B.size, c, C.size, d, D.size, e, E.size), a, b, c, d, e);

    predicate has_all_digits(ppi_grid all, integer index, integer number, integer n, integer c,
                             pp_cell to) =
      index == PP_INDEX_COLUMN_MAJOR
        ? has_digits(all.n, all.c, all.w, all.h, all.d, number, n, c, to.w, to.h, to.d)
      : index == PP_INDEX_TIME_STEP
        ? has_digits(all.c, all.n, all.d, all.h, all.w, number, 0, n, to.d, to.h, to.w)
      : index == PP_INDEX_CHANNELS_LAST || index == PP_INDEX_SAMPLE_CHANNELS_LAST
        ? has_digits(all.n, all.d, all.h, all.w, all.c, number, n, to.d, to.h, to.w, c)
      : has_digits(all.n, all.c, all.d, all.h, all.w, number, n, c, to.d, to.h, to.w);

    lemma found_is_named: \forall ppi_grid g, integer index, rank, number, pp_cell from, to;
      ppi_is_numbering(g, index, rank) && ppi_names(g, number, from, to) ==>
        pp_names(index, rank, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size, number, from, to);

    predicate is_named(ppi_grid g, integer index, integer rank, integer number, pp_cell from,
                       pp_cell to) =
      pp_names(index, rank, g.n.size, g.c.size, g.d.size, g.h.size, g.w.size, number, from, to);
    lemma named_digits: \forall ppi_grid all, integer index, rank, number, pp_cell from, to;
      ppi_ordered(all, index) && is_named(all, index, rank, number, from, to) ==>
        \let first = pp_first_counted(index);
        has_all_digits(all, index, number, first <= PP_N ? to.n : 0, first <= PP_C ? to.c : 0, to);
    lemma named_offset: \forall ppi_grid g, all, integer index, rank, number, pp_cell from, to;
      ppi_ordered(all, index) && ppi_spans(g, all, index, rank) &&
      is_named(all, index, rank, number, from, to) ==> number == ppi_offset(g, to);
    lemma named_in_all: \forall ppi_grid g, all, integer index, rank, number, pp_cell from, to;
      ppi_ordered(all, index) && ppi_spans(g, all, index, rank) &&
      is_named(all, index, rank, number, from, to) ==> ppi_names(g, number, from, to);
    predicate finds(ppi_grid g, ppi_grid all, integer index, integer rank) =
      \forall integer number, pp_cell from, to; ppi_names(g, number, from, to) <==>
        is_named(all, index, rank, number, from, to);
    lemma all_finds: \forall ppi_grid g, all, integer index, rank;
      ppi_ordered(all, index) && ppi_spans(g, all, index, rank) && ppi_is_numbering(g, index, rank) ==>
        finds(g, all, index, rank); */

ppi_tensor ppi_decoding(int32_t convention, int64_t rank, pp_cell sizes)
{
    return ppi_numbering(convention, rank, sizes);
}
