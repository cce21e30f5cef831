/* Template: COL-COL2IM. col2im.c defines SUM, OPEN, ADD and CLOSE. */
#include "columns/col2im_logic.h"

/*@ assigns \nothing;
    ensures COL_SUM: (
      PP_NAME(ppi_same_sum)(\result, PP_NAME(ppi_plus)(sum, term, in_element != 0))); */
static SUM PP_NAME(add)(SUM sum, PP_T term, bool in_element)
{
    return ADD(sum, term, in_element);
}

#define IF_APART(...)                                                                              \
    (!PP_NAME(pp_apart)(col, plan.col.length, image, plan.image.length) || (__VA_ARGS__))
#define FOLD(fold, ...) PP_NAME(fold){Pre}(plan, in_element != 0, col, at, __VA_ARGS__)
#define SUM_IS(...) IF_APART(PP_NAME(ppi_same_sum)(sum, FOLD(__VA_ARGS__)))
#define MENTION(...) (PP_NAME(met)(FOLD(__VA_ARGS__)))

/*@ // True of any sum. The solver unfolds an empty fold only once it has met its recursive call.
    predicate PP_NAME(met)(SUM a) = \exists SUM b; PP_NAME(ppi_same_sum)(a, b); */

/* One function, since a sum over the columns as they were cannot be passed from a callee. */
/*@ requires ppi_columns_ok(plan) && ppi_distinct(plan.image);
    requires \valid_read(col + (0 .. plan.col.length - 1));
    requires \valid(image + (0 .. plan.image.length - 1));
    assigns image[0 .. plan.image.length - 1];
    ensures COL_COL2IM: IF_APART(
      PP_NAME(ppi_folded){Pre, Post}(plan, accumulate != 0, in_element != 0, col, image)); */
static void PP_NAME(sum_cells)(ppi_columns_plan plan, bool accumulate, bool in_element,
                               const PP_T *col, PP_T *image)
{
    /*@ loop invariant ppi_walking(plan.image, at);
        loop invariant summed: IF_APART(
          \forall pp_cell u; ppi_inside(plan.image, u) && ppi_before(u, at) ==>
            PP_NAME(ppi_summed){Pre}(plan, accumulate != 0, in_element != 0, col, image, u,
                                     image[ppi_offset(plan.image, u)]));
        loop invariant kept: (
          \forall pp_cell u; ppi_inside(plan.image, u) && !ppi_before(u, at) ==>
            \let i = ppi_offset(plan.image, u); PP_NAME(pp_same)(image[i], \at(image[i], Pre)));
        loop assigns at, image[0 .. plan.image.length - 1];
        loop variant ppi_cells_left(plan.image, at); */
    for (pp_cell at = {0}; ppi_holds(plan.image, at); at = ppi_next_cell(plan.image, at)) {
        int64_t cell = ppi_locate(plan.image, at);
        SUM sum = OPEN((PP_T)(accumulate ? image[cell] : 0));
        //@ assert MENTION(ppi_sum_kernel, sum, -1);
        /*@ loop invariant ppi_touching(plan.d, at.d, d);
            loop invariant planes: SUM_IS(ppi_sum_kernel, \at(sum, LoopEntry), d.tap);
            loop assigns d, sum;
            loop variant plan.d.kernel - d.tap; */
        for (ppi_touch d = ppi_next_touch(plan.d, at.d, 0); d.tap < plan.d.kernel;
             d = ppi_next_touch(plan.d, at.d, d.tap + 1)) {
            //@ assert MENTION(ppi_sum_plane, sum, d.tap, -1);
            /*@ loop invariant ppi_touching(plan.h, at.h, h);
                loop invariant rows: SUM_IS(ppi_sum_plane, \at(sum, LoopEntry), d.tap, h.tap);
                loop assigns h, sum;
                loop variant plan.h.kernel - h.tap; */
            for (ppi_touch h = ppi_next_touch(plan.h, at.h, 0); h.tap < plan.h.kernel;
                 h = ppi_next_touch(plan.h, at.h, h.tap + 1)) {
                //@ assert MENTION(ppi_sum_row, sum, d.tap, h.tap, -1);
                /*@ loop invariant ppi_touching(plan.w, at.w, w);
                    loop invariant taps:
                      SUM_IS(ppi_sum_row, \at(sum, LoopEntry), d.tap, h.tap, w.tap);
                    loop assigns w, sum;
                    loop variant plan.w.kernel - w.tap; */
                for (ppi_touch w = ppi_next_touch(plan.w, at.w, 0); w.tap < plan.w.kernel;
                     w = ppi_next_touch(plan.w, at.w, w.tap + 1)) {
                    int64_t entry = ppi_locate_entry(plan, at, d, h, w);
                    /*@ assert col_kept: IF_APART(
                          \let i = entry; PP_NAME(pp_same)(col[i], \at(col[i], Pre))); */
                    sum = PP_NAME(add)(sum, col[entry], in_element);
                }
            }
        }
        PP_T value = CLOSE(sum);
        /*@ assert summed: IF_APART(
              PP_NAME(ppi_summed){Pre}(plan, accumulate != 0, in_element != 0, col, image, at,
                                       value)); */
        PP_NAME(ppi_store)(image, plan.image, at, value);
    }
}

#undef IF_APART
#undef FOLD
#undef SUM_IS
#undef MENTION

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures COL_COL2IM: (\result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(col, col_view->length, image, image_view->length)) ==>
      \exists ppi_columns_plan plan;
        ppi_columns_for{Pre}(plan, columns, image_view, col_view) && ppi_columns_ok(plan) &&
        PP_NAME(ppi_folded){Pre, Post}(plan,
          \old(columns->policy.destination) == PP_COLUMNS_ACCUMULATE,
          \old(columns->policy.partial_sum) == PP_COLUMNS_SUM_IN_ELEMENT, col, image)); */
pp_status PP_NAME(pp_col2im)(const pp_columns *columns, const pp_view *col_view, const PP_T *col,
                             const pp_view *image_view, PP_T *image)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_columns_plan plan = ppi_plan_columns(columns, image_view, col_view, true);
    if (plan.status.rule != PP_OK)
        return plan.status;

    bool accumulate = columns->policy.destination == PP_COLUMNS_ACCUMULATE;
    bool in_element = columns->policy.partial_sum == PP_COLUMNS_SUM_IN_ELEMENT;
    PP_NAME(sum_cells)(plan, accumulate, in_element, col, image);
    return plan.status;
}
