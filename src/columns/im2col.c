/* im2col, for each element type: COL-IM2COL. */
#ifndef PP_T
#include "columns/walk.h"
#include "core/cells.h"

#define APART PP_NAME(pp_apart)(image, plan.image.length, col, plan.col.length)
#define IS_VALUE(entry, y) PP_NAME(pp_im2col_value){Pre}(columns, image_view, image, entry, y)

#define PP_TEMPLATE "columns/im2col.c"
#define PP_TYPES PP_ELEMENTS
#include "poolproof/typed/for_each_type.h"

#else

pp_status PP_NAME(pp_im2col)(const pp_columns *columns, const pp_view *image_view,
                             const PP_T *image, const pp_view *col_view, PP_T *col)
{
    ppi_columns_plan plan = ppi_plan_columns(columns, image_view, col_view, false);
    if (plan.status.rule != PP_OK)
        return plan.status;

    /*@ loop invariant ppi_walking(plan.col, at);
        loop invariant copied: APART ==>
          \forall pp_cell u; ppi_inside(plan.col, u) && ppi_before(u, at) ==>
            IS_VALUE(u, col[ppi_offset(plan.col, u)]);
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.col, col);
        loop assigns at, col[0 .. plan.col.length - 1];
        loop variant ppi_cells_left(plan.col, at); */
    for (pp_cell at = {0}; ppi_holds(plan.col, at); at = ppi_next_cell(plan.col, at)) {
        int64_t source = ppi_locate_source(plan, at);
        PP_T value = (PP_T)(source < 0 ? 0 : image[source]);
        //@ assert copied: APART ==> IS_VALUE(at, value);
        PP_NAME(ppi_store)(col, plan.col, at, value);
        //@ assert stored: APART ==> IS_VALUE(at, col[ppi_offset(plan.col, at)]);
        /*@ assert copied_before: APART ==>
              \forall pp_cell u; ppi_inside(plan.col, u) && ppi_before(u, at) ==>
                u != at && IS_VALUE(u, col[ppi_offset(plan.col, u)]); */
    }
    return plan.status;
}

#endif
