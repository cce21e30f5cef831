/*@ requires ppi_fits(g) && \valid(dx + (0 .. g.length - 1));
    requires ppi_inside(g, plane) && 0 <= h < g.h.size && 0 <= w < g.w.size;
    assigns dx[0 .. g.length - 1]; */
static void PP_NAME(add)(PP_T *dx, ppi_grid g, pp_cell plane, int64_t h, int64_t w, PP_T share)
{
    dx[ppi_locate(g, (pp_cell){plane.n, plane.c, 0, h, w})] += share;
}

/* ROIGRAD-AVERAGE */
/*@ requires ppi_fits(g) && \valid(dx + (0 .. g.length - 1)) && ppi_roi_site_in(site, g);
    assigns dx[0 .. g.length - 1]; */
static void PP_NAME(over_bin)(pp_roi_policy policy, PP_T *dx, ppi_grid g, ppi_roi_site site,
                              PP_T delta)
{
    const ppi_roi_bin rows = ppi_roi_bin_of(policy, site.rows, site.row_bin);
    const ppi_roi_bin columns = ppi_roi_bin_of(policy, site.columns, site.column_bin);
    const double area = (double)(rows.end - rows.first) * (double)(columns.end - columns.first);
    /*@ loop invariant 0 <= h; loop assigns h, dx[0 .. g.length - 1]; loop variant rows.end - h; */
    for (int64_t h = rows.first; h < rows.end; h++)
        /*@ loop invariant 0 <= w;
            loop assigns w, dx[0 .. g.length - 1];
            loop variant columns.end - w; */
        for (int64_t w = columns.first; w < columns.end; w++)
            PP_NAME(add)(dx, g, site.plane, h, w, delta / (PP_T)area);
}

/*@ requires ppi_fits(g) && \valid(dx + (0 .. g.length - 1)) && ppi_inside(g, plane);
    requires ppi_roi_sample_in(row, g.h.size) && ppi_roi_sample_in(column, g.w.size);
    assigns dx[0 .. g.length - 1]; */
static void PP_NAME(over_sample)(PP_T *dx, ppi_grid g, pp_cell plane, ppi_roi_sample row,
                                 ppi_roi_sample column, PP_T delta, PP_T count)
{
    const ppi_roi_quad w = ppi_roi_weights(PP_NAME(PPI_ROI), row.fraction, column.fraction);
    PP_NAME(add)(dx, g, plane, row.low, column.low, delta * (PP_T)w.top_left / count);
    PP_NAME(add)(dx, g, plane, row.low, column.high, delta * (PP_T)w.top_right / count);
    PP_NAME(add)(dx, g, plane, row.high, column.low, delta * (PP_T)w.bottom_left / count);
    PP_NAME(add)(dx, g, plane, row.high, column.high, delta * (PP_T)w.bottom_right / count);
}

/* ROIGRAD-ALIGN */
/*@ requires ppi_fits(g) && \valid(dx + (0 .. g.length - 1)) && ppi_roi_site_in(site, g);
    assigns dx[0 .. g.length - 1]; */
static void PP_NAME(over_grid)(pp_roi roi, PP_T *dx, ppi_grid g, ppi_roi_site site, PP_T delta)
{
    const ppi_roi_grid rows = ppi_roi_grid_of(roi, site.rows, site.row_bin);
    const ppi_roi_grid columns = ppi_roi_grid_of(roi, site.columns, site.column_bin);
    const PP_T count = (PP_T)ppi_roi_divisor(roi.policy.empty_grid, rows, columns);
    /*@ loop invariant 0 <= j; loop assigns j, dx[0 .. g.length - 1]; loop variant rows.count - j; */
    for (int64_t j = 0; j < rows.count; j++) {
        const ppi_roi_sample row = ppi_roi_grid_sample(rows, j);
        /*@ loop invariant 0 <= i;
            loop assigns i, dx[0 .. g.length - 1];
            loop variant columns.count - i; */
        for (int64_t i = 0; row.inside && i < columns.count; i++) {
            const ppi_roi_sample column = ppi_roi_grid_sample(columns, i);
            if (column.inside)
                PP_NAME(over_sample)(dx, g, site.plane, row, column, delta, count);
        }
    }
}

/* ROIGRAD-ORDER */
void PP_NAME(ppi_roi_scatter)(ppi_roi_plan plan, ppi_roi_deltas deltas, PP_T *dx, ppi_grid g)
{
    PP_NAME(ppi_zero)(dx, g);
    /*@ loop invariant ppi_walking(deltas.grid, at);
        loop assigns at, dx[0 .. g.length - 1];
        loop variant ppi_cells_left(deltas.grid, at); */
    for (pp_cell at = {0}; ppi_holds(deltas.grid, at); at = ppi_next_cell(deltas.grid, at)) {
        const ppi_roi_site site = target_of(plan, deltas, at);
        const PP_T delta = (PP_T)ppi_roi_load(deltas.dy, deltas.grid, at);
        if (!ppi_holds(g, site.plane))
            continue;
        if (plan.roi.method == PP_ROI_MAX)
            PP_NAME(add)(dx, g, site.plane, site.plane.h, site.plane.w, delta);
        else if (plan.roi.method == PP_ROI_AVERAGE)
            PP_NAME(over_bin)(plan.roi.policy, dx, g, site, delta);
        else
            PP_NAME(over_grid)(plan.roi, dx, g, site, delta);
    }
}
