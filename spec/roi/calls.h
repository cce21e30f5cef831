/* The tensors of an ROI call, for each element type PP_T. The formulas of outputs.h read no memory:
 * they take an input as an array of doubles, and the boxes as an array of pp_roi_box. A contract
 * says what the outputs are for any such arrays that hold what the call's buffers do. */
#ifndef POOLPROOF_SPEC_ROI_CALLS_H
#define POOLPROOF_SPEC_ROI_CALLS_H

/*@ // ROI-SHAPE: v has the shape of the output.
    predicate pp_is_roi_output(pp_view *v, pp_roi *roi, pp_view *x_view, pp_view *box_view) =
      pp_has_sizes(v, 4, pp_box_count(box_view), pp_roi_depth(roi, x_view->shape.size[1]), 1,
                   pp_roi_side(roi, 0), pp_roi_side(roi, 1));
    predicate pp_roi_views_allowed(pp_roi *roi, pp_view *x_view, pp_view *box_view, pp_view *y_view,
                                   pp_view *index_view) =
      pp_legal_input(x_view) &&
      pp_legal_output(y_view) && pp_is_roi_output(y_view, roi, x_view, box_view) &&
      (index_view != \null ==>
        pp_legal_output(index_view) && pp_is_roi_output(index_view, roi, x_view, box_view));

    // The method of 8-bit tensors, a positive and normal quantum, and a zero point of the type.
    predicate pp_roi_quantises(pp_roi roi, integer lowest, integer highest) =
      roi.method == PP_ROI_ALIGN_AVERAGE && lowest <= roi.zero_point <= highest &&
      \ge_float(roi.quantum, (float)0x1p-126) && \le_float(roi.quantum, (float)0x1.fffffep127); */

#endif

#if PP_TYPE & PP_FLOATS
/*@ logic double PP_NAME(pp_roi_number)(PP_T a) = (double)PP_NAME(pp_widened)(a); */
#else
/*@ logic double PP_NAME(pp_roi_number)(PP_T a) = (double)a; */
#endif

/*@ predicate PP_NAME(pp_tabulates)(double table[][][][], pp_view *v, PP_T *data) =
      \forall pp_cell t; pp_inside(v, t) ==>
        pp_same_f64(table[t.n][t.c][t.h][t.w], PP_NAME(pp_roi_number)(data[pp_offset(v, t)])); */

#if PP_TYPE & PP_FLOATS
/*@ logic double PP_NAME(pp_box_entry)(pp_view *box_view, PP_T *boxes, integer r, integer k) =
      PP_NAME(pp_roi_number)(boxes[pp_box_offset(box_view, r, k)]);
    logic double PP_NAME(pp_image_number)(pp_view *box_view, PP_T *boxes, pp_view *image_view,
                                          int64_t *images, integer r) =
      image_view == \null ? PP_NAME(pp_box_entry)(box_view, boxes, r, 4)
                          : (double)images[pp_image_offset(image_view, r)];

    // ROI-END: the list has ended, at box r or before it.
    predicate PP_NAME(pp_list_ended)(integer policy, pp_view *box_view, PP_T *boxes,
                                     pp_view *image_view, int64_t *images, integer r) =
      \exists integer i; 0 <= i <= r &&
        pp_ends_list(policy, PP_NAME(pp_image_number)(box_view, boxes, image_view, images, i));

    predicate PP_NAME(pp_lists)(pp_roi_box list[], integer policy, pp_view *box_view, PP_T *boxes,
                                pp_view *image_view, int64_t *images) =
      \forall integer r; 0 <= r < pp_box_count(box_view) ==>
        pp_same_f64(list[r].x1, PP_NAME(pp_box_entry)(box_view, boxes, r, 3)) &&
        pp_same_f64(list[r].y1, PP_NAME(pp_box_entry)(box_view, boxes, r, 2)) &&
        pp_same_f64(list[r].x2, PP_NAME(pp_box_entry)(box_view, boxes, r, 1)) &&
        pp_same_f64(list[r].y2, PP_NAME(pp_box_entry)(box_view, boxes, r, 0)) &&
        (PP_NAME(pp_list_ended)(policy, box_view, boxes, image_view, images, r)
           ? list[r].image == -1
           : list[r].image == pp_roi_image(policy,
               PP_NAME(pp_image_number)(box_view, boxes, image_view, images, r)));

    // ROI-REFUSE: every box before the end of the list is taken.
    predicate PP_NAME(pp_boxes_allowed)(pp_roi roi, integer N, integer H, integer W,
        pp_view *box_view, PP_T *boxes, pp_view *image_view, int64_t *images, boolean gradient) =
      \forall integer r; 0 <= r < pp_box_count(box_view) &&
        !PP_NAME(pp_list_ended)(roi.policy.image, box_view, boxes, image_view, images, r) ==>
        pp_box_allowed(roi, N,
          pp_roi_image(roi.policy.image,
                       PP_NAME(pp_image_number)(box_view, boxes, image_view, images, r)),
          pp_side(roi, PP_TYPE, 0, H, PP_NAME(pp_box_entry)(box_view, boxes, r, 2),
                  PP_NAME(pp_box_entry)(box_view, boxes, r, 0)),
          pp_side(roi, PP_TYPE, 1, W, PP_NAME(pp_box_entry)(box_view, boxes, r, 3),
                  PP_NAME(pp_box_entry)(box_view, boxes, r, 1)), gradient);

    // What a forward pass and a gradient both ask of the operation, x's shape and the boxes.
    predicate PP_NAME(pp_roi_allowed)(pp_roi *roi, pp_shape *x, pp_view *box_view, PP_T *boxes,
                                      pp_view *image_view, int64_t *images, boolean gradient) =
      pp_legal_list(box_view, image_view) && pp_roi_has_shape(*roi, x, pp_box_count(box_view)) &&
      PP_NAME(pp_boxes_allowed)(*roi, x->size[0], x->size[2], x->size[3], box_view, boxes,
                                image_view, images, gradient); */
#endif

/* `table` holds x, and `list` the boxes, which are float32 beside an x of 8 bits. */
#if PP_TYPE & PP_FLOATS
/*@ predicate PP_NAME(pp_roi_holds)(double table[][][][], pp_roi_box list[], pp_roi *roi,
        pp_view *x_view, PP_T *x, pp_view *box_view, PP_T *boxes, pp_view *image_view,
        int64_t *images) = PP_NAME(pp_tabulates)(table, x_view, x) &&
      PP_NAME(pp_lists)(list, roi->policy.image, box_view, boxes, image_view, images); */
#else
/*@ predicate PP_NAME(pp_roi_holds)(double table[][][][], pp_roi_box list[], pp_roi *roi,
        pp_view *x_view, PP_T *x, pp_view *box_view, float *boxes) =
      PP_NAME(pp_tabulates)(table, x_view, x) &&
      pp_lists_f32(list, roi->policy.image, box_view, boxes, \null, \null); */
#endif

/* A value m as it is stored. For 8 bits it counts quanta from the zero point Z. */
#if PP_TYPE == PP_F64
/*@ logic PP_T PP_NAME(pp_roi_stored)(integer Z, double m) = m; */
#elif PP_TYPE & PP_FLOATS
/*@ logic PP_T PP_NAME(pp_roi_stored)(integer Z, double m) =
      (PP_T)PP_NAME(pp_narrowed)((float)m); */
#else
/*@ logic PP_T PP_NAME(pp_roi_stored)(integer Z, double m) =
      (PP_T)pp_whole(\add_double((double)Z, m), PP_NAME(pp_lowest), PP_NAME(pp_highest)); */
#endif

/*@ // Output o is y, and has this index if the call has indices.
    predicate PP_NAME(pp_roi_gives)(pp_roi roi, double x[][][][], integer N, integer C, integer H,
        integer W, pp_roi_box b, pp_cell o, PP_T y, boolean indexed, integer index) =
      \let m = pp_roi_value(roi, PP_TYPE, x, N, C, H, W, b, o);
      PP_NAME(pp_same)(y, PP_NAME(pp_roi_stored)(roi.zero_point, m)) &&
      (indexed ==> index == pp_roi_index(roi, PP_TYPE, x, N, C, H, W, b, o)) &&
      pp_roi_maximal(roi, PP_TYPE, x, N, C, H, W, b, o); */
