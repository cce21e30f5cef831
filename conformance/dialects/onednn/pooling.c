/* oneDNN's pooling primitive, with the arguments of its descriptor. */
#include "frontend/axes.h"
#include "generate/layer.h"

static const Attribute attribute_table[] = {
    {"algorithm", AS_CHOICE,
     CHOICES("pooling_max", "pooling_avg_include_padding", "pooling_avg_exclude_padding",
             "pooling_avg"),
     .required = true},
    {"kernel", AS_LIST, .required = true},
    {"strides", AS_LIST, .required = true},
    {"padding_l", AS_LIST, .usual = 0},
    {"padding_r", AS_LIST, .usual = 0},
    {"dilation", AS_LIST, .usual = 0},
    {0},
};

enum {
    ALGORITHM_MAX,
    ALGORITHM_INCLUDE_PADDING,
    ALGORITHM_EXCLUDE_PADDING,
    ALGORITHM_AVERAGE, /* oneDNN 2's other name for the last */
};

/* oneDNN 2.6 lets a kernel below 1 through. */
static void read_kernel(Operation *operation, Attributes *attributes, int axes)
{
    bool sound = !operation_refused(operation);
    if (read_axes(attributes, "kernel", FIELD_KERNEL, axes) && sound &&
        operation_refused(operation))
        operation->class = CLASS_UNDEFINED;
}

/* oneDNN counts the cells that are skipped, so 0 is dense. */
static void read_dilation(Attributes *attributes, int axes, pp_pool *pool)
{
    PerAxis gaps;
    attribute_ints(attributes, "dilation", axes, gaps);
    for (int axis = 0; axis < axes; axis++) {
        if (0 <= gaps[axis] && gaps[axis] < INT64_MAX)
            pool->axis[axis].dilation = gaps[axis] + 1;
        else
            attribute_demand(attributes, "dilation", "a list of sizes, where 0 is dense");
    }
}

static void read_pooling(Operation *operation, Attributes *attributes)
{
    int algorithm = attribute_choice(attributes, "algorithm");
    if (algorithm == ALGORITHM_AVERAGE)
        algorithm = ALGORITHM_EXCLUDE_PADDING;
    Pooling *pooling = pooling_begin(
        operation, algorithm == ALGORITHM_MAX ? POOLING_MAX : POOLING_AVERAGE,
        algorithm == ALGORITHM_EXCLUDE_PADDING ? PP_POOL_ONEDNN_EXCLUDE_PAD : PP_POOL_ONEDNN);
    pooling->pool.count_padding = algorithm == ALGORITHM_INCLUDE_PADDING;
    int axes = spatial_axes(operation, 5);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 2, PP_MAX_RANK);
    read_kernel(operation, attributes, axes);
    read_axes(attributes, "strides", FIELD_STRIDE, axes);
    read_axes(attributes, "padding_l", FIELD_PAD_BEGIN, axes);
    read_axes(attributes, "padding_r", FIELD_PAD_END, axes);
    read_dilation(attributes, axes, &pooling->pool);
}

static Case *draw_pooling(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    int64_t algorithm =
        draft_mode(draft, draft_between(draft, ALGORITHM_MAX, ALGORITHM_EXCLUDE_PADDING),
                   ALGORITHM_EXCLUDE_PADDING + 1);
    draft_write(draft, test, "algorithm", algorithm);
    PerAxis gaps;
    for (int axis = 0; axis < layer.axes; axis++) {
        gaps[axis] = layer.dilation[axis] - 1;
        /* A negative end pad crops the input. */
        if (draft->aim == AIM_MIXED && layer.end[axis] == 0 && draft_percent(draft, 10))
            layer.end[axis] = -draft_between(draft, 1, layer.stride[axis]);
    }
    case_set_ints(test, "kernel", layer.kernel, layer.axes);
    case_set_ints(test, "strides", layer.stride, layer.axes);
    draft_set_ints(draft, test, "dilation", gaps, layer.axes);
    case_set_ints(test, "padding_l", layer.begin, layer.axes);
    case_set_ints(test, "padding_r", layer.end, layer.axes);
    layer.use = algorithm == ALGORITHM_MAX ? USE_SELECT : USE_SUM;
    layer_add_input(draft, &layer, test);
    return test;
}

const Operator onednn_pooling[] = {
    {"pooling", read_pooling, draw_pooling, USE_SUM, KERNEL_AXES,
     HAS_PADS | HAS_END_PADS | HAS_DILATION | HAS_LONG_SIZES, 5, .dialect = "onednn",
     .framework = "oneDNN", .attributes = attribute_table, .required_inputs = 1,
     .dtypes = (DTYPES_FLOATS & ~DTYPE_BIT(DTYPE_FLOAT64)) | DTYPES_BYTES,
     .unsupported_dtypes = DTYPES_ALL, CITES_POOLING},
    {0},
};
