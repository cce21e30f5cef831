/* Caffe's Pooling layer, with the fields of pooling_param. */
#include "dialects/pooling_attributes.h"

enum {
    METHOD_MAX,
    METHOD_AVERAGE,
    METHOD_STOCHASTIC,
};

/* One value for both axes, or one for the height and one for the width. True if either is given. */
static bool read_pair(Attributes *attributes, const char *const names[3], int64_t values[2])
{
    bool both = attribute_given(attributes, names[0]);
    bool height = attribute_given(attributes, names[1]);
    bool width = attribute_given(attributes, names[2]);
    if (height != width || (both && height))
        operation_refuse(attributes->operation, CLASS_INVALID, "give either %s, or %s and %s",
                         names[0], names[1], names[2]);
    for (int axis = 0; axis < 2; axis++) {
        const char *name = names[both ? 0 : axis + 1];
        values[axis] = attribute_int(attributes, name, values[axis]);
        if (values[axis] < 0 || values[axis] > INT32_MAX)
            attribute_demand(attributes, name, "from 0 to 2^31 - 1");
    }
    return both || height;
}

static void read_window(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    int64_t kernel[2] = {1, 1}, stride[2] = {1, 1}, pad[2] = {0, 0};
    bool has_kernel = read_pair(attributes, CHOICES("kernel_size", "kernel_h", "kernel_w"), kernel);
    read_pair(attributes, CHOICES("stride", "stride_h", "stride_w"), stride);
    read_pair(attributes, CHOICES("pad", "pad_h", "pad_w"), pad);
    if (attribute_bool(attributes, "global_pooling", false)) {
        pool->windows = PP_WINDOWS_GLOBAL;
        if (has_kernel || stride[0] != 1 || stride[1] != 1 || pad[0] != 0 || pad[1] != 0)
            operation_refuse(operation, CLASS_INVALID,
                             "global_pooling takes no kernel, a stride of 1 and a pad of 0");
    } else if (!has_kernel) {
        attribute_require(attributes, "kernel_size");
    }
    set_axes(operation, "kernel_size", FIELD_KERNEL, 2, kernel);
    if (stride[0] == 0 || stride[1] == 0)
        operation_refuse(operation, CLASS_UNDEFINED, "a stride is 0, and Caffe divides by it");
    set_axes(operation, "stride", FIELD_STRIDE, 2, stride);
    set_axes(operation, "pad", FIELD_BOTH_PADS, 2, pad);
    pool->ceil_mode = attribute_choice(attributes, "round_mode", CHOICES("CEIL", "FLOOR"), 0) == 0;
}

static void read_pooling(Operation *operation, Attributes *attributes)
{
    int method = attribute_choice(attributes, "pool", CHOICES("MAX", "AVE", "STOCHASTIC"), 0);
    attribute_choice(attributes, "engine", CHOICES("DEFAULT", "CAFFE", "CUDNN"), 0);
    if (method == METHOD_STOCHASTIC)
        operation_refuse(operation, CLASS_UNSUPPORTED, "poolproof lacks STOCHASTIC pooling");
    if (method != METHOD_MAX && operation->output_count > 1)
        operation_refuse(operation, CLASS_INVALID, "only MAX pooling has a second output");
    Pooling *pooling = pooling_begin(
        operation, method == METHOD_MAX ? POOLING_MAX : POOLING_AVERAGE, PP_POOL_CAFFE);
    pooling->index_dtype = operation->inputs[0]->dtype; /* the mask is a blob like any other */
    input_has_rank(operation, 0, 4, 4);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    read_window(operation, attributes, &pooling->pool);
}

const Operator caffe_pooling_operators[] = {
    {"caffe", "Pooling", read_pooling, DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT64),
     .required_inputs = 1, .optional_outputs = 1, .unsupported_dtypes = DTYPES_ALL, CITES_POOLING},
    {0},
};
