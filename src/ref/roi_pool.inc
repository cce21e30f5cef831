pp_status PP_NAME(pp_roi_pool)(const pp_roi *roi, const pp_view *x_view, const PP_T *x,
                               const pp_view *box_view, const PP_T *boxes,
                               const pp_view *image_view, const int64_t *images,
                               const pp_view *y_view, PP_T *y, const pp_view *index_view,
                               int64_t *indices)
{
    const ppi_roi_plan plan = ppi_roi_plan_of(roi, &x_view->shape, box_view, PPI_ROI_BUFFER(boxes),
                                              image_view, images, false);
    const grids g = check_tensors(plan, x_view, y_view, index_view);
    if (g.status.rule != PP_OK)
        return g.status;

    /*@ loop invariant ppi_walking(g.y, at);
        loop assigns at, y[0 .. g.y.length - 1], indices[0 .. g.indices.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (ppi_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        const ppi_roi_result result = ppi_roi_output(plan, PPI_ROI_BUFFER(x), g.x, at);
        y[ppi_locate(g.y, at)] = PP_NAME(ppi_narrow)((PP_NAME(ppi_real))result.value);
        if (index_view)
            indices[ppi_locate(g.indices, at)] = result.index;
    }
    return g.status;
}
