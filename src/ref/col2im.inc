/* Template: COL-COL2IM. col2im.c defines SUM, OPEN, ADD and CLOSE. */

/* `start`, plus the entries of cell `at` in the order of their taps. */
/*@ requires ppi_columns_ok(plan) && ppi_inside(plan.image, at);
    requires \valid_read(col + (0 .. plan.col.length - 1));
    assigns \nothing; */
static PP_T PP_NAME(gather)(ppi_columns_plan plan, ppi_cell at, const PP_T *col, PP_T start,
                            bool in_element)
{
    SUM sum = OPEN(start);
    /*@ loop invariant ppi_touching(plan.d, d);
        loop assigns d, sum;
        loop variant plan.d.kernel - d.tap; */
    for (ppi_touch d = ppi_next_touch(plan.d, at.d, 0); d.tap < plan.d.kernel;
         d = ppi_next_touch(plan.d, at.d, d.tap + 1))
        /*@ loop invariant ppi_touching(plan.h, h);
            loop assigns h, sum;
            loop variant plan.h.kernel - h.tap; */
        for (ppi_touch h = ppi_next_touch(plan.h, at.h, 0); h.tap < plan.h.kernel;
             h = ppi_next_touch(plan.h, at.h, h.tap + 1))
            /*@ loop invariant ppi_touching(plan.w, w);
                loop assigns w, sum;
                loop variant plan.w.kernel - w.tap; */
            for (ppi_touch w = ppi_next_touch(plan.w, at.w, 0); w.tap < plan.w.kernel;
                 w = ppi_next_touch(plan.w, at.w, w.tap + 1)) {
                PP_T term = col[ppi_locate_entry(plan, at, d, h, w)];
                sum = ADD(sum, term, in_element);
            }
    return CLOSE(sum);
}

pp_status PP_NAME(pp_col2im)(const pp_columns *columns, const pp_view *col_view, const PP_T *col,
                             const pp_view *image_view, PP_T *image)
{
    ppi_columns_plan plan = ppi_plan_columns(columns, image_view, col_view, true);
    if (plan.status.rule != PP_OK)
        return plan.status;

    bool accumulate = columns->policy.destination == PP_COLUMNS_ACCUMULATE;
    bool in_element = columns->policy.partial_sum == PP_COLUMNS_SUM_IN_ELEMENT;
    /*@ loop assigns at, image[0 .. plan.image.length - 1];
        loop variant ppi_cells_left(plan.image, at); */
    for (ppi_cell at = {0}; ppi_holds(plan.image, at); at = ppi_next_cell(plan.image, at)) {
        int64_t cell = ppi_locate(plan.image, at);
        PP_T start = (PP_T)(accumulate ? image[cell] : 0);
        image[cell] = PP_NAME(gather)(plan, at, col, start, in_element);
    }
    return plan.status;
}
