/* Changes a layer that was just drawn, so that it suits given values of its attributes. */
#include <math.h>

#include "generate/layer_steps.h"
#include "generate/steering.h"

static void make_room_for_pads(Draft *draft, Layer *layer, int axis)
{
    int64_t pad = MAX(layer->begin[axis], layer->end[axis]);
    int64_t least = layer->traits & PADS_TO_HALF_KERNEL ? 2 * pad : pad + 1;
    if (layer->kernel[axis] < least && draft_percent(draft, 90))
        layer->kernel[axis] = draft_cap(draft, LIMIT_KERNEL, least + draft_between(draft, 0, 2));
}

static bool steer_window(Draft *draft, Layer *layer, int axis)
{
    pp_pool_axis drawn = draft->steering->drawn.axis[axis],
                 wanted = draft->steering->wanted.axis[axis];
    bool kernel = follow(&layer->kernel[axis], drawn.kernel, wanted.kernel, 1);
    bool stride = follow(&layer->stride[axis], drawn.stride, wanted.stride, 1);
    bool dilation = follow(&layer->dilation[axis], drawn.dilation, wanted.dilation, 1);
    bool begin = follow(&layer->begin[axis], drawn.pad_begin, wanted.pad_begin, 0);
    bool end = follow(&layer->end[axis], drawn.pad_end, wanted.pad_end, -MOST_EXTENT);
    if (layer->padding != PP_PADDING_EXPLICIT)
        layer->begin[axis] = layer->end[axis] = 0;
    else if (kernel && !begin && !end && (layer->begin[axis] || layer->end[axis]))
        draw_pads(draft, layer, axis);
    else if (!kernel && (begin || end))
        make_room_for_pads(draft, layer, axis);
    return kernel || stride || dilation || begin || end;
}

static void steer_adaptive_axis(Draft *draft, Layer *layer, int axis)
{
    const Steering *steering = draft->steering;
    int64_t *output = &layer->output[axis];
    if (follow(output, steering->drawn.axis[axis].output, steering->wanted.axis[axis].output, 1) &&
        draft_percent(draft, 80))
        layer->size[axis] = draft_cap(
            draft, LIMIT_SIZE, MAX(layer->size[axis], draft_between(draft, *output, 3 * *output)));
}

static double window_extent(const pp_pool_axis *axis, int axes)
{
    double extent = 1;
    for (int i = 0; i < axes; i++) {
        double span = (double)axis[i].kernel * (double)axis[i].dilation;
        double pads = (double)axis[i].pad_begin + (double)axis[i].pad_end;
        extent *= fmax(fmax(span, pads), fmax((double)axis[i].output, 1));
    }
    return extent;
}

static bool steer_tensor(Draft *draft, Layer *layer)
{
    bool sized = layer->traits & ADAPTIVE;
    for (int axis = 0; axis < layer->axes; axis++) {
        sized |= follow(&layer->size[axis], draft->steering->drawn.stated_size[axis],
                        draft->steering->wanted.stated_size[axis], 1);
        if (layer->traits & COLUMNS && layer_windows(layer, axis) < 1)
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
    if (!steering || layer->traits & GLOBAL)
        return true;
    const Layer before = *layer;
    const Outline *drawn = &steering->drawn, *wanted = &steering->wanted;
    if (window_extent(wanted->axis, layer->axes) > MOST_EXTENT)
        return false;
    bool modes = wanted->padding != drawn->padding || wanted->ceil_mode != drawn->ceil_mode;
    if (modes) {
        layer->padding = wanted->padding;
        layer->ceil_mode = wanted->ceil_mode;
    }
    Aim aim = draft->aim;
    bool about_size = aim == AIM_PLANE || aim == AIM_THREADS || aim == AIM_NETWORK ||
                      aim == AIM_WHOLE || aim == AIM_SHAPE || aim == AIM_LAYERS || aim == AIM_HUGE;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = MAX(layer_windows(&before, axis), 1);
        if (layer->traits & ADAPTIVE)
            steer_adaptive_axis(draft, layer, axis);
        else if (!steer_window(draft, layer, axis) && !modes)
            continue;
        else if (about_size && layer->size[axis] >= layer->kernel[axis] * layer->dilation[axis])
            set_axis_size(draft, layer, axis, layer->size[axis]);
        else
            set_window_count(draft, layer, axis, MIN(windows, about_size ? 2 : 257));
    }
    if (layer->traits & SQUARE)
        maybe_square(draft, layer, 0);
    return steer_tensor(draft, layer);
}
