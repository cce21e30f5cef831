/* torchvision.ops, and its gradients under the dispatcher's names. */
#include <inttypes.h>

#include "dialects/registry.h"
#include "operation/roi/roi.h"

enum {
    ALIGNS = 1,
    SENSITIVE = 2, /* position-sensitive */
};

static Roi *read_method(Operation *operation, Attributes *attributes, int32_t dialect)
{
    int variant = attributes->row->variant;
    Roi *parameters =
        roi_begin(operation, dialect, ROI_CHECKS_BOXES | ROI_CHECKS_CHANNELS | ROI_CHECKS_TYPES);
    pp_roi *roi = &parameters->roi;
    roi->scale = attribute_double(attributes, "spatial_scale", 1);
    roi->method = variant & ALIGNS      ? PP_ROI_ALIGN_AVERAGE
                  : variant & SENSITIVE ? PP_ROI_AVERAGE
                                        : PP_ROI_MAX;
    if (variant & SENSITIVE)
        roi->channels = PP_ROI_CHANNELS_PER_BIN;
    if (variant & ALIGNS) {
        roi->sampling_ratio = attribute_int(attributes, "sampling_ratio", -1);
        roi->aligned = variant & SENSITIVE || attribute_bool(attributes, "aligned", false);
    }
    return parameters;
}

/* Quantised boxes become the floats that they stand for. */
static void dequantise_boxes(Operation *operation)
{
    Tensor *boxes = operation->inputs[ROI_BOXES];
    if (!boxes->quantised)
        operation_refuse(operation, CLASS_INVALID, "inputs[1] must be quantised, as inputs[0] is");
    if (!input_has_dtype(operation, ROI_BOXES, operation->inputs[0]->dtype))
        return;
    if (boxes->data && !tensor_fits(DTYPE_FLOAT32, &boxes->shape)) {
        operation_refuse(operation, CLASS_UNSUPPORTED, "the boxes are too large as float32");
        return;
    }
    Tensor *floats =
        (boxes->data ? tensor_new : tensor_new_shape_only)(DTYPE_FLOAT32, &boxes->shape);
    for (int64_t cell = 0; boxes->data && cell < boxes->cells; cell++)
        tensor_set(floats, cell,
                   (tensor_get(boxes, cell) - (double)boxes->zero_point) * (float)boxes->scale);
    tensor_unref(boxes);
    operation->inputs[ROI_BOXES] = floats;
}

static void read_quantisation(Operation *operation, Roi *parameters)
{
    pp_roi *roi = &parameters->roi;
    const Tensor *x = operation->inputs[0];
    if (!x->quantised)
        operation_refuse(operation, CLASS_INVALID,
                         "inputs[0] is %s; it needs a scale and a zero_point",
                         dtype_name(x->dtype));
    roi->quantum = (float)x->scale;
    roi->zero_point = (int32_t)CLAMP(x->zero_point, INT32_MIN, INT32_MAX);
    parameters->float32_boxes = true;
    dequantise_boxes(operation);
}

static void read_forward(Operation *operation, Attributes *attributes)
{
    bool quantised = !dtype_is_float(operation->inputs[0]->dtype);
    int32_t dialect = attributes->row->variant & SENSITIVE ? PP_ROI_TORCHVISION_PS
                      : quantised                          ? PP_ROI_TORCHVISION_QUANTISED
                                                           : PP_ROI_TORCHVISION;
    Roi *parameters = read_method(operation, attributes, dialect);
    pp_roi *roi = &parameters->roi;
    if (quantised)
        read_quantisation(operation, parameters);
    attribute_require(attributes, "output_size");
    json_object *size = attribute_json(attributes, "output_size");
    bool is_list = json_object_is_type(size, json_type_array);
    if (is_list && json_object_array_length(size) > 2)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "output_size has more than 2 entries, which torchvision does not check");
    (is_list ? attribute_ints : attribute_ints_or_scalar)(attributes, "output_size", 2,
                                                          roi->pooled);
    roi->group[0] = roi->pooled[0];
    roi->group[1] = roi->pooled[1];
}

static int64_t required_int(Attributes *attributes, const char *name)
{
    attribute_require(attributes, name);
    return attribute_int(attributes, name, 1);
}

/* The library reads -1 as "no channel". Torchvision reads outside its tensor. */
static void check_channel_mapping(Operation *operation)
{
    const Tensor *mapping = operation->inputs[ROI_THIRD];
    for (int64_t cell = 0; mapping->dtype == DTYPE_INT32 && mapping->data && cell < mapping->cells;
         cell++) {
        if (tensor_get_int(mapping, cell) < 0)
            operation_refuse(operation, CLASS_UNDEFINED,
                             "channel_mapping holds %" PRId64 ", which is no channel",
                             tensor_get_int(mapping, cell));
    }
}

static void read_backward(Operation *operation, Attributes *attributes)
{
    int variant = attributes->row->variant;
    Roi *roi =
        read_method(operation, attributes,
                    variant & SENSITIVE ? PP_ROI_TORCHVISION_PS_BACKWARD : PP_ROI_TORCHVISION);
    roi->checks = ROI_CHECKS_TYPES;
    roi->backward = true;
    roi->indexed = variant != ALIGNS;
    roi->roi.group[0] = roi->roi.pooled[0] = required_int(attributes, "pooled_height");
    roi->roi.group[1] = roi->roi.pooled[1] = required_int(attributes, "pooled_width");
    static const char *const sizes[] = {"batch_size", "channels", "height", "width"};
    roi->input.rank = G_N_ELEMENTS(sizes);
    for (int axis = 0; axis < roi->input.rank; axis++)
        roi->input.size[axis] = required_int(attributes, sizes[axis]);
    if (variant & SENSITIVE)
        check_channel_mapping(operation);
}

#define ROW(op, reader, inputs, kind, types)                                                       \
    .dialect = "torchvision", .name = (op), .read = (reader), .dtypes = (types),                   \
    .unsupported_dtypes = DTYPES_ALL, .required_inputs = (inputs), .variant = (kind),              \
    .classify = roi_cite, .refusal_requirement = "ROI-REFUSE"

const Operator torchvision_operators[] = {
    {ROW("roi_pool", read_forward, 2, 0, DTYPES_IEEE), .optional_outputs = 1},
    {ROW("ps_roi_pool", read_forward, 2, SENSITIVE, DTYPES_IEEE), .optional_outputs = 1},
    {ROW("roi_align", read_forward, 2, ALIGNS, DTYPES_IEEE | DTYPES_BYTES)},
    {ROW("ps_roi_align", read_forward, 2, ALIGNS | SENSITIVE, DTYPES_IEEE), .optional_outputs = 1},
    {ROW("_roi_pool_backward", read_backward, 3, 0, DTYPES_IEEE)},
    {ROW("_ps_roi_pool_backward", read_backward, 3, SENSITIVE, DTYPES_IEEE)},
    {ROW("_roi_align_backward", read_backward, 2, ALIGNS, DTYPES_IEEE)},
    {ROW("_ps_roi_align_backward", read_backward, 3, ALIGNS | SENSITIVE, DTYPES_IEEE)},
    {0},
};
