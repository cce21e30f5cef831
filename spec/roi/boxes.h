/* Which box, image and channel an output of an ROI operator reads. roi.md has the rules in words
 * and the letters. E is the type of the boxes. */
#ifndef POOLPROOF_SPEC_ROI_BOXES_H
#define POOLPROOF_SPEC_ROI_BOXES_H

typedef struct pp_roi_box {
    int64_t image; /* negative if the box gives zeros */
    double x1, y1, x2, y2;
} pp_roi_box;

/* A box along one axis. */
typedef struct pp_box_side {
    int32_t type;                /* T, of coordinates */
    int64_t size, pooled, parts; /* I, P, and G where the box is cut into parts */
    double begin, end, scale;    /* u1, u2 and S */
} pp_box_side;

/*@ // ACSL can only update a struct, so this one, of no known value, is there to start from.
    logic pp_box_side pp_any_side(integer axis) = pp_any_side(axis);

    // ROI-PRECISION: S, u1 and u2 are first rounded to T. Axis 0 is the height.
    logic pp_box_side pp_side(pp_roi roi, integer E, integer axis, integer I, double u1,
                              double u2) =
      \let T = pp_coordinate_type(roi.policy.precision, E);
      \let G = roi.channels == PP_ROI_CHANNELS_PER_PART ? roi.group[axis] : 1;
      { pp_any_side(axis) \with .type = (int32_t)T, .size = (int64_t)I, .pooled = roi.pooled[axis],
        .parts = (int64_t)G, .begin = pp_as(T, u1), .end = pp_as(T, u2),
        .scale = pp_as(T, (double)roi.scale) };
    logic pp_box_side pp_box_rows(pp_roi roi, integer E, integer H, pp_roi_box b) =
      pp_side(roi, E, 0, H, b.y1, b.y2);
    logic pp_box_side pp_box_columns(pp_roi roi, integer E, integer W, pp_roi_box b) =
      pp_side(roi, E, 1, W, b.x1, b.x2);

    // ROI-SHAPE and CLDNN-PADDING: row h and column w of an output are bin (py, px), or a margin.
    logic integer pp_py(pp_roi roi, integer h) = h - roi.margin[0];
    logic integer pp_px(pp_roi roi, integer w) = w - roi.margin[1];
    logic boolean pp_in_margin(pp_roi roi, integer h, integer w) =
      !(0 <= pp_py(roi, h) < roi.pooled[0] && 0 <= pp_px(roi, w) < roi.pooled[1]);

    // ROI-CHANNELS: c, or (c Gh + py) Gw + px.
    logic integer pp_roi_channel(pp_roi roi, integer c, integer py, integer px) =
      roi.channels == PP_ROI_CHANNELS_PER_BIN
        ? pp_row_major(pp_row_major(c, roi.group[0], py), roi.group[1], px) : c;

    // ROI-IMAGE: the image that a box's `number` names. NaN and what is below -2 give -2.
    logic integer pp_roi_image(integer policy, double number) =
      policy == PP_ROI_IMAGE_IGNORED ? 0
      : policy == PP_ROI_IMAGE_SKIPS_BOX ? (pp_equal(number, (double)-1) ? -1 : 0)
      : pp_whole(number, -2, INT64_MAX);

    // ROI-END
    predicate pp_ends_list(integer policy, double number) =
      policy == PP_ROI_IMAGE_ENDS_LIST && pp_roi_image(policy, number) == -1;

    // Where row r of a list has its entry k, counted from the end: y2, x2, y1, x1, image.
    logic integer pp_box_offset(pp_view *v, integer r, integer k) =
      r * v->stride[0] + (v->shape.size[1] - 1 - k) * v->stride[1];
    logic integer pp_image_offset(pp_view *v, integer r) = r * v->stride[0];

    // The boxes are [R, 5], or [R, 4] beside R image numbers.
    logic integer pp_box_count(pp_view *box_view) = box_view->shape.size[0];
    predicate pp_legal_list(pp_view *box_view, pp_view *image_view) =
      \let R = pp_box_count(box_view);
      pp_legal_input(box_view) &&
      pp_has_sizes(box_view, 2, R, image_view == \null ? 5 : 4, 1, 1, 1) &&
      (image_view != \null ==>
        pp_legal_input(image_view) && pp_has_sizes(image_view, 1, R, 1, 1, 1, 1)); */

#endif
