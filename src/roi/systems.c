#include "poolproof/roi_systems.h"

#include <stdbool.h>

#include "core/status.h"
#include "roi/rows.h"
#include "spec/trusted/float_modes.h"

/* CLDNN-MODE, CLDNN-GROUP */
pp_status pp_cldnn_roi_init(pp_roi *roi, int32_t mode, int64_t pooled_width, int64_t pooled_height,
                            float spatial_scale, int64_t group_sz)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    if (mode < PP_CLDNN_MAX || mode > PP_CLDNN_BILINEAR)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, mode, PP_CLDNN_BILINEAR);
    if (group_sz < 0)
        return ppi_refuse(PP_RULE_CLDNN_GROUP, PPI_NO_AXIS, group_sz, 0);

    const bool bilinear = mode == PP_CLDNN_BILINEAR;
    const int32_t binned = group_sz > 0 ? PP_ROI_CLDNN_GROUPS : PP_ROI_CLDNN;
    const int32_t grouped = bilinear ? PP_ROI_CHANNELS_LEADING : PP_ROI_CHANNELS_PER_BIN;
    const int32_t other = bilinear ? PP_ROI_BILINEAR : PP_ROI_AVERAGE;
    *roi = ppi_roi_of(bilinear ? PP_ROI_CLDNN_BILINEAR : binned,
                      mode == PP_CLDNN_MAX ? PP_ROI_MAX : other,
                      group_sz > 0 ? grouped : PP_ROI_CHANNELS_SAME, pooled_height, pooled_width,
                      group_sz, spatial_scale);
    return ppi_ok();
}

/* MKLDNN-DESCRIPTOR */
pp_status pp_mkldnn_roi_init(pp_roi *roi, int32_t propagation, int32_t algorithm, int64_t pooled_h,
                             int64_t pooled_w, float spatial_scale)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    if (propagation != PP_MKLDNN_FORWARD_INFERENCE)
        return ppi_refuse(PP_RULE_MKLDNN_PROPAGATION, PPI_NO_AXIS, propagation, 0);
    if (algorithm != PP_MKLDNN_ROI_MAX && algorithm != PP_MKLDNN_ROI_BILINEAR)
        return ppi_refuse(PP_RULE_MKLDNN_ALGORITHM, PPI_NO_AXIS, algorithm, 0);

    *roi = ppi_roi_of(PP_ROI_MKLDNN, algorithm == PP_MKLDNN_ROI_MAX ? PP_ROI_MAX : PP_ROI_BILINEAR,
                      PP_ROI_CHANNELS_SAME, pooled_h, pooled_w, 1, spatial_scale);
    return ppi_ok();
}
