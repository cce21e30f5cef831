/* Faults past some number of channels, on the path for one row or column, in one model's layer, and
 * on entries of a list of boxes that ought not to be read. */
#include <float.h>
#include <math.h>

#include "operation/outline.h"
#include "tests/faults/catalogue.h"

static int64_t channels_of(const Operation *operation)
{
    return operation_outline(operation).image.size[1];
}

/* Gives each output channel from `first` on the cells of the one `back` before it; 0 for none. */
static void replace_channels(const Operation *operation, Result *result, int64_t first,
                             int64_t back)
{
    Outline outline = operation_outline(operation);
    Tensor *y = result->outputs[0];
    int64_t channels = outline.image.size[1];
    int64_t step = outline.channels_last ? 1 : y->cells / outline.image.size[0] / channels;
    for (int64_t cell = 0; cell < y->cells; cell++)
        if (cell / step % channels >= first)
            tensor_set(y, cell, back ? tensor_get(y, cell - back * step) : 0);
}

/* The last pass starts where a full one would end, and so too early. */
static void misplace_last_tile(const Operation *operation, Result *result)
{
    int64_t channels = channels_of(operation);
    replace_channels(operation, result, channels - channels % 32, 32 - channels % 32);
}

static void wrap_at_4096(const Operation *operation, Result *result)
{
    replace_channels(operation, result, 4096, 4096);
}

static void wrap_at_256(const Operation *operation, Result *result)
{
    replace_channels(operation, result, 256, 256);
}

static void stop_at_1024(const Operation *operation, Result *result)
{
    replace_channels(operation, result, 1024, 0);
}

static bool fills_its_passes(const Operation *operation)
{
    return channels_of(operation) % 256 == 0;
}

static void repeat_last_pass(const Operation *operation, Result *result)
{
    replace_channels(operation, result, channels_of(operation) - 256, 256);
}

/* A 2-D pooling of one line, which runs along `axis`. */
static bool is_line(const Operation *operation, int axis)
{
    const pp_pool_axis *across = &pool_of(operation)->axis[1 - axis];
    return has_values(operation) && axes_of(operation) == 2 &&
           pooling_of(operation)->image.size[3 - axis] == 1 && across->kernel == 1 &&
           across->stride == 1;
}

static bool is_row_in_tiles(const Operation *operation, int64_t kernel)
{
    const pp_pool_axis *along = &pool_of(operation)->axis[1];
    return is_line(operation, 1) && along->kernel == kernel && along->stride == kernel &&
           operation_outline(operation).pad_begin[1] == 0;
}

/* TFLite clamps floats to their finite range otherwise. */
static bool has_activation(const Operation *operation)
{
    return pool_of(operation)->clamp_low > -FLT_MAX;
}

static bool overruns_row_of_threes(const Operation *operation)
{
    return is_row_in_tiles(operation, 3) && !has_activation(operation) &&
           operation_outline(operation).pad_end[1] > 0;
}

static bool clamps_row_of_twos(const Operation *operation)
{
    return is_row_in_tiles(operation, 2) && has_activation(operation);
}

static bool is_column(const Operation *operation)
{
    return is_line(operation, 0);
}

static void count_padding(Operation *copy)
{
    pool_of(copy)->count_padding = 1;
}

static bool is_row_of_twos(const Operation *operation)
{
    return is_row_in_tiles(operation, 2);
}

static void skip_later_images(const Operation *operation, Result *result)
{
    Tensor *y = result->outputs[0];
    for (int64_t cell = y->cells / pooling_of(operation)->image.size[0]; cell < y->cells; cell++)
        tensor_set(y, cell, 0);
}

static bool is_video_stem(const Operation *operation)
{
    const pp_pool_axis *axis = pool_of(operation)->axis;
    return axes_of(operation) == 3 && axis[0].kernel == 1 && axis[1].kernel == 3 &&
           axis[2].kernel == 3 && axis[0].stride == 1 && axis[1].stride == 2 && axis[2].stride == 2;
}

static void read_first_frame(Window *window)
{
    window->place.span[0].first = 0;
    window_recompute(window);
}

/* Past the end of the list, it computes each box and multiplies by 0. */
static void mask_by_multiplying(const Operation *operation, Result *result)
{
    const Tensor *boxes = operation->inputs[1];
    Tensor *y = result->outputs[0];
    int64_t each = y->cells / boxes->shape.size[0];
    for (int64_t entry = 0; entry < boxes->cells; entry++)
        for (int64_t cell = 0; !isfinite(tensor_get(boxes, entry)) && cell < each; cell++)
            tensor_set(y, entry / 5 * each + cell, NAN);
}

const Specimen real_size_faults[] = {
    {"partial-tile-past-256",
     "misplaces a partly full last tile of more than 256 bfloat16 channels", "tt-metal",
     .scope = ANY_MAX, .dtypes = BFLOAT16, .from = {[TRAIT_CHANNELS] = 257},
     .rewrite = misplace_last_tile},
    {"channel-in-12-bits", "holds a channel's number in 12 bits, in one float8 average",
     .scope = "tosa/AVG_POOL2D", .dtypes = DTYPE_BIT(DTYPE_FLOAT8_E5M2),
     .from = {[TRAIT_CHANNELS] = 4097}, .rewrite = wrap_at_4096, .cause = "channel-wraps:4096"},
    {"col2im-channel-in-a-byte", "holds a channel's number in a byte, in col2im",
     .scope = "onnx/Col2Im pytorch/fold", .from = {[TRAIT_CHANNELS] = 257}, .rewrite = wrap_at_256},
    {"one-block-of-channels", "launches one block of 1,024 threads over a gradient's channels",
     .scope = "torchvision/_roi_align_backward pytorch/avg_pool?d_backward",
     .from = {[TRAIT_CHANNELS] = 1025}, .rewrite = stop_at_1024,
     .cause = "later-channels-zero:1024"},
    {"full-last-pass-repeated", "repeats a pass of 256 channels where the last is full, past 2,048",
     .scope = "tflite/AVERAGE_POOL_2D", .dtypes = DTYPES_INT16, .from = {[TRAIT_CHANNELS] = 2049},
     .when = fills_its_passes, .rewrite = repeat_last_pass},
    {"row-of-threes-overrun", "reads past a row that it pools by threes with no activation",
     "CMSIS-NN", .scope = "tflite/MAX_POOL_2D", .dtypes = FLOAT32, .when = overruns_row_of_threes,
     .mishap = SYMPTOM_STRAY_READ},
    {"row-of-twos-unclamped", "forgets the activation of a row that it pools by twos",
     .scope = "tflite/MAX_POOL_2D", .dtypes = FLOAT32, .when = clamps_row_of_twos,
     IGNORES("fused_activation_function")},
    {"column-counts-padding", "counts padding in the int8 average of one column",
     .scope = "tflite/AVERAGE_POOL_2D", .dtypes = INT8, .when = is_column, .alter = count_padding,
     .cause = "counts-padding divides-by-kernel"},
    {"row-of-twos-one-image", "pools only the first image, where each is a row pooled by twos",
     .scope = "onnx/AveragePool", .from = {[TRAIT_BATCH] = 2}, .when = is_row_of_twos,
     .rewrite = skip_later_images, .cause = "later-images-zero"},
    {"video-stem-first-frame",
     "reads the first frame for all, in a 1x3x3 stem of 64 channels or more",
     .scope = "onnx/MaxPool", .from = {[TRAIT_CHANNELS] = 64}, .when = is_video_stem,
     .window = read_first_frame},
    {"every-box-checked", "refuses NaN and infinities even in entries that it need not read",
     .scope = "openvino/*ROIPooling mkldnn/* cldnn/*", .from = {[TRAIT_ODD_BOX] = 1},
     .refuses = "a box is not finite"},
    {"dead-box-times-zero", "clears the boxes after the end of the list by multiplying by 0",
     .scope = "mkldnn/*", .from = {[TRAIT_ODD_BOX] = 1}, .rewrite = mask_by_multiplying},
    {0},
};
