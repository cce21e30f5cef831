/* Shape inference that goes wrong only where a size is unknown, and some that is unusual but right. */
#include "case/unknown.h"
#include "tests/faults/catalogue.h"

#define CHANNELS_FIRST_SLIDING                                                                     \
    ONNX_SLIDING " openvino/MaxPool openvino/AvgPool onednn/* caffe/Pooling dldt-2019r1/*"

/* Changes each output's size on one axis. */
static void resize(Result *result, int64_t axis, int64_t size)
{
    for (int output = 0; output < result->output_count; output++) {
        Tensor *tensor = result->outputs[output];
        tensor->shape.size[axis] = size;
        tensor->cells = pp_shape_cells(&tensor->shape);
    }
}

static void forget_plane(const Operation *operation, Result *result)
{
    bool channels_last = operation_outline(operation).channels_last;
    for (int64_t axis = 2; axis < result->outputs[0]->shape.rank; axis++)
        resize(result, axis - channels_last, SIZE_UNKNOWN);
}

static void forget_all(G_GNUC_UNUSED const Operation *operation, Result *result)
{
    for (int64_t axis = 0; axis < result->outputs[0]->shape.rank; axis++)
        resize(result, axis, SIZE_UNKNOWN);
}

static void copy_unknown_axes(const Operation *operation, Result *result)
{
    const pp_shape *input = &operation->inputs[0]->shape;
    for (int64_t axis = input->rank - (operation_outline(operation).image.rank - 2);
         axis < input->rank; axis++)
        if (input->size[axis] == SIZE_UNKNOWN)
            resize(result, axis, SIZE_UNKNOWN);
}

static void write_zeros(G_GNUC_UNUSED const Operation *operation, Result *result)
{
    for (int64_t axis = 0; axis < result->outputs[0]->shape.rank; axis++)
        if (result->outputs[0]->shape.size[axis] == SIZE_UNKNOWN)
            resize(result, axis, 0);
}

static void pin_first_axis(G_GNUC_UNUSED const Operation *operation, Result *result)
{
    resize(result, 0, 1);
}

static void count_boxes_by_batch(const Operation *operation, Result *result)
{
    resize(result, 0, operation->inputs[0]->shape.size[0]);
}

/* As a converter does that fixes each dynamic size before it looks at the model. */
static void pin_inputs(Case *copy)
{
    for (int input = 0; input < copy->input_count; input++) {
        g_autoptr(Tensor) given = copy->inputs[input];
        pp_shape shape = shape_completed(&given->shape, 1);
        copy->inputs[input] = tensor_copy(given);
        copy->inputs[input]->shape = shape;
    }
}

/* The formula in floor mode, on the -1 that marks an unknown size. Less than 0 stays unknown. */
static void compute_with_marker(const Operation *operation, Result *result)
{
    for (int axis = 0; axis < axes_of(operation); axis++) {
        const pp_pool_axis *given = &pool_of(operation)->axis[axis];
        int64_t room =
            given->pad_begin + given->pad_end - 1 - (given->kernel - 1) * given->dilation - 1;
        if (pooling_of(operation)->image.size[axis + 2] == SIZE_UNKNOWN && room >= -given->stride)
            resize(result, axis + 2, (room + given->stride) / given->stride);
    }
}

static bool floors_explicit_pads(const Operation *operation)
{
    return pool_of(operation)->padding == PP_PADDING_EXPLICIT && !pool_of(operation)->ceil_mode;
}

static bool pads_same(const Operation *operation)
{
    return pool_of(operation)->padding >= PP_PADDING_SAME_UPPER;
}

static void round_down(Operation *copy)
{
    pool_of(copy)->ceil_mode = 0;
}

static void forget_channels(G_GNUC_UNUSED const Operation *operation, Result *result)
{
    resize(result, 1, SIZE_UNKNOWN);
}

#define WITH(...) .from = {[TRAIT_SHAPE_ONLY] = 1, __VA_ARGS__}
#define UNKNOWN(trait) WITH([trait] = 1)

const Specimen unknown_faults[] = {
    {"one-unknown-spoils-plane", "makes all spatial sizes unknown if one is", "TensorFlow",
     .scope = CHANNELS_FIRST_SLIDING " tflite/*_POOL_2D tosa/*", UNKNOWN(TRAIT_UNKNOWN_SPATIAL),
     .rewrite = forget_plane, .cause = "unknown-spreads-within-plane unknown-spreads-to-plane"},
    {"same-needs-whole-plane", "resolves SAME padding only if every spatial size is known",
     .scope = ONNX_SLIDING " openvino/MaxPool openvino/AvgPool", UNKNOWN(TRAIT_UNKNOWN_SPATIAL),
     .when = pads_same, .rewrite = forget_plane,
     .cause = "unknown-spreads-within-plane unknown-spreads-to-plane"},
    {"dynamic-batch-loses-plane", "infers no spatial size under an unknown batch",
     .scope = CHANNELS_FIRST_SLIDING, UNKNOWN(TRAIT_UNKNOWN_BATCH), .rewrite = forget_plane,
     .cause = "unknown-spreads-to-plane"},
    {"static-or-nothing", "infers only the rank unless every size is known",
     .scope = "onnx/* torchvision/*", UNKNOWN(TRAIT_UNKNOWN), .rewrite = forget_all,
     .cause = "unknown-spreads-everywhere"},
    {"global-stays-dynamic", "leaves a global or adaptive output unknown where the input is",
     .scope = "onnx/Global* pytorch/adaptive_*_pool?d", UNKNOWN(TRAIT_UNKNOWN_SPATIAL),
     .rewrite = copy_unknown_axes, .cause = "unknown-passed-through"},
    {"unknown-written-as-zero", "reports an unknown size as 0", .scope = "onnx/* pytorch/*fold",
     UNKNOWN(TRAIT_UNKNOWN), .rewrite = write_zeros, .cause = "unknown-becomes-zero"},
    {"batch-pinned-to-one", "fixes an unknown batch at 1", .scope = "tflite/* tosa/* onnx/*ePool",
     UNKNOWN(TRAIT_UNKNOWN_BATCH), .rewrite = pin_first_axis, .cause = "unknown-batch-becomes-one"},
    {"dynamic-sizes-pinned", "puts 1 in place of each unknown size, and infers from that",
     .scope = "tflite/*_POOL_2D", UNKNOWN(TRAIT_UNKNOWN), .when = pads_same, .misread = pin_inputs,
     .cause = "unknown-taken-as-one unknown-becomes-one"},
    {"marker-used-as-size", "counts windows from the -1 that marks an unknown size",
     .scope = ONNX_SLIDING, UNKNOWN(TRAIT_UNKNOWN_SPATIAL), .when = floors_explicit_pads,
     .rewrite = compute_with_marker, .cause = "unknown-axis-taken-as:-1"},
    {"dynamic-path-floors", "forgets ceil mode in the code for a partly known shape",
     .scope = "onnx/MaxPool onnx/AveragePool pytorch/max_pool?d pytorch/avg_pool?d",
     UNKNOWN(TRAIT_UNKNOWN), .alter = round_down, .cause = "rounds-size-down ignores:ceil_mode"},
    {"boxes-counted-by-batch", "gives the batch for an unknown number of boxes",
     .scope = "onnx/*Roi* torchvision/* openvino/*ROI*", UNKNOWN(TRAIT_UNKNOWN_BOXES),
     .rewrite = count_boxes_by_batch},
    {"output-dim-unread", "leaves the output's channels unknown, though output_dim states them",
     .scope = "openvino/PSROIPooling", UNKNOWN(TRAIT_UNKNOWN_CHANNELS), .rewrite = forget_channels},
    {"dynamic-plane-refused", "finds that no window fits an unknown axis",
     .scope = "onnx/MaxPool pytorch/max_pool?d pytorch/unfold", UNKNOWN(TRAIT_UNKNOWN_SPATIAL),
     .refuses = "the kernel is larger than the padded input"},
    {0},
};

/* Each reads a size that its inputs share from one of them alone. */
static void take_from(const Operation *operation, Result *result, int input, int axis)
{
    if (operation->inputs[input]->shape.size[axis] == SIZE_UNKNOWN)
        resize(result, axis, SIZE_UNKNOWN);
}

static void count_corners(const Operation *operation, Result *result)
{
    take_from(operation, result, 1, 0);
}

static void count_images(const Operation *operation, Result *result)
{
    take_from(operation, result, 2, 0);
}

static void unpool_as_onnx(const Operation *operation, Result *result)
{
    for (int axis = 0; axis < (operation->inputs[2] ? 2 : result->outputs[0]->shape.rank); axis++)
        take_from(operation, result, axis == 1, axis);
}

const Specimen legal_inferrers[] = {
    {"boxes-from-corners", "counts RoiAlign's boxes by their corners alone",
     .scope = "onnx/RoiAlign", UNKNOWN(TRAIT_UNKNOWN), .rewrite = count_corners},
    {"boxes-from-images", "counts RoiAlign's boxes by their images' numbers alone",
     .scope = "onnx/RoiAlign", UNKNOWN(TRAIT_UNKNOWN), .rewrite = count_images},
    {"unpool-channels-from-indices",
     "takes MaxUnpool's channels from the indices, and the other sizes from the values", "ONNX",
     .scope = "onnx/MaxUnpool", UNKNOWN(TRAIT_UNKNOWN), .rewrite = unpool_as_onnx},
    {0},
};
