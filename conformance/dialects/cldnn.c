/* clDNN's roi_pooling primitive. */
#include "dialects/registry.h"
#include "operation/roi/roi.h"
#include "poolproof/roi_systems.h"

#define CLDNN_DTYPES (DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT16))

static void read_primitive(Operation *operation, Attributes *attributes)
{
    Roi *roi = roi_begin(operation, PP_ROI_CLDNN, ROI_CHECKS_BOXES | ROI_CHECKS_CHANNELS);
    roi_flatten_boxes(operation);
    roi_take_boxes_as_float32(operation, CLDNN_DTYPES);
    int mode =
        attribute_choice(attributes, "mode",
                         CHOICES("max", "average", "average_no_padding", "bilinear"), PP_CLDNN_MAX);
    attribute_require(attributes, "pooled_width");
    attribute_require(attributes, "pooled_height");
    int64_t width = attribute_int(attributes, "pooled_width", 1);
    int64_t height = attribute_int(attributes, "pooled_height", 1);
    float scale = (float)attribute_double(attributes, "spatial_scale", 1);
    int64_t group = attribute_int(attributes, "group_sz", 0);
    operation_check(operation, pp_cldnn_roi_init(&roi->roi, mode, width, height, scale, group));
    attribute_ints_or_scalar(attributes, "output_padding", 2, roi->roi.margin);
}

static void classify(Operation *operation, const Case *test)
{
    const pp_roi *roi = &roi_of(operation)->roi;
    roi_cite(operation, test);
    operation_cite(operation, "CLDNN-MODE");
    if (roi->channels != PP_ROI_CHANNELS_SAME)
        operation_cite(operation, "CLDNN-GROUP");
    if (roi->margin[0] || roi->margin[1])
        operation_cite(operation, "CLDNN-PADDING");
}

const Operator cldnn_operators[] = {
    {.dialect = "cldnn",
     .name = "roi_pooling",
     .read = read_primitive,
     .dtypes = CLDNN_DTYPES,
     .unsupported_dtypes = DTYPES_ALL,
     .required_inputs = 2,
     .classify = classify,
     .refusal_requirement = "ROI-REFUSE"},
    {0},
};
