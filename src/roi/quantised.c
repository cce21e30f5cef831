/* The entry points of ROI Align on 8-bit tensors. */
#ifndef PP_T
#include "core/arithmetic.h"
#include "core/numeric.h"
#include "roi/values.h"
#include "roi/views.h"
#include "spec/trusted/float_modes.h"

/*@ assigns \nothing;
    ensures \result.rule == PP_OK ==> roi.method == PP_ROI_ALIGN_AVERAGE; */
static pp_status check_quantisation(pp_roi roi, int64_t lowest, int64_t highest)
{
    if (roi.method != PP_ROI_ALIGN_AVERAGE)
        return ppi_refuse(PP_RULE_ROI_INTEGER_METHOD, PPI_NO_AXIS, roi.method,
                          PP_ROI_ALIGN_AVERAGE);
    if (!(roi.quantum >= 0x1p-126f && roi.quantum <= -ppi_lowest_f32))
        return ppi_refuse(PP_RULE_ROI_QUANTUM, PPI_NO_AXIS, 0, 0);
    if (roi.zero_point < lowest || roi.zero_point > highest)
        return ppi_refuse(PP_RULE_ZERO_POINT, PPI_NO_AXIS, roi.zero_point,
                          roi.zero_point < lowest ? lowest : highest);
    return ppi_ok();
}

#define PP_TEMPLATE "roi/quantised.c"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_views_fit(g, plan) && ppi_roi_readable(x, g.x.length);
    requires \valid(y + (0 .. g.y.length - 1));
    assigns y[0 .. g.y.length - 1]; */
static void PP_NAME(align_cells)(ppi_roi_plan plan, ppi_roi_views g, ppi_roi_buffer x, PP_T *y)
{
    /*@ loop invariant ppi_walking(g.y, at);
        loop assigns at, y[0 .. g.y.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (pp_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        const double steps = ppi_roi_output(plan, x, g.x, at).value;
        y[ppi_locate(g.y, at)] =
            (PP_T)ppi_truncate_f64(plan.roi.zero_point + steps, (int64_t)PP_LOWEST, PP_HIGHEST);
    }
}

pp_status PP_NAME(pp_roi_align)(const pp_roi *roi, const pp_view *x_view, const PP_T *x,
                                const pp_view *box_view, const float *boxes, const pp_view *y_view,
                                PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const ppi_roi_buffer input = PPI_ROI_BUFFER(x), corners = {.type = PP_F32, .f32 = boxes};
    //@ assert ppi_roi_readable(input, x_view->length) && \valid(y + (0 .. y_view->length - 1));
    const ppi_roi_plan plan = ppi_roi_plan_of(roi, &x_view->shape, box_view, corners, 0, 0, false);
    const ppi_roi_views g = ppi_roi_views_of(plan, x_view, y_view, 0);
    if (g.status.rule != PP_OK)
        return g.status;
    const pp_status status = check_quantisation(plan.roi, (int64_t)PP_LOWEST, PP_HIGHEST);
    if (status.rule == PP_OK)
        PP_NAME(align_cells)(plan, g, input, y);
    return status;
}

#endif
