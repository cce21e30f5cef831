#include "roi/gradient/deltas.h"

#include "core/arithmetic.h"
#include "core/shown.h"

/* ROIGRAD-INDEX */
/*@ requires ppi_fits(g) && pp_readable_i64(indices, g.length);
    assigns \nothing;
    ensures \result.rule == PP_OK <==>
      \forall pp_cell o; ppi_inside(g, o) ==> -1 <= indices[ppi_offset(g, o)] <= last; */
static pp_status check_indices(const int64_t *indices, ppi_grid g, int64_t last)
{
    /*@ loop invariant ppi_walking(g, at);
        loop invariant \forall pp_cell o; ppi_inside(g, o) && ppi_before(o, at) ==>
          -1 <= indices[ppi_offset(g, o)] <= last;
        loop assigns at;
        loop variant ppi_cells_left(g, at); */
    for (pp_cell at = {0}; ppi_holds(g, at); at = ppi_next_cell(g, at)) {
        const int64_t index = indices[ppi_locate(g, at)];
        if (index < -1 || index > last)
            return ppi_refuse(PP_RULE_ROI_INDEX, PPI_NO_AXIS, index, last);
    }
    return ppi_ok();
}

/*@ requires ppi_roi_planes_ok(input);
    assigns \nothing;
    ensures \result == \min(pp_index_count(method, input.c, input.h, input.w) - 1, INT64_MAX); */
static int64_t last_index(int32_t method, pp_cell input)
{
    const int64_t count = method == PP_ROI_MAX ? ppi_size_product(input.h, input.w) : input.c;
    return count < 0 ? INT64_MAX : count - 1;
}

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_has_gradient(method, indexed != 0); */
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
/*@ ghost (const pp_roi *roi, const pp_view *box_view, const pp_view *dx_view) */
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
