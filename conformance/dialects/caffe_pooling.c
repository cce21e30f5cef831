/* Caffe's Pooling layer, with the fields of pooling_param. */
#include "base/json.h"
#include "dialects/pooling_attributes.h"

enum {
    METHOD_MAX,
    METHOD_AVERAGE,
    METHOD_STOCHASTIC,
};

/* A prototxt gives an enum by name or by number. The first is the default. */
static int read_enum(Attributes *attributes, const char *name, const char *const *names)
{
    int64_t number;
    if (integer_from_json(attribute_json(attributes, name), &number) && number >= 0 &&
        number < g_strv_length((char **)names))
        return (int)number;
    return attribute_choice(attributes, name, names, 0);
}

static int64_t read_size(Attributes *attributes, const char *name, int64_t fallback)
{
    int64_t size = attribute_int(attributes, name, fallback);
    if (size < 0 || size > UINT32_MAX)
        attribute_demand(attributes, name, "from 0 to 2^32 - 1");
    return size;
}

/* One value for both axes, or one for the height and one for the width. True if any is given.
 * Beside the first, half of a pair is ignored where `stray_allowed`. */
static bool read_pair(Attributes *attributes, const char *const names[3], bool stray_allowed,
                      int64_t values[2])
{
    bool both = attribute_given(attributes, names[0]);
    int halves = attribute_given(attributes, names[1]) + attribute_given(attributes, names[2]);
    if (both ? halves > (int)stray_allowed : halves == 1)
        operation_refuse(attributes->operation, CLASS_INVALID, "give either %s, or %s and %s",
                         names[0], names[1], names[2]);
    for (int axis = 0; axis < 2; axis++) {
        values[axis] =
            read_size(attributes, names[0], read_size(attributes, names[axis + 1], values[axis]));
        if (values[axis] > INT32_MAX)
            operation_refuse(attributes->operation, CLASS_UNDEFINED, "%s is beyond Caffe's int",
                             names[both ? 0 : axis + 1]);
    }
    return both || halves > 0;
}

static void read_window(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    int64_t kernel[2] = {1, 1}, stride[2] = {1, 1}, pad[2] = {0, 0};
    bool has_kernel =
        read_pair(attributes, CHOICES("kernel_size", "kernel_h", "kernel_w"), true, kernel);
    read_pair(attributes, CHOICES("stride", "stride_h", "stride_w"), false, stride);
    read_pair(attributes, CHOICES("pad", "pad_h", "pad_w"), false, pad);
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
    pool->ceil_mode = read_enum(attributes, "round_mode", CHOICES("CEIL", "FLOOR")) == 0;
}

static void check_blobs(Operation *operation, const pp_pool *pool)
{
    const Tensor *x = operation->inputs[0];
    pp_pool_geometry geometry;
    if (pp_pool_shape(pool, &x->shape, &geometry).rule != PP_OK)
        return;
    int64_t cells = pp_shape_cells(&geometry.output);
    if (MIN(x->cells, cells) < 0 || MAX(x->cells, cells) > INT32_MAX)
        operation_refuse(operation, CLASS_INVALID, "a blob holds at most 2^31 - 1 cells");
    if (cells == 0)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "no window fits, and Caffe aborts when it writes to an empty blob");
}

static void read_pooling(Operation *operation, Attributes *attributes)
{
    int method = read_enum(attributes, "pool", CHOICES("MAX", "AVE", "STOCHASTIC"));
    read_enum(attributes, "engine", CHOICES("DEFAULT", "CAFFE", "CUDNN"));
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
    check_blobs(operation, &pooling->pool);
}

const Operator caffe_pooling_operators[] = {
    {"caffe", "Pooling", read_pooling, DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT64),
     .required_inputs = 1, .optional_outputs = 1, .unsupported_dtypes = DTYPES_ALL, CITES_POOLING},
    {0},
};
