/* Template: COL-IM2COL. */
#include "columns/im2col_logic.h"

#define IF_APART(...)                                                                              \
    (!PP_NAME(pp_apart)(image, plan.image.length, col, plan.col.length) || (__VA_ARGS__))

/*@ requires ppi_columns_ok(plan) && ppi_distinct(plan.col);
    requires \valid_read(image + (0 .. plan.image.length - 1));
    requires \valid(col + (0 .. plan.col.length - 1));
    assigns col[0 .. plan.col.length - 1];
    ensures COL_IM2COL: IF_APART(PP_NAME(ppi_unfolded){Pre, Post}(plan, image, col)); */
static void PP_NAME(copy_entries)(ppi_columns_plan plan, const PP_T *image, PP_T *col)
{
    /*@ loop invariant ppi_walking(plan.col, at);
        loop invariant copied: IF_APART(
          \forall pp_cell u; ppi_inside(plan.col, u) && ppi_before(u, at) ==>
            PP_NAME(ppi_copied){Pre}(plan, image, u, col[ppi_offset(plan.col, u)]));
        loop assigns at, col[0 .. plan.col.length - 1];
        loop variant ppi_cells_left(plan.col, at); */
    for (pp_cell at = {0}; ppi_holds(plan.col, at); at = ppi_next_cell(plan.col, at)) {
        int64_t source = ppi_locate_source(plan, at);
        PP_T value = (PP_T)(source < 0 ? 0 : image[source]);
        //@ assert copied: IF_APART(PP_NAME(ppi_copied){Pre}(plan, image, at, value));
        PP_NAME(ppi_store)(col, plan.col, at, value);
    }
}

#undef IF_APART

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures COL_IM2COL: (\result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(image, image_view->length, col, col_view->length)) ==>
      \exists ppi_columns_plan plan;
        ppi_columns_for{Pre}(plan, columns, image_view, col_view) && ppi_columns_ok(plan) &&
        PP_NAME(ppi_unfolded){Pre, Post}(plan, image, col)); */
pp_status PP_NAME(pp_im2col)(const pp_columns *columns, const pp_view *image_view,
                             const PP_T *image, const pp_view *col_view, PP_T *col)
{
    ppi_columns_plan plan = ppi_plan_columns(columns, image_view, col_view, false);
    if (plan.status.rule == PP_OK)
        PP_NAME(copy_entries)(plan, image, col);
    return plan.status;
}
