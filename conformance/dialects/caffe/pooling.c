/* Caffe's Pooling layer, with the fields of pooling_param. */
#include "case/unknown.h"
#include "frontend/axes.h"
#include "generate/layer.h"
#include "poolproof/unknown.h"

/* A prototxt gives an enum by name or by number. */
static const Attribute attribute_table[] = {
    {"pool", AS_CHOICE_OR_NUMBER, CHOICES("MAX", "AVE", "STOCHASTIC"), .usual = 0},
    {"engine", AS_CHOICE_OR_NUMBER, CHOICES("DEFAULT", "CAFFE", "CUDNN"), .usual = 0},
    {"kernel_size", AS_INTEGER, .otherwise = "`kernel_h` and `kernel_w`"},
    {"kernel_h", AS_INTEGER, .otherwise = "`kernel_size`"},
    {"kernel_w", AS_INTEGER, .otherwise = "`kernel_size`"},
    {"stride", AS_INTEGER, .usual = 1},
    {"stride_h", AS_INTEGER, .otherwise = "`stride`"},
    {"stride_w", AS_INTEGER, .otherwise = "`stride`"},
    {"pad", AS_INTEGER, .usual = 0},
    {"pad_h", AS_INTEGER, .otherwise = "`pad`"},
    {"pad_w", AS_INTEGER, .otherwise = "`pad`"},
    {"global_pooling", AS_FLAG, .usual = false},
    {"round_mode", AS_CHOICE_OR_NUMBER, CHOICES("CEIL", "FLOOR"), .usual = 0},
    {0},
};

/* For both axes, the height and the width. */
static const char *const kernel_names[] = {"kernel_size", "kernel_h", "kernel_w"};
static const char *const stride_names[] = {"stride", "stride_h", "stride_w"};
static const char *const pad_names[] = {"pad", "pad_h", "pad_w"};

enum {
    METHOD_MAX,
    METHOD_AVERAGE,
    METHOD_STOCHASTIC,
};

static int64_t read_size(Attributes *attributes, const char *name)
{
    int64_t size = attribute_int(attributes, name);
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
        values[axis] = read_size(attributes, names[axis + 1]);
        if (both || !attribute_given(attributes, names[axis + 1]))
            values[axis] = read_size(attributes, names[0]);
        if (values[axis] > INT32_MAX)
            operation_refuse(attributes->operation, CLASS_UNDEFINED, "%s is beyond Caffe's int",
                             names[both ? 0 : axis + 1]);
    }
    return both || halves > 0;
}

static void read_window(Operation *operation, Attributes *attributes, pp_pool *pool)
{
    int64_t kernel[2], stride[2], pad[2];
    bool has_kernel = read_pair(attributes, kernel_names, true, kernel);
    read_pair(attributes, stride_names, false, stride);
    read_pair(attributes, pad_names, false, pad);
    if (attribute_flag(attributes, "global_pooling")) {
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
    pool->ceil_mode = attribute_choice(attributes, "round_mode") == 0;
}

static void check_blobs(Operation *operation, const pp_pool *pool)
{
    const Tensor *x = operation->inputs[0];
    pp_pool_geometry geometry;
    if (pp_pool_partial_shape(pool, &x->shape, &geometry).rule != PP_OK)
        return;
    int64_t given = least_cells(&x->shape), cells = least_cells(&geometry.output);
    /* The limit is on a product, which cannot be checked while a factor is unknown. */
    CaseClass class = unknown_axes(&x->shape) ? CLASS_UNDEFINED : CLASS_INVALID;
    if (MIN(given, cells) < 0 || MAX(given, cells) > INT32_MAX)
        operation_refuse(operation, class, "a blob holds at most 2^31 - 1 cells");
    if (cells == 0)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "no window fits, and Caffe aborts when it writes to an empty blob");
}

static void read_pooling(Operation *operation, Attributes *attributes)
{
    int method = attribute_choice(attributes, "pool");
    attribute_choice(attributes, "engine");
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

static void set_pair(Draft *draft, Case *test, const char *const names[3], const int64_t *values)
{
    if (values[0] == values[1] && draft_percent(draft, 70)) {
        draft_set(draft, test, names[0], values[0]);
    } else {
        case_set_int(test, names[1], values[0]);
        case_set_int(test, names[2], values[1]);
    }
}

static Case *draw_pooling(Draft *draft)
{
    bool global = draft->aim != AIM_AXIS && draft->aim != AIM_LINE && draft->aim != AIM_HUGE &&
                  draft_percent(draft, 10);
    Layer layer;
    if (!draw_layer(draft, global ? GLOBAL : draft->row->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    bool is_max = draft_mode(draft, draft_percent(draft, 50), 2);
    draft_set(draft, test, "pool", is_max ? METHOD_MAX : METHOD_AVERAGE);
    if (global) {
        case_set_bool(test, "global_pooling", true);
    } else {
        set_pair(draft, test, kernel_names, layer.kernel);
        set_pair(draft, test, stride_names, layer.stride);
        set_pair(draft, test, pad_names, layer.begin);
        draft_set(draft, test, "round_mode", !layer.ceil_mode);
    }
    if (is_max)
        draft_second_output(draft, test);
    layer.use = is_max ? USE_SELECT : USE_SUM;
    layer_add_input(draft, &layer, test);
    return test;
}

const Operator caffe_pooling[] = {
    {"Pooling", read_pooling, draw_pooling, USE_SUM, AXES(2),
     HAS_PADS | HAS_CEIL | PADS_BELOW_KERNEL, 4, .dialect = "caffe", .framework = "Caffe",
     .attributes = attribute_table, .required_inputs = 1, .optional_outputs = 1,
     .dtypes = DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT64), .unsupported_dtypes = DTYPES_ALL,
     CITES_POOLING},
    {0},
};
