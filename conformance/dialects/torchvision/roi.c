/* torchvision.ops, and its gradients under the dispatcher's names. */
#include <inttypes.h>

#include "frontend/attributes.h"
#include "generate/roi_layer.h"
#include "operation/roi/roi.h"

enum {
    FORWARD = 1,
    BACKWARD = 2,
    ALIGNS = 4,
    SENSITIVE = 8,    /* position-sensitive */
    PLAIN_ALIGN = 16, /* an align that is not */
};

static const Attribute attribute_table[] = {
    {"spatial_scale", AS_REAL, .usual = 1},
    {"sampling_ratio", AS_INTEGER, .usual = -1, .of = ALIGNS},
    {"aligned", AS_FLAG, .usual = false, .of = PLAIN_ALIGN},
    {"output_size", AS_LIST_OR_INTEGER, .required = true, .of = FORWARD},
    {"pooled_height", AS_INTEGER, .required = true, .of = BACKWARD},
    {"pooled_width", AS_INTEGER, .required = true, .of = BACKWARD},
    {"batch_size", AS_INTEGER, .required = true, .of = BACKWARD, .repeats = REPEATS_BATCH},
    {"channels", AS_INTEGER, .required = true, .of = BACKWARD, .repeats = REPEATS_CHANNELS},
    {"height", AS_INTEGER, .required = true, .of = BACKWARD, .repeats = REPEATS_HEIGHT},
    {"width", AS_INTEGER, .required = true, .of = BACKWARD, .repeats = REPEATS_WIDTH},
    {0},
};

static const char *const size_names[] = {"batch_size", "channels", "height", "width"};

extern const Operator torchvision_roi[];

static Roi *read_method(Operation *operation, Attributes *attributes, int32_t dialect)
{
    unsigned is = attributes->row->is;
    Roi *parameters =
        roi_begin(operation, dialect, ROI_CHECKS_BOXES | ROI_CHECKS_CHANNELS | ROI_CHECKS_TYPES);
    pp_roi *roi = &parameters->roi;
    roi->scale = attribute_real(attributes, "spatial_scale");
    roi->method = is & ALIGNS ? PP_ROI_ALIGN_AVERAGE : is & SENSITIVE ? PP_ROI_AVERAGE : PP_ROI_MAX;
    if (is & SENSITIVE)
        roi->channels = PP_ROI_CHANNELS_PER_BIN;
    if (is & ALIGNS) {
        roi->sampling_ratio = attribute_int(attributes, "sampling_ratio");
        roi->aligned = is & SENSITIVE || attribute_flag(attributes, "aligned");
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
    int32_t dialect = attributes->row->is & SENSITIVE ? PP_ROI_TORCHVISION_PS
                      : quantised                     ? PP_ROI_TORCHVISION_QUANTISED
                                                      : PP_ROI_TORCHVISION;
    Roi *parameters = read_method(operation, attributes, dialect);
    pp_roi *roi = &parameters->roi;
    if (quantised)
        read_quantisation(operation, parameters);
    if (attribute_length(attributes, "output_size") > 2)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "output_size has more than 2 entries, which torchvision does not check");
    attribute_ints(attributes, "output_size", 2, roi->pooled);
    roi->group[0] = roi->pooled[0];
    roi->group[1] = roi->pooled[1];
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
    unsigned is = attributes->row->is;
    Roi *roi = read_method(operation, attributes,
                           is & SENSITIVE ? PP_ROI_TORCHVISION_PS_BACKWARD : PP_ROI_TORCHVISION);
    roi->checks = ROI_CHECKS_TYPES;
    roi->backward = true;
    roi->indexed = !(is & PLAIN_ALIGN);
    roi->roi.group[0] = roi->roi.pooled[0] = attribute_int(attributes, "pooled_height");
    roi->roi.group[1] = roi->roi.pooled[1] = attribute_int(attributes, "pooled_width");
    roi->input.rank = G_N_ELEMENTS(size_names);
    for (int axis = 0; axis < roi->input.rank; axis++)
        roi->input.size[axis] = attribute_int(attributes, size_names[axis]);
    if (is & SENSITIVE)
        check_channel_mapping(operation);
}

/* What the forward operators and their gradients share. */
typedef struct {
    RoiLayer layer;
    bool aligned;
    int64_t sampling_ratio;
} Pass;

static Case *draw_pass(Draft *draft, Pass *pass)
{
    unsigned is = draft->row->is;
    pass->aligned = is & SENSITIVE || draft_percent(draft, 50);
    pass->sampling_ratio = roi_sampling_ratio(draft, DRAFT_INT(draft, -1, -1, 0, 1, 2, 2, 3));
    unsigned style = (is & SENSITIVE ? ROI_PER_BIN : 0) |
                     (is & ALIGNS ? roi_align_style(pass->aligned, pass->sampling_ratio) : 0) |
                     (dtype_is_float(draft->dtype) ? 0 : ROI_ONE_IMAGE);
    Case *test = draw_roi_case(draft, 0, style, draft->row->use, &pass->layer);
    if (!test)
        return NULL;
    draft_quantise(draft, test->inputs[0]);
    const int64_t *pooled = pass->layer.pooled;
    if (pooled[0] == pooled[1] && draft_percent(draft, 50))
        case_set_int(test, "output_size", pooled[0]);
    else
        case_set_ints(test, "output_size", pooled, 2);
    draft_set_real(draft, test, "spatial_scale", pass->layer.scale);
    if (is & ALIGNS)
        draft_set(draft, test, "sampling_ratio", pass->sampling_ratio);
    if (is & PLAIN_ALIGN)
        draft_set(draft, test, "aligned", pass->aligned);
    return test;
}

static Case *draw_forward(Draft *draft)
{
    Pass pass;
    Case *test = draw_pass(draft, &pass);
    if (test && draft->row->optional_outputs)
        draft_second_output(draft, test);
    return test;
}

static Case *draw_backward(Draft *draft)
{
    unsigned is = draft->row->is;
    Pass pass;
    g_autoptr(Case) forward = draw_pass(draft, &pass);
    Tensor *second;
    Use use = is & ALIGNS ? USE_BLEND : USE_SUM;
    Case *test = draft_gradient(draft, torchvision_roi, forward, use, &second);
    if (!test)
        return NULL;
    case_add_input(test, tensor_ref(forward->inputs[1]));
    if (second)
        case_add_input(test, second);
    case_set_double(test, "spatial_scale", pass.layer.scale);
    case_set_int(test, "pooled_height", pass.layer.pooled[0]);
    case_set_int(test, "pooled_width", pass.layer.pooled[1]);
    for (size_t axis = 0; axis < G_N_ELEMENTS(size_names); axis++)
        case_set_int(test, size_names[axis], forward->inputs[0]->shape.size[axis]);
    if (is & ALIGNS)
        case_set_int(test, "sampling_ratio", pass.sampling_ratio);
    if (is & PLAIN_ALIGN)
        case_set_bool(test, "aligned", pass.aligned);
    return test;
}

#define COMMON                                                                                     \
    .dialect = "torchvision", .framework = "torchvision", .attributes = attribute_table,           \
    .unsupported_dtypes = DTYPES_ALL, .classify = roi_cite, .refusal_requirement = "ROI-REFUSE"
#define PASS(op, use, weight, kind)                                                                \
    op, read_forward, draw_forward, use, AXES(2), ROI, weight, COMMON, .is = FORWARD | (kind),     \
                                                                       .required_inputs = 2
#define GRADIENT(op, use, kind)                                                                    \
    "_" op "_backward", read_backward, draw_backward, use, AXES(2),                                \
        ROI | NO_SHAPE_CASES | ((use) == USE_SELECT ? SKIPS_BOX_ENTRIES : 0), 1, COMMON,           \
        .is = BACKWARD | (kind), .dtypes = DTYPES_IEEE, .forward = (op)

const Operator torchvision_roi[] = {
    {PASS("roi_pool", USE_SELECT, 2, 0), .optional_outputs = 1, .dtypes = DTYPES_IEEE},
    {PASS("ps_roi_pool", USE_SUM, 2, SENSITIVE), .optional_outputs = 1, .dtypes = DTYPES_IEEE},
    {PASS("roi_align", USE_BLEND, 2, ALIGNS | PLAIN_ALIGN), .dtypes = DTYPES_IEEE | DTYPES_BYTES},
    {PASS("ps_roi_align", USE_BLEND, 1, ALIGNS | SENSITIVE), .optional_outputs = 1,
     .dtypes = DTYPES_IEEE},
    {GRADIENT("roi_pool", USE_SELECT, 0), .required_inputs = 3},
    {GRADIENT("ps_roi_pool", USE_SUM, SENSITIVE), .required_inputs = 3},
    {GRADIENT("roi_align", USE_BLEND, ALIGNS | PLAIN_ALIGN), .required_inputs = 2},
    {GRADIENT("ps_roi_align", USE_BLEND, ALIGNS | SENSITIVE), .required_inputs = 3},
    {0},
};
