/* TensorFlow Lite's MEAN over the two spatial axes, which is how its models spell a global average. */
#include "frontend/axes.h"
#include "generate/layer.h"
#include "operation/pooling/requantised.h"

enum {
    RANK = 4,
    SPATIAL_AXES = 1 << 1 | 1 << 2,
    MOST_ENTRIES = 8,
};

static const Attribute attribute_table[] = {
    {"axis", AS_LIST, .required = true}, /* the operator's second input, a constant */
    {"keep_dims", AS_FLAG, .usual = 0},
    {0},
};

/* As a mask. An axis may be counted from the end, and may be named twice. */
static unsigned read_axis(Operation *operation, Attributes *attributes)
{
    int64_t rank = operation->inputs[0]->shape.rank, length = attribute_length(attributes, "axis");
    int64_t entries[MOST_ENTRIES];
    unsigned axes = 0;
    if (length > MOST_ENTRIES || length == 0)
        return 0;
    int count = length < 0 ? 2 : (int)length;
    if (!attribute_ints(attributes, "axis", count, entries))
        return 0;
    for (int i = 0; i < count; i++) {
        if (entries[i] < -rank || entries[i] >= rank)
            attribute_demand(attributes, "axis", "a list of the input's axes");
        else
            axes |= 1U << (entries[i] + rank) % rank;
    }
    return axes;
}

static void read_quantisation(Operation *operation, const Case *test)
{
    const Tensor *x = operation->inputs[0];
    const DtypeInfo *type = dtype_info(x->dtype);
    pooling_requantise(operation, test, PP_REQUANTISE_TWICE);
    pooling_of(operation)->sums_integers = true;
    if (x->dtype == DTYPE_INT16 && (x->zero_point || test->output_quantisation.zero_point))
        operation_refuse(operation, CLASS_INVALID, "both zero points of int16 must be 0");
    /* The kernel shifts the sum left in 32 bits, by up to four times the ratio. */
    if (!operation_refused(operation) &&
        (type->highest - type->lowest) * requantised_gain(pooling_of(operation)) >= 0x1p29)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "the output's scale is so fine that the 32-bit product can overflow");
}

static void read_mean(Operation *operation, Attributes *attributes)
{
    Pooling *pooling = pooling_begin(operation, POOLING_AVERAGE, PP_POOL_TFLITE);
    pooling->order = AXES_N_SPATIAL_C;
    pooling->pool.windows = PP_WINDOWS_GLOBAL;
    pooling->pool.clamp = 0;
    pooling->drops_pooled_axes = !attribute_flag(attributes, "keep_dims");
    if (operation->inputs[0]->shape.rank == 0 || read_axis(operation, attributes) != SPATIAL_AXES ||
        operation->inputs[0]->shape.rank != RANK)
        operation_refuse(operation, CLASS_UNSUPPORTED,
                         "poolproof computes MEAN only over axes 1 and 2 of four");
    refuse_empty_axes(operation, CLASS_UNDEFINED, 0, 0, PP_MAX_RANK);
    if (attributes->test->output_quantisation.given)
        read_quantisation(operation, attributes->test);
}

static Case *draw_mean(Draft *draft)
{
    static const int64_t spellings[][2] = {{1, 2}, {2, 1}, {-3, -2}, {-2, 1}};
    Layer layer;
    if (!draw_layer(draft, draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    /* Converters write the first. */
    bool varies = draft->aim == AIM_MIXED && draft_percent(draft, 30);
    case_set_ints(test, "axis", spellings[varies ? draft_between(draft, 1, 3) : 0], 2);
    draft_set(draft, test, "keep_dims", draft_percent(draft, 50));
    layer_add_input(draft, &layer, test);
    draft_requantise(draft, test, layer_taps(&layer), draft->dtype != DTYPE_INT16);
    return test;
}

static void give_zero_point(Case *test)
{
    test->output_quantisation.zero_point = test->inputs[0]->dtype == DTYPE_INT16;
}

const Operator tflite_mean[] = {
    {"MEAN", read_mean, draw_mean, USE_SUM, AXES(2), GLOBAL | CHANNELS_LAST | CLAIMED_BY_NAME, 4,
     .dialect = "tflite", .framework = "TFLite", .attributes = attribute_table,
     .required_inputs = 1, .dtypes = DTYPES_FLOAT32, .unsupported_dtypes = DTYPES_ALL,
     .requantised = {{0, DTYPES_BYTES | DTYPE_BIT(DTYPE_INT16)}}, .classify = pooling_cite,
     .refusal_requirement = "POOL-ATTRIBUTES", .spoil = give_zero_point},
    {0},
};
