#include "pool/max/numbering.h"

#include "core/arithmetic.h"

/*@ lemma ppi_reach_sign: \forall ppi_axis a; 1 <= a.size && 0 <= a.stride ==> 0 <= ppi_reach(a); */

/*@ requires ppi_axis_ok(a);
    assigns \nothing;
    ensures ppi_axis_ok(\result) && ppi_counted_if(\result, a, counts != 0);
    ensures 1 <= a.size ==> ppi_reach(\result) <= ppi_reach(a); */
static ppi_axis counted_if(bool counts, ppi_axis a)
{
    return (ppi_axis){a.size, counts ? a.stride : 0};
}

/* Numbers every cell, with the axes in the convention's order. */
/*@ assigns \nothing;
    ensures \result.length >= 0 ==> ppi_fits(\result) && ppi_has_sizes(\result, s);
    ensures \result.length >= 0 ==> ppi_ordered(\result, convention);
    ensures \result.length >= 0 <==> pp_can_number(convention, s.n, s.c, s.d, s.h, s.w); */
static ppi_grid ordered(int32_t convention, pp_cell s)
{
    if (convention == PP_INDEX_COLUMN_MAJOR) {
        ppi_grid g = ppi_dense_grid((pp_cell){s.n, s.c, s.w, s.h, s.d});
        return (ppi_grid){g.n, g.c, g.w, g.h, g.d, g.length};
    }
    if (convention == PP_INDEX_TIME_STEP) {
        ppi_grid g = ppi_dense_grid((pp_cell){s.c, s.n, s.d, s.h, s.w});
        return (ppi_grid){g.c, g.n, g.d, g.h, g.w, g.length};
    }
    if (convention == PP_INDEX_CHANNELS_LAST || convention == PP_INDEX_SAMPLE_CHANNELS_LAST) {
        ppi_grid g = ppi_dense_grid((pp_cell){s.n, s.d, s.h, s.w, s.c});
        return (ppi_grid){g.n, g.w, g.c, g.d, g.h, g.length};
    }
    return ppi_dense_grid(s);
}

/* The first of the tensor's axes that the index spans. */
/*@ assigns \nothing;
    ensures \result == pp_first_counted(convention); */
static int64_t first_axis(int32_t convention)
{
    switch (convention) {
    case PP_INDEX_SAMPLE:
    case PP_INDEX_SAMPLE_CHANNELS_LAST:
        return 1;
    case PP_INDEX_PLANE:
        return 2;
    case PP_INDEX_FROM_AXIS_3:
        return 3;
    case PP_INDEX_FROM_AXIS_4:
        return 4;
    default:
        return 0;
    }
}

ppi_tensor ppi_numbering(int32_t convention, int64_t rank, pp_cell sizes)
{
    ppi_grid all = ordered(convention, sizes);
    if (all.length < 0)
        return (ppi_tensor){.status = ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX)};
    int64_t first = first_axis(convention);
    int64_t spanned = ppi_clamp(rank, 0, PPI_GRID_RANK) - ppi_clamp(first, 0, PPI_GRID_RANK);
    bool has_channel = first <= 1 && convention != PP_INDEX_TIME_STEP;
    ppi_grid grid = {counted_if(first == 0, all.n),   counted_if(has_channel, all.c),
                     counted_if(spanned >= 3, all.d), counted_if(spanned >= 2, all.h),
                     counted_if(spanned >= 1, all.w), all.length};
    //@ assert 0 <= rank <= PPI_GRID_RANK ==> ppi_spans(grid, all, convention, rank);
    return (ppi_tensor){ppi_ok(), rank, grid};
}

/*@ requires 0 <= index;
    assigns \nothing;
    ensures \result == ppi_coordinate(a, index, if_left_out); */
static int64_t coordinate(ppi_axis a, int64_t index, int64_t if_left_out)
{
    return a.stride > 0 && a.size > 0 ? index / a.stride % a.size : if_left_out;
}

pp_cell ppi_numbered_cell(ppi_grid numbering, int64_t index, pp_cell from)
{
    pp_cell none = {.n = -1};
    if (index < 0)
        return none;
    pp_cell at = {coordinate(numbering.n, index, from.n), coordinate(numbering.c, index, from.c),
                  coordinate(numbering.d, index, 0), coordinate(numbering.h, index, 0),
                  coordinate(numbering.w, index, 0)};
    bool found = ppi_holds(numbering, at) && ppi_locate(numbering, at) == index;
    return found ? at : none;
}

pp_status ppi_check_indices(int32_t convention, ppi_grid numbering, const int64_t *indices,
                            ppi_grid g, bool may_be_none)
{
    if (first_axis(convention) > 2)
        return ppi_refuse(PP_RULE_INDEX_FORWARD_ONLY, PPI_NO_AXIS, convention, 0);
    /*@ loop invariant ppi_walking(g, at);
        loop invariant named: \forall pp_cell u; ppi_inside(g, u) && ppi_before(u, at) ==>
          ppi_is_index_of(numbering, indices[ppi_offset(g, u)], u, may_be_none != 0);
        loop assigns at;
        loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        int64_t index = indices[ppi_locate(g, at)];
        if (ppi_numbered_cell(numbering, index, at).n < 0 && (!may_be_none || index != -1))
            return ppi_refuse(PP_RULE_INDEX, PPI_NO_AXIS, index, 0);
    }
    return ppi_ok();
}
