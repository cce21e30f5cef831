/* Template: PP_ROI_ALIGN_AVERAGE on 8-bit tensors. x and y share roi->quantum and roi->zero_point.
 * The boxes are floats, [R, 5]. */

#include "poolproof/spec/roi/calls.h"

/*@ requires roi: \valid_read(roi);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires boxes: pp_input_f32(box_view, boxes);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(
      pp_roi_allowed_f32(roi, &x_view->shape, box_view, boxes, \null, \null, \false) &&
      pp_roi_views_allowed(roi, x_view, box_view, y_view, \null) &&
      pp_roi_quantises(*roi, PP_NAME(pp_lowest), PP_NAME(pp_highest)));
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y);
    ensures values: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall double table[][][][], pp_roi_box list[], pp_cell o;
        PP_NAME(pp_roi_holds){Pre}(table, list, roi, x_view, x, box_view, boxes) &&
        pp_inside(y_view, o) ==>
        PP_NAME(pp_roi_gives)(*roi, table, x_view->shape.size[0], x_view->shape.size[1],
          x_view->shape.size[2], x_view->shape.size[3], list[o.n], o, y[pp_offset(y_view, o)],
          \false, 0); */
PP_MUST_CHECK pp_status PP_NAME(pp_roi_align)(const pp_roi *roi, const pp_view *x_view,
                                              const PP_T *x, const pp_view *box_view,
                                              const float *boxes, const pp_view *y_view, PP_T *y);
