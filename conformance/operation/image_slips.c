/* Mistakes in where an image's cells are written: its layout, and the tails of its axes. */
#include "operation/slips.h"

/* An output as [batch, channels, plane] or [batch, plane, channels]. */
typedef struct {
    bool channels_last;
    int64_t batch, channels, plane, columns;
} Layout;

typedef struct {
    int64_t image, channel, column;
} Place;

/* All zeros if the output has no values. */
static Layout layout_of(const Rewrite *rewrite)
{
    const Tensor *output = rewrite->result->outputs[0];
    Outline outline = operation_outline(rewrite->operation);
    const int64_t *size = output->shape.size, rank = output->shape.rank;
    if (!output->data || output->cells == 0 || rank < 2)
        return (Layout){0};
    bool last = outline.channels_last, batched = last || rank == outline.image.rank;
    Layout layout = {last, batched ? size[0] : 1, size[last ? rank - 1 : batched],
                     .columns = last && rank == 2 ? 1 : size[rank - 1 - last]};
    layout.plane = output->cells / layout.batch / layout.channels;
    return layout;
}

static Place place_of(const Layout *layout, int64_t cell)
{
    int64_t channels = layout->channels, plane = layout->plane;
    return (Place){cell / channels / plane,
                   (layout->channels_last ? cell : cell / plane) % channels,
                   (layout->channels_last ? cell / channels : cell) % layout->columns};
}

/* Zeroes the cells that lie at or past `end` on some axis. */
static bool zero_from(const Rewrite *rewrite, const Layout *layout, Place end)
{
    Tensor *output = rewrite->result->outputs[0];
    if (layout->channels == 0 || layout->plane == 0 || layout->columns == 0)
        return false;
    if (end.image >= layout->batch && end.channel >= layout->channels &&
        end.column >= layout->columns)
        return false;
    for (int64_t cell = rewrite->first; cell < MIN(rewrite->end, output->cells); cell++) {
        Place place = place_of(layout, cell);
        if (place.image >= end.image || place.channel >= end.channel || place.column >= end.column)
            tensor_set(output, cell, 0);
    }
    return true;
}

#define TAIL_SLIP(name, axis, first_lost)                                                          \
    static bool name(const Rewrite *rewrite)                                                       \
    {                                                                                              \
        Layout layout = layout_of(rewrite);                                                        \
        Place end = {layout.batch, layout.channels, layout.columns};                               \
        end.axis = (first_lost);                                                                   \
        return zero_from(rewrite, &layout, end);                                                   \
    }
#define IN_WHOLE_TILES(size) ((size) - (size) % (int64_t)rewrite->number)

TAIL_SLIP(skip_channel_tail, channel, IN_WHOLE_TILES(end.channel))
TAIL_SLIP(skip_column_tail, column, IN_WHOLE_TILES(end.column))
TAIL_SLIP(skip_batch_tail, image, IN_WHOLE_TILES(end.image))
TAIL_SLIP(skip_later_channels, channel, (int64_t)rewrite->number)
TAIL_SLIP(skip_later_images, image, 1)
TAIL_SLIP(skip_full_last_tile, channel,
          IN_WHOLE_TILES(end.channel) == end.channel
              ? MAX(end.channel - (int64_t)rewrite->number, 0)
              : end.channel)

static double of_wrapped_channel(const Rewrite *rewrite, const Tensor *output, int64_t cell)
{
    Layout layout = layout_of(rewrite);
    int64_t channel =
        layout.channels && layout.plane && layout.columns ? place_of(&layout, cell).channel : 0;
    return tensor_get(output,
                      cell - IN_WHOLE_TILES(channel) * (layout.channels_last ? 1 : layout.plane));
}

static bool wrap_channels(const Rewrite *rewrite)
{
    return (double)layout_of(rewrite).channels > rewrite->number &&
           rewrite_cells(rewrite, 0, of_wrapped_channel);
}

static double in_other_layout(const Rewrite *rewrite, const Tensor *output, int64_t cell)
{
    Layout layout = layout_of(rewrite);
    const pp_shape *written = layout.channels_last ? SHAPE(layout.channels, layout.plane)
                                                   : SHAPE(layout.plane, layout.channels);
    int64_t within = cell % pp_shape_cells(written);
    return tensor_get(output, cell - within + column_major(written, within));
}

static bool write_other_layout(const Rewrite *rewrite, bool channels_last)
{
    Layout layout = layout_of(rewrite);
    return layout.channels > 1 && layout.plane > 1 && layout.channels_last != channels_last &&
           rewrite_cells(rewrite, 0, in_other_layout);
}

static bool write_channels_last(const Rewrite *rewrite)
{
    return write_other_layout(rewrite, true);
}

static bool write_channels_first(const Rewrite *rewrite)
{
    return write_other_layout(rewrite, false);
}

#define PASSES NUMBERS(256, 512, 1024, 2048, 4096)

const Slip image_slips[] = {
    {"output-channels-last", "writes its output channels-last", .rewrite = write_channels_last},
    {"output-channels-first", "writes its output channels-first", .rewrite = write_channels_first},
    {"channel-tail-zero", "leaves zeros in the channels after the last whole #",
     .rewrite = skip_channel_tail, TILES},
    {"full-channel-tile-zero", "leaves zeros in the last tile of # channels when that is full",
     .rewrite = skip_full_last_tile, NUMBERS(4, 8, 16, 32, 64)},
    {"later-channels-zero", "computes only the first # channels, and leaves the rest zero",
     .rewrite = skip_later_channels, PASSES},
    {"channel-wraps", "goes back to the first channel after every #", .rewrite = wrap_channels,
     PASSES},
    {"column-tail-zero", "leaves zeros in the output's columns after the last whole #",
     .rewrite = skip_column_tail, TILES},
    {"batch-tail-zero", "leaves zeros in the images or boxes after the last whole #",
     .rewrite = skip_batch_tail, TILES},
    {"later-images-zero", "computes only the first image or box, and leaves the rest zero",
     .rewrite = skip_later_images},
    {0},
};
