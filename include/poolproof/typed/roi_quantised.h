/* Template: PP_ROI_ALIGN_AVERAGE on 8-bit tensors. x and y share roi->quantum and roi->zero_point.
 * The boxes are floats, [R, 5]. */

/*@ requires roi: \valid_read(roi);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires boxes: pp_input_f32(box_view, boxes);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_roi_align)(const pp_roi *roi, const pp_view *x_view,
                                              const PP_T *x, const pp_view *box_view,
                                              const float *boxes, const pp_view *y_view, PP_T *y);
