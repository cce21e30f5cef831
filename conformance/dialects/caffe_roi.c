/* Fast R-CNN's ROIPooling layer, with the names of its roi_pooling_param. */
#include "dialects/registry.h"
#include "operation/roi/roi.h"

static void read_layer(Operation *operation, Attributes *attributes)
{
    pp_roi *roi = &roi_begin(operation, PP_ROI_CAFFE, ROI_CHECKS_IMAGES)->roi;
    roi_flatten_boxes(operation);
    static const char *const names[] = {"pooled_h", "pooled_w"};
    for (int axis = 0; axis < 2; axis++) {
        roi->pooled[axis] = attribute_int(attributes, names[axis], 0);
        if (roi->pooled[axis] < 1)
            operation_refuse(operation, CLASS_INVALID, "%s must be given, and at least 1",
                             names[axis]);
    }
    roi->scale = (float)attribute_double(attributes, "spatial_scale", 1);
}

const Operator caffe_roi_operators[] = {
    {.dialect = "caffe",
     .name = "ROIPooling",
     .read = read_layer,
     .dtypes = DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT64),
     .unsupported_dtypes = DTYPES_ALL,
     .required_inputs = 2,
     .classify = roi_cite,
     .refusal_requirement = "ROI-REFUSE"},
    {0},
};
