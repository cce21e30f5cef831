/* oneDNN's pooling primitive, with the arguments of its descriptor. */
#include "dialects/pooling_attributes.h"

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
    int64_t gaps[PP_MAX_SPATIAL_AXES] = {0};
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
    attribute_require(attributes, "algorithm");
    int algorithm = attribute_choice(attributes, "algorithm",
                                     CHOICES("pooling_max", "pooling_avg_include_padding",
                                             "pooling_avg_exclude_padding", "pooling_avg"),
                                     0);
    if (algorithm == ALGORITHM_AVERAGE)
        algorithm = ALGORITHM_EXCLUDE_PADDING;
    Pooling *pooling = pooling_begin(
        operation, algorithm == ALGORITHM_MAX ? POOLING_MAX : POOLING_AVERAGE,
        algorithm == ALGORITHM_EXCLUDE_PADDING ? PP_POOL_ONEDNN_EXCLUDE_PAD : PP_POOL_ONEDNN);
    pooling->pool.count_padding = algorithm == ALGORITHM_INCLUDE_PADDING;
    int axes = spatial_axes(operation, 5);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 2, PP_MAX_RANK);
    attribute_require(attributes, "kernel");
    attribute_require(attributes, "strides");
    read_kernel(operation, attributes, axes);
    read_axes(attributes, "strides", FIELD_STRIDE, axes);
    read_axes(attributes, "padding_l", FIELD_PAD_BEGIN, axes);
    read_axes(attributes, "padding_r", FIELD_PAD_END, axes);
    read_dilation(attributes, axes, &pooling->pool);
}

const Operator onednn_pooling_operators[] = {
    {"onednn", "pooling", read_pooling, (DTYPES_FLOATS & ~DTYPE_BIT(DTYPE_FLOAT64)) | DTYPES_BYTES,
     .required_inputs = 1, .unsupported_dtypes = DTYPES_ALL, CITES_POOLING},
    {0},
};
