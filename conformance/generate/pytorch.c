/* torch.nn.functional's pooling, fold and unfold, and ATen's gradients. */
#include <math.h>

#include "dialects/registry.h"
#include "generate/layer.h"

#define LP_TRAITS (HAS_CEIL | HAS_LONG_SIZES)
#define UNPOOL_TRAITS (HAS_PADS | PADS_TO_HALF_KERNEL | HAS_LONG_SIZES)
#define AVERAGE_TRAITS (UNPOOL_TRAITS | HAS_CEIL | HAS_EMPTY_BATCH)
#define MAX_TRAITS (AVERAGE_TRAITS | HAS_DILATION)
#define ADAPTIVE_TRAITS (ADAPTIVE | HAS_LONG_SIZES | HAS_EMPTY_BATCH)
#define FOLD_TRAITS (HAS_PADS | HAS_DILATION | HAS_LONG_SIZES | COLUMNS)

/* ATen's gradients have no defaults, and take lists only. */
static bool is_gradient(const Draft *draft)
{
    return g_str_has_suffix(draft->target->op, "_backward");
}

static void set_sizes(Draft *draft, Case *test, const char *name, const int64_t *values, int count)
{
    bool scalar_only = count == 1 && draft->target->use == USE_POWER;
    if (scalar_only ||
        (!is_gradient(draft) && all_equal(values, count, values[0]) && draft_percent(draft, 50)))
        case_set_int(test, name, values[0]);
    else
        case_set_ints(test, name, values, count);
}

static bool left_out(Draft *draft, bool is_default)
{
    return is_default && !is_gradient(draft) && draft_percent(draft, 50);
}

static void set_window(Draft *draft, Case *test, const Layer *layer)
{
    int axes = layer->axes;
    bool usual_stride = layer->traits & COLUMNS
                            ? all_equal(layer->stride, axes, 1)
                            : memcmp(layer->stride, layer->kernel, axes * sizeof(int64_t)) == 0;
    set_sizes(draft, test, "kernel_size", layer->kernel, axes);
    if (!left_out(draft, usual_stride))
        set_sizes(draft, test, "stride", layer->stride, axes);
    if (layer->traits & HAS_PADS && !left_out(draft, all_equal(layer->begin, axes, 0)))
        set_sizes(draft, test, "padding", layer->begin, axes);
    if (layer->traits & HAS_DILATION && !left_out(draft, all_equal(layer->dilation, axes, 1)))
        set_sizes(draft, test, "dilation", layer->dilation, axes);
    if (layer->traits & HAS_CEIL && !left_out(draft, !layer->ceil_mode))
        case_set_bool(test, "ceil_mode", layer->ceil_mode);
}

/* In a list of two or more, None keeps the input's size. */
static void set_output_size(Draft *draft, Case *test, const Layer *layer)
{
    set_sizes(draft, test, "output_size", layer->output, layer->axes);
    json_object *sizes = json_object_object_get(test->attributes, "output_size");
    if (layer->axes == 1 || !json_object_is_type(sizes, json_type_array))
        return;
    for (int axis = 0; axis < layer->axes; axis++)
        if (layer->output[axis] == layer->size[axis] && draft_percent(draft, 30))
            json_object_array_put_idx(sizes, (size_t)axis, NULL);
}

static void maybe_unbatch(Draft *draft, Case *test)
{
    if (test->inputs[0]->shape.size[0] != 1 || !draft_percent(draft, 30))
        return;
    for (int input = 0; input < test->input_count; input++) {
        pp_shape *shape = &test->inputs[input]->shape;
        shape->rank--;
        memmove(shape->size, shape->size + 1, (size_t)shape->rank * sizeof(int64_t));
        shape->size[shape->rank] = 0;
    }
}

/* Everything that pools an image, or unfolds one. */
static Case *forward(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, draft->target->traits, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    if (layer.traits & ADAPTIVE)
        set_output_size(draft, test, &layer);
    else
        set_window(draft, test, &layer);
    pp_shape shape = layer_shape(&layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    maybe_unbatch(draft, test);
    return test;
}

static Case *max_pool(Draft *draft)
{
    Case *test = forward(draft);
    if (test)
        draft_second_output(draft, test);
    return test;
}

static Case *average_pool(Draft *draft)
{
    Case *test = forward(draft);
    if (!test || draft->target->traits & ADAPTIVE)
        return test;
    draft_quantise(draft, test->inputs[0]);
    bool count_padding = draft_percent(draft, 50);
    if (!left_out(draft, count_padding))
        case_set_bool(test, "count_include_pad", count_padding);
    if (draft->target->spatial_axes != AXES(1) && draft_percent(draft, 15))
        case_set_int(test, "divisor_override", DRAFT_INT(draft, 1, 2, 3, 7, 100, -2));
    else if (is_gradient(draft))
        json_object_object_add(test->attributes, "divisor_override", NULL);
    return test;
}

static Case *lp_pool(Draft *draft)
{
    Case *test = forward(draft);
    if (!test)
        return NULL;
    double exponent = DRAFT_REAL(draft, 1, 1, 2, 2, 2, 3, 4, 1.5, 0.5);
    /* Its powers are stored in the tensor's type. */
    if (draft->dtype == DTYPE_FLOAT16 && exponent > 2)
        exponent = 1;
    case_set_double(test, "norm_type", exponent);
    /* PyTorch takes no absolute value, and the root of a sum near 0 may or may not be NaN. */
    Tensor *x = test->inputs[0];
    bool needs_magnitudes = exponent != 1 && exponent != 2 && exponent != 4;
    for (int64_t cell = 0; x->data && needs_magnitudes && cell < x->cells; cell++)
        tensor_set(x, cell, fabs(tensor_get(x, cell)));
    return test;
}

static Case *max_unpool(Draft *draft)
{
    Layer layer;
    PerAxis plane;
    if (!draw_layer(draft, UNPOOL_TRAITS, &layer) || !layer_unpooled_sizes(&layer, plane))
        return NULL;
    Case *test = draft_case(draft, 0);
    set_window(draft, test, &layer);
    bool sized = draft_percent(draft, 50);
    if (sized)
        case_set_ints(test, "output_size", layer.size, layer.axes);
    layer_add_unpool_inputs(draft, &layer, sized ? layer.size : plane, false, test);
    maybe_unbatch(draft, test);
    return test;
}

static Case *fold(Draft *draft)
{
    Layer layer;
    if (!draw_layer(draft, FOLD_TRAITS, &layer))
        return NULL;
    Case *test = draft_case(draft, 0);
    set_sizes(draft, test, "output_size", layer.size, layer.axes);
    set_window(draft, test, &layer);
    pp_shape shape = layer_columns_shape(draft, &layer);
    case_add_input(test, layer_input(draft, &layer, &shape));
    maybe_unbatch(draft, test);
    return test;
}

/* Runs a forward case for its output's shape and its indices, and turns it into its gradient. */
static Case *gradient(Draft *draft)
{
    const Target *target = draft->target;
    bool is_max = target->use == USE_SELECT;
    g_autoptr(Case) pass = is_max ? forward(draft) : average_pool(draft);
    if (!pass)
        return NULL;
    g_free(pass->op);
    pass->op = g_strdup_printf("%s%s_pool%dd", target->traits & ADAPTIVE ? "adaptive_" : "",
                               is_max ? "max" : "avg", target->spatial_axes == AXES(2) ? 2 : 3);
    pass->output_count = is_max ? 2 : 1;
    g_autoptr(Operation) operation = operation_from_case(pass);
    if (operation->class != CLASS_VALID)
        return NULL;

    Case *test = draft_case(draft, 0);
    if (!(target->traits & ADAPTIVE)) {
        json_object_put(test->attributes);
        test->attributes = json_object_get(pass->attributes);
    }
    case_add_input(test, draft_tensor(draft, &operation->outputs[0]->shape, USE_SUM, 1));
    case_add_input(test, tensor_ref(pass->inputs[0]));
    if (is_max) {
        g_autoptr(Result) result = operation_run(operation, PATH_REF);
        case_add_input(test, tensor_ref(result->outputs[1]));
    }
    return test;
}

#define ROW(op, spell, use, axes, traits, weight)                                                  \
    {                                                                                              \
        "pytorch", op, spell, use, AXES(axes), traits, weight                                      \
    }
#define RANKS(name, spell, use, traits, weight)                                                    \
    ROW(name "1d", spell, use, 1, traits, 1), ROW(name "2d", spell, use, 2, traits, weight),       \
        ROW(name "3d", spell, use, 3, traits, 1)
#define GRADIENTS(before, after, use, traits)                                                      \
    ROW(before "2d" after, gradient, use, 2, (traits) | NO_SHAPE_CASES, 2),                        \
        ROW(before "3d" after, gradient, use, 3, (traits) | NO_SHAPE_CASES, 1)

const Target pytorch_targets[] = {
    RANKS("max_pool", max_pool, USE_SELECT, MAX_TRAITS, 4),
    RANKS("avg_pool", average_pool, USE_SUM, AVERAGE_TRAITS, 4),
    RANKS("lp_pool", lp_pool, USE_POWER, LP_TRAITS, 1),
    RANKS("adaptive_max_pool", max_pool, USE_SELECT, ADAPTIVE_TRAITS, 2),
    RANKS("adaptive_avg_pool", average_pool, USE_SUM, ADAPTIVE_TRAITS, 2),
    RANKS("max_unpool", max_unpool, USE_COPY, UNPOOL_TRAITS, 1),
    ROW("fold", fold, USE_SUM, 2, FOLD_TRAITS, 2),
    ROW("unfold", forward, USE_COPY, 2, FOLD_TRAITS, 1),
    GRADIENTS("avg_pool", "_backward", USE_SUM, AVERAGE_TRAITS),
    GRADIENTS("max_pool", "_with_indices_backward", USE_SELECT, MAX_TRAITS),
    GRADIENTS("_adaptive_avg_pool", "_backward", USE_SUM, ADAPTIVE_TRAITS),
    GRADIENTS("adaptive_max_pool", "_backward", USE_SELECT, ADAPTIVE_TRAITS),
    {0},
};
