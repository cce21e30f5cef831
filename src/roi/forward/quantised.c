/* The entry points of ROI Align on 8-bit tensors. */
#ifndef PP_T
#include "core/cells.h"
#include "roi/forward/values.h"
#include "roi/forward/views.h"
#include "roi/kept.h"
#include "roi/plan.h"
#include "spec/trusted/float_modes.h"

/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_roi_quantises(roi, lowest, highest); */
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

#define PP_TEMPLATE "roi/forward/quantised.c"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

#else

/* clang-format off */
#define APART PP_NAME(pp_apart)(x.PP_SUFFIX, g.x.length, y, g.y.length)
/* The public claim, of the cells o that fit `which`. */
#define ALIGNED(which)                                                                             \
    (APART ==> \forall double X[][][][], pp_roi_box list[], pp_cell o;                             \
     ppi_roi_inputs{Pre}(X, list, plan, x, g.x) && ppi_inside(g.y, o) && (which) ==>               \
     PP_NAME(pp_roi_gives)(plan.roi, X, plan.input.n, plan.input.c, plan.input.h, plan.input.w,    \
                           list[o.n], o, y[ppi_offset(g.y, o)], (boolean)0, 0))
/* clang-format on */

/*@ assigns \nothing;
    ensures \result == PP_NAME(pp_roi_stored)(zero_point, quanta); */
static PP_T PP_NAME(stored)(int32_t zero_point, double quanta)
{
    return (PP_T)ppi_roi_whole(zero_point + quanta, (int64_t)PP_LOWEST, PP_HIGHEST);
}

/*@ requires ppi_roi_plan_ok(plan) && ppi_roi_views_fit(g, plan) && ppi_roi_readable(x, g.x.length);
    requires \valid(y + (0 .. g.y.length - 1));
    requires x.type == PP_TYPE && plan.boxes.corners.type == PP_F32;
    assigns y[0 .. g.y.length - 1];
    ensures aligned: ALIGNED(\true);
    ensures gaps: PP_NAME(ppi_keeps_gaps){Pre, Post}(g.y, y); */
static void PP_NAME(align_cells)(ppi_roi_plan plan, ppi_roi_views g, ppi_roi_buffer x, PP_T *y)
{
    /*@ loop invariant ppi_walking(g.y, at);
        loop invariant aligned: ALIGNED(ppi_before(o, at));
        loop invariant gaps: PP_NAME(ppi_keeps_gaps){Pre, Here}(g.y, y);
        loop assigns at, y[0 .. g.y.length - 1];
        loop variant ppi_cells_left(g.y, at); */
    for (pp_cell at = {0}; ppi_holds(g.y, at); at = ppi_next_cell(g.y, at)) {
        //@ assert kept: APART ==> ppi_buffers_kept{Pre, Here}(plan.boxes, x, g.x);
        //@ assert stay: APART ==> ppi_inputs_stay{Pre, Here}(plan, x, g.x);
        const double quanta = ppi_roi_output(plan, x, g.x, at).value;
        PP_NAME(ppi_store)(y, g.y, at, PP_NAME(stored)(plan.roi.zero_point, quanta));
        //@ assert this_cell: ALIGNED(o == at);
        //@ assert earlier: ALIGNED(ppi_before(o, at));
    }
}

pp_status PP_NAME(pp_roi_align)(const pp_roi *roi, const pp_view *x_view, const PP_T *x,
                                const pp_view *box_view, const float *boxes, const pp_view *y_view,
                                PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    const ppi_roi_buffer input = PPI_ROI_BUFFER(x);
    //@ assert ppi_roi_readable(input, x_view->length) && \valid(y + (0 .. y_view->length - 1));
    const ppi_roi_plan plan =
        ppi_roi_plan_of_f32(roi, &x_view->shape, box_view, boxes, 0, 0, false);
    const ppi_roi_views g = ppi_roi_views_of(plan, x_view, y_view, 0) /*@ ghost (roi, box_view) */;
    if (g.status.rule != PP_OK)
        return g.status;
    /*@ assert inputs: \forall double X[][][][], pp_roi_box list[];
          PP_NAME(pp_roi_holds)(X, list, roi, x_view, x, box_view, boxes) ==>
            ppi_roi_inputs(X, list, plan, input, g.x); */
    const pp_status status = check_quantisation(plan.roi, (int64_t)PP_LOWEST, PP_HIGHEST);
    if (status.rule == PP_OK)
        PP_NAME(align_cells)(plan, g, input, y);
    return status;
}

#endif
