#include "generate/steering.h"

#include <math.h>

#include "base/json.h"
#include "dialects/registry.h"
#include "operation/family.h"

enum {
    SAMPLES = 12,
    /* Of a window, a pad or an image; it keeps every product of sizes from overflowing. */
    MOST_EXTENT = 1 << 22,
    MOST_BINS = 256,
    MOST_REGION_CELLS = 200000,
};

/* Stands in for the operator's own target while its case is drawn. */
typedef struct {
    Target target;
    Case *(*spell)(Draft *draft);
    json_object *values;
    /* During the second draw: the first, without and with the values. */
    const Operation *drawn, *wanted;
} Steering;

static Case *spell_steered(Draft *draft);

/* NULL unless this is a second draw. */
static const Steering *steering_of(const Draft *draft)
{
    const Steering *steering =
        draft->target->spell == spell_steered ? (const Steering *)draft->target : NULL;
    return steering && steering->wanted ? steering : NULL;
}

void case_give(Case *test, const char *name, json_object *value)
{
    if (value)
        json_object_object_add(test->attributes, name, json_copy(value));
    else if (json_object_object_get(test->attributes, name))
        json_object_object_del(test->attributes, name);
}

/* Unlike operation_from_case, this keeps the parameters of a case that is refused. */
static Operation *read_attributes(const Case *test)
{
    Operation *operation = operation_new(test);
    const Operator *row = operator_find(test->dialect, test->op, test->opset);
    Attributes attributes = {.row = row, .test = test, .operation = operation};
    row->read(operation, &attributes);
    return operation;
}

Fit case_fit(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    if (operation->mistake != MISTAKE_NONE)
        return FIT_NONE;
    return operation->family ? FIT_WHOLE : FIT_WORDS;
}

/* What the attributes say of a layer. A size is 0 if they do not say. */
static Layer layer_in(const Operation *operation)
{
    Outline outline = operation_outline(operation);
    Layer layer = {.padding = outline.padding, .ceil_mode = outline.ceil_mode};
    for (int axis = 0; axis < PP_MAX_SPATIAL_AXES; axis++) {
        pp_pool_axis window = outline.axis[axis];
        layer.size[axis] = outline.stated_size[axis];
        layer.kernel[axis] = window.kernel;
        layer.stride[axis] = window.stride;
        layer.dilation[axis] = window.dilation;
        layer.begin[axis] = window.pad_begin;
        layer.end[axis] = window.pad_end;
        layer.output[axis] = window.output;
    }
    return layer;
}

/* True if the values changed the field, and to something that can be drawn. */
static bool follow(int64_t *field, int64_t drawn, int64_t wanted, int64_t least)
{
    bool changed = wanted != drawn && wanted >= least && wanted <= MOST_EXTENT;
    if (changed)
        *field = wanted;
    return changed;
}

/* For the count of channels, which a few operators repeat in an attribute. */
static void follow_count(int64_t *field, const Steering *steering, const char *name)
{
    int64_t count = 0;
    if (integer_from_json(json_object_object_get(steering->values, name), &count))
        follow(field, *field, count, 1);
}

static void make_room_for_pads(Drawing *drawing, int axis)
{
    Draft *draft = drawing->draft;
    Layer *layer = drawing->layer;
    int64_t pad = MAX(layer->begin[axis], layer->end[axis]);
    int64_t least = has_trait(drawing, PADS_TO_HALF_KERNEL) ? 2 * pad : pad + 1;
    if (layer->kernel[axis] < least && draft_percent(draft, 90))
        layer->kernel[axis] = draft_cap(draft, LIMIT_KERNEL, least + draft_between(draft, 0, 2));
}

static bool steer_window(Drawing *drawing, int axis, const Layer *drawn, const Layer *wanted)
{
    Layer *layer = drawing->layer;
#define FOLLOW(field, least)                                                                       \
    follow(&layer->field[axis], drawn->field[axis], wanted->field[axis], least)
    bool kernel = FOLLOW(kernel, 1), stride = FOLLOW(stride, 1), dilation = FOLLOW(dilation, 1);
    bool begin = FOLLOW(begin, 0), end = FOLLOW(end, -MOST_EXTENT);
#undef FOLLOW
    if (layer->padding != PP_PADDING_EXPLICIT)
        layer->begin[axis] = layer->end[axis] = 0;
    else if (kernel && !begin && !end && (layer->begin[axis] || layer->end[axis]))
        draw_pads(drawing, axis);
    else if (!kernel && (begin || end))
        make_room_for_pads(drawing, axis);
    return kernel || stride || dilation || begin || end;
}

static void steer_adaptive_axis(Drawing *drawing, int axis, const Layer *drawn, const Layer *wanted)
{
    Draft *draft = drawing->draft;
    Layer *layer = drawing->layer;
    int64_t *output = &layer->output[axis];
    if (follow(output, drawn->output[axis], wanted->output[axis], 1) && draft_percent(draft, 80))
        layer->size[axis] = draft_cap(
            draft, LIMIT_SIZE, MAX(layer->size[axis], draft_between(draft, *output, 3 * *output)));
}

static double window_extent(const Layer *layer, int axes)
{
    double extent = 1;
    for (int axis = 0; axis < axes; axis++) {
        double span = (double)layer->kernel[axis] * (double)layer->dilation[axis];
        double pads = (double)layer->begin[axis] + (double)layer->end[axis];
        extent *= fmax(fmax(span, pads), fmax((double)layer->output[axis], 1));
    }
    return extent;
}

static bool steer_tensor(Drawing *drawing, const Steering *steering, const Layer *drawn,
                         const Layer *wanted)
{
    Layer *layer = drawing->layer;
    bool sized = has_trait(drawing, ADAPTIVE);
    for (int axis = 0; axis < layer->axes; axis++) {
        sized |= follow(&layer->size[axis], drawn->size[axis], wanted->size[axis], 1);
        if (has_trait(drawing, COLUMNS) && layer_windows(layer, axis) < 1)
            return false;
    }
    if (!drawing->draft->shape_only)
        shed_for_given_windows(drawing, sized);
    follow_count(&layer->channels, steering, "channels");
    return is_affordable(drawing);
}

bool steer_layer(Drawing *drawing)
{
    const Steering *steering = steering_of(drawing->draft);
    Layer *layer = drawing->layer;
    if (!steering || has_trait(drawing, GLOBAL))
        return true;
    const Layer before = *layer, drawn = layer_in(steering->drawn),
                wanted = layer_in(steering->wanted);
    if (window_extent(&wanted, layer->axes) > MOST_EXTENT)
        return false;
    bool modes = wanted.padding != drawn.padding || wanted.ceil_mode != drawn.ceil_mode;
    if (modes) {
        layer->padding = wanted.padding;
        layer->ceil_mode = wanted.ceil_mode;
    }
    Aim aim = drawing->draft->aim;
    bool about_size =
        aim == AIM_PLANE || aim == AIM_NETWORK || aim == AIM_WHOLE || aim == AIM_SHAPE;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = MAX(layer_windows(&before, axis), 1);
        if (has_trait(drawing, ADAPTIVE))
            steer_adaptive_axis(drawing, axis, &drawn, &wanted);
        else if (!steer_window(drawing, axis, &drawn, &wanted) && !modes)
            continue;
        else if (about_size && layer->size[axis] >= layer->kernel[axis] * layer->dilation[axis])
            set_axis_size(drawing, axis, layer->size[axis]);
        else
            set_window_count(drawing, axis, MIN(windows, about_size ? 2 : 257));
    }
    if (has_trait(drawing, SQUARE))
        maybe_square(drawing, 0);
    return steer_tensor(drawing, steering, &drawn, &wanted);
}

static double region_cells(const Regions *regions)
{
    double bins = (double)regions->pooled[0] * (double)regions->pooled[1];
    double input = (double)regions->batch * (double)regions->size[0] * (double)regions->size[1] *
                   (regions->style & REGIONS_PER_BIN ? bins : 1);
    return (double)regions->channels * fmax(input, (double)regions->boxes * bins);
}

bool steer_regions(Draft *draft, Regions *regions)
{
    const Steering *steering = steering_of(draft);
    if (!steering)
        return true;
    Outline drawn = operation_outline(steering->drawn),
            wanted = operation_outline(steering->wanted);
    if (wanted.box_scale > 1e-6 && wanted.box_scale < 1e6)
        regions->scale = (float)wanted.box_scale;
    double budget = fmax(region_cells(regions), MOST_REGION_CELLS);
    for (int axis = 0; axis < 2; axis++) {
        int64_t *pooled = &regions->pooled[axis];
        bool grouped = regions->style & REGIONS_PER_BIN &&
                       follow(pooled, drawn.groups[axis], wanted.groups[axis], 1);
        if (!grouped && !follow(pooled, drawn.bins[axis], wanted.bins[axis], 1))
            continue;
        if (*pooled > MOST_BINS)
            return false;
        if (regions->style & REGIONS_SQUARE)
            regions->pooled[1 - axis] = *pooled;
        if (draft->aim != AIM_AXIS)
            regions->size[axis] = draft_cap(
                draft, LIMIT_SIZE, MAX(regions->size[axis], draft_between(draft, 1, 2 * *pooled)));
    }
    while (!draft->shape_only && regions->channels > 1 && region_cells(regions) > budget)
        regions->channels = (regions->channels + 1) / 2;
    follow_count(&regions->channels, steering, "output_dim");
    if (wanted.backward) {
        follow_count(&regions->batch, steering, "batch_size");
        follow_count(&regions->size[0], steering, "height");
        follow_count(&regions->size[1], steering, "width");
        follow_count(&regions->channels, steering, "channels");
        if (regions->style & REGIONS_PER_BIN &&
            json_object_object_get(steering->values, "channels"))
            regions->channels /= regions->pooled[0] * regions->pooled[1];
    }
    return draft->shape_only || region_cells(regions) <= 4 * MOST_REGION_CELLS;
}

static void give_values(Case *test, json_object *values)
{
    json_object_object_foreach (values, name, value) {
        case_give(test, name, value);
    }
}

/* A mode, such as bilinear, decides which boxes and values are drawn. So a draw that has the right
 * ones by itself is the better start. */
static int count_other_modes(const Case *test, json_object *values)
{
    int count = 0;
    json_object_object_foreach (values, name, value) {
        json_object *own = json_object_object_get(test->attributes, name);
        json_object *either = value ? value : own;
        count += (json_object_is_type(either, json_type_string) ||
                  json_object_is_type(either, json_type_boolean)) &&
                 !attribute_values_equal(own, value);
    }
    return count;
}

/* Where no absolute value is taken, the root of a sum near 0 may or may not be NaN. */
static void keep_powers_positive(Case *test, const Operation *wanted)
{
    if (!operation_outline(wanted).needs_positive)
        return;
    Tensor *x = test->inputs[0];
    for (int64_t cell = 0; x->data && cell < x->cells; cell++)
        tensor_set(x, cell, fabs(tensor_get(x, cell)));
}

static Case *spell_steered(Draft *draft)
{
    Steering *steering = (Steering *)draft->target;
    g_autoptr(Operation) drawn = NULL, wanted = NULL;
    Random start = draft->random;
    int fewest = INT_MAX;
    for (int sample = 0; sample < SAMPLES && fewest > 0; sample++) {
        Random before = draft->random;
        g_autoptr(Case) test = steering->spell(draft);
        int others = test ? count_other_modes(test, steering->values) : INT_MAX;
        if (others >= fewest)
            continue;
        g_autoptr(Case) given = case_copy(test);
        give_values(given, steering->values);
        if (case_fit(given) == FIT_NONE)
            continue;
        g_clear_pointer(&drawn, operation_free);
        g_clear_pointer(&wanted, operation_free);
        drawn = read_attributes(test);
        wanted = read_attributes(given);
        start = before;
        fewest = others;
    }
    if (!wanted || !wanted->family || wanted->family != drawn->family)
        return NULL;

    Random after = draft->random;
    draft->random = start;
    steering->drawn = drawn;
    steering->wanted = wanted;
    Case *test = steering->spell(draft);
    steering->drawn = steering->wanted = NULL;
    draft->random = after;
    if (!test)
        return NULL;
    give_values(test, steering->values);
    keep_powers_positive(test, wanted);
    /* Some aims take invalid cases, but not for a slip of ours. */
    if (case_fit(test) == FIT_NONE)
        g_clear_pointer(&test, case_free);
    return test;
}

Case *steered_case(const Recipe *recipe, json_object *values)
{
    Steering steering = {
        .target = *recipe->target, .spell = recipe->target->spell, .values = values};
    steering.target.spell = spell_steered;
    Recipe steered = *recipe;
    steered.target = &steering.target;
    return recipe_case(&steered);
}
