#ifndef PP_T
#include "roi/scatter.h"

#include "core/arithmetic.h"
#include "core/cells.h"

/* ROIGRAD-INDEX */
/*@ requires ppi_fits(g) && pp_readable_i64(indices, g.length);
    assigns \nothing; */
static pp_status check_indices(const int64_t *indices, ppi_grid g, int64_t last)
{
    /*@ loop invariant ppi_walking(g, at); loop assigns at; loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        const int64_t index = indices[ppi_locate(g, at)];
        if (index < -1 || index > last)
            return ppi_refuse(PP_RULE_ROI_INDEX, PPI_NO_AXIS, index, last);
    }
    return ppi_ok();
}

/*@ assigns \nothing; */
static int64_t last_index(int32_t method, pp_cell input)
{
    const int64_t count = method == PP_ROI_MAX ? ppi_size_product(input.h, input.w) : input.c;
    return count < 0 ? INT64_MAX : count - 1;
}

/*@ assigns \nothing; */
static pp_status check_method(int32_t method, bool indexed)
{
    if (method == PP_ROI_BILINEAR || method == PP_ROI_ALIGN_MAX)
        return ppi_refuse(PP_RULE_ROI_NO_GRADIENT, PPI_NO_AXIS, method, 0);
    if (method == PP_ROI_MAX && !indexed)
        return ppi_refuse(PP_RULE_ROI_NO_INDICES, PPI_NO_AXIS, 0, 0);
    return ppi_ok();
}

ppi_roi_deltas ppi_roi_deltas_of(ppi_roi_plan plan, const pp_view *dy_view, ppi_roi_buffer dy,
                                 const pp_view *index_view, const int64_t *indices)
{
    const bool indexed = index_view != 0;
    const ppi_tensor deltas = ppi_shaped_input(dy_view, PPI_ROI_RANK, plan.output);
    pp_status status = plan.status;
    if (status.rule == PP_OK)
        status = check_method(plan.roi.method, indexed);
    if (status.rule == PP_OK)
        status = deltas.status;
    if (status.rule != PP_OK || !indexed)
        return (ppi_roi_deltas){status, dy, deltas.grid, false, indices, deltas.grid};

    const ppi_tensor table = ppi_shaped_input(index_view, PPI_ROI_RANK, plan.output);
    status = table.status;
    if (status.rule == PP_OK)
        status = check_indices(indices, table.grid, last_index(plan.roi.method, plan.input));
    return (ppi_roi_deltas){status, dy, deltas.grid, true, indices, table.grid};
}

/* The site of a delta, moved to the cell (ROIGRAD-MAX) or the channel that its index names. */
/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_deltas_ok(deltas) && ppi_inside(deltas.grid, at);
    assigns \nothing;
    ensures \result.rows.size == plan.input.h && \result.columns.size == plan.input.w; */
static ppi_roi_site target_of(ppi_roi_plan plan, ppi_roi_deltas deltas, pp_cell at)
{
    const ppi_roi_site site = ppi_roi_site_of(plan, at);
    if (!deltas.indexed)
        return site;
    const int64_t index = deltas.indices[ppi_locate(deltas.index_grid, at)];
    pp_cell cell = {site.plane.n, index, 0, 0, 0};
    if (plan.roi.method == PP_ROI_MAX && index >= 0)
        cell = (pp_cell){site.plane.n, site.plane.c, 0, index / plan.input.w, index % plan.input.w};
    return (ppi_roi_site){cell, site.rows, site.columns, site.row_bin, site.column_bin};
}

#define PP_TEMPLATE "roi/scatter.c"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#else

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
    const ppi_roi_quad w = ppi_roi_weights(PP_TYPE, row.fraction, column.fraction);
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

#endif
