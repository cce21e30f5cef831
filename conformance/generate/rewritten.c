/* A rewrite checks some of a node's options, and is wrong for one that it forgot. So each form is
 * dealt with each option on its own, and then with options drawn together. */
#include "generate/rewritten.h"

#include "generate/layer_steps.h"

typedef enum {
    FORM_PLANE,        /* the kernel is the plane: a global pooling, or a reduction */
    FORM_PADDED_PLANE, /* the window spans the plane and its padding */
    FORM_POINT,        /* 1x1: nothing at all, or a slice */
    FORM_TILES,        /* the stride is the kernel: a reshape and a reduction */
    FORM_LINES,        /* each axis is one of the first and the third */
    FORM_COUNT,
} Form;

typedef enum {
    OPTION_PADS = 1 << 0,
    OPTION_AUTO_PAD = 1 << 1,
    OPTION_CEIL = 1 << 2,
    OPTION_DILATION = 1 << 3,
    OPTION_STRIDE = 1 << 4, /* above 1; for tiles, cells left over after the last */
    OPTION_END = 1 << 5,
} Option;

typedef enum {
    OUTPUT_ONE,
    OUTPUT_SAME,
    OUTPUT_DIVIDING,
    OUTPUT_MULTIPLE,
    OUTPUT_UNEVEN, /* no rewrite is right, but one that looks at another axis is taken */
    OUTPUT_COUNT,
} AdaptiveOutput;

enum {
    ATTEMPTS_ALONE = 8,      /* some forms are valid only with a further option */
    FEWEST_GRAPHS = 50,      /* in standard, of a leading type: each turn twice */
    FEWEST_IN_STANDARD = 30, /* of a leading type: each form, with each option or none */
};

bool is_rewritten(const Operator *row)
{
    return !(row->traits & (GLOBAL | ROI));
}

int64_t rewritten_length(const Operator *row, int level, bool leads, int64_t share)
{
    if (level == 0 || row->forward)
        return share;
    if (row->traits & ADAPTIVE)
        return MAX(share, leads ? 2 * OUTPUT_COUNT : OUTPUT_COUNT);
    /* A second round draws the options together. */
    bool has_many = row->traits & HAS_SAME && row->traits & HAS_CEIL && row->weight > 2;
    return leads ? MAX(share, FEWEST_IN_STANDARD << has_many) : share;
}

/* Smoke's few go to the first turns of the operators that are folded most. */
int64_t graph_length(const Operator *row, int level, bool leads, int64_t share)
{
    if (level > 0 && leads && operator_may_be_step(row) && row->traits & HAS_SAME &&
        row->weight > 2)
        return MAX(share, FEWEST_GRAPHS);
    bool folded = operator_may_be_step(row) && row->weight > 3;
    if (!leads)
        return MAX(share, folded && row->weight > 4);
    return MAX(share, !folded ? row->weight > 2 : row->weight > 8 ? 10 : 4);
}

static unsigned options_of(unsigned traits)
{
    return (traits & HAS_PADS ? OPTION_PADS : 0) | (traits & HAS_SAME ? OPTION_AUTO_PAD : 0) |
           (traits & HAS_CEIL ? OPTION_CEIL : 0) | (traits & HAS_DILATION ? OPTION_DILATION : 0) |
           OPTION_STRIDE;
}

/* The n-th of the options, from 1; none for 0. */
static unsigned nth_option(unsigned options, int64_t n)
{
    for (unsigned option = 1; option < OPTION_END; option <<= 1)
        if (options & option && --n == 0)
            return option;
    return 0;
}

static int64_t most_pad(const Draft *draft, const Layer *layer, int axis)
{
    bool below = layer->traits & PADS_BELOW_KERNEL || draft->limits->pad_below_kernel;
    int64_t kernel = layer->kernel[axis];
    int64_t most = layer->traits & PADS_TO_HALF_KERNEL ? kernel / 2 : MAX(kernel - 1, !below);
    return takes_pads(layer) ? draft_cap(draft, LIMIT_PAD, MIN(most, 2)) : 0;
}

static void pad_surely(Draft *draft, Layer *layer, int axis, int64_t most)
{
    most = MIN(most, most_pad(draft, layer, axis));
    if (most < 1)
        return;
    layer->begin[axis] = layer->end[axis] = draft_between(draft, 1, most);
    if (layer->traits & HAS_END_PADS && draft_percent(draft, 50))
        *(draft_percent(draft, 50) ? &layer->begin[axis] : &layer->end[axis]) = 0;
}

static int64_t draw_kernel(Draft *draft, const Layer *layer, Form form, unsigned options)
{
    if (form == FORM_POINT)
        return 1;
    if (form == FORM_PADDED_PLANE)
        return layer->axes < 3 ? DRAFT_INT(draft, 3, 4, 5, 7) : 3;
    bool small = form == FORM_TILES || options & OPTION_DILATION || layer->axes > 2;
    return small ? DRAFT_INT(draft, 2, 2, 3) : DRAFT_INT(draft, 2, 3, 4, 5, 7);
}

static int64_t draw_size(Draft *draft, const Layer *layer, int axis, Form form, unsigned options)
{
    int64_t kernel = layer->kernel[axis], span = (kernel - 1) * layer->dilation[axis] + 1;
    int64_t pads = layer->begin[axis] + layer->end[axis];
    if (form == FORM_PLANE)
        return kernel + pads >= span || pads_to_same(layer) ? kernel : span;
    if (form == FORM_PADDED_PLANE)
        return MAX(span - (pads_to_same(layer) ? 1 : pads), 1);
    if (form == FORM_POINT)
        return draft_between(draft, 2, layer->axes < 3 ? 6 : 4);
    int64_t tiles = draft_between(draft, 1 + (span > kernel), layer->axes < 3 ? 3 : 2);
    bool ragged = options & (OPTION_STRIDE | OPTION_CEIL) && kernel > 1;
    return kernel * tiles + (ragged ? draft_between(draft, 1, kernel - 1) : 0);
}

static void draw_axis(Draft *draft, Layer *layer, int axis, Form form, unsigned options)
{
    int64_t kernel = draw_kernel(draft, layer, form, options);
    kernel = draft_cap(draft, LIMIT_KERNEL, draft_cap(draft, LIMIT_SIZE, kernel));
    int64_t stride = options & OPTION_STRIDE ? DRAFT_INT(draft, 2, 3, MAX(kernel, 2)) : 1;
    if (form == FORM_TILES)
        kernel = stride = draft_cap(draft, LIMIT_STRIDE, kernel);
    set_window(draft, layer, axis, kernel, stride, options & OPTION_DILATION ? 2 : 1);
    /* A dilated kernel of the plane's size fits only in padding. */
    if (form == FORM_PLANE && layer->dilation[axis] > 1)
        layer->begin[axis] = layer->end[axis] = most_pad(draft, layer, axis);
    else if (form == FORM_PADDED_PLANE)
        pad_surely(draft, layer, axis, (kernel - 1) / 2);
    else if (options & OPTION_PADS)
        pad_surely(draft, layer, axis, kernel);
    int64_t size = draw_size(draft, layer, axis, form, options);
    /* SAME pads to the window only if there is one. */
    if (form == FORM_PADDED_PLANE && pads_to_same(layer))
        layer->stride[axis] = draft_cap(draft, LIMIT_STRIDE, MAX(stride, size));
    set_axis_size(draft, layer, axis, size);
}

static void draw_sliding(Draft *draft, Layer *layer)
{
    unsigned all = options_of(layer->traits);
    int64_t choices = 1 + __builtin_popcount(all);
    Form form = (Form)draft_deal(draft, FORM_COUNT);
    uint64_t round = draft->number / FORM_COUNT;
    unsigned options =
        nth_option(all, (int64_t)((round + form + draft->start % 64) % (uint64_t)choices));
    bool alone = round / (uint64_t)choices % 3 == 0 && draft->attempt < ATTEMPTS_ALONE;
    for (unsigned option = 1; !alone && option < OPTION_END; option <<= 1)
        options |=
            all & option && draft_percent(draft, option == OPTION_AUTO_PAD ? 15 : 35) ? option : 0;
    bool must_pad = form == FORM_PADDED_PLANE;
    bool only_same = layer->traits & HAS_SAME && !(layer->traits & HAS_PADS);
    if (options & OPTION_AUTO_PAD || (only_same && must_pad))
        layer->padding =
            draft_between(draft, only_same || must_pad ? PP_PADDING_SAME_UPPER : PP_PADDING_VALID,
                          automatic_paddings(layer->traits));
    else if (only_same)
        layer->padding = PP_PADDING_VALID;
    layer->ceil_mode = options & OPTION_CEIL;
    for (int axis = 0; axis < layer->axes; axis++)
        draw_axis(draft, layer, axis,
                  form != FORM_LINES    ? form
                  : axis == layer->lead ? FORM_PLANE
                                        : FORM_POINT,
                  options);
    bool square =
        has_square_kernel(draft, layer) || (form != FORM_LINES && draft_percent(draft, 30));
    for (int axis = 0; square && axis < layer->axes; axis++) {
        copy_window(layer, layer->lead, axis);
        layer->size[axis] = layer->size[layer->lead];
    }
}

static void draw_adaptive(Draft *draft, Layer *layer)
{
    int64_t dealt = draft_deal(draft, OUTPUT_COUNT);
    bool alike = draft->number / OUTPUT_COUNT % 2 == 0 && dealt != OUTPUT_UNEVEN;
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t kind =
            alike || axis == layer->lead ? dealt : draft_between(draft, 0, OUTPUT_DIVIDING);
        int64_t unit = draft_between(draft, 2, layer->axes < 3 ? 4 : 3);
        int64_t times = draft_between(draft, 2, 3);
        bool longer = kind == OUTPUT_DIVIDING || kind == OUTPUT_UNEVEN;
        set_trivial_axis(draft, layer, axis,
                         longer ? unit * times + (kind == OUTPUT_UNEVEN) : unit);
        layer->output[axis] = kind == OUTPUT_ONE ? 1 : kind == OUTPUT_MULTIPLE ? 2 * unit : unit;
    }
}

void draw_rewritten_layer(Draft *draft, Layer *layer)
{
    (layer->traits & ADAPTIVE ? draw_adaptive : draw_sliding)(draft, layer);
    layer->batch = DRAFT_INT(draft, 1, 1, 2);
    layer->channels = DRAFT_INT(draft, 1, 2, 3, 8);
}

/* Most are plain tiles or neighbours, since those are the ones that optimisers merge. */
bool draw_feeding_layer(Draft *draft, Layer *layer)
{
    Feed *feed = draft->feed;
    layer->axes = (int)feed->output.rank - 2;
    layer->lead = 0;
    if (!(draft->row->spatial_axes & AXES(layer->axes)))
        return false;
    bool plain = draft_percent(draft, 55);
    if (!plain)
        draw_modes(draft, layer);
    else if (layer->traits & HAS_SAME && !(layer->traits & HAS_PADS))
        layer->padding = PP_PADDING_VALID;
    bool tiles = draft_percent(draft, 55), dilated = !plain && draft_percent(draft, 20);
    for (int axis = 0; axis < layer->axes; axis++) {
        int64_t kernel = DRAFT_INT(draft, 2, 2, 3);
        set_window(draft, layer, axis, kernel, tiles ? kernel : DRAFT_INT(draft, 1, 1, 2),
                   1 + dilated);
        if (!plain && draft_percent(draft, 70))
            pad_surely(draft, layer, axis, kernel - 1);
    }
    maybe_square(draft, layer, has_square_kernel(draft, layer) ? 100 : 50);
    for (int axis = 0; axis < layer->axes; axis++)
        set_window_count(draft, layer, axis, feed->output.size[axis + 2]);
    if (!steer_layer(draft, layer))
        return false;
    feed->input = feed->output;
    memcpy(feed->input.size + 2, layer->size, (size_t)layer->axes * sizeof(int64_t));
    return true;
}
