/* The operations that the primitives of clDNN and mkl-dnn stand for (roi-systems.md). */
#ifndef POOLPROOF_SPEC_ROI_SYSTEMS_H
#define POOLPROOF_SPEC_ROI_SYSTEMS_H

/*@ // CLDNN-MODE and CLDNN-GROUP, for a group_sz G.
    predicate pp_is_cldnn_roi(pp_roi roi, integer mode, integer Ph, integer Pw, integer G,
                              double S) =
      \let method = mode == PP_CLDNN_MAX ? PP_ROI_MAX : PP_ROI_AVERAGE;
      mode == PP_CLDNN_BILINEAR
        ? pp_is_roi(roi, PP_ROI_CLDNN_BILINEAR, PP_ROI_BILINEAR,
                    G == 0 ? PP_ROI_CHANNELS_SAME : PP_ROI_CHANNELS_LEADING, Ph, Pw, G, S)
      : G == 0 ? pp_is_roi(roi, PP_ROI_CLDNN, method, PP_ROI_CHANNELS_SAME, Ph, Pw, G, S)
      : pp_is_roi(roi, PP_ROI_CLDNN_GROUPS, method, PP_ROI_CHANNELS_PER_BIN, Ph, Pw, G, S);
    predicate pp_cldnn_allows(integer mode, integer G) = 0 <= G &&
      (mode == PP_CLDNN_MAX || mode == PP_CLDNN_AVERAGE || mode == PP_CLDNN_AVERAGE_NO_PADDING ||
       mode == PP_CLDNN_BILINEAR);

    // MKLDNN-DESCRIPTOR
    predicate pp_mkldnn_allows(integer propagation, integer algorithm) =
      propagation == PP_MKLDNN_FORWARD_INFERENCE &&
      (algorithm == PP_MKLDNN_ROI_MAX || algorithm == PP_MKLDNN_ROI_BILINEAR);
    predicate pp_is_mkldnn_roi(pp_roi roi, integer algorithm, integer Ph, integer Pw, double S) =
      pp_is_roi(roi, PP_ROI_MKLDNN, algorithm == PP_MKLDNN_ROI_MAX ? PP_ROI_MAX : PP_ROI_BILINEAR,
                PP_ROI_CHANNELS_SAME, Ph, Pw, 1, S); */

#endif
