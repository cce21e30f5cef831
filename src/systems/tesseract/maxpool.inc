/* Template: TESS-MAX. */

pp_status PP_NAME(pp_tesseract_maxpool)(pp_tesseract_scale scale, const int64_t *sizes,
                                        int64_t size_count, const pp_view *x_view, const PP_T *x,
                                        const pp_view *y_view, PP_T *y, const pp_view *step_view,
                                        int64_t *steps)
{
    ppi_batch batch = {sizes, size_count};
    ppi_tesseract_plan plan =
        ppi_plan_tesseract(PP_TESSERACT_MAXPOOL, scale, batch, x_view, y_view, false);
    if (plan.status.rule != PP_OK)
        return plan.status;
    ppi_tensor wanted = check_steps(step_view, ppi_sizes(plan.y));
    if (wanted.status.rule != PP_OK)
        return wanted.status;

    /* Windows do not overlap, so one that touches the input's padding lands in the output's. */
    pp_pool pool = describe(scale);
    pp_status status = PP_NAME(pp_max_pool)(&pool, x_view, x, y_view, y, step_view, steps);
    if (status.rule == PP_OK) {
        PP_NAME(ppi_fill_padding)(y, plan.y, batch, plan.scale, 0);
        ppi_fill_padding_i64(steps, wanted.grid, batch, plan.scale, -1);
    }
    return status;
}
