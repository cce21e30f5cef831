/* TensorFlow Lite's pooling, with the fields of Pool2DOptions. */
#include <float.h>
#include <math.h>

#include "frontend/axes.h"
#include "generate/layer.h"

/* A field that is left out is 0, which no size may be. */
static const Attribute attribute_table[] = {
    {"padding", AS_CHOICE, CHOICES("SAME", "VALID"), .usual = 0},
    {"filter_height", AS_INTEGER, .usual = 0},
    {"filter_width", AS_INTEGER, .usual = 0},
    {"stride_h", AS_INTEGER, .usual = 0},
    {"stride_w", AS_INTEGER, .usual = 0},
    {"fused_activation_function", AS_CHOICE,
     CHOICES("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"), .usual = 0},
    {0},
};

/* TensorFlow Lite checks the strides, but not the filter. */
static int64_t read_size(Attributes *attributes, const char *name)
{
    int64_t size = attribute_int(attributes, name);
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
    int activation = attribute_choice(attributes, "fused_activation_function");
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
    pool->padding =
        attribute_choice(attributes, "padding") == 0 ? PP_PADDING_SAME_UPPER : PP_PADDING_VALID;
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
    if (pooling_of(operation)->broken_rule == PP_RULE_NO_WINDOW)
        operation->class = CLASS_UNDEFINED;
}

static Case *draw_pool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    draft_write(draft, test, "padding", layer.padding == PP_PADDING_VALID);
    case_set_int(test, "stride_h", layer.stride[0]);
    case_set_int(test, "stride_w", layer.stride[1]);
    case_set_int(test, "filter_height", layer.kernel[0]);
    case_set_int(test, "filter_width", layer.kernel[1]);
    /* A clamp hides most of what the other aims are after. */
    bool clamps = draft_percent(draft, draft->aim == AIM_MIXED || draft->aim == AIM_VALUES ||
                                               draft->aim == AIM_REWRITTEN
                                           ? 50
                                           : 10);
    if (layer.clamp != CLAMP_BY_LOT)
        clamps = layer.clamp == CLAMP_ALWAYS;
    draft_set(draft, test, "fused_activation_function", clamps ? draft_between(draft, 1, 3) : 0);
    layer_add_input(draft, &layer, test);
    draft_quantise(draft, test->inputs[0]);
    if (draft->dtype == DTYPE_INT16) { /* which TFLite quantises symmetrically */
        test->inputs[0]->scale /= 256;
        test->inputs[0]->zero_point = 0;
    }
    return test;
}

#define TRAITS (HAS_SAME | CHANNELS_LAST)
#define COMMON                                                                                     \
    .dialect = "tflite", .framework = "TFLite", .attributes = attribute_table,                     \
    .required_inputs = 1, .unsupported_dtypes = DTYPES_ALL, .classify = classify,                  \
    .refusal_requirement = "POOL-ATTRIBUTES"

const Operator tflite_pooling[] = {
    {"MAX_POOL_2D", read_pool, draw_pool, USE_SELECT, AXES(2), TRAITS, 3, COMMON,
     .variant = POOLING_MAX, .dtypes = DTYPES_FLOAT32 | DTYPES_BYTES | DTYPES_INT16},
    {"AVERAGE_POOL_2D", read_pool, draw_pool, USE_SUM, AXES(2), TRAITS, 5, COMMON,
     .variant = POOLING_AVERAGE, .dtypes = DTYPES_FLOAT32 | DTYPES_BYTES | DTYPES_INT16},
    {"L2_POOL_2D", read_pool, draw_pool, USE_POWER, AXES(2), TRAITS, 2, COMMON,
     .variant = POOLING_LP, .dtypes = DTYPES_FLOAT32},
    {0},
};
