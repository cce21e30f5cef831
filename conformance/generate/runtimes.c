/* Pooling in OpenVINO, TFLite, TOSA, oneDNN and Caffe. */
#include "generate/layer.h"

#define OPENVINO (HAS_PADS | HAS_END_PADS | HAS_SAME | HAS_SAME_LOWER | HAS_CEIL | HAS_LONG_SIZES)
#define TOSA (HAS_PADS | HAS_END_PADS | PADS_BELOW_KERNEL | FITS_EXACTLY)
#define ONEDNN (HAS_PADS | HAS_END_PADS | HAS_DILATION | HAS_LONG_SIZES)
#define CAFFE (HAS_PADS | HAS_CEIL | PADS_BELOW_KERNEL)

static Case *openvino_pool(Draft *draft)
{
    static const char *const paddings[] = {"explicit", "valid", "same_upper", "same_lower"};
    bool is_max = draft->target->use == USE_SELECT;
    int opset = is_max ? draft_opset(draft, VERSIONS(1, 8, 14), draft->aim == AIM_AXIS ? 8 : 1)
                       : draft_opset(draft, VERSIONS(1, 14), 1);
    bool has_indices = is_max && opset >= 8;
    Layer layer;
    if (!opset || !draw_layer(draft, OPENVINO | (has_indices ? HAS_DILATION : 0), &layer))
        return NULL;

    Case *test = draft_case(draft, opset);
    case_set_ints(test, "kernel", layer.kernel, layer.axes);
    case_set_ints(test, "strides", layer.stride, layer.axes);
    case_set_ints(test, "pads_begin", layer.begin, layer.axes);
    case_set_ints(test, "pads_end", layer.end, layer.axes);
    draft_set_string(draft, test, "auto_pad", paddings[layer.padding], "explicit");
    const char *rounding = !layer.ceil_mode                          ? "floor"
                           : opset >= 14 && draft_percent(draft, 50) ? "ceil_torch"
                                                                     : "ceil";
    draft_set_string(draft, test, "rounding_type", rounding, "floor");
    if (!is_max)
        case_set_bool(test, "exclude-pad", draft_percent(draft, 50));
    if (has_indices) {
        draft_set_ints(draft, test, "dilations", layer.dilation, layer.axes, 1);
        draft_second_output(draft, test);
        int64_t axis = draft_percent(draft, 50) ? 0 : draft_between(draft, -2, layer.axes + 1);
        draft_set_int(draft, test, "axis", axis, 0);
        const char *index_type = draft->shape_only ? "i64" : DRAFT_WORD(draft, "i64", "i32");
        draft_set_string(draft, test, "index_element_type", index_type, "i64");
    }
    pp_shape shape = layer_shape(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    return test;
}

static Case *tflite_pool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, HAS_SAME, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    case_set_string(test, "padding", layer.padding == PP_PADDING_VALID ? "VALID" : "SAME");
    case_set_int(test, "stride_h", layer.stride[0]);
    case_set_int(test, "stride_w", layer.stride[1]);
    case_set_int(test, "filter_height", layer.kernel[0]);
    case_set_int(test, "filter_width", layer.kernel[1]);
    /* A clamp hides most of what the other aims are after. */
    bool clamps =
        draft_percent(draft, draft->aim == AIM_MIXED || draft->aim == AIM_VALUES ? 50 : 10);
    const char *activation = clamps ? DRAFT_WORD(draft, "RELU", "RELU_N1_TO_1", "RELU6") : "NONE";
    draft_set_string(draft, test, "fused_activation_function", activation, "NONE");

    pp_shape shape = layer_shape_channels_last(&layer);
    Tensor *x = layer_input(draft, &layer, &shape);
    draft_quantise(draft, x);
    case_add_input(test, x);
    return test;
}

static Case *tosa_pool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, TOSA, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    case_set_ints(test, "kernel", layer.kernel, 2);
    case_set_ints(test, "stride", layer.stride, 2);
    case_set_ints(test, "pad",
                  (int64_t[]){layer.begin[0], layer.end[0], layer.begin[1], layer.end[1]}, 4);
    if (draft->target->use == USE_SELECT) {
        const char *nan_mode = DRAFT_WORD(draft, "PROPAGATE", "IGNORE");
        draft_set_string(draft, test, "nan_mode", nan_mode, "PROPAGATE");
    } else if (dtype_is_float(draft->dtype)) {
        bool narrow = draft->dtype == DTYPE_FLOAT16 && draft_percent(draft, 30);
        case_set_string(test, "acc_type", narrow ? "FP16" : "FP32");
    } else {
        case_set_string(test, "acc_type", "INT32");
        draft_set_int(draft, test, "input_zp", draft_zero_point(draft), 0);
        draft_set_int(draft, test, "output_zp", draft_zero_point(draft), 0);
    }
    pp_shape shape = layer_shape_channels_last(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    return test;
}

/* For an operator whose attribute chooses between a maximum and an average. */
static Tensor *input_for(Draft *draft, const Layer *layer, bool is_max)
{
    pp_shape shape = layer_shape(layer);
    return draft_tensor(draft, &shape, is_max ? USE_SELECT : USE_SUM, layer_taps(layer));
}

static Case *onednn_pool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, ONEDNN, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    const char *algorithm = DRAFT_WORD(draft, "pooling_max", "pooling_avg_include_padding",
                                       "pooling_avg_exclude_padding");
    case_set_string(test, "algorithm", algorithm);
    PerAxis gaps;
    for (int axis = 0; axis < layer.axes; axis++) {
        gaps[axis] = layer.dilation[axis] - 1;
        /* A negative end pad crops the input. */
        if (draft->aim == AIM_MIXED && layer.end[axis] == 0 && draft_percent(draft, 10))
            layer.end[axis] = -draft_between(draft, 1, layer.stride[axis]);
    }
    case_set_ints(test, "kernel", layer.kernel, layer.axes);
    case_set_ints(test, "strides", layer.stride, layer.axes);
    draft_set_ints(draft, test, "dilation", gaps, layer.axes, 0);
    case_set_ints(test, "padding_l", layer.begin, layer.axes);
    case_set_ints(test, "padding_r", layer.end, layer.axes);
    case_add_input(test, input_for(draft, &layer, g_str_equal(algorithm, "pooling_max")));
    return test;
}

/* As `both`, or as STEM_h and STEM_w. */
static void set_caffe_pair(Draft *draft, Case *test, const char *both, const char *stem,
                           const int64_t *values, int64_t usual)
{
    if (values[0] == values[1] && draft_percent(draft, 70)) {
        draft_set_int(draft, test, both, values[0], usual);
        return;
    }
    for (int axis = 0; axis < 2; axis++) {
        g_autofree char *name = g_strconcat(stem, axis ? "_w" : "_h", NULL);
        case_set_int(test, name, values[axis]);
    }
}

static Case *caffe_pool(Draft *draft)
{
    bool global = draft->aim != AIM_AXIS && draft_percent(draft, 10);
    Layer layer;
    if (!draw_layer(draft, global ? GLOBAL : CAFFE, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    bool is_max = draft_percent(draft, 50);
    draft_set_string(draft, test, "pool", is_max ? "MAX" : "AVE", "MAX");
    if (global) {
        case_set_bool(test, "global_pooling", true);
    } else {
        set_caffe_pair(draft, test, "kernel_size", "kernel", layer.kernel, 0);
        set_caffe_pair(draft, test, "stride", "stride", layer.stride, 1);
        set_caffe_pair(draft, test, "pad", "pad", layer.begin, 0);
        draft_set_string(draft, test, "round_mode", layer.ceil_mode ? "CEIL" : "FLOOR", "CEIL");
    }
    if (is_max)
        draft_second_output(draft, test);
    case_add_input(test, input_for(draft, &layer, is_max));
    return test;
}

const Target runtime_targets[] = {
    {"openvino", "MaxPool", openvino_pool, USE_SELECT, KERNEL_AXES, OPENVINO | HAS_DILATION, 3},
    {"openvino", "AvgPool", openvino_pool, USE_SUM, KERNEL_AXES, OPENVINO, 3},
    {"tflite", "MAX_POOL_2D", tflite_pool, USE_SELECT, AXES(2), HAS_SAME, 3},
    {"tflite", "AVERAGE_POOL_2D", tflite_pool, USE_SUM, AXES(2), HAS_SAME, 5},
    {"tflite", "L2_POOL_2D", tflite_pool, USE_POWER, AXES(2), HAS_SAME, 2},
    {"tosa", "MAX_POOL2D", tosa_pool, USE_SELECT, AXES(2), TOSA, 2},
    {"tosa", "AVG_POOL2D", tosa_pool, USE_SUM, AXES(2), TOSA, 4},
    {"onednn", "pooling", onednn_pool, USE_SUM, KERNEL_AXES, ONEDNN, 5},
    {"caffe", "Pooling", caffe_pool, USE_SUM, AXES(2), CAFFE, 4},
    {0},
};
