/* The Inference Engine's (dldt 2019 R1) Pooling layer: shapes from string parameters. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "case/unknown.h"
#include "frontend/attributes.h"
#include "generate/layer.h"
#include "operation/pooling/pooling.h"
#include "poolproof/dldt.h"

#define MOST_KEYS 32

/* The library parses the parameters, so the keys and their defaults are its own. */
static Attribute attribute_table[MOST_KEYS + 1];

__attribute__((constructor)) static void list_keys(void)
{
    for (int32_t key = 0; key < MOST_KEYS && pp_dldt_key_name(key); key++)
        attribute_table[key] =
            (Attribute){pp_dldt_key_name(key), AS_STRING, .otherwise = "the Engine's"};
}

static int read_parameters(Attributes *attributes, pp_dldt_parameter parameters[MOST_KEYS])
{
    int count = 0;
    for (const Attribute *line = attribute_table; line->name; line++) {
        const char *key = line->name, *value = attribute_string(attributes, key);
        if (value)
            parameters[count++] = (pp_dldt_parameter){
                {key, (int64_t)strlen(key)},
                {value, json_object_get_string_len(attribute_json(attributes, key))}};
    }
    return count;
}

/* Whether the Engine itself throws. Elsewhere that we refuse, it wraps, divides by zero or answers
 * for a layer that has no kernel. */
static bool engine_throws(pp_status status, const char *auto_pad)
{
    bool same = strcmp(auto_pad, "same_upper") == 0 || strcmp(auto_pad, "same_lower") == 0;
    if (status.rule == PP_RULE_DLDT_SHORT_LIST && same)
        return strcmp(pp_dldt_key_name(status.axis), "kernel") != 0;
    return status.rule >= PP_RULE_DLDT_MISSING;
}

static void refuse(Operation *operation, Attributes *attributes, pp_status status)
{
    if (operation_refused(operation))
        return;
    operation_check(operation, status);
    if (operation->class == CLASS_INVALID &&
        !engine_throws(status, text_or(attribute_string(attributes, "auto_pad"), "")))
        operation->class = CLASS_UNDEFINED;
}

static void read_pooling(Operation *operation, Attributes *attributes)
{
    pp_dldt_parameter parameters[MOST_KEYS];
    int count = read_parameters(attributes, parameters);
    pp_dldt_layer layer;
    /* Any kernel fits a stand-in beyond 32 bits. Planning sees the shape as it is. */
    pp_shape input = shape_completed(&operation->inputs[0]->shape, INT64_C(1) << 32);
    pp_status status = pp_dldt_pool_shape(parameters, count, &input, &layer);
    if (status.rule != PP_OK) {
        refuse(operation, attributes, status);
        return;
    }
    if (!operation->shape_only)
        operation_refuse(operation, CLASS_UNSUPPORTED,
                         "dldt-2019r1 infers shapes only; give the input no data or bytes");
    PoolingKind kind = layer.method == PP_DLDT_MAX ? POOLING_MAX : POOLING_AVERAGE;
    pooling_begin(operation, kind, PP_POOL_DLDT_2019R1)->pool = layer.pool;
}

static void classify(Operation *operation, const Case *test)
{
    pooling_cite(operation, test);
    operation_cite(operation, "DLDT-FORMS");
    if (pooling_of(operation)->pool.padding != PP_PADDING_EXPLICIT) {
        operation_cite(operation, "DLDT-AUTO-PAD");
        return;
    }
    operation_cite(operation, "DLDT-SIZE");
    operation_cite(operation, "DLDT-ROUNDING");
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

static void set_lists(Draft *draft, Case *test, const Layer *layer)
{
    int axes = layer->axes;
    set_text(draft, test, "kernel", layer->kernel, axes, false);
    set_text(draft, test, "strides", layer->stride, axes, all_equal(layer->stride, axes, 1));
    set_text(draft, test, "pads_begin", layer->begin, axes, all_equal(layer->begin, axes, 0));
    set_text(draft, test, "pads_end", layer->end, axes,
             memcmp(layer->begin, layer->end, axes * sizeof(int64_t)) == 0);
}

static void set_legacy_keys(Draft *draft, Case *test, const Layer *layer)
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
static void set_caffe_keys(Draft *draft, Case *test, const Layer *layer)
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

static void draw_either(Draft *draft, Case *test, const char *name, const char *usual,
                        const char *other)
{
    const char *word = DRAFT_WORD(draft, usual, other);
    if (draft_writes(draft, word == usual))
        case_set_string(test, name, word);
}

static Case *draw_pooling(Draft *draft)
{
    static const char *const paddings[] = {"explicit", "valid", "same_upper", "same_lower"};
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    int64_t form = layer.axes == 2 && draft->aim != AIM_AXIS ? DRAFT_INT(draft, 0, 0, 1, 2) : 0;
    (form == 0 ? set_lists : form == 1 ? set_legacy_keys : set_caffe_keys)(draft, test, &layer);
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
    draw_either(draft, test, "pool-method", "max", "avg");
    draw_either(draft, test, "exclude-pad", "false", "true");
    layer_add_input(draft, &layer, test);
    return test;
}

#define TRAITS                                                                                     \
    (HAS_PADS | HAS_END_PADS | HAS_SAME | HAS_SAME_LOWER | HAS_CEIL | HAS_LONG_SIZES | SHAPES_ONLY)

/* The Engine allows a second input, and reads nothing of it. */
const Operator dldt_pooling[] = {
    {"Pooling", read_pooling, draw_pooling, USE_COPY, ALL_AXES, TRAITS, 6, .dialect = "dldt-2019r1",
     .framework = "dldt 2019 R1", .attributes = attribute_table, .required_inputs = 1,
     .optional_inputs = 1, .dtypes = DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT16) | DTYPES_BYTES,
     .unsupported_dtypes = DTYPES_ALL, .classify = classify, .refusal_requirement = "DLDT-REFUSE"},
    {0},
};
