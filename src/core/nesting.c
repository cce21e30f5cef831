/* The test that the cells of an output have an address each (TENSOR-OUTPUT). */
#include "core/grid.h"

#include "core/arithmetic.h"

/*@ logic integer ppi_below(ppi_axis a, ppi_axis other) =
      other.stride <= a.stride ? ppi_reach(other) : 0;
    predicate ppi_clears(ppi_axis a, ppi_axis p, ppi_axis q, ppi_axis r, ppi_axis s) =
      a.size == 1 ||
      ppi_below(a, p) + ppi_below(a, q) + ppi_below(a, r) + ppi_below(a, s) < a.stride;

    lemma ppi_reach_sign: \forall ppi_axis a; 1 <= a.size && 0 <= a.stride ==> 0 <= ppi_reach(a);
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

/*@ requires 1 <= p.size && 1 <= q.size && 1 <= r.size && 1 <= s.size;
    requires 0 <= p.stride && 0 <= q.stride && 0 <= r.stride && 0 <= s.stride;
    requires ppi_reach(p) + ppi_reach(q) + ppi_reach(r) + ppi_reach(s) <= INT64_MAX;
    assigns \nothing;
    ensures \result <==> ppi_clears(a, p, q, r, s); */
static bool clears(ppi_axis a, ppi_axis p, ppi_axis q, ppi_axis r, ppi_axis s)
{
    int64_t below = reach_below(a, p) + reach_below(a, q) + reach_below(a, r) + reach_below(a, s);
    return a.size == 1 || below < a.stride;
}

bool ppi_nests(ppi_grid g)
{
    if (g.n.size == 0 || g.c.size == 0 || g.d.size == 0 || g.h.size == 0 || g.w.size == 0)
        return true;
    return clears(g.n, g.c, g.d, g.h, g.w) && clears(g.c, g.n, g.d, g.h, g.w) &&
           clears(g.d, g.n, g.c, g.h, g.w) && clears(g.h, g.n, g.c, g.d, g.w) &&
           clears(g.w, g.n, g.c, g.d, g.h);
}
