/* Writes to the cells of a grid. Gaps between the cells are left alone. */
#ifndef POOLPROOF_CORE_CELLS_H
#define POOLPROOF_CORE_CELLS_H

#include "core/grid.h"
#include "core/numeric.h"

#define PP_TEMPLATE "core/cells.h"
#define PP_TYPES PP_ALL_TYPES
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ predicate PP_NAME(ppi_keeps_gaps){Before, After}(ppi_grid g, PP_T *y) =
      \forall integer i; ppi_is_gap(g, i) ==> PP_NAME(pp_same)(\at(y[i], Before), \at(y[i], After)); */

/*@ requires ppi_fits(g) && ppi_distinct(g) && ppi_inside(g, at);
    requires \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1];
    ensures stored: PP_NAME(pp_same)(y[ppi_offset(g, at)], value);
    ensures others_kept: \forall pp_cell u; ppi_inside(g, u) && u != at ==>
      PP_NAME(pp_same)(y[ppi_offset(g, u)], \old(y[ppi_offset(g, u)]));
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(g, y); */
void PP_NAME(ppi_store)(PP_T *y, ppi_grid g, pp_cell at, PP_T value);

#if PP_TYPE & PP_ELEMENTS
/*@ requires ppi_fits(g) && \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1];
    ensures zeros: \forall pp_cell u; ppi_inside(g, u) ==>
      PP_NAME(pp_same)(y[ppi_offset(g, u)], (PP_T)0);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(g, y); */
void PP_NAME(ppi_zero)(PP_T *y, ppi_grid g);
#endif

#if PP_TYPE & PP_HALVES
/* Copies between a 16-bit tensor and a workspace of floats. */

/*@ requires ppi_fits(from) && ppi_fits(to) && ppi_congruent(from, to) && ppi_distinct(to);
    requires \valid_read(x + (0 .. from.length - 1)) && \valid(y + (0 .. to.length - 1));
    assigns y[0 .. to.length - 1];
    ensures widened: \forall pp_cell u; ppi_inside(to, u) ==>
      pp_same_f32(y[ppi_offset(to, u)], PP_NAME(pp_widened)(x[ppi_offset(from, u)])); */
void PP_NAME(ppi_widen_cells)(const PP_T *x, ppi_grid from, float *y, ppi_grid to);

/*@ requires ppi_fits(from) && ppi_fits(to) && ppi_congruent(from, to) && ppi_distinct(to);
    requires \valid_read(x + (0 .. from.length - 1)) && \valid(y + (0 .. to.length - 1));
    assigns y[0 .. to.length - 1];
    ensures narrowed: \forall pp_cell u; ppi_inside(to, u) ==>
      y[ppi_offset(to, u)] == PP_NAME(pp_narrowed)(x[ppi_offset(from, u)]);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(to, y); */
void PP_NAME(ppi_narrow_cells)(const float *x, ppi_grid from, PP_T *y, ppi_grid to);
#endif

#endif
