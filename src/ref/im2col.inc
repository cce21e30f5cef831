/* Template: COL-IM2COL. */

pp_status PP_NAME(pp_im2col)(const pp_columns *columns, const pp_view *image_view,
                             const PP_T *image, const pp_view *col_view, PP_T *col)
{
    ppi_columns_plan plan = ppi_plan_columns(columns, image_view, col_view, false);
    if (plan.status.rule != PP_OK || plan.col.w.size == 0)
        return plan.status;

    ppi_grid taps = ppi_all_taps(plan);
    ppi_grid windows = ppi_all_windows(plan);
    /*@ loop assigns tap, col[0 .. plan.col.length - 1];
        loop variant ppi_cells_left(taps, tap); */
    for (ppi_cell tap = {0}; ppi_holds(taps, tap); tap = ppi_next_cell(taps, tap)) {
        /*@ loop assigns window, col[0 .. plan.col.length - 1];
            loop variant ppi_cells_left(windows, window); */
        for (ppi_cell window = {0}; ppi_holds(windows, window);
             window = ppi_next_cell(windows, window)) {
            ppi_pairing pair = ppi_pair(plan, tap, window);
            col[pair.entry] = (PP_T)(pair.cell < 0 ? 0 : image[pair.cell]);
        }
    }
    return plan.status;
}
