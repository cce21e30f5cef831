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

#define PP_TEMPLATE "roi/scatter.inc"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"
