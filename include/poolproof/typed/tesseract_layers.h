/* Template: Tesseract's layers, for float and int8. Outputs have the shape that
 * pp_tesseract_shape gives, and their padding is set to 0. */

/* The maximum of each window and, unless step_view is NULL, its time step: -1 in padding. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    requires steps: step_view == \null || pp_output_i64(step_view, steps);
    requires apart: \separated(x + (0 .. x_view->length - 1), y + (0 .. y_view->length - 1));
    assigns y[0 .. y_view->length - 1], steps[0 .. pp_length(step_view) - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures refusal_keeps_steps: \result.rule != PP_OK ==>
      pp_unchanged_i64{Pre, Post}(steps, \old(pp_length(step_view))); */
PP_MUST_CHECK pp_status PP_NAME(pp_tesseract_maxpool)(pp_tesseract_scale scale,
                                                      const int64_t *sizes, int64_t size_count,
                                                      const pp_view *x_view, const PP_T *x,
                                                      const pp_view *y_view, PP_T *y,
                                                      const pp_view *step_view, int64_t *steps);

/* Stacks each window: channel c of its cell (dy, dx) becomes channel (dx scale.y + dy) C + c. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires y: PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_tesseract_reconfig)(pp_tesseract_scale scale,
                                                       const int64_t *sizes, int64_t size_count,
                                                       const pp_view *x_view, const PP_T *x,
                                                       const pp_view *y_view, PP_T *y);

/* Unstacks. As in Tesseract, the rows and columns that no window covers keep what they hold. */
/*@ requires sizes: pp_readable_i64(sizes, size_count);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length)); */
PP_MUST_CHECK pp_status PP_NAME(pp_tesseract_reconfig_backward)(
    pp_tesseract_scale scale, const int64_t *sizes, int64_t size_count, const pp_view *dy_view,
    const PP_T *dy, const pp_view *dx_view, PP_T *dx);
