/* Optimisers that fold steps wrongly, or rewrite one node into another that is not the same. They
 * edit the case in its framework's words, as a real one edits a model. */
#include <math.h>

#include "base/json.h"
#include "case/case_json.h"
#include "operation/graph.h"
#include "tests/faults/catalogue.h"

static Step last_step(const Case *test)
{
    return case_step(test, case_step_count(test) - 1);
}

static void drop_last_step(Case *copy)
{
    case_remove_step(copy, case_step_count(copy) - 1);
}

static const Node *last_node(const Operation *operation)
{
    return &operation->graph->nodes[operation->graph->count - 1];
}

static int64_t entry_or(json_object *attributes, const char *name, int entry, int64_t otherwise)
{
    json_object *list = json_object_object_get(attributes, name);
    return list ? json_object_get_int64(json_object_array_get_idx(list, (size_t)entry)) : otherwise;
}

static bool is_padded(const Operation *operation)
{
    const pp_pool_geometry *geometry = &pooling_of(operation)->geometry;
    bool padded = false;
    for (int axis = 0; axis < axes_of(operation); axis++)
        padded |= geometry->pad_begin[axis] || geometry->pad_end[axis];
    return padded;
}

static bool is_dilated(const Operation *operation)
{
    bool dilated = false;
    for (int axis = 0; axis < axes_of(operation); axis++)
        dilated |= pool_of(operation)->axis[axis].dilation > 1;
    return dilated;
}

static bool is_explicit(const Operation *operation)
{
    return pool_of(operation)->padding == PP_PADDING_EXPLICIT;
}

/* Pads. */

static void fold_pad(Case *copy)
{
    Pad pad = last_step(copy).pad;
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    for (int i = 0; i < 2 * pad.axes; i++)
        pads[i] = entry_or(copy->attributes, "pads", i, 0) +
                  (i < pad.axes ? pad.begin[i] : pad.end[i - pad.axes]);
    case_set_ints(copy, "pads", pads, 2 * pad.axes);
    drop_last_step(copy);
}

static void fold_pad_and_count(Case *copy)
{
    fold_pad(copy);
    case_set_int(copy, "count_include_pad", 1);
}

static bool is_explicit_without_indices(const Operation *operation)
{
    return is_explicit(operation) && operation->output_count == 1;
}

static bool leaves_own_pads_uncounted(const Operation *operation)
{
    return is_explicit(operation) && is_padded(operation) && !pool_of(operation)->count_padding;
}

static void fill_with_stored_zeros(Case *copy)
{
    const Tensor *x = copy->inputs[0];
    for (int i = 0; i < case_step_count(copy); i++)
        if (case_step(copy, i).kind == STEP_PAD)
            put(case_step(copy, i).attributes, "value",
                number_to_json(-(double)x->zero_point * x->scale));
}

static void take_beginnings_for_ends(Case *copy)
{
    Pad pad = last_step(copy).pad;
    memcpy(pad.end, pad.begin, sizeof pad.end);
    drop_last_step(copy);
    case_insert_pad(copy, case_step_count(copy), &pad);
}

static void forget_pad_value(Case *copy)
{
    json_object_object_del(last_step(copy).attributes, "value");
}

/* Relu. */

static bool has_no_activation(const Operation *operation)
{
    return !pool_of(operation)->clamp || pool_of(operation)->clamp_low < -1e30F;
}

static void fuse_relu_as_activation(Case *copy)
{
    drop_last_step(copy);
    case_set_string(copy, "fused_activation_function", "RELU");
}

/* Two poolings. */

static bool follows_its_like(const Operation *operation)
{
    const Operation *first = last_node(operation)->pooling;
    return pooling_of(first)->kind == pooling_of(operation)->kind && operation->output_count == 1 &&
           is_explicit(operation) && !is_dilated(first) && !is_dilated(operation) &&
           !is_padded(first) && !pool_of(first)->ceil_mode;
}

static bool plainly_follows_its_like(const Operation *operation)
{
    return follows_its_like(operation) && !is_padded(operation) && !pool_of(operation)->ceil_mode;
}

static void merge(Case *copy, bool as_tiles)
{
    json_object *first = last_step(copy).attributes, *second = copy->attributes;
    int axes = (int)copy->inputs[0]->shape.rank - 2;
    int64_t kernel[PP_MAX_SPATIAL_AXES], strides[PP_MAX_SPATIAL_AXES],
        pads[2 * PP_MAX_SPATIAL_AXES];
    for (int axis = 0; axis < axes; axis++) {
        int64_t side = entry_or(first, "kernel_shape", axis, 1);
        int64_t stride = entry_or(first, "strides", axis, 1);
        kernel[axis] =
            side + (entry_or(second, "kernel_shape", axis, 1) - 1) * (as_tiles ? side : stride);
        strides[axis] = stride * entry_or(second, "strides", axis, 1);
        pads[axis] = stride * entry_or(second, "pads", axis, 0);
        pads[axes + axis] = stride * entry_or(second, "pads", axes + axis, 0);
    }
    case_set_ints(copy, "kernel_shape", kernel, axes);
    case_set_ints(copy, "strides", strides, axes);
    case_set_ints(copy, "pads", pads, 2 * axes);
    drop_last_step(copy);
}

static void merge_by_span(Case *copy)
{
    merge(copy, false);
}

static void merge_by_product(Case *copy)
{
    merge(copy, true);
}

static bool follows_an_average(const Operation *operation)
{
    return pooling_of(last_node(operation)->pooling)->kind == POOLING_AVERAGE;
}

#define AFTER_ZEROS .from[TRAIT_AFTER_ZEROS] = 1
#define AFTER_PAD .from[TRAIT_AFTER_PAD] = 1
#define AFTER_RELU .from[TRAIT_AFTER_RELU] = 1
#define AFTER_POOLING .from[TRAIT_AFTER_POOLING] = 1

const Specimen graph_faults[] = {
    /* https://github.com/onnxsim/onnxsim/issues/290 */
    {"zeros-folded-into-maximum", "folds a Pad of zeros into a maximum's own padding", "onnxsim",
     .cause = "pad-folded", .scope = "onnx/MaxPool", AFTER_ZEROS,
     .when = is_explicit_without_indices, .misread = fold_pad},
    /* https://github.com/microsoft/onnxruntime/pull/23190 */
    {"zeros-folded-into-average", "folds a Pad into an average that does not count padding",
     "ONNX Runtime", .cause = "pad-folded", .scope = "onnx/AveragePool", AFTER_ZEROS,
     .when = is_explicit, .misread = fold_pad},
    /* https://github.com/onnx/optimizer/pull/108 */
    {"fold-counts-own-pads", "folds a Pad into an average, and then counts its own padding too",
     "onnxoptimizer", .cause = "pad-folded-and-counted", .scope = "onnx/AveragePool", AFTER_ZEROS,
     .when = leaves_own_pads_uncounted, .misread = fold_pad_and_count},
    {"fold-moves-indices", "folds a Pad of -infinity into a maximum whose indices are wanted",
     .cause = "pad-folded", .scope = "onnx/MaxPool", .from[TRAIT_AFTER_INFINITY] = 1,
     .from[TRAIT_SECOND_OUTPUT] = 1, .when = is_explicit, .misread = fold_pad},
    {"fold-under-auto-pad", "folds a Pad into pads that auto_pad then overrides",
     .cause = "pad-step-ignored", .scope = ONNX_SLIDING, AFTER_ZEROS, .from[TRAIT_AUTO_PAD] = 1,
     .misread = drop_last_step},
    {"fold-assumes-zeros", "takes any Pad before an average for one of zeros",
     .cause = "pad-value-ignored", .scope = ANY_AVERAGE, AFTER_PAD, .misread = forget_pad_value},
    {"fold-assumes-even-pads", "folds a Pad by its beginnings alone", .cause = "pad-step-even",
     .scope = PYTORCH_MAX " " PYTORCH_AVERAGE, AFTER_PAD, .misread = take_beginnings_for_ends},
    {"pad-stores-zero", "pads a quantised tensor with a stored 0",
     .cause = "pad-step-without-zero-point", .scope = "tflite/*", .dtypes = INT8 | UINT8,
     .from[TRAIT_PAD_STEP] = 1, .misread = fill_with_stored_zeros},
    {"pad-before-boxes-dropped", "drops a Pad of zeros before boxes, which may leave the image",
     .cause = "pad-step-ignored", .scope = "onnx/RoiAlign torchvision/roi_align", AFTER_ZEROS,
     .misread = drop_last_step},
    {"relu-fused-behind-average", "turns a Relu before an average into its activation",
     .cause = "relu-moved-after", .scope = "tflite/AVERAGE_POOL_2D", AFTER_RELU,
     .when = has_no_activation, .misread = fuse_relu_as_activation},
    {"quantised-relu-dropped", "drops a quantised Relu, whatever the zero point",
     .cause = "relu-ignored", .scope = "onnx/*Pool", AFTER_RELU, .from[TRAIT_REQUANTISED] = 1,
     .misread = drop_last_step},
    {"overlapping-averages-merged", "merges two averages, though the first one's windows overlap",
     .cause = "poolings-merged", .scope = "onnx/AveragePool", .dtypes = DTYPES_FLOATS,
     AFTER_POOLING, .when = follows_its_like, .misread = merge_by_span},
    {"maxima-merged-as-tiles", "merges two maxima by multiplying their kernels",
     .scope = "onnx/MaxPool", AFTER_POOLING, .when = plainly_follows_its_like,
     .misread = merge_by_product},
    {"mean-of-means-shortened", "drops any average before a global one",
     .cause = "pooling-step-ignored", .scope = "onnx/GlobalAveragePool tflite/MEAN", AFTER_POOLING,
     .when = follows_an_average, .misread = drop_last_step},
    {"long-chain-crashes", "crashes when it has fused one step and meets another",
     .scope = "onnx/*Pool", .from[TRAIT_SEVERAL_STEPS] = 1, .mishap = SYMPTOM_CRASH},
    {0},
};

/* Single nodes. */

static bool has_one_tap(const Operation *operation)
{
    bool one = true;
    for (int axis = 0; axis < axes_of(operation); axis++)
        one &= pool_of(operation)->axis[axis].kernel == 1;
    return one;
}

static bool is_unpadded_point(const Operation *operation)
{
    return has_one_tap(operation) && !is_padded(operation);
}

/* As a sliding window whose kernel and stride are the quotient. */
static void slide_by_quotient(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    for (int axis = 0; axis < axes_of(copy); axis++) {
        int64_t side = pooling->image.size[axis + 2] / pooling->pool.axis[axis].output;
        pooling->pool.axis[axis] = (pp_pool_axis){.kernel = side, .stride = side, .dilation = 1};
    }
    pooling->pool.windows = PP_WINDOWS_SLIDING;
}

static bool divides_last_axis(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    int64_t last = pooling->image.rank - 1;
    bool shrinks = true;
    for (int64_t axis = 2; axis <= last; axis++)
        shrinks &= pooling->geometry.output.size[axis] > 0 &&
                   pooling->geometry.output.size[axis] <= pooling->image.size[axis];
    return shrinks && pooling->image.size[last] % pooling->geometry.output.size[last] == 0;
}

const Specimen rewrite_faults[] = {
    {"plane-as-global-drops-pads", "takes a kernel of the plane's size for a global pooling",
     .scope = "onnx/MaxPool onnx/AveragePool", .from[TRAIT_WHOLE_WINDOW] = 1,
     .from[TRAIT_PADDED] = 1, .when = is_explicit, IGNORES_OR("pads", "pads-*")},
    {"padded-plane-as-mean", "takes one window over the padded plane for the plane's mean",
     .scope = "onnx/AveragePool", .from[TRAIT_PADDED_WINDOW] = 1, IGNORES("count_include_pad")},
    {"plane-as-mean-drops-divisor", "takes a kernel of the plane's size for a mean, divisor or not",
     .scope = PYTORCH_AVERAGE, .from[TRAIT_WHOLE_WINDOW] = 1, IGNORES("divisor_override")},
    {"plane-as-argmax-drops-order", "takes a kernel of the plane's size for a row-major ArgMax",
     .scope = "onnx/MaxPool", .from[TRAIT_WHOLE_WINDOW] = 1,
     IGNORES_OR("storage_order", "index=tensor")},
    {"point-as-identity-drops-stride", "takes a 1x1 window for nothing, whatever its stride",
     .scope = ONNX_SLIDING, .when = is_unpadded_point, IGNORES_OR("strides", "stride-*")},
    {"point-as-copy-drops-activation", "takes a 1x1 window for a copy, and loses its activation",
     .scope = "tflite/*_POOL_2D", .when = has_one_tap,
     IGNORES_OR("fused_activation_function", "clamp-*")},
    {"tiles-as-reshape-drops-dilation", "takes a stride equal to the kernel for a reshape",
     .scope = "onnx/MaxPool", .from[TRAIT_TILES] = 1, IGNORES_OR("dilations", "dilation-*")},
    {"tiles-as-reshape-drops-ceil",
     "takes a stride equal to the kernel for a reshape, in ceil mode",
     .scope = PYTORCH_MAX " " PYTORCH_AVERAGE, .from[TRAIT_TILES] = 1, IGNORES("ceil_mode")},
    {"adaptive-as-sliding-by-last-axis",
     "takes an adaptive pooling for a sliding one if its last axis divides",
     .scope = "pytorch/adaptive_avg_pool2d pytorch/adaptive_avg_pool3d", .when = divides_last_axis,
     .alter = slide_by_quotient},
    {0},
};
