/* Draws the layer that each aim is after. */
#include "generate/layer_steps.h"
#include "generate/rewritten.h"
#include "generate/sequence.h"
#include "generate/sizes.h"

/* The ranges that AIM_AXIS exhausts. */
enum {
    AXIS_SIZES = 7,
    AXIS_KERNELS = 4,
    AXIS_STRIDES = 3,
    AXIS_DILATIONS = 2,
    AXIS_PADS = 3,
    AXIS_PLAIN_SIZES = 12, /* of global and adaptive windows */
};

enum {
    MOST_DEALT_KERNEL = 32, /* larger ones are left to AIM_WIDE */
    DEALT_KERNEL_ATTEMPTS = 32,
    CELLS_TO_SPLIT = 33000,
    CELLS_PAST_16_BITS = 100000, /* with a margin, so that a dense output has that many too */
};

static void draw_window_counts(Draft *draft, Layer *layer, int64_t most)
{
    for (int axis = 0; axis < layer->axes; axis++)
        set_window_count(draft, layer, axis, draft_between(draft, 1, most));
}

int64_t layer_dealt_kernels(const Limits *limits)
{
    return limits->max[LIMIT_KERNEL] == UNLIMITED
               ? 0
               : MIN(limits->max[LIMIT_KERNEL], MOST_DEALT_KERNEL);
}

/* Hardware has a path, or a reciprocal, for each kernel that it allows. So under a limit, one turn
 * deals the square kernels, one all kernels, and the last is left to chance. */
static bool deal_kernel(Draft *draft, const Layer *layer, PerAxis kernel)
{
    int64_t sides = layer_dealt_kernels(draft->limits);
    uint64_t turn = draft->number % KERNEL_TURNS;
    if (!sides || turn == KERNEL_TURNS - 1 || layer->axes > PP_MAX_KERNEL_AXES ||
        layer->traits & (GLOBAL | ADAPTIVE) || draft->attempt >= DEALT_KERNEL_ATTEMPTS)
        return false;
    Draft dealer = *draft;
    dealer.number /= KERNEL_TURNS;
    bool square = turn == 0 || has_square_kernel(draft, layer);
    int64_t kernels = sides;
    for (int axis = 1; axis < layer->axes && !square; axis++)
        kernels *= sides;
    int64_t dealt = draft_deal(&dealer, kernels);
    for (int axis = 0; axis < layer->axes; axis++)
        kernel[axis] = 1 + (square ? dealt : take_digit(&dealt, sides));
    return true;
}

static void set_dealt_windows(Draft *draft, Layer *layer, const PerAxis kernel)
{
    bool dilated = draft_percent(draft, 20);
    bool padded = draft_percent(draft, 60);
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t stride = draft_near_limit(draft, LIMIT_STRIDE, 1, 4, kernel[axis] + 2);
        set_window(draft, layer, axis, kernel[axis], stride, dilated ? 2 : 1);
        if (padded)
            draw_pads(draft, layer, axis);
    }
    maybe_square(draft, layer, 0);
}

/* Strides, dilations and pads are each off for the whole layer in a good share of the cases: an
 * implementation that special-cases their absence is then tested on both sides. */
static void draw_small(Draft *draft, Layer *layer, int common_percent)
{
    draw_modes(draft, layer);
    PerAxis dealt = {0};
    if (deal_kernel(draft, layer, dealt)) {
        set_dealt_windows(draft, layer, dealt);
    } else if (draft_percent(draft, common_percent)) {
        set_common_windows(draft, layer);
    } else {
        bool strided = draft_percent(draft, 75);
        bool dilated = draft_percent(draft, 35);
        bool padded = draft_percent(draft, 70);
        for (int axis = 0; axis < layer->axes; axis++) {
            int64_t kernel = layer->axes < 3 ? DRAFT_INT(draft, 1, 2, 2, 3, 3, 4, 5)
                                             : DRAFT_INT(draft, 1, 2, 2, 3);
            int64_t stride = strided ? DRAFT_INT(draft, 1, 2, 2, 3, 3, 4) : 1;
            set_window(draft, layer, axis, kernel, stride,
                       dilated ? DRAFT_INT(draft, 1, 2, 2, 3) : 1);
            if (padded)
                draw_pads(draft, layer, axis);
        }
        maybe_square(draft, layer, 10);
    }
    draw_window_counts(draft, layer, layer->axes < 3 ? 4 : 3);
    layer->batch = DRAFT_INT(draft, 1, 1, 2, 2, 3);
    layer->channels = DRAFT_INT(draft, 1, 2, 2, 3, 4, 5);
}

static int64_t explicit_paddings(unsigned traits)
{
    if (!(traits & HAS_PADS))
        return traits & HAS_SAME ? 0 : 1;
    return traits & HAS_END_PADS ? AXIS_PADS * AXIS_PADS : AXIS_PADS;
}

int64_t layer_axis_geometries(unsigned traits)
{
    if (traits & (GLOBAL | ADAPTIVE))
        return traits & GLOBAL ? AXIS_PLAIN_SIZES : AXIS_PLAIN_SIZES * AXIS_PLAIN_SIZES;
    return (explicit_paddings(traits) + automatic_paddings(traits)) * AXIS_SIZES * AXIS_KERNELS *
           (traits & TILED ? 1 : AXIS_STRIDES) * (traits & HAS_DILATION ? AXIS_DILATIONS : 1) *
           (traits & HAS_CEIL ? 2 : 1);
}

void set_axis_geometry(Layer *layer, int64_t dealt)
{
    int lead = layer->lead;
    if (layer->traits & (GLOBAL | ADAPTIVE)) {
        layer->size[lead] = 1 + take_digit(&dealt, AXIS_PLAIN_SIZES);
        layer->output[lead] = 1 + dealt;
        return;
    }
    layer->size[lead] = 1 + take_digit(&dealt, AXIS_SIZES);
    layer->stride[lead] = layer->kernel[lead] = 1 + take_digit(&dealt, AXIS_KERNELS);
    if (!(layer->traits & TILED))
        layer->stride[lead] = 1 + take_digit(&dealt, AXIS_STRIDES);
    if (layer->traits & HAS_DILATION)
        layer->dilation[lead] = 1 + take_digit(&dealt, AXIS_DILATIONS);
    if (layer->traits & HAS_CEIL)
        layer->ceil_mode = take_digit(&dealt, 2);
    int64_t explicit = explicit_paddings(layer->traits);
    if (dealt >= explicit) {
        layer->padding = 1 + dealt - explicit;
    } else {
        layer->begin[lead] = dealt % AXIS_PADS;
        layer->end[lead] = layer->traits & HAS_END_PADS ? dealt / AXIS_PADS : dealt;
    }
}

/* Takes no notice of the operator's demands, so it walks both sides of each. */
static void deal_axis(Draft *draft, Layer *layer)
{
    int lead = layer->lead;
    for (int axis = 0; axis < layer->axes; axis++)
        set_trivial_axis(draft, layer, axis, draft_between(draft, 1, 2));
    layer->batch = DRAFT_INT(draft, 1, 1, 1, 2);
    layer->channels = draft_between(draft, 1, 2);
    set_axis_geometry(layer, draft_deal(draft, layer_axis_geometries(layer->traits)));
    for (int axis = 0; axis < layer->axes && layer->traits & SQUARE; axis++) {
        copy_window(layer, lead, axis);
        if (axis != lead)
            set_window_count(draft, layer, axis, draft_between(draft, 1, 2));
    }
}

/* A kernel too long for the input. For columns it is so on every axis: two negative counts of
 * windows multiply to a plausible one. */
static void overfill(Draft *draft, Layer *layer)
{
    bool columns = layer->traits & COLUMNS;
    for (int axis = 0; axis < layer->axes; axis++) {
        if (axis != layer->lead && !columns && !(layer->traits & SQUARE))
            continue;
        set_window(draft, layer, axis, 4, columns ? 1 : 3, 1);
        set_axis_size(draft, layer, axis, draft_between(draft, 1, columns ? 2 : 3));
    }
}

static void draw_ordinary(Draft *draft, Layer *layer)
{
    draw_small(draft, layer, 20);
    if (layer->traits & HAS_EMPTY_BATCH && draft->dtype == DTYPE_FLOAT32 &&
        draft_turn(draft, AIM_MIXED, 3, 200))
        layer->batch = 0;
    bool sliding = !(layer->traits & (GLOBAL | ADAPTIVE));
    if (sliding && (draft_turn(draft, AIM_MIXED, 4, 50) ||
                    (layer->traits & COLUMNS && draft_turn(draft, AIM_INVALID, 0, 10))))
        overfill(draft, layer);
}

/* Under a profile, also takes the size, the channels or the batch to its limit. */
static void draw_wide(Draft *draft, Layer *layer)
{
    draw_modes(draft, layer);
    bool dilated = draft_percent(draft, 30);
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t kernel = draft_near_limit(draft, LIMIT_KERNEL, 1, layer->axes == 1 ? 33 : 13, 256);
        int64_t stride = draft_near_limit(draft, LIMIT_STRIDE, 1, 9, 256);
        int64_t dilation = dilated ? draft_near_limit(draft, LIMIT_DILATION, 1, 6, 64) : 1;
        set_window(draft, layer, axis, kernel, stride, dilation);
        if (draft_percent(draft, 60))
            draw_pads(draft, layer, axis);
    }
    maybe_square(draft, layer, 20);
    draw_window_counts(draft, layer, 3);
    layer->batch = DRAFT_INT(draft, 1, 1, 2);
    layer->channels = draft_between(draft, 1, 3);
}

static void draw_channels(Draft *draft, Layer *layer)
{
    draw_small(draft, layer, 40);
    draw_window_counts(draft, layer, layer->axes == 1 ? 4 : 2);
    layer->batch = DRAFT_INT(draft, 1, 1, 2);
    layer->channels = draft_deal_edge(draft);
}

static void draw_width(Draft *draft, Layer *layer)
{
    draw_small(draft, layer, 40);
    draw_window_counts(draft, layer, 2);
    int64_t edge = draft_deal_edge(draft);
    if (draft_percent(draft, 70) && !(layer->traits & GLOBAL))
        set_window_count(draft, layer, layer->lead, edge);
    else
        set_axis_size(draft, layer, layer->lead, edge);
    layer->batch = DRAFT_INT(draft, 1, 1, 1, 2);
    /* A tail of channels and a tail of columns at once. */
    layer->channels = edge < 40 && draft_percent(draft, 40) ? draft_draw_edge(draft, 33)
                                                            : draft_between(draft, 1, 2);
}

/* Tap counts just past 2^8, 2^11 (float16's integers), 2^12 and, rarely, 2^16. */
static void draw_window(Draft *draft, Layer *layer)
{
    static const int64_t kernels[][3][3] = {
        {{257}, {17, 17}, {7, 7, 7}},   {{256}, {16, 16}, {4, 8, 8}},
        {{300}, {3, 100}, {2, 13, 11}}, {{520}, {33, 16}, {9, 8, 8}},
        {{258}, {2, 129}, {3, 3, 29}},  {{1024}, {32, 32}, {8, 8, 16}},
        {{700}, {260, 2}, {17, 4, 5}},  {{2051}, {47, 45}, {13, 13, 13}},
        {{513}, {19, 23}, {5, 9, 7}},   {{4100}, {64, 65}, {16, 16, 17}},
    };
    static const int64_t huge[3][3] = {{65539}, {257, 256}, {41, 40, 41}};
    draw_modes(draft, layer);
    bool is_huge = draft->number % 64 == 15 && !(layer->traits & COLUMNS);
    const int64_t *kernel =
        (is_huge ? huge
                 : kernels[draft_deal_from_last(draft, G_N_ELEMENTS(kernels))])[layer->axes - 1];
    /* SAME would pad a window this large far more than it reads. */
    if (pads_to_same(layer) && is_huge)
        layer->padding = PP_PADDING_VALID;
    bool padded = takes_pads(layer) && draft_percent(draft, 30);
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t side =
            has_square_kernel(draft, layer) ? MIN(MAX(kernel[0], kernel[1]), 33) : kernel[axis];
        set_window(
            draft, layer, axis, side,
            pads_to_same(layer) || draft_percent(draft, 30) ? side : DRAFT_INT(draft, 1, 2, 3), 1);
        if (padded)
            layer->begin[axis] = layer->end[axis] =
                draft_cap(draft, LIMIT_PAD, MIN(1, layer->kernel[axis] / 2));
    }
    maybe_square(draft, layer, 0);
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = axis == layer->lead && !is_huge ? draft_between(draft, 1, 2) : 1;
        set_window_count(draft, layer, axis, windows);
        if (layer->traits & (GLOBAL | ADAPTIVE))
            layer->size[axis] = draft_cap(draft, LIMIT_SIZE, kernel[axis] * windows);
        else if (windows == 1 && layer->stride[axis] > 3)
            set_axis_size(draft, layer, axis, layer->kernel[axis]);
    }
    layer->channels = DRAFT_INT(draft, 1, 2, 3, 9, 17);
}

static int64_t plane_cells(const Layer *layer)
{
    int64_t cells = 1;
    for (int axis = 0; axis < layer->axes; axis++)
        cells *= layer->size[axis];
    return cells;
}

static void draw_plane(Draft *draft, Layer *layer)
{
    static const int64_t sizes[][3][3] = {
        {{66000}, {259, 257}, {41, 41, 41}},
        {{70001}, {3, 22001}, {2, 3, 11003}},
        {{65600}, {33001, 2}, {260, 130, 2}},
    };
    draw_modes(draft, layer);
    const int64_t *size = sizes[draft_deal(draft, G_N_ELEMENTS(sizes))][layer->axes - 1];
    /* At a stride of 1 the output passes 65,536 cells too. */
    bool dense = draft->number % 2 == 0;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t kernel = dense && axis != layer->lead ? 1 : 2;
        set_window(draft, layer, axis, kernel, dense ? 1 : DRAFT_INT(draft, 2, 2, 3), 1);
    }
    maybe_square(draft, layer, 0);
    for (int axis = 0; axis < layer->axes; axis++)
        set_axis_size(draft, layer, axis, size[axis]);
    layer->channels = dense ? 2 : 1;
    if (draft->limits->max[LIMIT_SIZE] == UNLIMITED || plane_cells(layer) > UINT16_MAX)
        return;
    /* Where a profile keeps the plane small, an offset can still pass 16 bits. */
    for (int axis = 0; axis < layer->axes; axis++)
        set_axis_size(draft, layer, axis, sizes[0][layer->axes - 1][axis]);
    int64_t planes = CELLS_PAST_16_BITS / plane_cells(layer) + 1;
    layer->channels = draft_cap(draft, LIMIT_CHANNELS, planes);
    layer->batch = draft_cap(draft, LIMIT_BATCH, (planes - 1) / layer->channels + 1);
    layer->channels = MIN(layer->channels, (planes - 1) / layer->batch + 1);
}

/* Runtimes split work by images, channels or rows, from about 2^15 cells on. No count is one that
 * two, three or four threads share evenly. */
static void draw_split(Draft *draft, Layer *layer)
{
    static const int64_t planes[THREAD_SPLITS][2] = {{1, 1}, {7, 5}, {1, 67}, {5, 19}};
    const int64_t *split = planes[draft_deal_from_last(draft, THREAD_SPLITS)];
    draw_modes(draft, layer);
    /* Windows overlap, so that each thread reads or adds to some cells of the next. */
    int64_t stride = layer->axes == 3 || draft_percent(draft, 60) ? 2 : 1;
    for (int axis = 0; axis < layer->axes; axis++) {
        set_window(draft, layer, axis, stride + 1, stride, 1);
        if (draft_percent(draft, 50))
            draw_pads(draft, layer, axis);
    }
    maybe_square(draft, layer, 0);
    layer->batch = layer->traits & ONE_IMAGE ? 1 : draft_cap(draft, LIMIT_BATCH, split[0]);
    layer->channels = draft_cap(draft, LIMIT_CHANNELS, split[1]);
    int64_t cells = CELLS_TO_SPLIT / (layer->batch * layer->channels);
    if (layer->traits & COLUMNS)
        cells /= layer_taps(layer);
    int64_t side = 1;
    while (side * (layer->axes > 1 ? side : 1) * (layer->axes > 2 ? side : 1) < cells)
        side++;
    for (int axis = 0; axis < layer->axes; axis++)
        set_axis_size(draft, layer, axis,
                      MAX(side, 2 * layer->kernel[axis]) + draft_between(draft, 0, 1));
}

static void vary_layer(Draft *draft, Layer *layer)
{
    const Variation *variation = draft->variation;
    draft->random.state ^= variation->salt;
    layer->batch += layer->traits & ONE_IMAGE ? 0 : variation->batch;
    layer->channels += variation->channels;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t windows = axis == layer->lead ? variation->lead : variation->others;
        /* With other cells left over, SAME has other pads and ceil mode another last window. */
        int64_t left_over = layer->traits & FITS_EXACTLY ? 0 : windows % layer->stride[axis];
        layer->size[axis] += windows * layer->stride[axis] + left_over;
    }
    if (variation->swaps) {
        bool in_plane = layer->size[0] != layer->size[layer->axes - 1];
        int64_t *a = in_plane ? &layer->size[0] : &layer->batch;
        int64_t *b = in_plane ? &layer->size[layer->axes - 1] : &layer->channels, held = *a;
        *a = *b;
        *b = held;
    }
}

/* Around float's last exact integer, and around the ends of 16-, 31- and 32-bit integers. */
static void draw_shape(Draft *draft, Layer *layer)
{
    draw_small(draft, layer, 10);
    static const int powers[] = {0, 16, 24, 31, 0, 25, 40, 31, 32};
    int bits = powers[draft_deal_from_last(draft, G_N_ELEMENTS(powers))];
    if (bits == 0)
        return;
    if (!(layer->traits & HAS_LONG_SIZES))
        bits = MIN(bits, 25);
    int64_t size = (INT64_C(1) << bits) + draft_between(draft, -2, 9);
    if (!(layer->traits & HAS_LONG_SIZES) || layer->axes > 3) {
        layer->batch = layer->channels = 1;
        for (int axis = 0; axis < layer->axes; axis++)
            if (axis != layer->lead && !(layer->traits & SQUARE))
                set_trivial_axis(draft, layer, axis, draft_between(draft, 1, 3));
    }
    if (draft_percent(draft, 85))
        set_axis_size(draft, layer, layer->lead, size);
    else
        *(draft_percent(draft, 50) ? &layer->batch : &layer->channels) = size;
}

/* Pushes one of the profile's limits on tensors to its edge. */
static Limit reach_tensor_limit(Draft *draft, Layer *layer)
{
    Limit limit = RANDOM_OF(&draft->random, Limit, LIMIT_SIZE, LIMIT_CHANNELS, LIMIT_BATCH,
                            LIMIT_COUNT, LIMIT_COUNT, LIMIT_COUNT);
    if (limit == LIMIT_COUNT || draft->limits->max[limit] == UNLIMITED)
        return LIMIT_COUNT;
    int64_t value = draft_cap(draft, limit, 65537);
    value -= value > 1 && draft_percent(draft, 25);
    if (limit == LIMIT_SIZE)
        set_axis_size(draft, layer, layer->lead, value);
    else
        *(limit == LIMIT_BATCH ? &layer->batch : &layer->channels) = value;
    return limit;
}

static int draw_axis_count(Draft *draft)
{
    unsigned counts = draft->row->spatial_axes & draft->limits->spatial_axes;
    /* The first cases take each count that a profile lists. */
    if (draft->aim == AIM_MIXED && draft->number < 3 && counts & AXES(draft->number + 1) &&
        draft->limits->spatial_axes != ALL_AXES)
        return (int)draft->number + 1;
    /* Only shape inference goes past three. */
    if (!draft->shape_only || draft->aim == AIM_WINDOW || draft->aim == AIM_PLANE ||
        draft->aim == AIM_NETWORK || draft->aim == AIM_WHOLE || draft_percent(draft, 60))
        counts &= KERNEL_AXES;
    if (counts & AXES(2) &&
        draft_percent(draft, draft->aim >= AIM_NETWORK && draft->aim <= AIM_WHOLE ? 85 : 25))
        return 2;
    return counts ? random_set_bit(&draft->random, counts) : 0;
}

/* Sliding windows divide evenly far too often to test adaptive ones. */
static void vary_adaptive_outputs(Draft *draft, Layer *layer)
{
    for (int axis = 0; axis < layer->axes; axis++) {
        if (draft->aim == AIM_WIDTH && axis == layer->lead)
            layer->size[axis] =
                draft_cap(draft, LIMIT_SIZE, layer->size[axis] + draft_between(draft, 0, 20));
        else if (draft_percent(draft, 60))
            layer->output[axis] = draft_between(draft, 1, MIN(layer->size[axis], 12) + 2);
    }
}

/* These aims see to their own budgets. */
static bool draw_sized_layer(Draft *draft, Layer *layer)
{
    bool drawn = draft->aim == AIM_LINE     ? draw_line_layer(draft, layer)
                 : draft->aim == AIM_DEEP   ? draw_deep_layer(draft, layer)
                 : draft->aim == AIM_LAYERS ? draw_model_layer(draft, layer)
                                            : draw_huge_layer(draft, layer);
    if (!drawn)
        return false;
    if (layer->traits & SQUARE)
        maybe_square(draft, layer, 0);
    else if (has_square_kernel(draft, layer))
        square_kernel(draft, layer, true);
    layer->batch = layer->traits & ONE_IMAGE ? 1 : draft_cap(draft, LIMIT_BATCH, layer->batch);
    layer->channels = draft_cap(draft, LIMIT_CHANNELS, layer->channels);
    return is_affordable(draft, layer) && steer_layer(draft, layer);
}

bool draw_layer(Draft *draft, unsigned traits, Layer *layer)
{
    *layer = (Layer){.batch = 1,
                     .channels = 1,
                     .axes = draw_axis_count(draft),
                     .traits = traits,
                     .use = draft->row->use};
    if (draft->feed)
        return draw_feeding_layer(draft, layer);
    if (layer->axes == 0)
        return false;
    layer->lead = layer->axes - 1;
    if (draft_percent(draft, draft->aim == AIM_WIDTH ? 30 : 100))
        layer->lead = (int)draft_between(draft, 0, layer->axes - 1);

    Limit kept = LIMIT_COUNT;
    bool keep_axes = false;
    switch (draft->aim) {
    case AIM_AXIS:
        deal_axis(draft, layer);
        keep_axes = true;
        break;
    case AIM_WIDE:
        draw_wide(draft, layer);
        kept = reach_tensor_limit(draft, layer);
        break;
    case AIM_CHANNELS:
        draw_channels(draft, layer);
        kept = LIMIT_CHANNELS;
        /* Once every count has been dealt to the channels, some go to the batch. */
        if (draft_percent(draft, 12) && draft->number >= EDGE_COUNT && !(traits & ONE_IMAGE)) {
            layer->batch = layer->channels;
            layer->channels = draft_between(draft, 1, 2);
            kept = LIMIT_BATCH;
        }
        break;
    case AIM_WIDTH:
        draw_width(draft, layer);
        break;
    case AIM_WINDOW:
        draw_window(draft, layer);
        keep_axes = true;
        break;
    case AIM_PLANE:
        draw_plane(draft, layer);
        keep_axes = true;
        break;
    case AIM_NETWORK:
    case AIM_WHOLE:
        set_network_layer(draft, layer);
        for (int axis = 0; axis < layer->axes && traits & FITS_EXACTLY; axis++)
            set_axis_size(draft, layer, axis, layer->size[axis]);
        keep_axes = true;
        break;
    case AIM_THREADS:
        draw_split(draft, layer);
        keep_axes = true;
        break;
    case AIM_REWRITTEN:
        (traits & GLOBAL ? draw_ordinary : draw_rewritten_layer)(draft, layer);
        keep_axes = true;
        break;
    case AIM_GRAPH:
        draw_small(draft, layer, 45);
        break;
    case AIM_SHAPE:
        draw_shape(draft, layer);
        break;
    case AIM_LINE:
    case AIM_DEEP:
    case AIM_LAYERS:
    case AIM_HUGE:
        return draw_sized_layer(draft, layer);
    default:
        draw_ordinary(draft, layer);
    }
    if (has_square_kernel(draft, layer) && !(traits & SQUARE))
        square_kernel(draft, layer, keep_axes && draft->aim != AIM_AXIS);
    if (traits & ADAPTIVE && !keep_axes)
        vary_adaptive_outputs(draft, layer);
    layer->batch = traits & ONE_IMAGE ? 1 : draft_cap(draft, LIMIT_BATCH, layer->batch);
    layer->channels = draft_cap(draft, LIMIT_CHANNELS, layer->channels);
    bool drawn = (draft->shape_only || shed_to_budget(draft, layer, kept, keep_axes)) &&
                 steer_layer(draft, layer);
    if (drawn && draft->variation)
        vary_layer(draft, layer);
    return drawn;
}
