/* Row-major grids without gaps. */
#include "core/view.h"

#include "core/arithmetic.h"

/*@ lemma ppi_reach_sign: \forall ppi_axis a; 1 <= a.size && 0 <= a.stride ==> 0 <= ppi_reach(a);
    lemma ppi_places_apart: \forall ppi_axis a, integer i, j;
      0 <= i < j < a.size && 0 <= a.stride ==>
        a.stride <= ppi_place(a, j) - ppi_place(a, i) <= ppi_reach(a);
    lemma ppi_count_in_steps: \forall integer a, b, c, d, e; \let de = ppi_product(d, e);
      \let cde = ppi_product(c, de); \let bcde = ppi_product(b, cde);
      pp_countable(a, b, c, d, e) <==> 0 <= a && 0 <= b && 0 <= c && 0 <= d && 0 <= e &&
        de <= INT64_MAX && cde <= INT64_MAX && bcde <= INT64_MAX && ppi_product(a, bcde) <= INT64_MAX;
    lemma ppi_dense_distinct: \forall ppi_grid g;
      ppi_fits(g) && ppi_dense(g.n, g.c, g.d, g.h, g.w) ==> ppi_distinct(g); */

/* The axis that steps over all of `inner`. */
/*@ assigns \nothing;
    ensures \result.size == size;
    ensures \let product = ppi_product(inner.size, inner.stride);
      ppi_axis_ok(inner) && product <= INT64_MAX ? 0 <= \result.stride == product
                                                 : \result.stride == -1;
    ensures 0 <= \result.stride ==> ppi_steps_over(\result, inner); */
static ppi_axis around(ppi_axis inner, int64_t size)
{
    ppi_axis outer = {size, ppi_size_product(inner.size, inner.stride)};
    return outer;
}

ppi_grid ppi_dense_grid(pp_cell sizes)
{
    ppi_axis w = {sizes.w, 1};
    ppi_axis h = around(w, sizes.h);
    ppi_axis d = around(h, sizes.d);
    ppi_axis c = around(d, sizes.c);
    ppi_axis n = around(c, sizes.n);
    return (ppi_grid){n, c, d, h, w, around(n, 1).stride};
}
