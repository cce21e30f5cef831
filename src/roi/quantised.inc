pp_status PP_NAME(pp_roi_align)(const pp_roi *roi, const pp_view *x_view, const PP_T *x,
                                const pp_view *box_view, const float *boxes, const pp_view *y_view,
                                PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const int64_t lowest = (int64_t)PP_LOWEST, highest = PP_HIGHEST;
    const ppi_roi_buffer corners = {.type = PPI_ROI_f32, .f32 = boxes};
    const ppi_roi_plan plan = ppi_roi_plan_of(roi, &x_view->shape, box_view, corners, 0, 0, false);
    const grids g = check_tensors(plan, x_view, y_view, 0);
    if (g.status.rule != PP_OK)
        return g.status;
    const pp_status status = check_quantisation(plan.roi, lowest, highest);
    if (status.rule != PP_OK)
        return status;

    /*@ loop invariant ppi_walking(g.y, at);
        loop assigns at, y[0 .. g.y.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (pp_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        const double steps = ppi_roi_output(plan, PPI_ROI_BUFFER(x), g.x, at).value;
        y[ppi_locate(g.y, at)] =
            (PP_T)ppi_truncate_f64(plan.roi.zero_point + steps, lowest, highest);
    }
    return status;
}
