/* The test that the cells of an output have an address each (TENSOR-OUTPUT). */
#include "core/grid.h"

#include "core/arithmetic.h"

/*@ lemma ppi_reach_sign: \forall ppi_axis a; 1 <= a.size && 0 <= a.stride ==> 0 <= ppi_reach(a);
    lemma ppi_places_apart: \forall ppi_axis a, integer i, j;
      0 <= i < j < a.size && 0 <= a.stride ==>
        a.stride <= ppi_place(a, j) - ppi_place(a, i) <= ppi_reach(a); */

/*@ requires 1 <= other.size && 0 <= other.stride && ppi_reach(other) <= INT64_MAX;
    assigns \nothing;
    ensures 0 <= \result == ppi_below(a, other) <= ppi_reach(other); */
static int64_t reach_below(ppi_axis a, ppi_axis other)
{
    return other.stride <= a.stride ? ppi_scale(other.size - 1, other.stride, other.size - 1) : 0;
}

#define AXES 5

/* For contracts: what axis k adds to the sum for axis i, once j axes have been seen. */
#define SEEN(k) ((k) < j && (k) != i ? ppi_below(axes[i], axes[k]) : 0)

PPI_IN_PLACE bool ppi_nests(const ppi_grid g)
{
    const ppi_axis axes[AXES] = {g.n, g.c, g.d, g.h, g.w};
    /*@ loop invariant 0 <= i <= AXES && \forall integer k; 0 <= k < i ==> axes[k].size != 0;
        loop assigns i;
        loop variant AXES - i; */
    for (int32_t i = 0; i < AXES; i++)
        if (axes[i].size == 0)
            return true;
    /*@ assert axes[0].size != 0 && axes[1].size != 0 && axes[2].size != 0 && axes[3].size != 0 &&
          axes[4].size != 0; */
    //@ assert filled: !ppi_empty(g);
    /*@ loop invariant 0 <= i <= AXES;
        loop invariant n: 0 < i ==> ppi_clears(g.n, g.c, g.d, g.h, g.w);
        loop invariant c: 1 < i ==> ppi_clears(g.c, g.n, g.d, g.h, g.w);
        loop invariant d: 2 < i ==> ppi_clears(g.d, g.n, g.c, g.h, g.w);
        loop invariant h: 3 < i ==> ppi_clears(g.h, g.n, g.c, g.d, g.w);
        loop invariant w: 4 < i ==> ppi_clears(g.w, g.n, g.c, g.d, g.h);
        loop assigns i;
        loop variant AXES - i; */
    for (int32_t i = 0; i < AXES; i++) {
        int64_t below = 0;
        /*@ loop invariant 0 <= j <= AXES;
            loop invariant below == SEEN(0) + SEEN(1) + SEEN(2) + SEEN(3) + SEEN(4);
            loop assigns j, below;
            loop variant AXES - j; */
        for (int32_t j = 0; j < AXES; j++)
            if (j != i)
                below += reach_below(axes[i], axes[j]);
        if (axes[i].size != 1 && below >= axes[i].stride)
            return false;
    }
    return true;
}
