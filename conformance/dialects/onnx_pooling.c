/* ONNX's pooling operators, at every opset. */
#include "dialects/onnx_questions.h"
#include "dialects/pooling_attributes.h"

/* The opset that added an attribute, for POOLING_MAX, POOLING_AVERAGE and POOLING_LP. */
static const int ceil_mode_since[] = {10, 10, 18};
static const int dilations_since[] = {10, 19, 18};

static bool read_flag(Attributes *attributes, const char *name, int since)
{
    if (attributes->test->opset < since)
        return false;
    json_object *value = attribute_json(attributes, name);
    if (json_object_is_type(value, json_type_int) && (uint64_t)json_object_get_int64(value) > 1)
        operation_refuse(attributes->operation, CLASS_UNDEFINED,
                         "%s is %s; ONNX gives a meaning only to 0 and 1", name,
                         json_object_get_string(value));
    return attribute_bool(attributes, name, false);
}

static Pooling *begin(Operation *operation, const Attributes *attributes)
{
    Pooling *pooling = pooling_begin(operation, attributes->row->variant, PP_POOL_ONNX);
    pooling->empty = EMPTY_UNJUDGED;
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 2, PP_MAX_RANK);
    return pooling;
}

static void read_exponent(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    pool->exponent = attributes->test->opset == 1 ? (float)attribute_double(attributes, "p", 2)
                                                  : (double)attribute_int(attributes, "p", 2);
    if (!(0 < pool->exponent && pool->exponent <= G_MAXFLOAT))
        operation_refuse(operation, CLASS_UNDEFINED, "p is %g; an Lp norm needs a finite p above 0",
                         pool->exponent);
}

/* True if some pad is not 0. */
static bool read_window(Operation *operation, Attributes *attributes, int axes)
{
    attribute_require(attributes, "kernel_shape");
    read_axes(attributes, "kernel_shape", FIELD_KERNEL, axes);
    read_axes(attributes, "strides", FIELD_STRIDE, axes);
    int64_t pads[2 * PP_MAX_SPATIAL_AXES];
    if (!attribute_ints(attributes, "pads", 2 * axes, pads))
        return false;
    set_axes(operation, "pads", FIELD_PAD_BEGIN, axes, pads);
    set_axes(operation, "pads", FIELD_PAD_END, axes, pads + axes);
    for (int i = 0; i < 2 * axes; i++) {
        if (pads[i] != 0)
            return true;
    }
    return false;
}

static void read_sliding(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = begin(operation, attributes);
    pp_pool *pool = &pooling->pool;
    int axes = spatial_axes(operation, PP_MAX_RANK);
    if (pooling->kind == POOLING_LP && attributes->test->opset == 1 &&
        !attribute_given(attributes, "kernel_shape"))
        operation_refuse(operation, CLASS_UNDEFINED, "LpPool-1 gives kernel_shape no default");
    bool padded = read_window(operation, attributes, axes);
    pool->padding = attribute_choice(attributes, "auto_pad",
                                     CHOICES("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"), 0);
    if (padded && pool->padding != PP_PADDING_EXPLICIT)
        attribute_demand(attributes, "pads", "left out where auto_pad is set");
    if (attributes->test->opset >= dilations_since[pooling->kind])
        read_axes(attributes, "dilations", FIELD_DILATION, axes);
    pool->ceil_mode = read_flag(attributes, "ceil_mode", ceil_mode_since[pooling->kind]);

    if (pooling->kind == POOLING_MAX && read_flag(attributes, "storage_order", 8))
        pool->policy.index = PP_INDEX_COLUMN_MAJOR;
    if (pooling->kind == POOLING_AVERAGE)
        pool->count_padding = read_flag(attributes, "count_include_pad", 7);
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
    const pp_shape *input = &operation->inputs[0]->shape;
    if (!input_has_dtype(operation, 2, DTYPE_INT64) ||
        !input_has_shape(operation, 2, SHAPE(input->rank)) || !input_has_values(operation, 2))
        return;
    pooling->image_given = true;
    pooling->image.rank = input->rank;
    for (int axis = 0; axis < input->rank; axis++) {
        int64_t size = tensor_get_int(operation->inputs[2], axis);
        pooling->image.size[axis] = size;
        if (axis < 2 ? size != input->size[axis] : size < 1)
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

#define ROW(op, reader, kind, types, first, last, ...)                                             \
    {                                                                                              \
        .dialect = "onnx", .name = (op), .read = (reader), .variant = (kind), .dtypes = (types),   \
        .first_opset = (first), .last_opset = (last), .classify = classify_onnx_pooling,           \
        .questions = onnx_pooling_questions, .refusal_requirement = "POOL-ATTRIBUTES", __VA_ARGS__ \
    }
#define ONE_INPUT .required_inputs = 1
#define WITH_INDICES .required_inputs = 1, .optional_outputs = 1
#define UNPOOL_INPUTS .required_inputs = 2, .optional_inputs = 1

const Operator onnx_pooling_operators[] = {
    ROW("MaxPool", read_sliding, POOLING_MAX, DTYPES_IEEE, 1, 7, ONE_INPUT),
    ROW("MaxPool", read_sliding, POOLING_MAX, DTYPES_IEEE, 8, 11, WITH_INDICES),
    ROW("MaxPool", read_sliding, POOLING_MAX, DTYPES_IEEE | DTYPES_BYTES, 12, 21, WITH_INDICES),
    ROW("MaxPool", read_sliding, POOLING_MAX, DTYPES_FLOATS | DTYPES_BYTES, 22, 0, WITH_INDICES),
    ROW("AveragePool", read_sliding, POOLING_AVERAGE, DTYPES_IEEE, 1, 21, ONE_INPUT),
    ROW("AveragePool", read_sliding, POOLING_AVERAGE, DTYPES_FLOATS, 22, 0, ONE_INPUT),
    ROW("LpPool", read_sliding, POOLING_LP, DTYPES_IEEE, 1, 21, ONE_INPUT),
    ROW("LpPool", read_sliding, POOLING_LP, DTYPES_FLOATS, 22, 0, ONE_INPUT),
    ROW("GlobalMaxPool", read_global, POOLING_MAX, DTYPES_IEEE, 1, 21, ONE_INPUT),
    ROW("GlobalMaxPool", read_global, POOLING_MAX, DTYPES_FLOATS, 22, 0, ONE_INPUT),
    ROW("GlobalAveragePool", read_global, POOLING_AVERAGE, DTYPES_IEEE, 1, 21, ONE_INPUT),
    ROW("GlobalAveragePool", read_global, POOLING_AVERAGE, DTYPES_FLOATS, 22, 0, ONE_INPUT),
    ROW("GlobalLpPool", read_global, POOLING_LP, DTYPES_IEEE, 1, 21, ONE_INPUT),
    ROW("GlobalLpPool", read_global, POOLING_LP, DTYPES_FLOATS, 22, 0, ONE_INPUT),
    ROW("MaxUnpool", read_unpool, POOLING_UNPOOL, DTYPES_IEEE, 9, 21, UNPOOL_INPUTS),
    ROW("MaxUnpool", read_unpool, POOLING_UNPOOL, DTYPES_FLOATS, 22, 0, UNPOOL_INPUTS),
    {0},
};
