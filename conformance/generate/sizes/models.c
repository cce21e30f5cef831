/* AIM_LAYERS: layers of audio, video, detection and transformer models. Where AIM_NETWORK gives up
 * channels to keep the plane, this keeps the channels and crops the plane. */
#include "generate/layer_steps.h"
#include "generate/sizes.h"

enum {
    MOST_CROPPED_CELLS = 110000, /* past this, channels go too */
    WHOLE_PERIOD = 48,           /* one case in so many is cropped only to MOST_CELLS */
};

typedef struct {
    int64_t size, kernel, stride, pad; /* an adaptive window's kernel is its output's size */
} ModelAxis;

typedef struct {
    int64_t channels;
    ModelAxis axis[PP_MAX_KERNEL_AXES]; /* the rest are zeros */
    bool ceil_mode, same;
} ModelRow;

#define PLANE(size, kernel, stride, pad)                                                           \
    {size, kernel, stride, pad},                                                                   \
    {                                                                                              \
        size, kernel, stride, pad                                                                  \
    }

static const ModelRow pooling_rows[] = {
    /* Audio. */
    {64, .axis = {{1001, 2, 2, 0}, {64, 2, 2, 0}}}, /* PANNs' CNN14, first block */
    {1024, .axis = {{62, 2, 2, 0}, {4, 2, 2, 0}}},  /* its fifth */
    {2048, .axis = {{31, 3, 1, 1}}},                /* its smoothing over time */
    {512, .axis = {{12, 2, 2, 0}, {8, 2, 2, 0}}},   /* VGGish, last block */
    {1280, .axis = {{1500, 2, 2, 0}}},              /* Qwen2-Audio, after Whisper's encoder */
    /* Video, of 16 frames. */
    {64, .axis = {{8, 1, 1, 0}, PLANE(112, 3, 2, 1)}}, /* S3D's stem */
    {480, .axis = {{8, 3, 2, 1}, PLANE(28, 3, 2, 1)}}, /* its third stage */
    {528, .axis = {{4, 3, 1, 1}, PLANE(14, 3, 1, 1)}}, /* a pooling branch */
    {832, .axis = {{4, 2, 2, 0}, PLANE(14, 2, 2, 0)}}, /* its fourth stage */
    {1024, .axis = {{2, 2, 1, 0}, PLANE(7, 7, 1, 0)}}, /* its head */
    {384, .axis = {{8, 1, 1, 0}, PLANE(28, 3, 2, 1)}}, /* MViT's skip connection */
    /* Detection. */
    {512, .axis = {PLANE(13, 2, 1, 0)}, .same = true},       /* Tiny YOLOv3 */
    {256, .axis = {PLANE(160, 2, 1, 0)}},                    /* YOLOv9's ADown */
    {256, .axis = {{25, 1, 2, 0}, {34, 1, 2, 0}}},           /* a feature pyramid's last level */
    {512, .axis = {PLANE(19, 3, 1, 1)}},                     /* SSD's pool5 */
    {1024, .axis = {PLANE(40, 2, 2, 0)}, .ceil_mode = true}, /* RT-DETR's shortcut */
    /* Transformers. */
    {320, .axis = {PLANE(14, 3, 1, 1)}},                /* PoolFormer's token mixer */
    {1152, .axis = {PLANE(64, 4, 4, 0)}},               /* Gemma 3's image tokens */
    {768, .axis = {{127, 2, 2, 0}}, .ceil_mode = true}, /* Funnel Transformer, on 127 tokens */
};

static const ModelRow column_rows[] = {
    {80, .axis = {{3000, 3, 1, 1}}},  /* Whisper's first convolution */
    {384, .axis = {{3000, 3, 2, 1}}}, /* its second */
    {1, .axis = {{16000, 10, 5, 0}}}, /* wav2vec 2.0's first, on a second of sound */
    {512, .axis = {{3199, 3, 2, 0}}}, /* its second */
    {1, .axis = {{128, 16, 10, 0},
                 {1024, 16, 10, 0}}}, /* the Audio Spectrogram Transformer's patches */
    {3, .axis = {{16, 2, 2, 0}, PLANE(224, 16, 16, 0)}}, /* VideoMAE's tubelets */
    {3, .axis = {{16, 3, 2, 1}, PLANE(224, 7, 4, 3)}},   /* MViT's patches */
    {512, .axis = {PLANE(13, 3, 1, 1)}},                 /* Tiny YOLOv3's widest 3x3 */
    {3, .axis = {PLANE(512, 7, 4, 3)}},                  /* SegFormer's overlapping patches */
    {192, .axis = {PLANE(28, 3, 2, 1)}},                 /* VOLO's outlook attention */
};

static const ModelRow adaptive_rows[] = {
    {2048, .axis = {{31, 1, 0, 0}}},                  /* CNN14's head */
    {512, .axis = {{2, 1, 0, 0}, PLANE(7, 1, 0, 0)}}, /* R3D's */
    {768, .axis = {{49, 1, 0, 0}}},                   /* Swin's, over tokens */
    {512, .axis = {PLANE(7, 1, 0, 0)}},               /* MaxViT's */
    {320, .axis = {PLANE(14, 7, 0, 0)}},              /* PVTv2's linear attention */
};

int64_t layers_length(const Operator *row, int level, bool leads, int64_t share)
{
    /* Regions cost much more for each cell. */
    int64_t more = row->traits & ROI ? (row->weight + 2) / 3 : row->weight * 5 / 4;
    return share + (level > 0 && leads ? more : 0);
}

static int axis_count(const ModelRow *row)
{
    int axes = 1;
    while (axes < PP_MAX_KERNEL_AXES && row->axis[axes].size)
        axes++;
    return axes;
}

/* The operator's rank that takes the row, or 0. Converters give a line to a 2-D operator as a row. */
static int rank_for(const Draft *draft, const Layer *layer, const ModelRow *row)
{
    unsigned ranks = draft->row->spatial_axes & draft->limits->spatial_axes;
    int axes = axis_count(row);
    if (ranks & AXES(axes))
        return axes;
    return axes == 1 && ranks & AXES(2) && !has_square_kernel(draft, layer) ? 2 : 0;
}

static const ModelRow *deal_row(const Draft *draft, const Layer *layer, const ModelRow *rows,
                                size_t count)
{
    const ModelRow *usable[G_N_ELEMENTS(pooling_rows)];
    int64_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (rank_for(draft, layer, &rows[i]))
            usable[found++] = &rows[i];
    return found ? usable[draft_deal(draft, found)] : NULL;
}
#define DEAL_ROW(rows) deal_row(draft, layer, rows, G_N_ELEMENTS(rows))

static void set_model_axis(Draft *draft, Layer *layer, int axis, const ModelRow *row,
                           ModelAxis given)
{
    set_window(draft, layer, axis, given.kernel, MAX(given.stride, 1), 1);
    if (takes_pads(layer))
        layer->begin[axis] = layer->end[axis] =
            draft_cap(draft, LIMIT_PAD, MIN(given.pad, layer->kernel[axis] / 2));
    if (row->same && takes_pads(layer) && layer->traits & HAS_END_PADS)
        layer->end[axis] = draft_cap(draft, LIMIT_PAD, layer->kernel[axis] - 1);
    set_axis_size(draft, layer, axis, given.size);
    if (layer->traits & ADAPTIVE)
        layer->output[axis] = MIN(given.kernel, layer->size[axis]);
}

static int64_t largest_tensor(const Layer *layer)
{
    int64_t image = layer->channels, columns = layer->channels * layer_taps(layer);
    for (int axis = 0; axis < layer->axes; axis++) {
        image *= layer->size[axis];
        columns *= MAX(layer_windows(layer, axis), 1);
    }
    return layer->traits & COLUMNS ? MAX(image, columns) : image;
}

/* Takes whole strides off the axis with most windows, so the last window ends as it did. */
static void crop(Layer *layer, int64_t cells, int64_t fewest_windows)
{
    while (!(layer->traits & (GLOBAL | ADAPTIVE)) && largest_tensor(layer) > cells) {
        int longest = 0;
        for (int axis = 1; axis < layer->axes; axis++)
            if (layer_windows(layer, axis) > layer_windows(layer, longest))
                longest = axis;
        int64_t windows = layer_windows(layer, longest);
        if (windows <= fewest_windows)
            return;
        layer->size[longest] -= MAX(windows / 4, 1) * layer->stride[longest];
    }
}

static int64_t cells_wanted(const Draft *draft)
{
    return draft->number % WHOLE_PERIOD == WHOLE_PERIOD - 1 ? MOST_CELLS : aims[AIM_LAYERS].cells;
}

bool draw_model_layer(Draft *draft, Layer *layer)
{
    unsigned traits = layer->traits;
    const ModelRow *row = traits & (GLOBAL | ADAPTIVE) ? DEAL_ROW(adaptive_rows)
                          : traits & COLUMNS           ? DEAL_ROW(column_rows)
                                                       : DEAL_ROW(pooling_rows);
    if (!row)
        return false;
    layer->axes = rank_for(draft, layer, row);
    layer->lead = layer->axes - 1;
    layer->channels = draft_cap(draft, LIMIT_CHANNELS, row->channels);
    layer->ceil_mode = row->ceil_mode && traits & HAS_CEIL;
    int added = layer->axes - axis_count(row);
    if (traits & HAS_SAME && (row->same || !(traits & HAS_PADS)))
        layer->padding = row->same || row->axis[layer->lead - added].pad ? PP_PADDING_SAME_UPPER
                                                                         : PP_PADDING_VALID;
    for (int axis = 0; axis < layer->axes; axis++)
        set_model_axis(draft, layer, axis, row,
                       axis < added ? (ModelAxis){1, 1, 1, 0} : row->axis[axis - added]);
    int64_t most = MAX(cells_wanted(draft), MOST_CROPPED_CELLS);
    crop(layer, cells_wanted(draft), 2);
    crop(layer, most, 1);
    while (layer->channels > 1 && largest_tensor(layer) > most)
        layer->channels /= 2;
    return true;
}

void draw_model_regions(Draft *draft, RoiLayer *layer)
{
    enum {
        PLAIN_HEADS = 4,
        SMALLEST_SIDE = 4,
    };
    static const struct {
        int64_t channels, height, width, bins;
        double scale;
    } heads[] = {
        {256, 25, 34, 7, 0.03125}, /* the box head on a feature pyramid's coarsest level */
        {256, 50, 68, 14, 0.0625}, /* the mask and keypoint heads */
        {512, 38, 50, 7, 0.0625},  /* Faster R-CNN on VGG-16 */
        {2304, 14, 14, 7, 0.0625}, /* SlowFast's detection of actions */
        {21, 38, 63, 7, 0.0625},   /* R-FCN's classes, with channels for each bin */
        {8, 38, 63, 7, 0.0625},    /* and its boxes */
    };
    bool per_bin = layer->style & ROI_PER_BIN;
    int64_t row = per_bin ? PLAIN_HEADS + draft_deal(draft, G_N_ELEMENTS(heads) - PLAIN_HEADS)
                          : draft_deal(draft, PLAIN_HEADS);
    int64_t bins = heads[row].bins * heads[row].bins, cells = cells_wanted(draft);
    layer->channels = heads[row].channels;
    layer->size[0] = heads[row].height;
    layer->size[1] = heads[row].width;
    layer->pooled[0] = layer->pooled[1] = heads[row].bins;
    layer->scale = heads[row].scale;
    layer->boxes = CLAMP(cells / (layer->channels * bins), 1, 12);
    int64_t planes = layer->channels * (per_bin ? bins : 1);
    while (planes * layer->size[0] * layer->size[1] > cells &&
           MAX(layer->size[0], layer->size[1]) > SMALLEST_SIDE)
        layer->size[layer->size[1] > layer->size[0]]--;
}
