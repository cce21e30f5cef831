/* Faults of kernels that split large work among threads: mistakes in the split, and races. */
#include "operation/outline.h"
#include "tests/faults/catalogue.h"
#include "tests/faults/state/stateful.h"

enum {
    THREADS = 4,
    GRAIN = 1 << 15, /* less work stays on one thread */
};

static bool is_split(const Operation *operation)
{
    return has_values(operation) &&
           MAX(operation->inputs[0]->cells, operation->outputs[0]->cells) > GRAIN;
}

static bool is_split_by_images(const Operation *operation)
{
    return is_split(operation) && operation_outline(operation).image.size[0] > THREADS;
}

static bool is_split_by_rows(const Operation *operation)
{
    const int64_t *size = operation_outline(operation).image.size;
    return is_split(operation) && size[0] * size[1] == 1;
}

static bool has_many_boxes(const Operation *operation)
{
    return has_values(operation) && operation->inputs[1]->shape.size[0] > 128;
}

/* Each thread takes count / THREADS, and none the rest. */
static void drop_last_images(const Operation *operation, Result *result)
{
    Tensor *output = result->outputs[0];
    int64_t images = operation->outputs[0]->shape.size[0];
    for (int64_t cell = (images - images % THREADS) * (output->cells / images);
         cell < output->cells; cell++)
        tensor_set(output, cell, 0);
}

/* A thread numbers cells from the start of its own share of the images. */
static void number_from_own_share(const Operation *operation, Result *result)
{
    Tensor *indices = result->outputs[1];
    int64_t images = indices->shape.size[0], share = (images + THREADS - 1) / THREADS;
    for (int64_t cell = 0; cell < indices->cells; cell++) {
        int64_t first_image = cell / (indices->cells / images) / share * share;
        tensor_set_int(indices, cell,
                       tensor_get_int(indices, cell) -
                           first_image * (operation->inputs[0]->cells / images));
    }
}

static bool is_in_next_share(const Window *window, int64_t tap)
{
    int64_t rows = (window->pooling->image.size[2] + THREADS - 1) / THREADS;
    return window->taps[tap].at[0] / rows != window->taps[0].at[0] / rows;
}

static void stop_at_own_rows(Window *window)
{
    window_lose(window, is_in_next_share);
}

/* Two threads read a sum, and each stores its own addition to it. */
static void lose_an_addition(const Operation *operation, Result *result)
{
    Tensor *output = result->outputs[0];
    int lost = 0;
    for (int64_t cell = output->cells / 2; cell < output->cells && lost < 3; cell++) {
        if (tensor_get(output, cell) == 0)
            continue;
        tensor_set(output, cell,
                   tensor_get(output, cell) -
                       tensor_get(operation->inputs[0], cell % operation->inputs[0]->cells) - 1);
        lost++;
    }
}

/* One thread's row of results passes through a buffer that another has just filled. */
static void mix_up_rows(G_GNUC_UNUSED const Operation *operation, Result *result)
{
    Tensor *output = result->outputs[0];
    for (int64_t cell = 0; cell < MIN(16, output->cells / 2); cell++)
        tensor_set(output, cell, tensor_get(output, output->cells / 2 + cell));
}

/* The caller goes on before the last thread has finished. */
static void return_early(G_GNUC_UNUSED const Operation *operation, Result *result)
{
    Tensor *output = result->outputs[0];
    for (int64_t cell = output->cells - output->cells / (INT64_C(4) * THREADS) - 1;
         cell < output->cells; cell++)
        tensor_set(output, cell, 0);
}

const Specimen thread_faults[] = {
    {"threads-drop-last-images", "leaves out the images that four threads cannot share evenly",
     .scope = "tflite/AVERAGE_POOL_2D", .when = is_split_by_images, .rewrite = drop_last_images,
     .cause = "batch-tail-zero:4"},
    {"threads-drop-last-boxes", "does so with many boxes", .scope = "torchvision/roi_pool",
     .when = has_many_boxes, .rewrite = drop_last_images, .cause = "batch-tail-zero:4"},
    {"threads-number-own-share", "numbers indices from the start of each thread's images",
     .scope = "onnx/MaxPool", .from = {[TRAIT_SECOND_OUTPUT] = 1}, .when = is_split_by_images,
     .rewrite = number_from_own_share},
    {"threads-lack-halo", "splits one large plane by rows, and reads none of the next thread's",
     .scope = "pytorch/max_pool2d", .when = is_split_by_rows, .window = stop_at_own_rows},
    {0},
};

const Stateful race_faults[] = {
    {{"race-in-gradient", "loses an addition to a large gradient, one time in three",
      .scope = "pytorch/max_pool2d_with_indices_backward", .when = is_split,
      .rewrite = lose_an_addition},
     .one_in = 3},
    {{"race-in-col2im", "does so in col2im", .scope = "onnx/Col2Im", .when = is_split,
      .rewrite = lose_an_addition},
     .one_in = 3},
    {{"race-among-boxes", "does so where many boxes overlap",
      .scope = "torchvision/_roi_align_backward", .when = has_many_boxes,
      .rewrite = lose_an_addition},
     .one_in = 3},
    {{"race-for-row-buffer",
      "shares a row's buffer among the threads of a batch, which shows one time in two",
      .scope = "openvino/MaxPool", .when = is_split_by_images, .rewrite = mix_up_rows},
     .one_in = 2},
    {{"race-to-return", "returns before its last thread has finished, one time in a hundred",
      .scope = "pytorch/avg_pool1d", .rewrite = return_early},
     .one_in = 100},
    {{"race-crashes", "crashes on one call in two hundred", .scope = "onednn/pooling",
      .mishap = SYMPTOM_CRASH},
     .one_in = 200},
    {.one_in = 0},
};
