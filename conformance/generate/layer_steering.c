/* Changes a layer that was just drawn, so that it suits given values of its attributes. */
#include <math.h>

#include "generate/layer_steps.h"
#include "generate/steering.h"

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

static void make_room_for_pads(Draft *draft, Layer *layer, int axis)
{
    int64_t pad = MAX(layer->begin[axis], layer->end[axis]);
    int64_t least = has_trait(layer, PADS_TO_HALF_KERNEL) ? 2 * pad : pad + 1;
    if (layer->kernel[axis] < least && draft_percent(draft, 90))
        layer->kernel[axis] = draft_cap(draft, LIMIT_KERNEL, least + draft_between(draft, 0, 2));
}

static bool steer_window(Draft *draft, Layer *layer, int axis, const Layer *drawn,
                         const Layer *wanted)
{
#define FOLLOW(field, least)                                                                       \
    follow(&layer->field[axis], drawn->field[axis], wanted->field[axis], least)
    bool kernel = FOLLOW(kernel, 1), stride = FOLLOW(stride, 1), dilation = FOLLOW(dilation, 1);
    bool begin = FOLLOW(begin, 0), end = FOLLOW(end, -MOST_EXTENT);
#undef FOLLOW
    if (layer->padding != PP_PADDING_EXPLICIT)
        layer->begin[axis] = layer->end[axis] = 0;
    else if (kernel && !begin && !end && (layer->begin[axis] || layer->end[axis]))
        draw_pads(draft, layer, axis);
    else if (!kernel && (begin || end))
        make_room_for_pads(draft, layer, axis);
    return kernel || stride || dilation || begin || end;
}

static void steer_adaptive_axis(Draft *draft, Layer *layer, int axis, const Layer *drawn,
                                const Layer *wanted)
{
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

static bool steer_tensor(Draft *draft, Layer *layer, const Layer *drawn, const Layer *wanted)
{
    bool sized = has_trait(layer, ADAPTIVE);
    for (int axis = 0; axis < layer->axes; axis++) {
        sized |= follow(&layer->size[axis], drawn->size[axis], wanted->size[axis], 1);
        if (has_trait(layer, COLUMNS) && layer_windows(layer, axis) < 1)
            return false;
    }
    if (!draft->shape_only)
        shed_for_given_windows(draft, layer, sized);
    follow_size(draft, REPEATS_CHANNELS, &layer->channels);
    return is_affordable(draft, layer);
}

bool steer_layer(Draft *draft, Layer *layer)
{
    const Steering *steering = draft->steering;
    if (!steering || has_trait(layer, GLOBAL))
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
    Aim aim = draft->aim;
    bool about_size =
        aim == AIM_PLANE || aim == AIM_NETWORK || aim == AIM_WHOLE || aim == AIM_SHAPE;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = MAX(layer_windows(&before, axis), 1);
        if (has_trait(layer, ADAPTIVE))
            steer_adaptive_axis(draft, layer, axis, &drawn, &wanted);
        else if (!steer_window(draft, layer, axis, &drawn, &wanted) && !modes)
            continue;
        else if (about_size && layer->size[axis] >= layer->kernel[axis] * layer->dilation[axis])
            set_axis_size(draft, layer, axis, layer->size[axis]);
        else
            set_window_count(draft, layer, axis, MIN(windows, about_size ? 2 : 257));
    }
    if (has_trait(layer, SQUARE))
        maybe_square(draft, layer, 0);
    return steer_tensor(draft, layer, &drawn, &wanted);
}
