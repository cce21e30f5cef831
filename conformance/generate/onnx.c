/* ONNX's pooling operators and Col2Im. */
#include "generate/layer.h"

#define SLIDING_BEFORE_10                                                                          \
    (HAS_PADS | HAS_END_PADS | HAS_SAME | HAS_SAME_LOWER | HAS_LONG_SIZES | HAS_EMPTY_BATCH)
#define SLIDING (SLIDING_BEFORE_10 | HAS_CEIL | HAS_DILATION)
#define UNPOOLING (HAS_PADS | HAS_END_PADS | PADS_BELOW_KERNEL | HAS_LONG_SIZES)
#define COLUMN_TRAITS (HAS_PADS | HAS_END_PADS | HAS_DILATION | HAS_LONG_SIZES | COLUMNS)

static void set_pads(Draft *draft, Case *test, const Layer *layer)
{
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    for (int axis = 0; axis < layer->axes; axis++) {
        pads[axis] = layer->begin[axis];
        pads[layer->axes + axis] = layer->end[axis];
    }
    draft_set_ints(draft, test, "pads", pads, 2 * layer->axes, 0);
}

/* The versions in which ceil_mode and dilations arrived are given. */
static Case *sliding_pool(Draft *draft, const int *versions, int ceil_since, int dilation_since)
{
    static const char *const paddings[] = {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"};
    int opset = draft_opset(draft, versions, draft->aim == AIM_AXIS ? dilation_since : 1);
    unsigned traits = SLIDING_BEFORE_10 | (opset >= ceil_since ? HAS_CEIL : 0) |
                      (opset >= dilation_since ? HAS_DILATION : 0);
    Layer layer;
    if (!opset || !draw_layer(draft, traits, &layer))
        return NULL;

    Case *test = draft_case(draft, opset);
    case_set_ints(test, "kernel_shape", layer.kernel, layer.axes);
    draft_set_ints(draft, test, "strides", layer.stride, layer.axes, 1);
    if (traits & HAS_DILATION)
        draft_set_ints(draft, test, "dilations", layer.dilation, layer.axes, 1);
    if (layer.padding == PP_PADDING_EXPLICIT)
        set_pads(draft, test, &layer);
    else if (draft->aim == AIM_MIXED && draft_percent(draft, 5)) /* as some exporters write it */
        case_set_ints(test, "pads", (int64_t[2 * PP_MAX_SPATIAL_AXES]){0}, 2 * layer.axes);
    if (layer.padding != PP_PADDING_EXPLICIT || draft_percent(draft, 10))
        case_set_string(test, "auto_pad", paddings[layer.padding]);
    if (traits & HAS_CEIL)
        draft_set_int(draft, test, "ceil_mode", layer.ceil_mode, 0);
    pp_shape shape = layer_shape(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    return test;
}

static Case *max_pool(Draft *draft)
{
    Case *test = sliding_pool(draft, VERSIONS(1, 8, 10, 11, 12, 22), 10, 10);
    if (test && test->opset >= 8) {
        draft_second_output(draft, test);
        draft_set_int(draft, test, "storage_order", draft_percent(draft, 30), 0);
    }
    return test;
}

static Case *average_pool(Draft *draft)
{
    Case *test = sliding_pool(draft, VERSIONS(1, 7, 10, 11, 19, 22), 10, 19);
    if (test && test->opset >= 7)
        draft_set_int(draft, test, "count_include_pad", draft_percent(draft, 50), 0);
    return test;
}

static Case *with_exponent(Draft *draft, Case *test)
{
    if (test)
        draft_set_int(draft, test, "p", DRAFT_INT(draft, 1, 1, 2, 2, 3, 4), 2);
    return test;
}

static Case *lp_pool(Draft *draft)
{
    return with_exponent(draft, sliding_pool(draft, VERSIONS(2, 11, 18, 22), 18, 18));
}

static Case *global_pool(Draft *draft)
{
    int opset = draft_opset(draft, VERSIONS(draft->target->use == USE_POWER ? 2 : 1, 22), 1);
    Layer layer;
    if (!opset || !draw_layer(draft, draft->target->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, opset);
    pp_shape shape = layer_shape(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    return draft->target->use == USE_POWER ? with_exponent(draft, test) : test;
}

static Case *max_unpool(Draft *draft)
{
    int opset = draft_opset(draft, VERSIONS(9, 11, 22), 1);
    Layer layer;
    PerAxis plane;
    if (!opset || !draw_layer(draft, UNPOOLING, &layer) || !layer_unpooled_sizes(&layer, plane))
        return NULL;
    Case *test = draft_case(draft, opset);
    case_set_ints(test, "kernel_shape", layer.kernel, layer.axes);
    draft_set_ints(draft, test, "strides", layer.stride, layer.axes, 1);
    set_pads(draft, test, &layer);
    /* Indices into the default shape lie inside a larger one too, however they are read. */
    layer_add_unpool_inputs(draft, &layer, plane, true, test);
    if (draft_percent(draft, 40)) {
        pp_shape output = layer_shape(&layer);
        case_add_input(test, int64_tensor(SHAPE(output.rank), output.size));
    }
    return test;
}

static Case *col2im(Draft *draft)
{
    int opset = draft_opset(draft, VERSIONS(18), 1);
    Layer layer;
    if (!opset || !draw_layer(draft, COLUMN_TRAITS, &layer))
        return NULL;
    Case *test = draft_case(draft, opset);
    draft_set_ints(draft, test, "strides", layer.stride, layer.axes, 1);
    draft_set_ints(draft, test, "dilations", layer.dilation, layer.axes, 1);
    set_pads(draft, test, &layer);
    pp_shape shape = layer_columns_shape(draft, &layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    case_add_input(test, int64_tensor(SHAPE(layer.axes), layer.size));
    case_add_input(test, int64_tensor(SHAPE(layer.axes), layer.kernel));
    return test;
}

const Target onnx_targets[] = {
    {"onnx", "MaxPool", max_pool, USE_SELECT, ALL_AXES, SLIDING, 16},
    {"onnx", "AveragePool", average_pool, USE_SUM, ALL_AXES, SLIDING, 16},
    {"onnx", "LpPool", lp_pool, USE_POWER, ALL_AXES, SLIDING, 6},
    {"onnx", "GlobalMaxPool", global_pool, USE_SELECT, ALL_AXES, GLOBAL | HAS_LONG_SIZES, 2},
    {"onnx", "GlobalAveragePool", global_pool, USE_SUM, ALL_AXES, GLOBAL | HAS_LONG_SIZES, 3},
    {"onnx", "GlobalLpPool", global_pool, USE_POWER, ALL_AXES, GLOBAL | HAS_LONG_SIZES, 2},
    {"onnx", "MaxUnpool", max_unpool, USE_COPY, ALL_AXES, UNPOOLING, 3},
    {"onnx", "Col2Im", col2im, USE_SUM, ALL_AXES, COLUMN_TRAITS, 3},
    {0},
};
