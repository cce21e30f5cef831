/* Which box, image and channel an output of an ROI operator reads, and how its coordinates are
 * rounded, for each float type PP_T. roi.md has the rules in words. Every element is widened to
 * double as it is read. A type is named by its bit, such as PP_F32. */
#ifndef POOLPROOF_SPEC_ROI_H
#define POOLPROOF_SPEC_ROI_H

/*@ // ROI-PRECISION: the type T of the coordinates, and operations that are rounded to it.
    logic integer pp_coordinate_type(integer precision, integer element) =
      precision == PP_ROI_PRECISION_WIDE ? (element == PP_F64 ? PP_F64 : PP_F32)
      : precision == PP_ROI_PRECISION_ELEMENT ? element
      : precision == PP_ROI_PRECISION_FLOAT ? PP_F32 : PP_F16;
    logic double pp_as(integer T, double a) =
      T == PP_F64 ? a
      : T == PP_F32 ? (double)(float)a
      : T == PP_F16 ? (double)pp_widened_f16(pp_narrowed_f16((float)a))
      : (double)pp_widened_bf16(pp_narrowed_bf16((float)a));
    logic double pp_add(integer T, double a, double b) = pp_as(T, \add_double(a, b));
    logic double pp_sub(integer T, double a, double b) = pp_as(T, \sub_double(a, b));
    logic double pp_mul(integer T, double a, double b) = pp_as(T, \mul_double(a, b));
    logic double pp_div(integer T, double a, double b) = pp_as(T, \div_double(a, b));

    // ROI-SHAPE: output o is bin (py, px) of box o.n, unless it is in a margin.
    logic integer pp_py(pp_roi roi, pp_cell o) = o.h - roi.margin[0];
    logic integer pp_px(pp_roi roi, pp_cell o) = o.w - roi.margin[1];
    predicate pp_in_margin(pp_roi roi, pp_cell o) =
      !(0 <= pp_py(roi, o) < roi.pooled[0] && 0 <= pp_px(roi, o) < roi.pooled[1]);

    // i size + j, or -1 if that or an operand is negative or too large for an int64_t.
    logic integer pp_row_major(integer i, integer size, integer j) =
      0 <= i && 0 <= size && 0 <= j && i * size + j <= INT64_MAX ? i * size + j : -1;

    // ROI-CHANNELS: c, or (c Gh + py) Gw + px.
    logic integer pp_roi_channel(pp_roi roi, integer c, integer py, integer px) =
      roi.channels == PP_ROI_CHANNELS_PER_BIN
        ? pp_row_major(pp_row_major(c, roi.group[0], py), roi.group[1], px) : c;

    // ROI-IMAGE: the image that a box's `number` names. A negative one is no image.
    predicate pp_roi_image(integer policy, double number, integer image) =
      policy == PP_ROI_IMAGE_IGNORED ? image == 0
      : policy == PP_ROI_IMAGE_SKIPS_BOX
        ? (\eq_double(number, (double)-1) ? image == -1 : image == 0)
      : pp_truncates_f64(number, -2, INT64_MAX, image);

    // ROI-END
    predicate pp_ends_list(integer policy, double number) =
      policy == PP_ROI_IMAGE_ENDS_LIST && pp_roi_image(policy, number, -1);

    // Where row r of a list has its entry k, counted from the end: y2, x2, y1, x1, image.
    logic integer pp_box_offset(pp_view *v, integer r, integer k) =
      r * v->stride[0] + (v->shape.size[1] - 1 - k) * v->stride[1];
    logic integer pp_image_offset(pp_view *v, integer r) = r * v->stride[0]; */

#endif

/*@ logic double PP_NAME(pp_box_entry)(pp_view *box_view, PP_T *boxes, integer r, integer k) =
      (double)PP_NAME(pp_widened)(boxes[pp_box_offset(box_view, r, k)]);
    logic double PP_NAME(pp_image_number)(pp_view *box_view, PP_T *boxes, pp_view *image_view,
                                          int64_t *images, integer r) =
      image_view == \null ? PP_NAME(pp_box_entry)(box_view, boxes, r, 4)
                          : (double)images[pp_image_offset(image_view, r)];

    // ROI-END: the list has ended, at box r or before it.
    predicate PP_NAME(pp_list_ended)(integer policy, pp_view *box_view, PP_T *boxes,
                                     pp_view *image_view, int64_t *images, integer r) =
      \exists integer i; 0 <= i <= r &&
        pp_ends_list(policy, PP_NAME(pp_image_number)(box_view, boxes, image_view, images, i)); */

/* A result m, narrowed to the element type again. */
#if PP_TYPE == PP_F64
/*@ predicate PP_NAME(pp_narrows_to)(double m, PP_T y) = PP_NAME(pp_same)(y, m); */
#else
/*@ predicate PP_NAME(pp_narrows_to)(double m, PP_T y) =
      PP_NAME(pp_same)(y, (PP_T)PP_NAME(pp_narrowed)((float)m)); */
#endif
