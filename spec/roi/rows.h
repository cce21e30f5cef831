/* What the functions that start a pp_roi give. docs/dialects.md has the rows of policies, and
 * roi-systems.md the rules of clDNN and mkl-dnn. */
#ifndef POOLPROOF_SPEC_ROI_ROWS_H
#define POOLPROOF_SPEC_ROI_ROWS_H

/*@ // The policies of dialect d, column by column. The last choice of each is ONNX's.
    predicate pp_has_row_boxes(pp_roi_policy p, integer d) =
      \let ps = d == PP_ROI_TORCHVISION_PS || d == PP_ROI_TORCHVISION_PS_BACKWARD;
      \let mkldnn = d == PP_ROI_OPENVINO || d == PP_ROI_MKLDNN || d == PP_ROI_MKLDNN_JIT;
      p.precision ==
        (d == PP_ROI_TORCHVISION || ps ? PP_ROI_PRECISION_ELEMENT : PP_ROI_PRECISION_WIDE) &&
      p.bins == (d == PP_ROI_TORCHVISION || d == PP_ROI_CAFFE ? PP_ROI_BINS_FLOAT
                 : ps ? PP_ROI_BINS_EXCLUSIVE
                 : d == PP_ROI_OPENVINO_PS ? PP_ROI_BINS_ROUND_END
                 : d == PP_ROI_CLDNN_GROUPS ? PP_ROI_BINS_ROUND_FIRST : PP_ROI_BINS_EXACT) &&
      p.product == (d == PP_ROI_TORCHVISION_PS_BACKWARD ? PP_ROI_PRODUCT_AT_MOST_FLOAT
                    : mkldnn ? PP_ROI_PRODUCT_DOUBLE : PP_ROI_PRODUCT_COORDINATE) &&
      p.bin_limit ==
        (d == PP_ROI_TORCHVISION_PS ? PP_ROI_BIN_LIMIT_LAST_CELL : PP_ROI_BIN_LIMIT_SIZE) &&
      p.far_box == (d == PP_ROI_CLDNN_GROUPS ? PP_ROI_FAR_BOX_CLAMP : PP_ROI_FAR_BOX_REFUSE) &&
      p.image == (mkldnn || d == PP_ROI_OPENVINO_PS ? PP_ROI_IMAGE_ENDS_LIST
                  : d == PP_ROI_CLDNN || d == PP_ROI_CLDNN_GROUPS ||
                    d == PP_ROI_TORCHVISION_QUANTISED ? PP_ROI_IMAGE_IGNORED
                  : d == PP_ROI_CLDNN_BILINEAR ? PP_ROI_IMAGE_SKIPS_BOX : PP_ROI_IMAGE_CHECKED) &&
      p.few_boxes == (d == PP_ROI_MKLDNN ? PP_ROI_FEW_BOXES_REFUSE : PP_ROI_FEW_BOXES_ACCEPT);

    predicate pp_has_row_maximum(pp_roi_policy p, integer d) =
      \let skips = d == PP_ROI_TORCHVISION || d == PP_ROI_CAFFE || d == PP_ROI_MKLDNN;
      \let cldnn = d == PP_ROI_CLDNN || d == PP_ROI_CLDNN_GROUPS;
      p.nan == (skips || d == PP_ROI_OPENVINO || d == PP_ROI_MKLDNN_JIT ||
                d == PP_ROI_OPENVINO_ALIGN ? PP_NAN_STICKS
                : cldnn ? PP_NAN_RESETS : PP_NAN_FIRST_WINS) &&
      p.tie == (cldnn ? PP_TIE_LAST : PP_TIE_FIRST) &&
      p.start == (skips || cldnn ? PP_START_LOWEST : PP_START_FIRST_TAP);

    predicate pp_has_row_bilinear(pp_roi_policy p, integer d) =
      p.corners ==
        (d == PP_ROI_OPENVINO_PS ? PP_ROI_CORNERS_SCALED_PARTS : PP_ROI_CORNERS_AS_GIVEN) &&
      p.single == (d == PP_ROI_CLDNN_BILINEAR || d == PP_ROI_MKLDNN || d == PP_ROI_MKLDNN_JIT
                     ? PP_ROI_SINGLE_REFUSE : PP_ROI_SINGLE_CENTRE) &&
      p.last_sample ==
        (d == PP_ROI_OPENVINO ? PP_ROI_LAST_SAMPLE_PINNED : PP_ROI_LAST_SAMPLE_STEPPED) &&
      p.lerp == (d == PP_ROI_OPENVINO || d == PP_ROI_MKLDNN_JIT ? PP_ROI_LERP_FUSED
                                                                : PP_ROI_LERP_UNFUSED);

    predicate pp_has_row_align(pp_roi_policy p, integer d) =
      \let openvino = d == PP_ROI_OPENVINO_ALIGN;
      p.empty_grid == (d == PP_ROI_TORCHVISION || d == PP_ROI_TORCHVISION_QUANTISED || openvino
                         ? PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE
                       : d == PP_ROI_TORCHVISION_PS || d == PP_ROI_TORCHVISION_PS_BACKWARD
                         ? PP_ROI_EMPTY_GRID_QUOTIENT : PP_ROI_EMPTY_GRID_ZERO) &&
      p.outside ==
        (d == PP_ROI_TORCHVISION || openvino ? PP_ROI_OUTSIDE_ZERO_WEIGHT : PP_ROI_OUTSIDE_ZERO) &&
      p.align_max == (openvino ? PP_ROI_ALIGN_MAX_SAMPLES : PP_ROI_ALIGN_MAX_TERMS) &&
      p.align_start == (openvino ? PP_ROI_ALIGN_START_ZERO : PP_ROI_ALIGN_START_AS_BINS) &&
      p.half_pixel == PP_ROI_HALF_PIXEL_OUTPUT;

    predicate pp_is_roi_row(pp_roi_policy p, integer d) =
      pp_has_row_boxes(p, d) && pp_has_row_maximum(p, d) && pp_has_row_bilinear(p, d) &&
      pp_has_row_align(p, d) && \forall integer i; 0 <= i < 5 ==> p.reserved[i] == 0;

    // An operation with these attributes, and the defaults for the rest.
    predicate pp_is_roi(pp_roi roi, integer dialect, integer method, integer channels, integer Ph,
                        integer Pw, integer G, double S) =
      pp_is_roi_row(roi.policy, dialect) && roi.method == method && roi.channels == channels &&
      roi.pooled[0] == Ph && roi.pooled[1] == Pw && roi.group[0] == G && roi.group[1] == G &&
      roi.margin[0] == 0 && roi.margin[1] == 0 && pp_same_f64(roi.scale, S) &&
      roi.sampling_ratio == 0 && roi.aligned == 0 && roi.zero_point == 0 &&
      pp_same_f32(roi.quantum, (float)1) && pp_same_f32(roi.extrapolation, (float)0) &&
      roi.nearest == 0 && \forall integer i; 0 <= i < 9 ==> roi.reserved[i] == 0;

    // Identity, as in pp_same_f64.
    type pp_exact_roi = pp_Exact_roi(pp_roi);
    predicate pp_same_roi(pp_roi a, pp_roi b) = pp_Exact_roi(a) == pp_Exact_roi(b); */

#endif
