/* Starts a pp_roi from a row of rows.def. */
#ifndef POOLPROOF_ROI_ROWS_H
#define POOLPROOF_ROI_ROWS_H

#include "poolproof/roi.h"

/*@ requires PP_ROI_ONNX <= dialect <= PP_ROI_OPENVINO_ALIGN;
    assigns \nothing;
    ensures pp_is_roi(\result, dialect, method, channels, height, width, group, scale); */
pp_roi ppi_roi_of(int32_t dialect, int32_t method, int32_t channels, int64_t height, int64_t width,
                  int64_t group, double scale);

#endif
