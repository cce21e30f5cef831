/* The ROI pooling primitives of clDNN and mkl-dnn, described in their own terms. */
#ifndef POOLPROOF_ROI_SYSTEMS_H
#define POOLPROOF_ROI_SYSTEMS_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/roi.h"
#include "poolproof/status.h"

PP_BEGIN_DECLS

enum pp_cldnn_mode {
    PP_CLDNN_MAX,
    PP_CLDNN_AVERAGE,
    PP_CLDNN_AVERAGE_NO_PADDING, /* the same as average */
    PP_CLDNN_BILINEAR,
};

/* The numbers are this library's. */
enum pp_mkldnn_propagation {
    PP_MKLDNN_FORWARD_INFERENCE,
    PP_MKLDNN_FORWARD_TRAINING,
    PP_MKLDNN_BACKWARD,
};

enum pp_mkldnn_algorithm {
    PP_MKLDNN_ROI_MAX,
    PP_MKLDNN_ROI_BILINEAR,
};

#include "poolproof/spec/roi/systems.h"

/* clDNN's roi_pooling constructor: width comes before height. Output padding is roi->margin. */
/*@ requires roi: \valid(roi);
    assigns *roi;
    ensures accepts: \result.rule == PP_OK <==> pp_cldnn_allows(mode, group_sz);
    ensures operation: \result.rule == PP_OK ==>
      pp_is_cldnn_roi(*roi, mode, pooled_height, pooled_width, group_sz, (double)spatial_scale);
    ensures refusal_keeps_roi: \result.rule != PP_OK ==> pp_same_roi(*roi, \old(*roi)); */
PP_MUST_CHECK pp_status pp_cldnn_roi_init(pp_roi *roi, int32_t mode, int64_t pooled_width,
                                          int64_t pooled_height, float spatial_scale,
                                          int64_t group_sz);

/* mkl-dnn's descriptor, for its reference kernel. Like the original, it refuses anything but
 * forward inference and the two algorithms, and checks nothing else. */
/*@ requires roi: \valid(roi);
    assigns *roi;
    ensures accepts: \result.rule == PP_OK <==> pp_mkldnn_allows(propagation, algorithm);
    ensures operation: \result.rule == PP_OK ==>
      pp_is_mkldnn_roi(*roi, algorithm, pooled_h, pooled_w, (double)spatial_scale);
    ensures refusal_keeps_roi: \result.rule != PP_OK ==> pp_same_roi(*roi, \old(*roi)); */
PP_MUST_CHECK pp_status pp_mkldnn_roi_init(pp_roi *roi, int32_t propagation, int32_t algorithm,
                                           int64_t pooled_h, int64_t pooled_w, float spatial_scale);

PP_END_DECLS

#endif
