#include "core/grid.h"

/*@ lemma ppi_reach_sign: \forall ppi_axis a; 1 <= a.size && 0 <= a.stride ==> 0 <= ppi_reach(a);
    lemma ppi_rest_positive: \forall integer outer, size, i;
      1 <= outer && 0 <= i < size ==> 1 <= ppi_rest(outer, size, i);
    lemma ppi_rest_falls: \forall integer a, b, size, i, j;
      b < a && 0 <= i < size && 0 <= j ==> ppi_rest(b, size, j) < ppi_rest(a, size, i); */

/*@ requires 0 <= i < a.size && 0 <= a.stride && ppi_reach(a) <= INT64_MAX;
    assigns \nothing;
    ensures 0 <= \result == ppi_place(a, i) <= ppi_reach(a); */
static int64_t along(ppi_axis a, int64_t i)
{
    return i * a.stride;
}

int64_t ppi_locate(ppi_grid g, pp_cell at)
{
    return along(g.n, at.n) + along(g.c, at.c) + along(g.d, at.d) + along(g.h, at.h) +
           along(g.w, at.w);
}

pp_cell ppi_sizes(ppi_grid g)
{
    pp_cell sizes = {g.n.size, g.c.size, g.d.size, g.h.size, g.w.size};
    return sizes;
}

bool ppi_holds(ppi_grid g, pp_cell at)
{
    return 0 <= at.n && at.n < g.n.size && 0 <= at.c && at.c < g.c.size && 0 <= at.d &&
           at.d < g.d.size && 0 <= at.h && at.h < g.h.size && 0 <= at.w && at.w < g.w.size;
}

pp_cell ppi_next_cell(ppi_grid g, pp_cell at)
{
    if (at.w + 1 < g.w.size)
        return (pp_cell){at.n, at.c, at.d, at.h, at.w + 1};
    if (at.h + 1 < g.h.size)
        return (pp_cell){at.n, at.c, at.d, at.h + 1, 0};
    if (at.d + 1 < g.d.size)
        return (pp_cell){at.n, at.c, at.d + 1, 0, 0};
    if (at.c + 1 < g.c.size)
        return (pp_cell){at.n, at.c + 1, 0, 0, 0};
    return (pp_cell){at.n + 1, 0, 0, 0, 0};
}
