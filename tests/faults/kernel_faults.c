/* Faults of optimised kernels: tiles and their tails, layouts, and counters that are too narrow.
 * Most need a conjunction of size, type and attributes. */
#include <math.h>

#include "tests/faults/catalogue.h"

static int64_t channels_of(const Window *window)
{
    return window->pooling->image.size[1];
}

static int64_t outputs_in_row(const Window *window)
{
    const pp_shape *output = &window->pooling->geometry.output;
    return output->size[output->rank - 1];
}

/* Past the whole tiles, of which there is at least one. */
static bool in_tail(int64_t position, int64_t size, int64_t tile)
{
    return size > tile && position >= size - size % tile;
}

static bool is_first_column(const Window *window, int64_t tap)
{
    return window->taps[tap].at[window->place.axes - 1] == 0 &&
           row_of(window)->count < row_of(window)->taps;
}

static bool is_2d_pooling(const Operation *operation)
{
    return pooling_of(operation) && axes_of(operation) == 2;
}

static void miss_first_column(Window *window)
{
    if (outputs_in_row(window) >= 8 && window->pooling->pool.axis[1].stride == 1)
        window_lose(window, is_first_column);
}

/* A cell that is skipped is not requantised either. */
static void leave_zero(Window *window)
{
    window->value = 0;
    window->rescaling = (Rescaling){.gain = 1, .or_value = NAN};
}

#define SKIP_CHANNEL_TAIL(tile)                                                                    \
    static void skip_tail_of_##tile(Window *window)                                                \
    {                                                                                              \
        if (in_tail(window->place.channel, channels_of(window), tile))                             \
            leave_zero(window);                                                                    \
    }

SKIP_CHANNEL_TAIL(4)
SKIP_CHANNEL_TAIL(16)
SKIP_CHANNEL_TAIL(64)
SKIP_CHANNEL_TAIL(256)

/* A mask of (1 << size % tile) - 1 is empty for a last tile that is full. */
static void skip_full_last_tile(Window *window)
{
    if (channels_of(window) % 32 == 0 && window->place.channel >= channels_of(window) - 32)
        leave_zero(window);
}

static void start_tail_at_zero(Window *window)
{
    if (in_tail(window->place.channel, channels_of(window), 8))
        window->value = fmax(window->value, 0);
}

static void skip_tail_division(Window *window)
{
    if (in_tail(window->cell % outputs_in_row(window), outputs_in_row(window), 16))
        window->value = window_sum(window);
}

static void divide_tail_by_kernel(Window *window)
{
    const pp_span *row = row_of(window);
    if (in_tail(window->place.channel, channels_of(window), 16) && row->count < row->taps) {
        window->divisor *= (double)row->taps / (double)row->count;
        window_reduce(window);
    }
}

static bool is_past_unrolled_taps(const Window *window, int64_t tap)
{
    return in_tail(tap, window->count, 32);
}

static void lose_unrolled_remainder(Window *window)
{
    window_lose(window, is_past_unrolled_taps);
}

/* A first pass takes 9 taps and each later one 8; a last pass of a single tap is skipped. */
static bool is_alone_in_pass(const Window *window, int64_t tap)
{
    return window->count > 9 && (window->count - 9) % 8 == 1 && tap == window->count - 1;
}

static void skip_single_tap_pass(Window *window)
{
    window_lose(window, is_alone_in_pass);
}

static bool is_3x3_stride_2(const Operation *operation)
{
    const pp_pool_axis *axis = pool_of(operation)->axis;
    return axes_of(operation) == 2 && axis[0].kernel == 3 && axis[1].kernel == 3 &&
           axis[0].stride == 2 && axis[1].stride == 2;
}

static bool is_2x2(const Operation *operation)
{
    const pp_pool_axis *axis = pool_of(operation)->axis;
    return axes_of(operation) == 2 && axis[0].kernel == 2 && axis[1].kernel == 2;
}

static void skip_partial_windows(Window *window)
{
    if (row_of(window)->padded < row_of(window)->taps)
        window->value = 0;
}

static bool is_1x1(const Operation *operation)
{
    bool unit = true;
    for (int axis = 0; axis < axes_of(operation); axis++)
        unit &= pool_of(operation)->axis[axis].kernel == 1;
    return unit;
}

static void copy_input(const Operation *operation, Result *result)
{
    for (int64_t cell = 0; cell < MIN(result->outputs[0]->cells, operation->inputs[0]->cells);
         cell++)
        tensor_set(result->outputs[0], cell, tensor_get(operation->inputs[0], cell));
}

static bool kernel_covers_input(const Operation *operation)
{
    bool covers = true;
    for (int axis = 0; axis < axes_of(operation); axis++)
        covers &=
            pool_of(operation)->axis[axis].kernel == pooling_of(operation)->image.size[axis + 2];
    return covers;
}

static void pool_globally(Operation *copy)
{
    pool_of(copy)->windows = PP_WINDOWS_GLOBAL;
}

static void skip_box_tail(const Operation *operation, Result *result)
{
    (void)operation;
    Tensor *output = result->outputs[0];
    int64_t boxes = output->shape.size[0];
    for (int64_t cell = 0; cell < output->cells; cell++)
        if (in_tail(cell / (output->cells / boxes), boxes, 64))
            tensor_set(output, cell, 0);
}

const Specimen vector_faults[] = {
    {"misses-first-column", "misses the first column in wide, padded rows at stride 1", "Darknet",
     .scope = "onnx/MaxPool darknet/maxpool", .dtypes = FLOAT32, .when = is_2d_pooling,
     .window = miss_first_column},
    {"int8-tail-of-16", "skips the int8 channels after the last whole 16", "OpenVINO",
     .scope = ANY_AVERAGE, .dtypes = INT8, .window = skip_tail_of_16,
     .cause = "channel-tail-zero:16"},
    {"float64-tail-of-4", "skips the float64 channels after the last whole 4",
     .scope = "onnx/MaxPool", .dtypes = FLOAT64, .window = skip_tail_of_4,
     .cause = "channel-tail-zero:4"},
    {"uint8-tail-of-64", "skips the uint8 channels after the last whole 64", .scope = ANY_MAX,
     .dtypes = UINT8, .window = skip_tail_of_64, .cause = "channel-tail-zero:64"},
    {"tail-of-256", "skips the channels after the last whole 256", .scope = ANY_AVERAGE,
     .window = skip_tail_of_256, .cause = "channel-tail-zero:256"},
    {"full-last-tile", "masks out a last tile of 32 channels that is full", .scope = ANY_MAX,
     .dtypes = FLOAT16, .window = skip_full_last_tile, .cause = "full-channel-tile-zero:32"},
    {"tail-starts-at-zero", "starts the maximum at 0 in the channels after the last whole 8",
     .scope = "onnx/MaxPool", .dtypes = FLOAT32, .window = start_tail_at_zero},
    {"row-tail-undivided", "does not divide the outputs after a row's last whole 16",
     .scope = "onnx/AveragePool", .window = skip_tail_division},
    {"tail-counts-padding", "counts padding, but only in the int8 channels after the last whole 16",
     .scope = "tflite/AVERAGE_POOL_2D", .dtypes = INT8, .window = divide_tail_by_kernel},
    {"unrolled-remainder", "loses the taps after the last whole 32",
     .scope = "onnx/GlobalAveragePool", .window = lose_unrolled_remainder,
     .cause = "tap-tail-lost:32"},
    {"single-tap-pass", "skips a last pass that has a single tap", .scope = "tflite/MAX_POOL_2D",
     .window = skip_single_tap_pass, .cause = "last-tap-lost"},
    {"3x3-stride-2-ceil", "leaves ceil mode's partial column to zero in its 3x3, stride 2 kernel",
     .scope = "onnx/MaxPool " PYTORCH_MAX, .dtypes = FLOAT32, .when = is_3x3_stride_2,
     .window = skip_partial_windows},
    {"2x2-ignores-dilation", "takes its float16 2x2 kernel even where there is dilation",
     .scope = "onnx/MaxPool", .dtypes = FLOAT16, .when = is_2x2,
     IGNORES_OR("dilations", "dilation-ignored")},
    {"1x1-is-a-copy", "takes a 1x1 kernel for a copy, whatever the stride", .scope = ONNX_SLIDING,
     .when = is_1x1, .rewrite = copy_input, .cause = "output-quantization-ignored"},
    {"padded-kernel-is-global",
     "takes a kernel of the input's size for global pooling despite its pads",
     .scope = "onnx/AveragePool", .when = kernel_covers_input, .alter = pool_globally,
     .cause = "whole-kernel-is-global"},
    {"box-tail-of-64", "skips the boxes after the last whole 64",
     .scope = "onnx/RoiAlign torchvision/roi_align", .rewrite = skip_box_tail,
     .cause = "batch-tail-zero:64"},
    {0},
};

/* Takes a tensor that is [N, C, spatial...] in memory for one that is channels-last. */
static void permute_to_channels_last(Tensor *tensor)
{
    if (tensor->cells == 0 || !tensor->data)
        return;
    g_autoptr(Tensor) planar = tensor_copy(tensor);
    int64_t channels = tensor->shape.size[1], image = tensor->cells / tensor->shape.size[0];
    for (int64_t cell = 0; cell < tensor->cells; cell++) {
        int64_t within = cell % image;
        int64_t source = cell - within + within % channels * (image / channels) + within / channels;
        tensor_set(tensor, cell, tensor_get(planar, source));
    }
}

static void write_channels_last(const Operation *operation, Result *result)
{
    (void)operation;
    permute_to_channels_last(result->outputs[0]);
}

static void read_indices_strided(Operation *copy)
{
    permute_to_channels_last(own_input(copy, pooling_of(copy)->index_input));
}

static void forget_pad_offset(Operation *copy)
{
    for (int i = 0; i < axes_of(copy); i++) {
        pp_pool_axis *axis = &pool_of(copy)->axis[i];
        axis->pad_end += axis->pad_begin;
        axis->pad_begin = 0;
    }
    pool_of(copy)->policy.pad_limit = PP_PAD_LIMIT_NONE;
}

/* Reads every image at `stride` cells from the last, where that is not its size. */
static void read_images_at(Operation *copy, int64_t stride)
{
    g_autoptr(Tensor) given = tensor_ref(copy->inputs[0]);
    Tensor *input = own_input(copy, 0);
    int64_t image = input->cells / input->shape.size[0];
    for (int64_t cell = 0; cell < input->cells; cell++)
        tensor_set(input, cell,
                   tensor_get(given, (cell / image * stride + cell % image) % input->cells));
}

static void repeat_first_image(Operation *copy)
{
    read_images_at(copy, 0);
}

static void stride_images_by_blocks(Operation *copy)
{
    const pp_shape *shape = &copy->inputs[0]->shape;
    int64_t plane = copy->inputs[0]->cells / shape->size[0] / shape->size[1];
    read_images_at(copy, (shape->size[1] + 7) / 8 * 8 * plane);
}

static void ignore_image_sizes(Case *copy)
{
    if (copy->input_count > 1)
        g_clear_pointer(&copy->inputs[--copy->input_count], tensor_unref);
}

const Specimen layout_faults[] = {
    {"backward-forgets-pad-offset",
     "forgets the padding offset in the gradient of several channels", "PyTorch",
     .scope = "pytorch/avg_pool2d_backward", .from = {[TRAIT_CHANNELS] = 2},
     .alter = forget_pad_offset, .cause = "pads-all-at-end"},
    {"strided-indices", "reads channels-last indices as if they were contiguous", "PyTorch",
     .scope = "pytorch/adaptive_max_pool3d_backward", .from = {[TRAIT_AXES] = 5},
     .when = has_values, .alter = read_indices_strided},
    {"output-left-channels-last", "does not transpose a 3-D result back from channels-last",
     .scope = "onnx/AveragePool", .from = {[TRAIT_AXES] = 5}, .rewrite = write_channels_last,
     .cause = "output-channels-last"},
    {"roi-output-channels-last", "writes each box's bins channels-last", .scope = "onnx/MaxRoiPool",
     .rewrite = write_channels_last, .cause = "output-channels-last"},
    {"first-image-only", "pools the first image of a batch for all", .scope = ONNX_SLIDING,
     .from = {[TRAIT_BATCH] = 2, [TRAIT_CHANNELS] = 1}, .when = has_values,
     .alter = repeat_first_image, .cause = "first-image-for-all"},
    {"batch-stride-of-blocks", "strides between images as if channels were padded to blocks of 8",
     .scope = "onnx/Global*", .from = {[TRAIT_BATCH] = 2, [TRAIT_CHANNELS] = 9}, .when = has_values,
     .alter = stride_images_by_blocks},
    {"ignores-image-sizes", "pools the padding of Tesseract's smaller images",
     .scope = "tesseract/Maxpool", .misread = ignore_image_sizes},
    {0},
};

static void wrap_sizes_at_32_bits(const Operation *operation, Result *result)
{
    (void)operation;
    for (int output = 0; output < result->output_count; output++) {
        pp_shape *shape = &result->outputs[output]->shape;
        for (int axis = 0; axis < shape->rank; axis++)
            if (shape->size[axis] != SIZE_UNKNOWN)
                shape->size[axis] &= INT32_MAX;
    }
}

static void wrap_index_at_16_bits(Window *window)
{
    window->index &= UINT16_MAX;
}

static void keep_tap_number_in_byte(Window *window)
{
    for (int64_t tap = UINT8_MAX + 1; tap < window->count; tap++)
        if (window->taps[tap].index == window->index)
            window->index = window->taps[tap & UINT8_MAX].index;
}

static void count_taps_in_byte(Window *window)
{
    if (window->divisor <= UINT8_MAX)
        return;
    window->divisor = fmax(fmod(window->divisor, 256), 1);
    window_reduce(window);
}

static bool is_last_of_many(const Window *window, int64_t tap)
{
    return window->count > 4096 && tap == window->count - 1;
}

static void lose_last_of_many(Window *window)
{
    window_lose(window, is_last_of_many);
}

static void wrap_offsets_at_16_bits(Operation *copy)
{
    Tensor *input = own_input(copy, 0);
    for (int64_t cell = UINT16_MAX + 1; cell < input->cells; cell++)
        tensor_set(input, cell, tensor_get(input, cell & UINT16_MAX));
}

static void add_once_per_group(Operation *copy)
{
    Tensor *deltas = own_input(copy, 0);
    for (int64_t cell = 1024; deltas->data && cell < deltas->cells; cell++)
        tensor_set(deltas, cell, 2 * tensor_get(deltas, cell));
}

static void stop_at_grid_limit(Window *window)
{
    window->value = window->cell > UINT16_MAX ? 0 : window->value;
}

const Specimen size_faults[] = {
    {"column-count-wraps", "counts im2col's columns in 32 bits", "MNN",
     .scope = "pytorch/unfold darknet*/im2col", .from = {[TRAIT_SHAPE_ONLY] = 1},
     .rewrite = wrap_sizes_at_32_bits, .cause = "sizes-wrap:31"},
    {"size-wraps", "infers sizes in 32 bits", .scope = ONNX_SLIDING,
     .from = {[TRAIT_SHAPE_ONLY] = 1}, .rewrite = wrap_sizes_at_32_bits, .cause = "sizes-wrap:31"},
    {"size-in-float32", "infers sizes in float32", .scope = ONNX_SLIDING,
     .from = {[TRAIT_PLANE] = 1 << 24}, POLICY("quotient=float_count")},
    {"gradient-added-per-group", "adds the gradients past one thread group twice", "torchvision",
     .scope = "torchvision/_*_backward", .alter = add_once_per_group},
    {"index-in-16-bits", "holds an index in 16 bits",
     .scope = PYTORCH_MAX " pytorch/adaptive_max_pool?d",
     .from = {[TRAIT_SECOND_OUTPUT] = 1, [TRAIT_PLANE] = 65537}, .window = wrap_index_at_16_bits,
     .cause = "index-wraps:16"},
    {"tap-number-in-a-byte", "remembers the winning tap's number in a byte", .scope = ANY_MAX,
     .from = {[TRAIT_SECOND_OUTPUT] = 1, [TRAIT_TAPS] = 257}, .window = keep_tap_number_in_byte,
     .cause = "tap-number-wraps:8"},
    {"divisor-in-a-byte", "counts a window's taps in a byte", .scope = "onnx/AveragePool",
     .from = {[TRAIT_TAPS] = 256}, .window = count_taps_in_byte, .cause = "divisor-wraps:8"},
    {"one-tap-in-thousands", "loses the last tap of a float32 window of more than 4096",
     .scope = ANY_AVERAGE, .dtypes = FLOAT32, .window = lose_last_of_many,
     .cause = "last-tap-lost last-column-not-summed"},
    {"offsets-in-16-bits", "computes offsets within a large plane in 16 bits",
     .scope = ONNX_SLIDING, .from = {[TRAIT_PLANE] = 65537}, .when = has_values,
     .alter = wrap_offsets_at_16_bits},
    {"grid-limit", "launches no more than 65536 work items", .scope = ANY_MAX,
     .from = {[TRAIT_OUTPUT_CELLS] = 65537}, .window = stop_at_grid_limit,
     .cause = "stops-after:65536"},
    {0},
};
