/* TOSA's MAX_POOL2D and AVG_POOL2D. */
#include "dialects/pooling_attributes.h"

static Pooling *read_window(Operation *operation, Attributes *attributes, PoolingKind kind)
{
    Pooling *pooling = pooling_begin(operation, kind, PP_POOL_TOSA);
    operation->tosa_accuracy = true;
    pooling->order = AXES_N_SPATIAL_C;
    input_has_rank(operation, 0, 4, 4);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    attribute_require(attributes, "kernel");
    attribute_require(attributes, "stride");
    read_axes(attributes, "kernel", FIELD_KERNEL, 2);
    read_axes(attributes, "stride", FIELD_STRIDE, 2);
    int64_t pad[4] = {0}; /* top, bottom, left, right */
    attribute_ints(attributes, "pad", 4, pad);
    set_axes(operation, "pad", FIELD_PAD_BEGIN, 2, (int64_t[]){pad[0], pad[2]});
    set_axes(operation, "pad", FIELD_PAD_END, 2, (int64_t[]){pad[1], pad[3]});
    return pooling;
}

static void read_max(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = read_window(operation, attributes, POOLING_MAX);
    if (attribute_choice(attributes, "nan_mode", CHOICES("PROPAGATE", "IGNORE"), 0) == 1)
        pooling->pool.policy.nan = PP_NAN_LOSES;
}

static int32_t read_zero_point(Operation *operation, Attributes *attributes, const char *name)
{
    const Tensor *x = operation->inputs[0];
    int64_t value = attribute_int(attributes, name, x->zero_point);
    bool is_int8 = x->dtype == DTYPE_INT8;
    if (is_int8 ? INT8_MIN <= value && value <= INT8_MAX : value == 0)
        return (int32_t)value;
    attribute_demand(attributes, name, is_int8 ? "from -128 to 127" : "0 for every type but int8");
    operation_cite(operation, "AVG-ZERO-POINT");
    return 0;
}

static void read_average(Operation *operation, Attributes *attributes)
{
    pp_pool *pool = &read_window(operation, attributes, POOLING_AVERAGE)->pool;
    Dtype dtype = operation->inputs[0]->dtype;
    const char *const *accumulators = dtype == DTYPE_INT8      ? CHOICES("INT32")
                                      : dtype == DTYPE_FLOAT16 ? CHOICES("FP32", "FP16")
                                                               : CHOICES("FP32");
    operation->sums_in_storage = attribute_choice(attributes, "acc_type", accumulators, 0) == 1;
    pool->input_zero_point = read_zero_point(operation, attributes, "input_zp");
    pool->output_zero_point = read_zero_point(operation, attributes, "output_zp");
}

#define TOSA_DTYPES ((DTYPES_FLOATS & ~DTYPE_BIT(DTYPE_FLOAT64)) | DTYPE_BIT(DTYPE_INT8))

const Operator tosa_pooling_operators[] = {
    {"tosa", "MAX_POOL2D", read_max, TOSA_DTYPES, .required_inputs = 1,
     .unsupported_dtypes = DTYPE_BIT(DTYPE_INT16), CITES_POOLING},
    {"tosa", "AVG_POOL2D", read_average, TOSA_DTYPES, .required_inputs = 1,
     .unsupported_dtypes = DTYPE_BIT(DTYPE_INT16), CITES_POOLING},
    {0},
};
