/* Template: the gradient of PP_ROI_MAX, PP_ROI_AVERAGE and PP_ROI_ALIGN_AVERAGE. */

#include "poolproof/spec/roi/gradients.h"

/* Zeroes dx, which has the shape of the forward input, then adds each delta to the cells that its
 * output read. indices is the forward pass's. PP_ROI_MAX needs it; for the others it may name the
 * channels, or index_view may be NULL. */
/*@ requires roi: \valid_read(roi);
    requires dy: PP_NAME(pp_input)(dy_view, dy);
    requires boxes: PP_NAME(pp_input)(box_view, boxes);
    requires images: image_view == \null || pp_input_i64(image_view, images);
    requires indices: index_view == \null || pp_input_i64(index_view, indices);
    requires dx: PP_NAME(pp_output)(dx_view, dx);
    assigns dx[0 .. dx_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(
      PP_NAME(pp_roi_allowed)(roi, &dx_view->shape, box_view, boxes, image_view, images, \true) &&
      pp_deltas_allowed(roi, dy_view, box_view, index_view, indices, dx_view) &&
      pp_legal_output(dx_view));
    ensures refusal_keeps_dx: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(dx, \old(dx_view->length));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(dx_view, dx);
    ensures gradient: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(dy, dy_view->length, dx, dx_view->length) &&
           PP_NAME(pp_apart)(boxes, box_view->length, dx, dx_view->length)) ==>
      \forall double table[][][][], pp_roi_box list[], int64_t index[][][][], pp_cell t;
        PP_NAME(pp_roi_holds){Pre}(table, list, roi, dy_view, dy, box_view, boxes, image_view,
                                   images) &&
        pp_tabulates_indices{Pre}(index, index_view, indices) && pp_inside(dx_view, t) ==>
        PP_NAME(pp_same)(dx[pp_offset(dx_view, t)], PP_NAME(pp_roi_dx){Pre}(t, roi, PP_TYPE,
          dx_view, box_view, list, table, index_view != \null, index)); */
PP_MUST_CHECK pp_status PP_NAME(pp_roi_pool_backward)(
    const pp_roi *roi, const pp_view *dy_view, const PP_T *dy, const pp_view *box_view,
    const PP_T *boxes, const pp_view *image_view, const int64_t *images, const pp_view *index_view,
    const int64_t *indices, const pp_view *dx_view, PP_T *dx);
