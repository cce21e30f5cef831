/* OpenVINO's MaxPool and AvgPool, with the attribute names of its IR. */
#include <inttypes.h>

#include "dialects/pooling_attributes.h"

#define DEFAULT_OPSET 14

enum {
    ROUNDING_FLOOR,
    ROUNDING_CEIL,
    ROUNDING_CEIL_TORCH,
};

static int opset_of(const Attributes *attributes)
{
    return attributes->test->opset ? attributes->test->opset : DEFAULT_OPSET;
}

/* Sizes are unsigned, so a negative one wraps. An empty list of pads or dilations is absent. */
static void read_sizes(Attributes *attributes, const char *name, AxisField field, int axes)
{
    int64_t sizes[PP_MAX_SPATIAL_AXES];
    bool may_be_empty = field != FIELD_KERNEL && field != FIELD_STRIDE;
    if ((may_be_empty && attribute_is_empty_list(attributes, name)) ||
        !attribute_ints(attributes, name, axes, sizes))
        return;
    for (int axis = 0; axis < axes; axis++) {
        if (sizes[axis] < 0)
            operation_refuse(attributes->operation, CLASS_UNDEFINED,
                             "%s[%d] is negative; OpenVINO's are unsigned", name, axis);
    }
    set_axes(attributes->operation, name, field, axes, sizes);
}

/* Returns the number of spatial axes. */
static int read_window(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    int axes = spatial_axes(operation, 5);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    attribute_require(attributes, "kernel");
    read_sizes(attributes, "kernel", FIELD_KERNEL, axes);
    read_sizes(attributes, "strides", FIELD_STRIDE, axes);
    read_sizes(attributes, "pads_begin", FIELD_PAD_BEGIN, axes);
    read_sizes(attributes, "pads_end", FIELD_PAD_END, axes);
    pool->padding = attribute_choice_in_any_case(
        attributes, "auto_pad", CHOICES("explicit", "valid", "same_upper", "same_lower"), 0);
    int rounding = attribute_choice_in_any_case(attributes, "rounding_type",
                                                opset_of(attributes) >= 14
                                                    ? CHOICES("floor", "ceil", "ceil_torch")
                                                    : CHOICES("floor", "ceil"),
                                                ROUNDING_FLOOR);
    pool->ceil_mode = rounding != ROUNDING_FLOOR;
    if (rounding == ROUNDING_CEIL_TORCH)
        pool->policy.last_window = PP_LAST_WINDOW_DROP_IN_CEIL;
    return axes;
}

static void read_index_axis(Operation *operation, Attributes *attributes, int rank, pp_pool *pool)
{
    static const int32_t from_axis[] = {PP_INDEX_TENSOR, PP_INDEX_SAMPLE, PP_INDEX_PLANE,
                                        PP_INDEX_FROM_AXIS_3, PP_INDEX_FROM_AXIS_4};
    int64_t axis = attribute_int(attributes, "axis", 0);
    if (-rank <= axis && axis < rank)
        pool->policy.index = from_axis[axis < 0 ? axis + rank : axis];
    else
        operation_refuse(operation, CLASS_INVALID, "axis is %" PRId64 "; it must be from %d to %d",
                         axis, -rank, rank - 1);
}

static Dtype read_index_type(Operation *operation, Attributes *attributes)
{
    static const char name[] = "index_element_type";
    g_autofree char *type = g_ascii_strdown(attribute_string(attributes, name, ""), -1);
    if (g_strv_contains(
            CHOICES("i8", "i16", "u8", "u16", "u32", "u64", "f16", "bf16", "f32", "f64"), type))
        operation_refuse(operation, CLASS_UNDEFINED,
                         "%s is %s; OpenVINO specifies i64 and i32, but does not check", name,
                         type);
    return attribute_choice_in_any_case(attributes, name, CHOICES("i64", "i32"), 0) ? DTYPE_INT32
                                                                                    : DTYPE_INT64;
}

static void read_max(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = pooling_begin(operation, POOLING_MAX, PP_POOL_OPENVINO);
    int axes = read_window(operation, attributes, &pooling->pool);
    /* On most processors these are pooled as float32, whose lowest value narrows to -infinity. */
    Dtype dtype = operation->inputs[0]->dtype;
    pooling->start_unjudged = dtype == DTYPE_FLOAT16 || dtype == DTYPE_BFLOAT16;
    if (opset_of(attributes) < 8) {
        if (operation->output_count > 1)
            operation_refuse(operation, CLASS_INVALID, "MaxPool has no indices before opset 8");
        return;
    }
    read_sizes(attributes, "dilations", FIELD_DILATION, axes);
    read_index_axis(operation, attributes, axes + 2, &pooling->pool);
    pooling->index_dtype = read_index_type(operation, attributes);
}

static bool has_pads(const pp_pool *pool, const pp_shape *input)
{
    pp_pool_geometry geometry;
    if (pp_pool_shape(pool, input, &geometry).rule != PP_OK)
        return false;
    for (int axis = 0; axis + 2 < input->rank; axis++) {
        if (geometry.pad_begin[axis] != 0 || geometry.pad_end[axis] != 0)
            return true;
    }
    return false;
}

static void read_average(Operation *operation, Attributes *attributes)
{
    attribute_require(attributes, "exclude-pad");
    bool exclude = attribute_bool(attributes, "exclude-pad", false);
    Pooling *pooling = pooling_begin(operation, POOLING_AVERAGE,
                                     exclude ? PP_POOL_OPENVINO_EXCLUDE_PAD : PP_POOL_OPENVINO);
    read_window(operation, attributes, &pooling->pool);
    pooling->empty = EMPTY_UNJUDGED; /* NaN, or a zero where the window starts past the input */
    /* With no pad on any axis, the CPU plugin does not count a ceil-mode overhang either. */
    pooling->pool.count_padding =
        !exclude && has_pads(&pooling->pool, &operation->inputs[0]->shape);
    if (opset_of(attributes) >= 16 && attribute_given(attributes, "dilations"))
        operation_refuse(operation, CLASS_UNSUPPORTED, "poolproof lacks AvgPool-16's dilations");
}

/* The CPU plugin, which is the dialect, converts the other types. */
#define NATIVE_FLOATS (DTYPES_FLOATS & ~DTYPE_BIT(DTYPE_FLOAT64))

const Operator openvino_pooling_operators[] = {
    {"openvino", "MaxPool", read_max, NATIVE_FLOATS | DTYPES_BYTES, .required_inputs = 1,
     .optional_outputs = 1, .unsupported_dtypes = DTYPES_ALL, CITES_POOLING},
    {"openvino", "AvgPool", read_average, NATIVE_FLOATS, .required_inputs = 1,
     .unsupported_dtypes = DTYPES_ALL, CITES_POOLING},
    {0},
};
