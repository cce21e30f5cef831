/* Template: the gradient of roi_backward.h for the 16-bit floats. It sums in `workspace`, which
 * needs one float for each cell of dx. */

/*@ requires roi: \valid_read(roi);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires boxes: PP_NAME(pp_input)(box_view, boxes);
    requires images: image_view == \null || pp_input_i64(image_view, images);
    requires indices: index_view == \null || pp_input_i64(index_view, indices);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    requires workspace: \valid(workspace + (0 .. workspace_length - 1));
    assigns dx[0 .. dx_view->length - 1], workspace[0 .. workspace_length - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(
      PP_NAME(pp_roi_allowed)(roi, &dx_view->shape, box_view, boxes, image_view, images, \true) &&
      pp_deltas_allowed(roi, dy_view, box_view, index_view, indices, dx_view) &&
      pp_legal_output(dx_view) &&
      pp_roi_has_room(dx_view->shape.size[0], dx_view->shape.size[1], dx_view->shape.size[2],
                      dx_view->shape.size[3], workspace_length));
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures gradient: \result.rule == PP_OK ==>
      \forall double table[][][][], pp_roi_box list[], int64_t index[][][][], pp_cell t;
        PP_NAME(pp_roi_holds){Pre}(table, list, roi, dy_view, dy, box_view, boxes, image_view,
                                   images) &&
        pp_tabulates_indices{Pre}(index, index_view, indices) && pp_inside(dx_view, t) ==>
        dx[pp_offset(dx_view, t)] == PP_NAME(pp_narrowed)(pp_roi_dx_f32{Pre}(t, roi, PP_TYPE,
          dx_view, box_view, list, table, index_view != \null, index)); */
PP_MUST_CHECK pp_status PP_NAME(pp_roi_pool_backward)(
    const pp_roi *roi, const pp_view *dy_view, const PP_T *dy, const pp_view *box_view,
    const PP_T *boxes, const pp_view *image_view, const int64_t *images, const pp_view *index_view,
    const int64_t *indices, const pp_view *dx_view, PP_T *dx, float *workspace,
    int64_t workspace_length);
