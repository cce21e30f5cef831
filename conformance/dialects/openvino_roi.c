/* OpenVINO's ROIPooling and PSROIPooling, with the attribute names of its IR. */
#include <inttypes.h>
#include <math.h>

#include "dialects/registry.h"
#include "operation/roi/roi.h"

static pp_roi *begin(Operation *operation, int32_t dialect)
{
    /* The CPU plugin does not round to the nearest bfloat16, so it gets that type's roundoff. */
    operation->sums_in_storage = operation->inputs[0]->dtype == DTYPE_BFLOAT16;
    unsigned checks = ROI_CHECKS_ALL & ~(ROI_CHECKS_IMAGES | ROI_CHECKS_SIGNS);
    return &roi_begin(operation, dialect, checks)->roi;
}

static double read_scale(Operation *operation, Attributes *attributes)
{
    attribute_require(attributes, "spatial_scale");
    float scale = (float)attribute_double(attributes, "spatial_scale", 1);
    if (!isnormal(scale) || scale < 0)
        operation_refuse(operation, CLASS_INVALID,
                         "spatial_scale is %g; it must be a positive, normal float32", scale);
    return scale;
}

static void read_roi_pooling(Operation *operation, Attributes *attributes)
{
    pp_roi *roi = begin(operation, PP_ROI_OPENVINO);
    if (!attribute_ints(attributes, "output_size", 2, roi->pooled)) {
        attribute_require(attributes, "pooled_h");
        attribute_require(attributes, "pooled_w");
    }
    roi->pooled[0] = attribute_int(attributes, "pooled_h", roi->pooled[0]);
    roi->pooled[1] = attribute_int(attributes, "pooled_w", roi->pooled[1]);
    roi->scale = read_scale(operation, attributes);
    roi->method = attribute_choice(attributes, "method", CHOICES("max", "bilinear"), 0)
                      ? PP_ROI_BILINEAR
                      : PP_ROI_MAX;
}

static void read_psroi_pooling(Operation *operation, Attributes *attributes)
{
    pp_roi *roi = begin(operation, PP_ROI_OPENVINO_PS);
    roi_take_boxes_as_float32(operation, DTYPES_FLOATS);
    bool bilinear = attribute_choice(attributes, "mode", CHOICES("average", "bilinear"), 0);
    int64_t size = attribute_int(attributes, "group_size", 1);
    int64_t parts_y = attribute_int(attributes, "spatial_bins_y", 1);
    int64_t parts_x = attribute_int(attributes, "spatial_bins_x", 1);
    roi->method = bilinear ? PP_ROI_BILINEAR : PP_ROI_AVERAGE;
    roi->channels = bilinear ? PP_ROI_CHANNELS_PER_PART : PP_ROI_CHANNELS_PER_BIN;
    roi->pooled[0] = roi->pooled[1] = size;
    roi->group[0] = bilinear ? parts_y : size;
    roi->group[1] = bilinear ? parts_x : size;
    roi->scale = read_scale(operation, attributes);

    attribute_require(attributes, "output_dim");
    int64_t depth = attribute_int(attributes, "output_dim", 1);
    const pp_shape *x = &operation->inputs[0]->shape;
    pp_shape output = {0};
    if (pp_roi_shape(roi, x, 0, &output).rule == PP_OK && output.size[1] != depth)
        operation_refuse(operation, CLASS_INVALID,
                         "output_dim is %" PRId64 "; the input's %" PRId64
                         " channels make %" PRId64,
                         depth, x->size[1], output.size[1]);
}

/* float64 is left out: the CPU plugin computes it in float32. */
#define ROW(op, reader)                                                                            \
    .dialect = "openvino", .name = (op), .read = (reader),                                         \
    .dtypes = DTYPES_FLOATS & ~DTYPE_BIT(DTYPE_FLOAT64), .unsupported_dtypes = DTYPES_ALL,         \
    .required_inputs = 2, .classify = roi_cite, .refusal_requirement = "ROI-REFUSE"

const Operator openvino_roi_operators[] = {
    {ROW("ROIPooling", read_roi_pooling)},
    {ROW("PSROIPooling", read_psroi_pooling)},
    {0},
};
