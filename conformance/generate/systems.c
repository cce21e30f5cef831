/* Tesseract's layers, the Inference Engine's shape inference, and Darknet. */
#include <inttypes.h>

#include "dialects/registry.h"
#include "generate/layer.h"

#define DLDT                                                                                       \
    (HAS_PADS | HAS_END_PADS | HAS_SAME | HAS_SAME_LOWER | HAS_CEIL | HAS_LONG_SIZES | SHAPES_ONLY)
#define DARKNET_COLUMNS (HAS_PADS | SQUARE | ONE_IMAGE | COLUMNS | NEVER_REFUSES)
#define DARKNET_POOL (HAS_PADS | HAS_END_PADS | SQUARE | NEVER_REFUSES)

/* Sizes for a batch of different images. One is as high as the array and one as wide. */
static Tensor *draw_image_sizes(Draft *draft, const Layer *layer)
{
    Tensor *sizes = tensor_new(DTYPE_INT64, SHAPE(layer->batch, 2));
    for (int axis = 0; axis < 2; axis++) {
        int64_t largest = draft_between(draft, 0, layer->batch - 1);
        for (int64_t image = 0; image < layer->batch; image++) {
            int64_t least = image == largest ? layer->size[axis] : layer->kernel[axis];
            tensor_set_int(sizes, image * 2 + axis, draft_between(draft, least, layer->size[axis]));
        }
    }
    return sizes;
}

static Case *tesseract_pass(Draft *draft, int sizes_percent)
{
    Layer layer;
    if (!draw_layer(draft, TILED, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    case_set_int(test, "x_scale", layer.kernel[1]);
    case_set_int(test, "y_scale", layer.kernel[0]);
    pp_shape shape = layer_shape_channels_last(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    if (!draft->shape_only && draft_percent(draft, sizes_percent))
        case_add_input(test, draw_image_sizes(draft, &layer));
    return test;
}

static Case *tesseract_forward(Draft *draft)
{
    Case *test = tesseract_pass(draft, 60);
    if (test && draft->target->use == USE_SELECT)
        draft_second_output(draft, test);
    return test;
}

/* Runs the forward case for its output's shape and time steps, and turns it into its gradient. */
static Case *tesseract_backward(Draft *draft)
{
    bool is_max = draft->target->use == USE_SELECT;
    g_autoptr(Case) pass = tesseract_pass(draft, 100);
    if (!pass)
        return NULL;
    g_free(pass->op);
    pass->op = g_strdup(is_max ? "Maxpool" : "Reconfig");
    pass->output_count = is_max ? 2 : 1;
    g_autoptr(Result) result = case_evaluate(pass, PATH_REF);
    if (result->status != RESULT_OK)
        return NULL;

    Case *test = draft_case(draft, 0);
    json_object_put(test->attributes);
    test->attributes = json_object_get(pass->attributes);
    case_add_input(test, draft_tensor(draft, &result->outputs[0]->shape, USE_COPY, 1));
    if (is_max)
        case_add_input(test, tensor_ref(result->outputs[1]));
    case_add_input(test, tensor_ref(pass->inputs[1]));
    return test;
}

/* "3,3", or left out half the time if `is_default`. */
static void set_text(Draft *draft, Case *test, const char *name, const int64_t *values, int count,
                     bool is_default)
{
    if (is_default && draft_percent(draft, 50))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int entry = 0; entry < count; entry++)
        g_string_append_printf(text, "%s%" PRId64, entry ? "," : "", values[entry]);
    case_set_string(test, name, text->str);
}

static void set_dldt_lists(Draft *draft, Case *test, const Layer *layer)
{
    int axes = layer->axes;
    set_text(draft, test, "kernel", layer->kernel, axes, false);
    set_text(draft, test, "strides", layer->stride, axes, all_equal(layer->stride, axes, 1));
    set_text(draft, test, "pads_begin", layer->begin, axes, all_equal(layer->begin, axes, 0));
    set_text(draft, test, "pads_end", layer->end, axes,
             memcmp(layer->begin, layer->end, axes * sizeof(int64_t)) == 0);
}

static void set_dldt_legacy_keys(Draft *draft, Case *test, const Layer *layer)
{
    static const char *const keys[2][4] = {{"kernel-y", "stride-y", "pad-y", "pad-b"},
                                           {"kernel-x", "stride-x", "pad-x", "pad-r"}};
    for (int axis = 0; axis < 2; axis++) {
        set_text(draft, test, keys[axis][0], &layer->kernel[axis], 1, false);
        set_text(draft, test, keys[axis][1], &layer->stride[axis], 1, layer->stride[axis] == 1);
        set_text(draft, test, keys[axis][2], &layer->begin[axis], 1, layer->begin[axis] == 0);
        set_text(draft, test, keys[axis][3], &layer->end[axis], 1,
                 layer->end[axis] == layer->begin[axis]);
    }
}

/* These have no end pads. The key for both axes holds the width, which the height overrides. */
static void set_dldt_caffe_keys(Draft *draft, Case *test, const Layer *layer)
{
    static const char *const keys[3][3] = {{"kernel_size", "kernel_h", "kernel_w"},
                                           {"stride", "stride_h", "stride_w"},
                                           {"pad", "pad_h", "pad_w"}};
    const int64_t *values[] = {layer->kernel, layer->stride, layer->begin};
    for (int key = 0; key < 3; key++) {
        set_text(draft, test, keys[key][0], &values[key][1], 1, false);
        set_text(draft, test, keys[key][1], &values[key][0], 1, values[key][0] == values[key][1]);
        set_text(draft, test, keys[key][2], &values[key][1], 1, true);
    }
}

static Case *dldt_pool(Draft *draft)
{
    static const char *const paddings[] = {"explicit", "valid", "same_upper", "same_lower"};
    Layer layer;
    if (!draw_layer(draft, DLDT, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    int64_t form = layer.axes == 2 && draft->aim != AIM_AXIS ? DRAFT_INT(draft, 0, 0, 1, 2) : 0;
    (form == 0   ? set_dldt_lists
     : form == 1 ? set_dldt_legacy_keys
                 : set_dldt_caffe_keys)(draft, test, &layer);
    if (layer.padding != PP_PADDING_EXPLICIT || draft_percent(draft, 10))
        case_set_string(test, "auto_pad", paddings[layer.padding]);

    /* Only "floor" floors, and the key with the hyphen wins. */
    const char *rounding = layer.ceil_mode ? DRAFT_WORD(draft, "ceil", "ceil", "FLOOR") : "floor";
    bool hyphen = draft_percent(draft, 50);
    if (!layer.ceil_mode || draft_percent(draft, 60)) {
        case_set_string(test, hyphen ? "rounding-type" : "rounding_type", rounding);
        if (hyphen && draft_percent(draft, 20))
            case_set_string(test, "rounding_type", layer.ceil_mode ? "floor" : "ceil");
    }
    draft_set_string(draft, test, "pool-method", DRAFT_WORD(draft, "max", "avg"), "max");
    draft_set_string(draft, test, "exclude-pad", DRAFT_WORD(draft, "false", "true"), "false");
    pp_shape shape = layer_shape(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    return test;
}

static bool is_old_darknet(const Draft *draft)
{
    return g_str_equal(draft->target->dialect, "darknet-2016");
}

static Case *darknet_columns(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, DARKNET_COLUMNS, &layer))
        return NULL;
    int64_t kernel = layer.kernel[0], stride = layer.stride[0], pad = layer.begin[0];
    /* The old flag pads by half the kernel, which would take a large one past its budget. */
    if (is_old_darknet(draft) && kernel > 9)
        pad = 0;
    Case *test = draft_case(draft, 0);
    case_set_int(test, "ksize", kernel);
    case_set_int(test, "stride", stride);
    case_set_int(test, "pad", pad);
    const pp_shape *image = SHAPE(layer.channels, layer.size[0], layer.size[1]);
    if (draft->target->use == USE_COPY) {
        case_add_input(test, layer_input(draft, &layer, image));
        return test;
    }

    int64_t windows = 1;
    for (int axis = 0; axis < 2; axis++) {
        int64_t size = layer.size[axis];
        int64_t room = is_old_darknet(draft) && pad ? size - 1 : size + 2 * pad - kernel;
        windows *= MAX(room / stride + 1, 1);
    }
    case_set_int(test, "channels", layer.channels);
    case_set_int(test, "height", layer.size[0]);
    case_set_int(test, "width", layer.size[1]);
    const pp_shape *columns = SHAPE(layer.channels * kernel * kernel, windows);
    case_add_input(test, layer_input(draft, &layer, columns));
    if (draft_percent(draft, 50))
        case_add_input(test, draft_tensor(draft, image, USE_BLEND, 1));
    return test;
}

static Case *darknet_maxpool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->target->traits, &layer))
        return NULL;
    int64_t kernel = layer.kernel[0];
    Case *test = draft_case(draft, 0);
    draft_set_int(draft, test, "size", kernel, layer.stride[0]);
    draft_set_int(draft, test, "stride", layer.stride[0], 1);
    /* The padding is the total of both sides. */
    if (layer.traits & HAS_PADS) {
        bool usual = draft->aim == AIM_MIXED && draft_percent(draft, 25);
        draft_set_int(draft, test, "padding", usual ? kernel - 1 : layer.begin[0] + layer.end[0],
                      kernel - 1);
    }
    draft_second_output(draft, test);
    pp_shape shape = layer_shape(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    return test;
}

#define TILED_GRADIENT (TILED | NO_SHAPE_CASES)

const Target system_targets[] = {
    {"tesseract", "Maxpool", tesseract_forward, USE_SELECT, AXES(2), TILED, 4},
    {"tesseract", "MaxpoolBackward", tesseract_backward, USE_SELECT, AXES(2), TILED_GRADIENT, 2},
    {"tesseract", "Reconfig", tesseract_forward, USE_COPY, AXES(2), TILED, 1},
    {"tesseract", "ReconfigBackward", tesseract_backward, USE_COPY, AXES(2), TILED_GRADIENT, 1},
    {"dldt-2019r1", "Pooling", dldt_pool, USE_COPY, ALL_AXES, DLDT, 6},
    {"darknet", "col2im", darknet_columns, USE_SUM, AXES(2), DARKNET_COLUMNS, 3},
    {"darknet", "im2col", darknet_columns, USE_COPY, AXES(2), DARKNET_COLUMNS, 2},
    {"darknet", "maxpool", darknet_maxpool, USE_SELECT, AXES(2), DARKNET_POOL, 3},
    {"darknet-2016", "col2im", darknet_columns, USE_SUM, AXES(2), DARKNET_COLUMNS, 2},
    {"darknet-2016", "im2col", darknet_columns, USE_COPY, AXES(2), DARKNET_COLUMNS, 1},
    {"darknet-2016", "maxpool", darknet_maxpool, USE_SELECT, AXES(2), SQUARE | NEVER_REFUSES, 1},
    {0},
};
