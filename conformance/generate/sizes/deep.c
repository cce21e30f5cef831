/* AIM_DEEP: more channels than a kernel handles in one pass, on planes that cost little. */
#include "generate/layer_steps.h"
#include "generate/sizes.h"

enum {
    MOST_CHANNELS = 4097,
    TOP_CASES = 4, /* with thousands, to lie past every threshold */
    STANDARD_CASES = TOP_CASES + 1,
};

int64_t deep_length(const Operator *row, int level, bool leads, int64_t share)
{
    if (level == 0)
        return (leads && row->weight > 2) || row->weight > 8;
    return share + STANDARD_CASES + leads;
}

/* The last tile is nearly empty, nearly full, half full or full. */
static int64_t top_count(int64_t most, uint64_t number)
{
    int64_t tile = most >= 256 ? 256 : most >= 32 ? 32 : 1;
    int64_t whole = most / tile * tile;
    const int64_t counts[TOP_CASES] = {most, whole - 1, whole / 2 + 16, whole};
    return CLAMP(counts[number], 1, most);
}

/* A profile's limit takes the place of 4,097. */
static int64_t deal_channels(Draft *draft)
{
    static const int64_t tiles[] = {256, 288, 320, 384, 512, 512, 640, 768, 1024, 1280, 1536, 2048};
    int64_t most = draft_cap(draft, LIMIT_CHANNELS, MOST_CHANNELS);
    if (draft->number < TOP_CASES)
        return top_count(most, draft->number);
    int64_t count = 280; /* a last tile of 32 that is more than half full */
    if (draft->number > TOP_CASES)
        count = tiles[draft_deal(draft, G_N_ELEMENTS(tiles))] +
                DRAFT_INT(draft, -1, 0, 0, 1, 8, 16, 17, 24);
    return count <= most ? MAX(count, 257) : draft_between(draft, (most + 1) / 2, most);
}

static int64_t cells_per_channel(const Layer *layer)
{
    int64_t image = 1, windows = layer->traits & COLUMNS ? layer_taps(layer) : 1;
    for (int axis = 0; axis < layer->axes; axis++) {
        image *= layer->size[axis];
        windows *= MAX(layer_windows(layer, axis), 1);
    }
    return layer->batch * MAX(image, windows);
}

/* How a tiny plane's last two axes are pooled, by a stride of 1 or of the kernel. */
typedef struct {
    int64_t kernel[2], windows[2];
} Tiny;

static void set_tiny(Draft *draft, Layer *layer, Tiny tiny)
{
    layer->batch = 1;
    layer->lead = layer->axes - 1;
    layer->ceil_mode = false;
    bool automatic = layer->traits & HAS_SAME && !(layer->traits & HAS_PADS);
    layer->padding = automatic ? PP_PADDING_VALID : PP_PADDING_EXPLICIT;
    for (int axis = 0; axis < layer->axes; axis++) {
        int of = axis + 2 - layer->axes;
        int64_t kernel = has_square_kernel(draft, layer) ? 2 : of < 0 ? 1 : tiny.kernel[of];
        int64_t windows = of < 0 ? 1 : tiny.windows[of];
        set_window(draft, layer, axis, kernel, 1, 1);
        set_axis_size(draft, layer, axis,
                      layer->kernel[axis] + (windows - 1) * layer->stride[axis]);
    }
}

/* Runtimes hand a window that is the whole plane to another kernel, so most have two windows. */
static void set_top_layer(Draft *draft, Layer *layer)
{
    static const int ranks[TOP_CASES] = {2, 3, 1, 2};
    static const Tiny planes[TOP_CASES] = {
        {{1, 2}, {2, 1}}, {{1, 2}, {1, 2}}, {{1, 2}, {1, 1}}, {{1, 2}, {1, 2}}};
    if (draft->row->spatial_axes & draft->limits->spatial_axes & AXES(ranks[draft->number]))
        layer->axes = ranks[draft->number];
    bool square = draft->number == 0 && draft->dtype == DTYPE_FLOAT32 && !(layer->traits & COLUMNS);
    set_tiny(draft, layer, square ? (Tiny){{2, 2}, {1, 2}} : planes[draft->number]);
    /* A network's head gets whole batches. */
    layer->batch = draft->number == 2 || (draft->number == 3 && layer->traits & GLOBAL) ? 2 : 1;
}

bool draw_deep_layer(Draft *draft, Layer *layer)
{
    layer->channels = deal_channels(draft);
    /* A clamp would make the channels alike. */
    layer->clamp = CLAMP_NEVER;
    if (draft->number < TOP_CASES) {
        set_top_layer(draft, layer);
        return true;
    }
    int64_t room = aims[AIM_DEEP].cells / layer->channels;
    draw_modes(draft, layer);
    set_common_windows(draft, layer);
    for (int axis = 0; axis < layer->axes; axis++)
        set_window_count(draft, layer, axis, axis == layer->lead ? 2 : 1);
    layer->batch = draft_between(draft, 1, 2);
    if (cells_per_channel(layer) > room)
        layer->batch = 1;
    if (cells_per_channel(layer) > room || layer_taps(layer) == 1)
        set_tiny(draft, layer, (Tiny){{room < 6 ? 1 : 2, 2}, {1, 2}});
    return true;
}

void draw_deep_regions(Draft *draft, RoiLayer *layer)
{
    layer->channels = deal_channels(draft);
    bool roomy = layer->channels * 8 <= aims[AIM_DEEP].cells;
    layer->size[0] = layer->size[1] = 2;
    layer->pooled[0] = layer->pooled[1] = layer->boxes = 1;
    if (draft->number == 2 || (roomy && draft_percent(draft, 50)))
        layer->batch = layer->boxes = 2;
    else if (roomy)
        layer->pooled[layer->lead] = 2;
}
