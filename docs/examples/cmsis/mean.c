#include "cells.h"
#include "kernels.h"

/* sum / count * multiplier * 2^(shift - 31), rounded once, with halves away from zero. */
static int64_t rescale(int64_t sum, int32_t count, int32_t multiplier, int32_t shift)
{
    int64_t size = sum < 0 ? -sum : sum;
    /* In two parts, so that no product overflows. */
    int64_t product = size / count * multiplier + size % count * multiplier / count;
    int32_t right = MAX(31 - shift, 1);
    int64_t rounded = (product + ((int64_t)1 << (right - 1))) >> right;
    return sum < 0 ? -rounded : rounded;
}

static void mean(const mean_params *params, const cmsis_nn_dims *in, const void *input,
                 void *output, int width)
{
    int32_t count = in->h * in->w;
    for (int32_t n = 0; n < in->n; n++) {
        for (int32_t c = 0; c < in->c; c++) {
            int64_t sum = (int64_t)count * params->input_offset;
            for (int32_t y = 0; y < in->h; y++)
                for (int32_t x = 0; x < in->w; x++)
                    sum += load(input, width, ((n * in->h + y) * in->w + x) * in->c + c);
            int64_t value =
                rescale(sum, count, params->multiplier, params->shift) + params->output_offset;
            value = MIN(MAX(value, params->activation.min), params->activation.max);
            store(output, width, n * in->c + c, (int32_t)value);
        }
    }
}

void mean_s8(const mean_params *params, const cmsis_nn_dims *in, const int8_t *input,
             int8_t *output)
{
    mean(params, in, input, output, sizeof *input);
}

void mean_s16(const mean_params *params, const cmsis_nn_dims *in, const int16_t *input,
              int16_t *output)
{
    mean(params, in, input, output, sizeof *input);
}
