/* ONNX's pooling operators, at every opset. */
#include "case/unknown.h"
#include "dialects/onnx/onnx.h"
#include "frontend/axes.h"
#include "operation/pooling/requantised.h"

enum {
    MAX_POOL = 1,
    AVERAGE_POOL = 2,
    LP_POOL = 4,
    SLIDING = MAX_POOL | AVERAGE_POOL | LP_POOL,
    GLOBAL_LP = 8,
    UNPOOL = 16,
};

static const Attribute attribute_table[] = {
    {"kernel_shape", AS_LIST, .required = true, .of = SLIDING | UNPOOL},
    {"strides", AS_LIST, .usual = 1, .of = SLIDING | UNPOOL},
    {"pads", AS_LIST, .usual = 0, .of = SLIDING | UNPOOL},
    /* In the order of pp_padding. */
    {"auto_pad", AS_CHOICE, CHOICES("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"), .of = SLIDING},
    {"dilations", AS_LIST, .usual = 1, .of = MAX_POOL, .since = 10},
    {"dilations", AS_LIST, .usual = 1, .of = AVERAGE_POOL, .since = 19},
    {"dilations", AS_LIST, .usual = 1, .of = LP_POOL, .since = 18},
    {"ceil_mode", AS_BIT, .usual = 0, .of = MAX_POOL | AVERAGE_POOL, .since = 10},
    {"ceil_mode", AS_BIT, .usual = 0, .of = LP_POOL, .since = 18},
    {"storage_order", AS_BIT, .usual = 0, .of = MAX_POOL, .since = 8},
    {"count_include_pad", AS_BIT, .usual = 0, .of = AVERAGE_POOL, .since = 7},
    {"p", AS_REAL, .usual = 2, .of = LP_POOL | GLOBAL_LP, .until = 1},
    {"p", AS_INTEGER, .usual = 2, .of = LP_POOL | GLOBAL_LP, .since = 2},
    {0},
};

bool onnx_read_flag(Attributes *attributes, const char *name)
{
    json_object *value = attribute_json(attributes, name);
    if (json_object_is_type(value, json_type_int) && (uint64_t)json_object_get_int64(value) > 1)
        operation_refuse(attributes->operation, CLASS_UNDEFINED,
                         "%s is %s; ONNX gives a meaning only to 0 and 1", name,
                         json_object_get_string(value));
    return attribute_flag(attributes, name);
}

static Pooling *begin(Operation *operation, const Attributes *attributes)
{
    Pooling *pooling = pooling_begin(operation, attributes->row->variant, PP_POOL_ONNX);
    pooling->empty = EMPTY_UNJUDGED;
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 2, PP_MAX_RANK);
    pooling_requantise(operation, attributes->test, PP_REQUANTISE_EVEN);
    return pooling;
}

static void read_exponent(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    pool->exponent = attribute_real(attributes, "p");
    if (attributes->opset == 1)
        pool->exponent = (float)pool->exponent;
    if (!(0 < pool->exponent && pool->exponent <= G_MAXFLOAT))
        operation_refuse(operation, CLASS_UNDEFINED, "p is %g; an Lp norm needs a finite p above 0",
                         pool->exponent);
}

/* True if some pad is not 0. */
static bool read_window(Operation *operation, Attributes *attributes, int axes)
{
    read_axes(attributes, "kernel_shape", FIELD_KERNEL, axes);
    read_axes(attributes, "strides", FIELD_STRIDE, axes);
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    attribute_ints(attributes, "pads", 2 * axes, pads);
    set_axes(operation, "pads", FIELD_PAD_BEGIN, axes, pads);
    set_axes(operation, "pads", FIELD_PAD_END, axes, pads + axes);
    return !all_equal(pads, 2 * axes, 0);
}

void onnx_read_sliding_window(Operation *operation, Attributes *attributes, int axes)
{
    pp_pool *pool = &pooling_of(operation)->pool;
    bool padded = read_window(operation, attributes, axes);
    pool->padding = attribute_choice(attributes, "auto_pad");
    if (padded && pool->padding != PP_PADDING_EXPLICIT)
        attribute_demand(attributes, "pads", "left out where auto_pad is set");
    pool->ceil_mode = onnx_read_flag(attributes, "ceil_mode");
    pool->count_padding = onnx_read_flag(attributes, "count_include_pad");
}

static void read_sliding(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = begin(operation, attributes);
    pp_pool *pool = &pooling->pool;
    int axes = spatial_axes(operation, PP_MAX_RANK);
    if (pooling->kind == POOLING_LP && attributes->opset == 1 &&
        !attribute_given(attributes, "kernel_shape"))
        operation_refuse(operation, CLASS_UNDEFINED, "LpPool-1 gives kernel_shape no default");
    onnx_read_sliding_window(operation, attributes, axes);
    read_axes(attributes, "dilations", FIELD_DILATION, axes);
    if (onnx_read_flag(attributes, "storage_order"))
        pool->policy.index = PP_INDEX_COLUMN_MAJOR;
    if (pooling->kind == POOLING_LP)
        read_exponent(operation, attributes, pool);
}

static void read_global(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = begin(operation, attributes);
    pooling->pool.windows = PP_WINDOWS_GLOBAL;
    if (operation->inputs[0]->shape.rank == 2)
        operation_refuse(operation, CLASS_UNDEFINED, "inputs[0] has no spatial axis to pool");
    spatial_axes(operation, PP_MAX_RANK);
    if (pooling->kind == POOLING_LP)
        read_exponent(operation, attributes, &pooling->pool);
}

static void read_output_shape(Operation *operation, Pooling *pooling)
{
    pp_shape merged = operation->inputs[0]->shape, *input = &merged;
    shape_merge(input, &operation->inputs[1]->shape);
    if (!input_has_dtype(operation, 2, DTYPE_INT64) ||
        !input_has_shape(operation, 2, SHAPE(input->rank)) || !input_has_values(operation, 2))
        return;
    pooling->image_given = true;
    pooling->image.rank = input->rank;
    for (int axis = 0; axis < input->rank; axis++) {
        int64_t size = tensor_get_int(operation->inputs[2], axis);
        pooling->image.size[axis] = size;
        if (axis < 2 ? size < 0 || !sizes_may_agree(size, input->size[axis]) : size < 1)
            operation_refuse(operation, CLASS_UNDEFINED,
                             "output_shape[%d] is %" G_GINT64_FORMAT "; it must be %s", axis, size,
                             axis < 2 ? "the input's" : "at least 1");
    }
    /* "If 'output_shape' is specified, 'pads' values are ignored." */
    set_axes(operation, "pads", FIELD_BOTH_PADS, PP_MAX_SPATIAL_AXES,
             (int64_t[PP_MAX_SPATIAL_AXES]){0});
}

static void read_unpool(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = begin(operation, attributes);
    pooling->index_input = 1;
    read_window(operation, attributes, spatial_axes(operation, PP_MAX_RANK));
    if (operation->inputs[2])
        read_output_shape(operation, pooling);
}

#define SLIDING_TRAITS                                                                             \
    (HAS_PADS | HAS_END_PADS | HAS_SAME | HAS_SAME_LOWER | HAS_CEIL | HAS_DILATION |               \
     HAS_LONG_SIZES | HAS_EMPTY_BATCH)
#define GLOBAL_TRAITS (GLOBAL | HAS_LONG_SIZES)
#define UNPOOL_TRAITS (HAS_PADS | HAS_END_PADS | PADS_BELOW_KERNEL | HAS_LONG_SIZES)

void onnx_set_pads(Draft *draft, Case *test, const Layer *layer)
{
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    for (int axis = 0; axis < layer->axes; axis++) {
        pads[axis] = layer->begin[axis];
        pads[layer->axes + axis] = layer->end[axis];
    }
    draft_set_ints(draft, test, "pads", pads, 2 * layer->axes);
}

void onnx_set_window(Draft *draft, Case *test, const Layer *layer)
{
    case_set_ints(test, "kernel_shape", layer->kernel, layer->axes);
    draft_set_ints(draft, test, "strides", layer->stride, layer->axes);
    if (layer->traits & HAS_DILATION)
        draft_set_ints(draft, test, "dilations", layer->dilation, layer->axes);
    if (layer->padding == PP_PADDING_EXPLICIT)
        onnx_set_pads(draft, test, layer);
    else if (draft->aim == AIM_MIXED && draft_percent(draft, 5)) /* as some exporters write it */
        case_set_ints(test, "pads", (int64_t[2 * PP_MAX_SPATIAL_AXES]){0}, 2 * layer->axes);
    if (layer->traits & HAS_SAME &&
        (layer->padding != PP_PADDING_EXPLICIT || draft_percent(draft, 10)))
        draft_write(draft, test, "auto_pad", layer->padding);
    if (layer->traits & HAS_CEIL)
        draft_set(draft, test, "ceil_mode", layer->ceil_mode);
}

static Case *draw_pool(Draft *draft)
{
    const Operator *row = draft->row;
    const Attribute *dilations = operator_attribute(row, NEWEST_OPSET, "dilations");
    /* The exponent of opset 1 is a float, which next to nothing reads. */
    int lowest = row->use == USE_POWER ? 2 : 1;
    bool deals = draft->aim == AIM_AXIS || draft->aim == AIM_LINE;
    int opset = draft_opset(draft, dilations && deals ? dilations->since : lowest);
    unsigned lacking = (operator_attribute(row, opset, "ceil_mode") ? 0 : HAS_CEIL) |
                       (operator_attribute(row, opset, "dilations") ? 0 : HAS_DILATION);
    Layer layer;
    if (!opset || !draw_layer(draft, row->traits & ~lacking, &layer))
        return NULL;

    Case *test = draft_case(draft, opset);
    if (row->is & SLIDING)
        onnx_set_window(draft, test, &layer);
    layer_add_input(draft, &layer, test);
    draft_requantise(draft, test, layer_taps(&layer), true);
    if (draft_attribute(draft, test, "storage_order") && !draft->requantises) {
        draft_second_output(draft, test);
        draft_set(draft, test, "storage_order", draft_percent(draft, 30));
    }
    if (draft_attribute(draft, test, "count_include_pad"))
        draft_set(draft, test, "count_include_pad", draft_percent(draft, 50));
    if (draft_attribute(draft, test, "p"))
        draft_set(draft, test, "p", DRAFT_INT(draft, 1, 1, 2, 2, 3, 4));
    return test;
}

static Case *draw_unpool(Draft *draft)
{
    int opset = draft_opset(draft, 1);
    Layer layer;
    PerAxis plane;
    if (!opset || !draw_layer(draft, UNPOOL_TRAITS, &layer) || !layer_unpooled_sizes(&layer, plane))
        return NULL;
    Case *test = draft_case(draft, opset);
    onnx_set_window(draft, test, &layer);
    /* Indices into the default shape lie inside a larger one too, however they are read. */
    layer_add_unpool_inputs(draft, &layer, plane, true, test);
    if (draft_percent(draft, 40)) {
        pp_shape output = layer_shape(&layer);
        case_add_input(test, int64_tensor(SHAPE(output.rank), output.size));
    }
    return test;
}

/* Explicit pads beside automatic ones. Pads of all zeros would be open. */
static void pad_both_ways(Case *test)
{
    json_object *pads = json_object_object_get(test->attributes, "pads");
    if (pads && json_object_get_int64(json_object_array_get_idx(pads, 0)) != 0)
        case_set_string(test, "auto_pad", "SAME_UPPER");
}

#define COMMON                                                                                     \
    ONNX, .attributes = attribute_table, .dtypes = DTYPES_IEEE, .classify = classify_onnx_pooling, \
          .questions = onnx_pooling_questions, .refusal_requirement = "POOL-ATTRIBUTES"
#define SLIDES COMMON, .required_inputs = 1, .spoil = pad_both_ways
/* Between DequantizeLinear and QuantizeLinear. */
#define QDQ                                                                                        \
    .requantised = {{10, DTYPES_BYTES}, {21, DTYPE_BIT(DTYPE_INT16) | DTYPE_BIT(DTYPE_UINT16)}}
#define IS_GLOBAL COMMON, .required_inputs = 1, .later = {{ADDS_BFLOAT16}}

const Operator onnx_pooling[] = {
    {"MaxPool", read_sliding, draw_pool, USE_SELECT, ALL_AXES, SLIDING_TRAITS, 16, SLIDES, QDQ,
     .is = MAX_POOL, .variant = POOLING_MAX, .versions = VERSIONS(1, 8, 10, 11, 12, 22),
     .optional_outputs = 1, .outputs_since = 8, .later = {{12, DTYPES_BYTES}, {ADDS_BFLOAT16}}},
    {"AveragePool", read_sliding, draw_pool, USE_SUM, ALL_AXES, SLIDING_TRAITS, 16, SLIDES, QDQ,
     .is = AVERAGE_POOL, .variant = POOLING_AVERAGE, .versions = VERSIONS(1, 7, 10, 11, 19, 22),
     .later = {{ADDS_BFLOAT16}}},
    {"LpPool", read_sliding, draw_pool, USE_POWER, ALL_AXES, SLIDING_TRAITS, 6, SLIDES,
     .is = LP_POOL, .variant = POOLING_LP, .versions = VERSIONS(1, 2, 11, 18, 22),
     .later = {{ADDS_BFLOAT16}}},
    {"GlobalMaxPool", read_global, draw_pool, USE_SELECT, ALL_AXES, GLOBAL_TRAITS, 2, IS_GLOBAL,
     QDQ, .variant = POOLING_MAX, .versions = VERSIONS(1, 22)},
    {"GlobalAveragePool", read_global, draw_pool, USE_SUM, ALL_AXES, GLOBAL_TRAITS, 3, IS_GLOBAL,
     QDQ, .variant = POOLING_AVERAGE, .versions = VERSIONS(1, 22)},
    {"GlobalLpPool", read_global, draw_pool, USE_POWER, ALL_AXES, GLOBAL_TRAITS, 2, IS_GLOBAL,
     .is = GLOBAL_LP, .variant = POOLING_LP, .versions = VERSIONS(1, 2, 22)},
    {"MaxUnpool", read_unpool, draw_unpool, USE_COPY, ALL_AXES, UNPOOL_TRAITS, 3, COMMON,
     .is = UNPOOL, .variant = POOLING_UNPOOL, .versions = VERSIONS(9, 11, 22), .required_inputs = 2,
     .optional_inputs = 1, .later = {{ADDS_BFLOAT16}}},
    {0},
};
