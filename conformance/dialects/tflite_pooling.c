/* TensorFlow Lite's pooling, with the fields of Pool2DOptions. */
#include <float.h>
#include <math.h>

#include "dialects/pooling_attributes.h"

/* TensorFlow Lite checks the strides, but not the filter. A field that is left out is 0. */
static int64_t read_size(Attributes *attributes, const char *name)
{
    int64_t size = attribute_int(attributes, name, 0);
    if (size < 1 && g_str_has_prefix(name, "filter"))
        operation_refuse(attributes->operation, CLASS_UNDEFINED,
                         "%s is %" G_GINT64_FORMAT "; it must be at least 1", name, size);
    if (size < 1 || size > INT32_MAX)
        attribute_demand(attributes, name, "from 1 to 2^31 - 1");
    return size;
}

/* The stored value of an activation's bound, within the type. */
static float quantise(Operation *operation, float bound)
{
    const Tensor *x = operation->inputs[0];
    if (fabsf(bound) == FLT_MAX)
        return (float)dtype_round(x->dtype, bound);
    if (!x->quantised) {
        operation_refuse(operation, CLASS_UNDEFINED,
                         "an activation of %s needs the input's scale and zero_point",
                         dtype_name(x->dtype));
        return 0;
    }
    float steps = roundf(bound / (float)x->scale);
    if (!(fabsf(steps) < 0x1p31F))
        operation_refuse(operation, CLASS_UNDEFINED,
                         "a scale of %g puts the activation's bound beyond 32 bits", x->scale);
    return (float)dtype_round(x->dtype, (double)steps + (double)x->zero_point);
}

static void read_activation(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    static const float bounds[][2] = {{-FLT_MAX, FLT_MAX}, {0, FLT_MAX}, {-1, 1}, {0, 6}};
    int activation =
        attribute_choice(attributes, "fused_activation_function",
                         CHOICES("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"), 0);
    /* The kernels only clamp, and take an activation that is no clamp as NONE. */
    if (activation >= (int)G_N_ELEMENTS(bounds))
        activation = 0;
    pool->clamp = 1;
    pool->clamp_low = bounds[activation][0];
    pool->clamp_high = bounds[activation][1];
    if (!dtype_is_float(operation->inputs[0]->dtype)) {
        pool->clamp = activation != 0;
        pool->clamp_low = quantise(operation, pool->clamp_low);
        pool->clamp_high = quantise(operation, pool->clamp_high);
    }
}

static void read_pool(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = pooling_begin(operation, attributes->row->variant, PP_POOL_TFLITE);
    pp_pool *pool = &pooling->pool;
    pooling->order = AXES_N_SPATIAL_C;
    input_has_rank(operation, 0, 4, 4);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    pool->padding = attribute_choice(attributes, "padding", CHOICES("SAME", "VALID"), 0) == 0
                        ? PP_PADDING_SAME_UPPER
                        : PP_PADDING_VALID;
    pool->axis[0].kernel = read_size(attributes, "filter_height");
    pool->axis[1].kernel = read_size(attributes, "filter_width");
    pool->axis[0].stride = read_size(attributes, "stride_h");
    pool->axis[1].stride = read_size(attributes, "stride_w");
    read_activation(operation, attributes, pool);
}

/* Where a size comes out negative, LiteRT does not refuse: it leaves both sizes at 0. */
static void classify(Operation *operation, const Case *test)
{
    pooling_cite(operation, test);
    const Pooling *pooling = pooling_of(operation);
    if (pooling && pooling->broken_rule == PP_RULE_NO_WINDOW)
        operation->class = CLASS_UNDEFINED;
}

#define CLASSIFIED .classify = classify, .refusal_requirement = "POOL-ATTRIBUTES"

const Operator tflite_pooling_operators[] = {
    {"tflite", "MAX_POOL_2D", read_pool, DTYPES_FLOAT32 | DTYPES_BYTES, .required_inputs = 1,
     .variant = POOLING_MAX, .unsupported_dtypes = DTYPES_ALL, CLASSIFIED},
    {"tflite", "AVERAGE_POOL_2D", read_pool, DTYPES_FLOAT32 | DTYPES_BYTES, .required_inputs = 1,
     .variant = POOLING_AVERAGE, .unsupported_dtypes = DTYPES_ALL, CLASSIFIED},
    {"tflite", "L2_POOL_2D", read_pool, DTYPES_FLOAT32, .required_inputs = 1, .variant = POOLING_LP,
     .unsupported_dtypes = DTYPES_ALL, CLASSIFIED},
    {0},
};
