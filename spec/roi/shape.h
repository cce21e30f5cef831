/* Which ROI operations have a shape, and what it is, in the letters of roi.md. */
#ifndef POOLPROOF_SPEC_ROI_SHAPE_H
#define POOLPROOF_SPEC_ROI_SHAPE_H

/*@ // CALL-CHOICE
    predicate pp_roi_chosen(pp_roi roi) = \let p = roi.policy;
      0 <= p.precision <= PP_ROI_PRECISION_FLOAT16 && 0 <= p.bins <= PP_ROI_BINS_ROUND_END &&
      0 <= p.product <= PP_ROI_PRODUCT_AT_MOST_FLOAT &&
      0 <= p.bin_limit <= PP_ROI_BIN_LIMIT_LAST_CELL && 0 <= p.far_box <= PP_ROI_FAR_BOX_CLAMP &&
      0 <= p.image <= PP_ROI_IMAGE_SKIPS_BOX && 0 <= p.few_boxes <= PP_ROI_FEW_BOXES_REFUSE &&
      0 <= p.nan <= PP_NAN_RESETS && 0 <= p.tie <= PP_TIE_LAST && 0 <= p.start <= PP_START_LOWEST &&
      0 <= p.corners <= PP_ROI_CORNERS_SCALED_PARTS && 0 <= p.single <= PP_ROI_SINGLE_REFUSE &&
      0 <= p.last_sample <= PP_ROI_LAST_SAMPLE_PINNED && 0 <= p.lerp <= PP_ROI_LERP_FUSED &&
      0 <= p.empty_grid <= PP_ROI_EMPTY_GRID_QUOTIENT &&
      0 <= p.outside <= PP_ROI_OUTSIDE_ZERO_WEIGHT &&
      0 <= p.align_max <= PP_ROI_ALIGN_MAX_SAMPLES &&
      0 <= p.align_start <= PP_ROI_ALIGN_START_ZERO &&
      0 <= p.half_pixel <= PP_ROI_HALF_PIXEL_BOTH &&
      0 <= roi.method <= PP_ROI_ALIGN_MAX && 0 <= roi.channels <= PP_ROI_CHANNELS_LEADING;
    predicate pp_roi_unreserved(pp_roi roi) =
      (\forall integer i; 0 <= i < 9 ==> roi.reserved[i] == 0) &&
      (\forall integer i; 0 <= i < 5 ==> roi.policy.reserved[i] == 0);

    // ROI-ATTRIBUTES
    predicate pp_roi_pair(integer least, integer height, integer width) =
      least <= height < 0x80000000 && least <= width < 0x80000000;
    predicate pp_roi_sized(pp_roi roi) =
      pp_roi_pair(1, roi.pooled[0], roi.pooled[1]) &&
      pp_roi_pair(0, roi.margin[0], roi.margin[1]) &&
      (roi.channels != PP_ROI_CHANNELS_SAME ==> pp_roi_pair(1, roi.group[0], roi.group[1]));

    // Only bilinear pooling has parts, and it may need two samples on each axis.
    predicate pp_roi_legal(pp_roi roi) =
      pp_roi_unreserved(roi) && pp_roi_chosen(roi) && pp_roi_sized(roi) &&
      (roi.method != PP_ROI_BILINEAR ? roi.channels != PP_ROI_CHANNELS_PER_PART
       : roi.policy.single == PP_ROI_SINGLE_REFUSE ==> roi.pooled[0] != 1 && roi.pooled[1] != 1);

    // ROI-IMAGE's batch of one, and MKLDNN-SWAP.
    predicate pp_roi_batch(pp_roi_policy p, integer N, integer R) = 0 <= R &&
      (p.image == PP_ROI_IMAGE_IGNORED || p.image == PP_ROI_IMAGE_SKIPS_BOX ==> N == 1) &&
      (p.few_boxes == PP_ROI_FEW_BOXES_REFUSE ==> N <= R);

    // ROI-CHANNELS: the groups divide C, and hold the channel of the last bin.
    predicate pp_roi_grouped(pp_roi roi, integer C) = \let G = roi.group[0] * roi.group[1];
      (roi.channels != PP_ROI_CHANNELS_SAME ==> C % G == 0) &&
      (roi.channels == PP_ROI_CHANNELS_PER_BIN ==>
        (roi.pooled[0] - 1) * roi.group[1] + roi.pooled[1] <= G);

    // ROI-SHAPE: the inputs x that have an output for R boxes; its channels; its size on an axis.
    predicate pp_roi_input(integer rank, integer N, integer C, integer H, integer W) =
      rank == 4 && 0 <= N && 0 <= C && 1 <= H && 1 <= W;
    predicate pp_roi_has_shape(pp_roi roi, pp_shape *x, integer R) =
      pp_roi_legal(roi) && pp_roi_input(x->rank, x->size[0], x->size[1], x->size[2], x->size[3]) &&
      pp_roi_batch(roi.policy, x->size[0], R) && pp_roi_grouped(roi, x->size[1]);
    logic integer pp_roi_divided(integer channels, integer Gh, integer Gw, integer C) =
      channels == PP_ROI_CHANNELS_SAME ? C : C / (Gh * Gw);
    logic integer pp_roi_depth(pp_roi *roi, integer C) =
      pp_roi_divided(roi->channels, roi->group[0], roi->group[1], C);
    logic integer pp_roi_side(pp_roi *roi, integer axis) =
      roi->pooled[axis] + 2 * roi->margin[axis]; */

#endif
