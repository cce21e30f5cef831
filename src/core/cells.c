#ifndef PP_T
#include "core/cells.h"

#define PP_TEMPLATE "core/cells.c"
#define PP_TYPES PP_ALL_TYPES
#include "poolproof/typed/for_each_type.h"

#else

void PP_NAME(ppi_store)(PP_T *y, ppi_grid g, pp_cell at, PP_T value)
{
    y[ppi_locate(g, at)] = value;
}

#if PP_TYPE & PP_ELEMENTS
void PP_NAME(ppi_zero)(PP_T *y, ppi_grid g)
{
    /*@ loop invariant ppi_walking(g, at);
        loop invariant zeros: \forall pp_cell u; ppi_inside(g, u) && ppi_before(u, at) ==>
          PP_NAME(pp_same)(y[ppi_offset(g, u)], (PP_T)0);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, y);
        loop assigns at, y[0 .. g.length - 1];
        loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at))
        y[ppi_locate(g, at)] = 0;
}
#endif

#if PP_TYPE & PP_HALVES
void PP_NAME(ppi_widen_cells)(const PP_T *x, ppi_grid from, float *y, ppi_grid to)
{
    /*@ loop invariant ppi_walking(to, at);
        loop invariant widened: \forall pp_cell u; ppi_inside(to, u) && ppi_before(u, at) ==>
          pp_same_f32(y[ppi_offset(to, u)], PP_NAME(pp_widened)(x[ppi_offset(from, u)]));
        loop assigns at, y[0 .. to.length - 1];
        loop variant ppi_cells_left(to, at); */
    for (pp_cell at = {0}; ppi_holds(to, at); at = ppi_next_cell(to, at))
        ppi_store_f32(y, to, at, PP_NAME(ppi_widen)(x[ppi_locate(from, at)]));
}

void PP_NAME(ppi_narrow_cells)(const float *x, ppi_grid from, PP_T *y, ppi_grid to)
{
    /*@ loop invariant ppi_walking(to, at);
        loop invariant narrowed: \forall pp_cell u; ppi_inside(to, u) && ppi_before(u, at) ==>
          y[ppi_offset(to, u)] == PP_NAME(pp_narrowed)(x[ppi_offset(from, u)]);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(to, y);
        loop assigns at, y[0 .. to.length - 1];
        loop variant ppi_cells_left(to, at); */
    for (pp_cell at = {0}; ppi_holds(to, at); at = ppi_next_cell(to, at))
        PP_NAME(ppi_store)(y, to, at, PP_NAME(ppi_narrow)(x[ppi_locate(from, at)]));
}
#endif

#endif
