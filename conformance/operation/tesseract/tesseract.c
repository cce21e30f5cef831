#include "operation/tesseract/tesseract.h"

#include <inttypes.h>
#include <string.h>

#include "case/unknown.h"
#include "poolproof/text.h"

enum {
    STEPS_INPUT = 1
};

static pp_pool pool_of(const Tesseract *layer)
{
    pp_pool pool;
    pp_status status = pp_pool_init(&pool, PP_POOL_TESSERACT);
    g_assert(status.rule == PP_OK);
    pool.axis[0].kernel = pool.axis[0].stride = layer->scale.y;
    pool.axis[1].kernel = pool.axis[1].stride = layer->scale.x;
    return pool;
}

Tesseract *tesseract_begin(Operation *operation, TesseractKind kind)
{
    Tesseract *layer = operation_set_family(operation, &tesseract_family);
    layer->kind = kind;
    layer->policy = pool_of(layer).policy;
    return layer;
}

Tesseract *tesseract_of(const Operation *operation)
{
    return operation->family == &tesseract_family ? operation->parameters : NULL;
}

static int sizes_input(const Tesseract *layer)
{
    return layer->kind == TESSERACT_MAXPOOL_BACKWARD ? STEPS_INPUT + 1 : 1;
}

const Tensor *tesseract_sizes(const Operation *operation)
{
    return operation->inputs[sizes_input(operation->parameters)];
}

/* Tesseract checks nothing, so where the library refuses, it crashes or corrupts memory. */
#define check(operation, status) operation_check_as(operation, status, CLASS_UNDEFINED)

static bool check_sizes(Operation *operation, const Tesseract *layer)
{
    int input = sizes_input(layer);
    return !operation->inputs[input] ||
           (input_has_dtype(operation, input, DTYPE_INT64) &&
            input_has_shape(operation, input, SHAPE(operation->inputs[0]->shape.size[0], 2)) &&
            input_has_values(operation, input));
}

static int64_t saturated_product(int64_t a, int64_t b)
{
    return b > 0 && a > INT64_MAX / b ? INT64_MAX : a * MAX(b, 0);
}

/* The forward input's shape, from the deltas and the sizes. Without sizes, nothing is left over. */
static pp_shape shape_before(const Tesseract *layer, pp_shape deltas, const Tensor *sizes)
{
    pp_shape x = deltas;
    int64_t window = saturated_product(MAX(layer->scale.x, 1), MAX(layer->scale.y, 1));
    if (layer->kind == TESSERACT_RECONFIG_BACKWARD)
        x.size[1] = MAX(x.size[1] / window, 1);
    x.size[2] = sizes ? 0 : saturated_product(x.size[2], layer->scale.y);
    x.size[3] = sizes ? 0 : saturated_product(x.size[3], layer->scale.x);
    for (int64_t i = 0; sizes && i < sizes->cells; i++)
        x.size[2 + i % 2] = MAX(x.size[2 + i % 2], tensor_get_int(sizes, i));
    return x;
}

static void set_output(Operation *operation, int output, Dtype dtype, const pp_shape *logical)
{
    pp_shape stored = stored_shape(AXES_N_SPATIAL_C, logical);
    operation_set_output(operation, output, dtype, &stored);
}

static void plan_backward(Operation *operation, const Tesseract *layer)
{
    pp_shape deltas = stored_shape(AXES_N_SPATIAL_C, &layer->y);
    if (!input_has_shape(operation, 0, &deltas)) {
        operation->class = CLASS_UNDEFINED;
        return;
    }
    set_output(operation, 0, operation->inputs[0]->dtype, &layer->x);
    if (layer->kind == TESSERACT_RECONFIG_BACKWARD)
        operation->has_unjudged = !operation->shape_only && tesseract_has_leftovers(operation);
    else if (input_has_dtype(operation, STEPS_INPUT, DTYPE_INT64) &&
             input_has_shape(operation, STEPS_INPUT, &deltas) && !operation->shape_only &&
             input_has_values(operation, STEPS_INPUT))
        check(operation, operation_trial(operation));
}

/* The least that the layer takes, or what the images' sizes imply. */
static pp_shape stand_in(const Tesseract *layer, const Tensor *sizes)
{
    pp_shape least = *SHAPE(1, 1, MAX(layer->scale.y, 1), MAX(layer->scale.x, 1)), x = layer->x;
    if (sizes)
        least.size[0] = sizes->shape.size[0];
    for (int64_t i = 0; sizes && i < sizes->cells; i++)
        least.size[2 + i % 2] = MAX(least.size[2 + i % 2], tensor_get_int(sizes, i));
    for (int axis = 0; axis < x.rank; axis++)
        x.size[axis] = x.size[axis] == SIZE_UNKNOWN ? least.size[axis] : x.size[axis];
    return x;
}

/* TESS-SIZE: each size of the output depends on that of the input alone. */
static void forget_sizes(Operation *operation, Tesseract *layer, bool has_sizes)
{
    enum {
        CHANNELS = 1 << 1,
        STORED_CHANNELS = 1 << 3,
    };
    forget_axes(&layer->y, unknown_axes(&layer->x) & (has_sizes ? CHANNELS : ~0U));
    if (has_sizes)
        operation->implied_sizes = unknown_axes(&operation->inputs[0]->shape) & ~STORED_CHANNELS;
}

static void plan(Operation *operation)
{
    Tesseract *layer = operation->parameters;
    if (!input_has_rank(operation, 0, 4, 4) || !check_sizes(operation, layer))
        return;
    const Tensor *sizes = tesseract_sizes(operation);
    bool pools = layer->kind == TESSERACT_MAXPOOL || layer->kind == TESSERACT_MAXPOOL_BACKWARD;
    bool forward = layer->kind == TESSERACT_MAXPOOL || layer->kind == TESSERACT_RECONFIG;
    pp_shape given = logical_shape(AXES_N_SPATIAL_C, &operation->inputs[0]->shape);
    layer->x = forward ? given : shape_before(layer, given, sizes);
    pp_shape x = stand_in(layer, sizes);
    if (!check(operation, pp_tesseract_shape(pools ? PP_TESSERACT_MAXPOOL : PP_TESSERACT_RECONFIG,
                                             layer->scale, &x, sizes ? sizes->data : NULL,
                                             sizes ? sizes->cells : 0, &layer->y)))
        return;
    if (!forward) {
        plan_backward(operation, layer);
        return;
    }
    forget_sizes(operation, layer, sizes);
    set_output(operation, 0, operation->inputs[0]->dtype, &layer->y);
    if (operation->output_count > 1)
        set_output(operation, 1, DTYPE_INT64, &layer->y);
}

#define image_of(tensor) operand_of(AXES_N_SPATIAL_C, tensor)

/* What a Maxpool with another system's rules would give. */
static pp_status run_other_policy(const Operation *operation, pp_pool pool, Tensor *y,
                                  Tensor *steps)
{
    Operand in = image_of(operation->inputs[0]), out = image_of(y), found = image_of(steps);
    pp_status status = y->dtype == DTYPE_INT8
                           ? pp_max_pool_i8(&pool, OPERAND(in), OPERAND(out), OPERAND(found))
                           : pp_max_pool_f32(&pool, OPERAND(in), OPERAND(out), OPERAND(found));
    for (int64_t cell = 0; cell < y->cells; cell++) {
        if (!tesseract_is_padding(operation, cell))
            continue;
        tensor_set(y, cell, 0);
        if (steps)
            tensor_set_int(steps, cell, -1);
    }
    return status;
}

static pp_status run(const Operation *operation, Path path, Tensor *const *outputs)
{
    const Tesseract *layer = operation->parameters;
    Tensor *found = operation->output_count > 1 ? outputs[1] : NULL;
    pp_pool pool = pool_of(layer);
    if (layer->kind == TESSERACT_MAXPOOL &&
        memcmp(&pool.policy, &layer->policy, sizeof pool.policy) != 0) {
        pool.policy = layer->policy;
        return run_other_policy(operation, pool, outputs[0], found);
    }

    const Tensor *sizes = tesseract_sizes(operation);
    g_auto(LaidInput) first = laid_input(path.placed, AXES_N_SPATIAL_C, operation->inputs[0]);
    g_auto(LaidInput) second = laid_input(
        path.placed, AXES_N_SPATIAL_C,
        layer->kind == TESSERACT_MAXPOOL_BACKWARD ? operation->inputs[STEPS_INPUT] : found);
    Operand in = first.operand, steps = second.operand, out = image_of(outputs[0]);
#define CALL(function, ...)                                                                        \
    function(layer->scale, sizes ? sizes->data : NULL, sizes ? sizes->cells : 0, OPERAND(in),      \
             __VA_ARGS__)
#define TYPED(name, ...)                                                                           \
    (outputs[0]->dtype == DTYPE_INT8 ? CALL(name##_i8, __VA_ARGS__) : CALL(name##_f32, __VA_ARGS__))
    switch (layer->kind) {
    case TESSERACT_MAXPOOL:
        return TYPED(pp_tesseract_maxpool, OPERAND(out), OPERAND(steps));
    case TESSERACT_MAXPOOL_BACKWARD:
        return CALL(pp_tesseract_maxpool_backward_f32, OPERAND(steps), OPERAND(out));
    case TESSERACT_RECONFIG:
        return TYPED(pp_tesseract_reconfig, OPERAND(out));
    default:
        return TYPED(pp_tesseract_reconfig_backward, OPERAND(out));
    }
#undef TYPED
#undef CALL
}

static void describe(const Operation *operation, GString *text)
{
    static const char *const kinds[] = {"maximum", "gradient of the maximum", "stacking",
                                        "unstacking"};
    const Tesseract *layer = operation->parameters;
    g_string_append_printf(text,
                           "%s over disjoint windows of %" PRId64 " rows by %" PRId64 " columns",
                           kinds[layer->kind], layer->scale.y, layer->scale.x);
    if (!(unknown_axes(&layer->x) >> 2))
        g_string_append_printf(text, "\nimages %s %" PRId64 " by %" PRId64,
                               tesseract_sizes(operation) ? "padded to" : "of", layer->x.size[2],
                               layer->x.size[3]);
}

static void outline_of(const Operation *operation, Outline *outline)
{
    const Tesseract *layer = operation->parameters;
    outline->channels_last = true;
    outline->image = layer->x;
    outline->axis[0].kernel = outline->axis[0].stride = layer->scale.y;
    outline->axis[1].kernel = outline->axis[1].stride = layer->scale.x;
}

static int32_t *policy_field(void *parameters, int32_t policy)
{
    return pp_pool_axis_field(&((Tesseract *)parameters)->policy, policy);
}

const Family tesseract_family = {
    .name = "tesseract",
    .parameter_size = sizeof(Tesseract),
    .plan = plan,
    .run = run,
    .elements = tesseract_elements,
    .taps = tesseract_taps,
    .outline = outline_of,
    .describe = describe,
    .policy_name = pp_pool_axis_name,
    .choice_name = pp_pool_choice_name,
    .policy_field = policy_field,
};
