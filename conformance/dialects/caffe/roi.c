/* Fast R-CNN's ROIPooling layer, with the names of its roi_pooling_param. */
#include "operation/roi/roi.h"
#include "frontend/attributes.h"
#include "generate/roi_layer.h"

static const Attribute attribute_table[] = {
    {"pooled_h", AS_INTEGER, .usual = 0},
    {"pooled_w", AS_INTEGER, .usual = 0},
    {"spatial_scale", AS_REAL, .usual = 1},
    {0},
};

static void read_layer(Operation *operation, Attributes *attributes)
{
    pp_roi *roi = &roi_begin(operation, PP_ROI_CAFFE, ROI_CHECKS_IMAGES)->roi;
    roi_flatten_boxes(operation);
    static const char *const names[] = {"pooled_h", "pooled_w"};
    for (int axis = 0; axis < 2; axis++) {
        roi->pooled[axis] = attribute_int(attributes, names[axis]);
        if (roi->pooled[axis] < 1)
            operation_refuse(operation, CLASS_INVALID, "%s must be given, and at least 1",
                             names[axis]);
    }
    roi->scale = (float)attribute_real(attributes, "spatial_scale");
}

static Case *draw_pooling(Draft *draft)
{
    RoiLayer layer;
    Case *test = draw_roi_case(draft, 0, 0, USE_SELECT, &layer);
    if (!test)
        return NULL;
    case_set_int(test, "pooled_h", layer.pooled[0]);
    case_set_int(test, "pooled_w", layer.pooled[1]);
    case_set_double(test, "spatial_scale", layer.scale);
    return test;
}

const Operator caffe_roi[] = {
    {"ROIPooling", read_layer, draw_pooling, USE_SELECT, AXES(2), ROI, 2, .dialect = "caffe",
     .framework = "Caffe", .attributes = attribute_table, .required_inputs = 2,
     .dtypes = DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT64), .unsupported_dtypes = DTYPES_ALL,
     .classify = roi_cite, .refusal_requirement = "ROI-REFUSE"},
    {0},
};
