/* A size is not drawn but derived: from a number of windows and the cells left over after the
 * last, which is where implementations part. */
#include "generate/layer_steps.h"

bool pads_to_same(const Layer *layer)
{
    return layer->padding == PP_PADDING_SAME_UPPER || layer->padding == PP_PADDING_SAME_LOWER;
}

static int64_t span_of(const Layer *layer, int axis)
{
    return (layer->kernel[axis] - 1) * layer->dilation[axis] + 1;
}

int automatic_paddings(unsigned traits)
{
    return (traits & HAS_SAME ? 2 : 0) + (traits & HAS_SAME_LOWER ? 1 : 0);
}

void draw_modes(Draft *draft, Layer *layer)
{
    if (layer->traits & HAS_SAME && (!(layer->traits & HAS_PADS) || draft_percent(draft, 35)))
        layer->padding = draft_between(draft, 1, automatic_paddings(layer->traits));
    layer->ceil_mode = layer->traits & HAS_CEIL && draft_percent(draft, 40);
}

static int64_t largest_pad(Draft *draft, Layer *layer, int axis)
{
    int64_t kernel = layer->kernel[axis];
    if (layer->traits & PADS_TO_HALF_KERNEL)
        return kernel / 2;
    if (layer->traits & PADS_BELOW_KERNEL || draft->limits->pad_below_kernel ||
        draft_percent(draft, 90))
        return kernel - 1;
    return span_of(layer, axis) + 1;
}

void set_window(Draft *draft, Layer *layer, int axis, int64_t kernel, int64_t stride,
                int64_t dilation)
{
    layer->kernel[axis] = draft_cap(draft, LIMIT_KERNEL, kernel);
    layer->stride[axis] = draft_cap(draft, LIMIT_STRIDE, stride);
    if (layer->traits & TILED)
        layer->kernel[axis] = layer->stride[axis] =
            draft_cap(draft, LIMIT_STRIDE, layer->kernel[axis]);
    layer->dilation[axis] =
        layer->traits & HAS_DILATION ? draft_cap(draft, LIMIT_DILATION, dilation) : 1;
    layer->begin[axis] = layer->end[axis] = 0;
}

bool takes_pads(const Layer *layer)
{
    return layer->traits & HAS_PADS && layer->padding == PP_PADDING_EXPLICIT;
}

static int64_t draw_pad(Draft *draft, int64_t most)
{
    if (draft->limits->pad_below_kernel && draft_percent(draft, 25))
        return draft_cap(draft, LIMIT_PAD, most);
    return draft_near_limit(draft, LIMIT_PAD, 0, most, most);
}

void draw_pads(Draft *draft, Layer *layer, int axis)
{
    if (!takes_pads(layer))
        return;
    int64_t most = largest_pad(draft, layer, axis);
    layer->begin[axis] = layer->end[axis] = draw_pad(draft, most);
    if (layer->traits & HAS_END_PADS && draft_percent(draft, 70))
        layer->end[axis] = draw_pad(draft, most);
}

void set_window_count(Draft *draft, Layer *layer, int axis, int64_t windows)
{
    int64_t stride = layer->stride[axis];
    int64_t left_over = layer->traits & FITS_EXACTLY ? 0 : draft_between(draft, 0, stride - 1);
    int64_t first =
        pads_to_same(layer) ? 1 : span_of(layer, axis) - layer->begin[axis] - layer->end[axis];
    int64_t size = first + (windows - 1) * stride + left_over;
    if (layer->ceil_mode && left_over && !pads_to_same(layer) && windows > 1)
        size -= stride;
    if (size < 1)
        size += (stride - size) / stride * stride;
    int64_t excess = size - draft_cap(draft, LIMIT_SIZE, size);
    if (layer->traits & FITS_EXACTLY)
        excess = (excess + stride - 1) / stride * stride;
    layer->size[axis] = MAX(size - excess, 1);
    layer->output[axis] = windows;
}

void set_axis_size(Draft *draft, Layer *layer, int axis, int64_t size)
{
    layer->size[axis] = draft_cap(draft, LIMIT_SIZE, size);
    int64_t padded = layer->size[axis] + layer->begin[axis] + layer->end[axis];
    int64_t windows = MAX(padded - span_of(layer, axis), 0) / layer->stride[axis] + 1;
    layer->output[axis] = windows;
    if (layer->traits & FITS_EXACTLY)
        set_window_count(draft, layer, axis, windows);
}

void set_trivial_axis(Draft *draft, Layer *layer, int axis, int64_t size)
{
    set_window(draft, layer, axis, 1, 1, 1);
    set_axis_size(draft, layer, axis, size);
}

void copy_window(Layer *layer, int from, int to)
{
    layer->kernel[to] = layer->kernel[from];
    layer->stride[to] = layer->stride[from];
    layer->dilation[to] = layer->dilation[from];
    layer->begin[to] = layer->begin[from];
    layer->end[to] = layer->end[from];
}

void set_common_windows(Draft *draft, Layer *layer)
{
    static const int64_t common[][3] = {{2, 2, 0}, {3, 2, 1}, {3, 1, 1}, {3, 2, 0},
                                        {2, 1, 0}, {3, 3, 0}, {1, 1, 0}, {5, 1, 2}};
    const int64_t *row = RANDOM_ENTRY(&draft->random, common);
    /* A special path may forget to check the dilation. */
    int64_t dilation = DRAFT_INT(draft, 1, 1, 1, 2);
    for (int axis = 0; axis < layer->axes; axis++) {
        set_window(draft, layer, axis, row[0], row[1], dilation);
        if (takes_pads(layer))
            layer->begin[axis] = layer->end[axis] =
                draft_cap(draft, LIMIT_PAD, MIN(row[2], layer->kernel[axis] / 2));
    }
}

void maybe_square(Draft *draft, Layer *layer, int percent)
{
    if (layer->traits & SQUARE || draft_percent(draft, percent))
        for (int axis = 0; axis < layer->axes; axis++)
            copy_window(layer, layer->lead, axis);
}

bool has_square_kernel(const Draft *draft, const Layer *layer)
{
    return layer->traits & SQUARE ||
           (draft->limits->square_kernels && !(layer->traits & (GLOBAL | ADAPTIVE)));
}

void square_kernel(Draft *draft, Layer *layer, bool keep_sizes)
{
    int64_t side = layer->kernel[layer->lead];
    for (int axis = 0; axis < layer->axes; axis++) {
        if (layer->kernel[axis] == side)
            continue;
        int64_t windows = MAX(layer_windows(layer, axis), 1);
        bool padded = layer->begin[axis] || layer->end[axis];
        set_window(draft, layer, axis, side, layer->stride[axis], layer->dilation[axis]);
        if (padded)
            draw_pads(draft, layer, axis);
        if (keep_sizes && layer->size[axis] >= span_of(layer, axis))
            set_axis_size(draft, layer, axis, layer->size[axis]);
        else
            set_window_count(draft, layer, axis, windows);
    }
}

#define MOST_TAPS (INT64_C(16) * MOST_CELLS)

/* In double, which cannot overflow; the products that decide anything are exact. */
static bool within_budget(const Layer *layer, int64_t cells, int64_t taps)
{
    double image = (double)layer->batch * (double)layer->channels, windows = image;
    for (int axis = 0; axis < layer->axes; axis++) {
        image *= (double)layer->size[axis];
        windows *= (double)MAX(layer_windows(layer, axis), 1);
    }
    double visited = windows * (double)layer_taps(layer);
    return MAX(image, windows) <= (double)cells &&
           visited <= (double)(layer->traits & COLUMNS ? cells : taps);
}

bool shed_to_budget(Draft *draft, Layer *layer, Limit kept, bool keep_axes)
{
    int64_t cells = aims[draft->aim].cells, taps = 8 * cells;
    if (kept != LIMIT_BATCH && !within_budget(layer, cells, taps))
        layer->batch = 1;
    while (kept != LIMIT_CHANNELS && layer->channels > 1 && !within_budget(layer, cells, taps))
        layer->channels = (layer->channels + 1) / 2;
    for (int axis = 0; axis < layer->axes && !keep_axes; axis++)
        if (!within_budget(layer, cells, taps) && (axis != layer->lead || kept == LIMIT_CHANNELS))
            set_window_count(draft, layer, axis, 1);
    for (int axis = 0; axis < layer->axes && !keep_axes && !has_square_kernel(draft, layer); axis++)
        if (axis != layer->lead && !within_budget(layer, 4 * cells, 4 * taps))
            set_trivial_axis(draft, layer, axis, 2);
    return is_affordable(draft, layer);
}

bool is_affordable(const Draft *draft, const Layer *layer)
{
    return draft->shape_only ? within_budget(layer, INT64_MAX / 2, INT64_MAX / 2)
                             : within_budget(layer, MOST_CELLS, MOST_TAPS);
}

void shed_for_given_windows(Draft *draft, Layer *layer, bool keep_sizes)
{
    Aim aim = draft->aim;
    /* Several windows and channels, and for the aims that are about many, many. */
    int64_t per_window = aim == AIM_DEEP                           ? layer->channels
                         : aim == AIM_CHANNELS || aim == AIM_WIDTH ? 260
                                                                   : 24;
    int64_t cells = CLAMP(per_window * layer_taps(layer), aims[aim].cells, MOST_CELLS);
    int64_t taps = 8 * cells;
    if (!within_budget(layer, cells, taps))
        layer->batch = 1;
    for (int axis = 0;
         axis < layer->axes && (aim == AIM_CHANNELS || aim == AIM_DEEP) && !keep_sizes; axis++)
        if (!within_budget(layer, cells, taps))
            set_window_count(draft, layer, axis, 1);
    while (layer->channels > 1 && !within_budget(layer, 4 * cells, 4 * taps))
        layer->channels = (layer->channels + 1) / 2;
    for (int axis = 0; axis < layer->axes && !keep_sizes; axis++)
        if (!within_budget(layer, MIN(4 * cells, MOST_CELLS), MIN(4 * taps, MOST_TAPS)))
            set_window_count(draft, layer, axis, MIN(layer_windows(layer, axis), 2));
}
