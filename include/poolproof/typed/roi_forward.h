/* Template: pooling over regions of interest. y has the shape that pp_roi_shape gives. */

#include "poolproof/spec/roi/calls.h"

/* image_view is NULL when the boxes hold their image numbers. Unless index_view is NULL, indices
 * gets y's shape: under PP_ROI_MAX the cell y * W + x that was chosen, otherwise the first channel
 * that was read; -1 where there is none. */
/*@ requires roi: \valid_read(roi);
    requires x: PP_NAME(pp_input)(x_view, x);
    requires boxes: PP_NAME(pp_input)(box_view, boxes);
    requires images: image_view == \null || pp_input_i64(image_view, images);
    requires y: PP_NAME(pp_output)(y_view, y);
    requires indices: index_view == \null || pp_output_i64(index_view, indices);
    assigns y[0 .. y_view->length - 1], indices[0 .. pp_length(index_view) - 1];
    ensures accepts: \result.rule == PP_OK <==> \old(
      PP_NAME(pp_roi_allowed)(roi, &x_view->shape, box_view, boxes, image_view, images, \false) &&
      pp_roi_views_allowed(roi, x_view, box_view, y_view, index_view));
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures refusal_keeps_indices: \result.rule != PP_OK ==>
      pp_unchanged_i64{Pre, Post}(indices, \old(pp_length(index_view)));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y);
    ensures index_gaps: index_view != \null ==> pp_keeps_gaps_i64{Pre, Post}(index_view, indices);
    ensures values: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length) &&
           PP_NAME(pp_apart)(boxes, box_view->length, y, y_view->length) &&
           pp_apart_i64(images, pp_length(image_view), indices, pp_length(index_view))) ==>
      \forall double table[][][][], pp_roi_box list[], pp_cell o;
        PP_NAME(pp_roi_holds){Pre}(table, list, roi, x_view, x, box_view, boxes, image_view,
                                   images) && pp_inside{Pre}(y_view, o) ==>
        PP_NAME(pp_roi_gives)(\old(*roi), table, \old(x_view->shape.size[0]),
          \old(x_view->shape.size[1]), \old(x_view->shape.size[2]), \old(x_view->shape.size[3]),
          list[o.n], o, y[pp_offset{Pre}(y_view, o)], index_view != \null,
          indices[pp_offset{Pre}(index_view, o)]); */
PP_MUST_CHECK pp_status PP_NAME(pp_roi_pool)(const pp_roi *roi, const pp_view *x_view,
                                             const PP_T *x, const pp_view *box_view,
                                             const PP_T *boxes, const pp_view *image_view,
                                             const int64_t *images, const pp_view *y_view, PP_T *y,
                                             const pp_view *index_view, int64_t *indices);
