/* A checked view as kernels see it: always five axes, passed by value, and the walk over its
 * cells. Spatial axes are aligned to the right; an axis that the view lacks has size 1. A
 * pp_cell is also used for five sizes. */
#ifndef POOLPROOF_CORE_GRID_H
#define POOLPROOF_CORE_GRID_H

#include <stdbool.h>

#include "core/frames.h"
#include "poolproof/element.h"

typedef struct ppi_axis {
    int64_t size, stride;
} ppi_axis;

typedef struct ppi_grid {
    ppi_axis n, c, d, h, w;
    int64_t length; /* of the buffer */
} ppi_grid;

/*@ logic integer ppi_place(ppi_axis a, integer i) = i * a.stride;
    logic integer ppi_reach(ppi_axis a) = (a.size - 1) * a.stride;
    logic integer ppi_offset(ppi_grid g, pp_cell at) =
      ppi_place(g.n, at.n) + ppi_place(g.c, at.c) +
      ppi_place(g.d, at.d) + ppi_place(g.h, at.h) + ppi_place(g.w, at.w);

    predicate ppi_inside(ppi_grid g, pp_cell at) =
      0 <= at.n < g.n.size && 0 <= at.c < g.c.size &&
      0 <= at.d < g.d.size && 0 <= at.h < g.h.size && 0 <= at.w < g.w.size;
    predicate ppi_has_sizes(ppi_grid g, pp_cell sizes) =
      g.n.size == sizes.n && g.c.size == sizes.c &&
      g.d.size == sizes.d && g.h.size == sizes.h && g.w.size == sizes.w;
    predicate ppi_congruent(ppi_grid a, ppi_grid b) =
      a.n.size == b.n.size && a.c.size == b.c.size &&
      a.d.size == b.d.size && a.h.size == b.h.size && a.w.size == b.w.size;
    predicate ppi_empty(ppi_grid g) =
      g.n.size == 0 || g.c.size == 0 || g.d.size == 0 || g.h.size == 0 || g.w.size == 0;

    // Every cell lies in the buffer.
    predicate ppi_axis_ok(ppi_axis a) = 0 <= a.size && 0 <= a.stride;
    predicate ppi_fits(ppi_grid g) =
      ppi_axis_ok(g.n) && ppi_axis_ok(g.c) && ppi_axis_ok(g.d) && ppi_axis_ok(g.h) &&
      ppi_axis_ok(g.w) && 0 <= g.length <= INT64_MAX &&
      (ppi_empty(g) || ppi_reach(g.n) + ppi_reach(g.c) +
                       ppi_reach(g.d) + ppi_reach(g.h) + ppi_reach(g.w) < g.length);

    // No two cells share an address.
    predicate ppi_distinct(ppi_grid g) = \forall pp_cell a, b;
      ppi_inside(g, a) && ppi_inside(g, b) && ppi_offset(g, a) == ppi_offset(g, b) ==> a == b;

    predicate ppi_is_gap(ppi_grid g, integer i) =
      \forall pp_cell at; ppi_inside(g, at) ==> ppi_offset(g, at) != i;

    // pp_nests, for a grid.
    logic integer ppi_below(ppi_axis a, ppi_axis other) =
      other.stride <= a.stride ? ppi_reach(other) : 0;
    predicate ppi_clears(ppi_axis a, ppi_axis p, ppi_axis q, ppi_axis r, ppi_axis s) =
      a.size == 1 ||
      ppi_below(a, p) + ppi_below(a, q) + ppi_below(a, r) + ppi_below(a, s) < a.stride;
    predicate ppi_nested(ppi_grid g) = ppi_empty(g) ||
      (ppi_clears(g.n, g.c, g.d, g.h, g.w) && ppi_clears(g.c, g.n, g.d, g.h, g.w) &&
       ppi_clears(g.d, g.n, g.c, g.h, g.w) && ppi_clears(g.h, g.n, g.c, g.d, g.w) &&
       ppi_clears(g.w, g.n, g.c, g.d, g.h));

    // Row-major order, and a measure that falls along it.
    predicate ppi_before(pp_cell a, pp_cell b) =
      a.n < b.n || (a.n == b.n && (a.c < b.c || (a.c == b.c &&
      (a.d < b.d || (a.d == b.d && (a.h < b.h || (a.h == b.h && a.w < b.w)))))));
    logic integer ppi_rest(integer outer, integer size, integer i) = outer * size - i;
    logic integer ppi_cells_left(ppi_grid g, pp_cell at) =
      ppi_rest(ppi_rest(ppi_rest(ppi_rest(g.n.size - at.n, g.c.size, at.c), g.d.size, at.d),
                        g.h.size, at.h), g.w.size, at.w);

    // The invariant of a walk: it is at a cell, or past them all.
    predicate ppi_walking(ppi_grid g, pp_cell at) =
      0 <= at.n && 0 <= at.c && 0 <= at.d && 0 <= at.h && 0 <= at.w &&
      (ppi_inside(g, at) || ppi_empty(g) || at.n >= g.n.size); */

/* Where a cell is in the buffer. */
/*@ requires ppi_fits(g) && ppi_inside(g, at);
    assigns \nothing;
    ensures 0 <= \result == ppi_offset(g, at) < g.length; */
int64_t ppi_locate(ppi_grid g, pp_cell at);

/*@ assigns \nothing;
    ensures ppi_has_sizes(g, \result); */
pp_cell ppi_sizes(ppi_grid g);

/* The walk over every cell, in row-major order:
 *
 *     loop invariant ppi_walking(g, at); loop variant ppi_cells_left(g, at);
 *     for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at))
 */

/*@ assigns \nothing;
    ensures \result <==> ppi_inside(g, at); */
bool ppi_holds(ppi_grid g, pp_cell at);

/*@ requires ppi_inside(g, at);
    assigns \nothing;
    ensures ppi_walking(g, \result);
    ensures ends: 0 <= ppi_cells_left(g, at) && ppi_cells_left(g, \result) < ppi_cells_left(g, at);
    ensures skips_none: \forall pp_cell u; ppi_inside(g, u) ==>
      (ppi_before(u, \result) <==> ppi_before(u, at) || u == at); */
pp_cell ppi_next_cell(ppi_grid g, pp_cell at);

/* TENSOR-OUTPUT: whether each axis steps over all the axes that have no larger a stride. */
/*@ requires ppi_fits(g);
    assigns \nothing;
    ensures TENSOR_OUTPUT: \result <==> ppi_nested(g);
    ensures distinct: \result ==> ppi_distinct(g); */
bool ppi_nests(ppi_grid g);

#endif
