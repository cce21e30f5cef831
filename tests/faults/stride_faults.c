/* Faults that need an input which is not dense, and legal backends that treat such inputs apart. */
#include <math.h>
#include <string.h>

#include "case/placement.h"
#include "tests/faults/catalogue.h"

/* Gaps hold NaN or a large integer; those of indices and boxes, something that can be used. */
static void look_as(Operation *copy, int input, Placement as)
{
    g_autoptr(Tensor) given = copy->inputs[input];
    double poison = input > 0 ? 1 : dtype_is_float(given->dtype) ? (double)NAN : 30000;
    copy->inputs[input] = placement_reread(given, &as, poison);
}

static void look_dense(Operation *copy, int input)
{
    Placement as = placement_of(copy->inputs[input]);
    pp_view dense = tensor_view(copy->inputs[input]);
    memcpy(as.strides, dense.stride, sizeof as.strides);
    look_as(copy, input, as);
}

static void read_first_dense(Operation *copy)
{
    look_dense(copy, 0);
}

static void read_second_dense(Operation *copy)
{
    look_dense(copy, 1);
}

static void read_third_dense(Operation *copy)
{
    look_dense(copy, 2);
}

static void read_indices_as_values(Operation *copy)
{
    Placement as = placement_of(copy->inputs[0]);
    as.offset = copy->inputs[1]->placement.offset;
    look_as(copy, 1, as);
}

static void drop_offset(Operation *copy)
{
    Placement as = placement_of(copy->inputs[0]);
    as.offset = 0;
    look_as(copy, 0, as);
}

/* For tensors of [N, C, spatial...]. */
static void step_images_by_channels(Operation *copy)
{
    Placement as = placement_of(copy->inputs[0]);
    as.strides[0] = as.strides[1] * copy->inputs[0]->shape.size[1];
    look_as(copy, 0, as);
}

static bool has_one_channel(const Operation *operation)
{
    return operation->inputs[0]->shape.size[1] == 1;
}

static void pack_images(Operation *copy)
{
    const Tensor *input = copy->inputs[0];
    Placement as = placement_of(input);
    as.strides[0] = input->cells / input->shape.size[0];
    look_as(copy, 0, as);
}

/* As with a check for "dense in some order" in place of one for row-major. */
static bool has_no_gaps(const Operation *operation)
{
    const Tensor *first = operation->inputs[0];
    const Tensor *indices = operation->inputs[operation->input_count - 1];
    return placement_view(first).length <= first->cells &&
           placement_view(indices).length == indices->cells;
}

static bool is_misaligned(const Operation *operation)
{
    const Tensor *input = operation->inputs[0];
    return placement_is_dense(input) &&
           input->placement.offset * dtype_info(input->dtype)->size % 16 != 0;
}

static void give_places_as_indices(const Operation *operation, Result *result)
{
    const Tensor *input = operation->inputs[0];
    const pp_shape *image = &pooling_of(operation)->image;
    Tensor *indices = result->outputs[1];
    int64_t planes = image->size[0] * image->size[1];
    for (int64_t cell = 0; cell < indices->cells; cell++) {
        int64_t first = cell / (indices->cells / planes) * (input->cells / planes);
        tensor_set_int(indices, cell,
                       placement_position(input, first + tensor_get_int(indices, cell)) -
                           placement_position(input, first));
    }
}

static void lose_indices_of_tail(const Operation *operation, Result *result)
{
    const pp_shape *pooled = &pooling_of(operation)->geometry.output;
    int64_t channels = pooled->size[1];
    int64_t plane = result->outputs[1]->cells / (pooled->size[0] * channels);
    for (int64_t cell = 0; cell < result->outputs[1]->cells; cell++)
        if (cell / plane % channels >= channels / 8 * 8)
            tensor_set_int(result->outputs[1], cell, 0);
}

#define MAX_BACKWARD "pytorch/max_pool?d_with_indices_backward"

const Specimen stride_faults[] = {
    {"view-read-as-dense", "reads any view as if it were dense", .scope = PYTORCH_MAX,
     .from = {[TRAIT_STRIDED_FIRST] = 1}, .alter = read_first_dense, .cause = "strides-ignored"},
    {"indices-of-transposed-view", "gives places in memory as the indices of a transposed view",
     "PyTorch", .scope = PYTORCH_MAX, .from = {[TRAIT_PERMUTED] = 1, [TRAIT_SECOND_OUTPUT] = 1},
     .rewrite = give_places_as_indices, .cause = "indices-follow-memory"},
    {"broadcast-gradient-read-as-dense", "reads the gradient of a sum as if it were dense",
     .scope = "pytorch/*avg_pool?d_backward",
     .from = {[TRAIT_BROADCAST] = 1, [TRAIT_STRIDED_FIRST] = 1}, .alter = read_first_dense,
     .cause = "strides-ignored"},
    {"gradient-indices-read-as-dense", "makes the gradient dense, but not transposed indices",
     .scope = MAX_BACKWARD, .from = {[TRAIT_STRIDED_INDICES] = 1}, .when = has_no_gaps,
     .alter = read_third_dense, .cause = "index-strides-ignored"},
    {"unpool-indices-lie-as-values",
     "reads the indices with the strides of the values, unless either has gaps",
     .scope = "pytorch/max_unpool?d", .from = {[TRAIT_UNLIKE_STRIDES] = 1}, .when = has_no_gaps,
     .alter = read_indices_as_values, .cause = "indices-lie-as-values"},
    {"boxes-read-as-dense", "reads a view of boxes as if it were dense",
     .scope = "torchvision/*roi_align torchvision/*roi_pool", .from = {[TRAIT_STRIDED_BOXES] = 1},
     .alter = read_second_dense, .cause = "box-strides-ignored"},
    {"storage-offset-dropped", "reads a view from the start of its buffer", .scope = ONNX_SLIDING,
     .from = {[TRAIT_OFFSET] = 1}, .alter = drop_offset, .cause = "offset-ignored"},
    {"channels-last-tail-indices",
     "gives index 0 after the last whole 8 channels of a channels-last input", .scope = PYTORCH_MAX,
     .from = {[TRAIT_CHANNELS_INNERMOST] = 1, [TRAIT_SECOND_OUTPUT] = 1, [TRAIT_CHANNELS] = 9},
     .rewrite = lose_indices_of_tail},
    {"aligned-loads-in-long-rows", "crashes on a misaligned dense input with rows of 16 cells",
     .scope = ANY_AVERAGE, .from = {[TRAIT_WIDTH] = 16}, .when = is_misaligned,
     .mishap = SYMPTOM_CRASH},
    {"images-taken-as-adjacent", "takes each image to follow the one before it", .scope = ANY_MAX,
     .from = {[TRAIT_BATCH_GAP] = 1}, .alter = pack_images, .cause = "batch-stride-ignored"},
    {"unit-channel-stride-used", "steps between images by the stride of a lone channel",
     .scope = ONNX_SLIDING, .from = {[TRAIT_ODD_UNIT_STRIDE] = 1, [TRAIT_BATCH] = 2},
     .when = has_one_channel, .alter = step_images_by_channels},
    {"pixel-stride-ignored", "takes an input with gaps between its pixels to be dense",
     .scope = "tflite/*_POOL_2D", .from = {[TRAIT_PIXEL_GAP] = 1}, .alter = read_first_dense,
     .cause = "strides-ignored"},
    {0},
};

static void read_in_place(const Operation *operation, Result *result)
{
    g_autoptr(Result) placed = operation_run(operation, PATH_FAST);
    for (int output = 0; output < result->output_count; output++) {
        tensor_unref(result->outputs[output]);
        result->outputs[output] = tensor_ref(placed->outputs[output]);
    }
}

static void take_last_in_memory(const Operation *operation, Result *result)
{
    const Tensor *input = operation->inputs[0];
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++) {
        g_autoptr(GArray) taps = operation_taps(operation, cell);
        int64_t furthest = -1;
        for (guint i = 0; i < taps->len; i++) {
            Tap tap = g_array_index(taps, Tap, i);
            int64_t position = placement_position(input, tap.cell);
            if (position > furthest &&
                tensor_cells_equal(input, tap.cell, result->outputs[0], cell)) {
                furthest = position;
                tensor_set_int(result->outputs[1], cell, tap.index);
            }
        }
    }
}

const Specimen legal_view_readers[] = {
    {"reads-views-in-place", "has other kernels for views", .scope = "*",
     .from = {[TRAIT_STRIDED] = 1}, .rewrite = read_in_place},
    {"scans-in-memory-order", "takes the equal maximum that comes last in memory",
     .scope = "onnx/MaxPool", .from = {[TRAIT_STRIDED] = 1, [TRAIT_SECOND_OUTPUT] = 1},
     .rewrite = take_last_in_memory},
    {0},
};
