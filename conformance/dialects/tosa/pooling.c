/* TOSA's MAX_POOL2D and AVG_POOL2D. */
#include "frontend/axes.h"
#include "generate/layer.h"

enum {
    MAX_POOL = 1,
    AVG_POOL = 2,
};

enum {
    ACC_FP32,
    ACC_FP16,
    ACC_INT32,
};

static const Attribute attribute_table[] = {
    {"kernel", AS_LIST, .required = true},
    {"stride", AS_LIST, .required = true},
    {"pad", AS_LIST, .usual = 0},
    {"nan_mode", AS_CHOICE, CHOICES("PROPAGATE", "IGNORE"), .of = MAX_POOL},
    {"acc_type", AS_CHOICE, CHOICES("FP32", "FP16", "INT32"),
     .otherwise = "the first that suits the type", .of = AVG_POOL},
    {"input_zp", AS_INTEGER, .otherwise = "the input's `zero_point`", .of = AVG_POOL},
    {"output_zp", AS_INTEGER, .otherwise = "the input's `zero_point`", .of = AVG_POOL},
    {0},
};

static Pooling *read_window(Operation *operation, Attributes *attributes, PoolingKind kind)
{
    Pooling *pooling = pooling_begin(operation, kind, PP_POOL_TOSA);
    operation->tosa_accuracy = true;
    pooling->order = AXES_N_SPATIAL_C;
    input_has_rank(operation, 0, 4, 4);
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    read_axes(attributes, "kernel", FIELD_KERNEL, 2);
    read_axes(attributes, "stride", FIELD_STRIDE, 2);
    int64_t pad[4]; /* top, bottom, left, right */
    attribute_ints(attributes, "pad", 4, pad);
    set_axes(operation, "pad", FIELD_PAD_BEGIN, 2, (int64_t[]){pad[0], pad[2]});
    set_axes(operation, "pad", FIELD_PAD_END, 2, (int64_t[]){pad[1], pad[3]});
    return pooling;
}

static void read_max(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = read_window(operation, attributes, POOLING_MAX);
    if (attribute_choice(attributes, "nan_mode") == 1)
        pooling->pool.policy.nan = PP_NAN_LOSES;
}

static int32_t read_zero_point(Operation *operation, Attributes *attributes, const char *name)
{
    const Tensor *x = operation->inputs[0];
    int64_t value = attribute_int_or(attributes, name, x->zero_point);
    bool is_int8 = x->dtype == DTYPE_INT8;
    if (is_int8 ? INT8_MIN <= value && value <= INT8_MAX : value == 0)
        return (int32_t)value;
    attribute_demand(attributes, name, is_int8 ? "from -128 to 127" : "0 for every type but int8");
    operation_cite(operation, "AVG-ZERO-POINT");
    return 0;
}

/* As a mask. */
static unsigned accumulators_of(Dtype dtype)
{
    if (!dtype_is_float(dtype))
        return 1U << ACC_INT32;
    if (DTYPES_FLOAT8 & DTYPE_BIT(dtype))
        return 1U << ACC_FP16;
    return 1U << ACC_FP32 | (dtype == DTYPE_FLOAT16 ? 1U << ACC_FP16 : 0);
}

static void read_average(Operation *operation, Attributes *attributes)
{
    pp_pool *pool = &read_window(operation, attributes, POOLING_AVERAGE)->pool;
    Dtype dtype = operation->inputs[0]->dtype;
    int accumulator = attribute_choice_among(attributes, "acc_type", accumulators_of(dtype));
    operation->sums_in_storage = accumulator == ACC_FP16 && dtype == DTYPE_FLOAT16;
    pool->input_zero_point = read_zero_point(operation, attributes, "input_zp");
    pool->output_zero_point = read_zero_point(operation, attributes, "output_zp");
}

/* The input that is drawn has none of its own. */
static void draw_zero_point(Draft *draft, Case *test, const char *name)
{
    int64_t zero_point = draft->dtype == DTYPE_INT8 ? draft_zero_point(draft) : 0;
    if (draft_writes(draft, zero_point == 0))
        case_set_int(test, name, zero_point);
}

static Case *draw_pool(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    case_set_ints(test, "kernel", layer.kernel, 2);
    case_set_ints(test, "stride", layer.stride, 2);
    case_set_ints(test, "pad",
                  (int64_t[]){layer.begin[0], layer.end[0], layer.begin[1], layer.end[1]}, 4);
    if (draft->row->use == USE_SELECT) {
        draft_set(draft, test, "nan_mode", draft_between(draft, 0, 1));
    } else if (dtype_is_float(draft->dtype)) {
        bool narrow = DTYPES_FLOAT8 & DTYPE_BIT(draft->dtype) ||
                      (draft->dtype == DTYPE_FLOAT16 && draft_percent(draft, 30));
        draft_write(draft, test, "acc_type", narrow ? ACC_FP16 : ACC_FP32);
    } else {
        draft_write(draft, test, "acc_type", ACC_INT32);
        draw_zero_point(draft, test, "input_zp");
        draw_zero_point(draft, test, "output_zp");
    }
    layer_add_input(draft, &layer, test);
    return test;
}

#define TRAITS (HAS_PADS | HAS_END_PADS | PADS_BELOW_KERNEL | FITS_EXACTLY | CHANNELS_LAST)
#define COMMON                                                                                     \
    .dialect = "tosa", .framework = "TOSA", .attributes = attribute_table, .required_inputs = 1,   \
    .dtypes = (DTYPES_FLOATS & ~DTYPE_BIT(DTYPE_FLOAT64)) | DTYPE_BIT(DTYPE_INT8) | DTYPES_INT16 | \
              DTYPES_FLOAT8,                                                                       \
    CITES_POOLING

const Operator tosa_pooling[] = {
    {"MAX_POOL2D", read_max, draw_pool, USE_SELECT, AXES(2), TRAITS, 2, COMMON, .is = MAX_POOL},
    {"AVG_POOL2D", read_average, draw_pool, USE_SUM, AXES(2), TRAITS, 4, COMMON, .is = AVG_POOL},
    {0},
};
