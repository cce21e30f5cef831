#include "pooling.h"

#include "cells.h"

/* The part of a window that lies in the input. `bottom` and `right` are just outside it. */
typedef struct {
    int32_t top, bottom, left, right;
} Window;

/* `number` counts the output's pixels. The rows of all images are numbered as one. */
static Window window_at(const cmsis_nn_pool_params *params, const cmsis_nn_dims *in,
                        const cmsis_nn_dims *filter, const cmsis_nn_dims *out, int32_t number)
{
    int32_t first_row = number / out->w / out->h * in->h;
    int32_t y = number / out->w % out->h * params->stride.h - params->padding.h;
    int32_t x = number % out->w * params->stride.w - params->padding.w;
    return (Window){
        .top = first_row + MAX(y, 0),
        .bottom = first_row + MIN(y + filter->h, in->h),
        .left = MAX(x, 0),
        .right = MIN(x + filter->w, in->w),
    };
}

static arm_cmsis_nn_status maximum(const cmsis_nn_pool_params *params, const cmsis_nn_dims *in,
                                   const void *input, const cmsis_nn_dims *filter,
                                   const cmsis_nn_dims *out, void *output, int width)
{
    for (int32_t pixel = 0; pixel < out->n * out->h * out->w; pixel++) {
        Window window = window_at(params, in, filter, out, pixel);
        for (int32_t c = 0; c < in->c; c++) {
            int32_t most = params->activation.min;
            for (int32_t y = window.top; y < window.bottom; y++)
                for (int32_t x = window.left; x < window.right; x++)
                    most = MAX(most, load(input, width, (y * in->w + x) * in->c + c));
            store(output, width, pixel * in->c + c, MIN(most, params->activation.max));
        }
    }
    return ARM_CMSIS_NN_SUCCESS;
}

/* Reads the input in order, with a sum for each channel in the context's buffer. */
static arm_cmsis_nn_status average(const cmsis_nn_context *context,
                                   const cmsis_nn_pool_params *params, const cmsis_nn_dims *in,
                                   const void *input, const cmsis_nn_dims *filter,
                                   const cmsis_nn_dims *out, void *output, int width)
{
    int32_t *sums = context->buf;
    for (int32_t pixel = 0; pixel < out->n * out->h * out->w; pixel++) {
        Window window = window_at(params, in, filter, out, pixel);
        int32_t count = (window.bottom - window.top) * (window.right - window.left);
        if (count < 1 || !sums)
            return ARM_CMSIS_NN_ARG_ERROR;
        for (int32_t c = 0; c < in->c; c++)
            sums[c] = 0;
        for (int32_t y = window.top; y < window.bottom; y++)
            for (int32_t x = window.left; x < window.right; x++)
                for (int32_t c = 0; c < in->c; c++)
                    sums[c] += load(input, width, (y * in->w + x) * in->c + c);
        for (int32_t c = 0; c < in->c; c++) {
            int32_t mean = (sums[c] + (sums[c] > 0 ? count : -count) / 2) / count;
            mean = MIN(MAX(mean, params->activation.min), params->activation.max);
            store(output, width, pixel * in->c + c, mean);
        }
    }
    return ARM_CMSIS_NN_SUCCESS;
}

POOLING_KERNEL(arm_max_pool_s8, int8_t)
{
    (void)context;
    return maximum(params, in, input, filter, out, output, sizeof *input);
}

POOLING_KERNEL(arm_max_pool_s16, int16_t)
{
    (void)context;
    return maximum(params, in, input, filter, out, output, sizeof *input);
}

POOLING_KERNEL(arm_avgpool_s8, int8_t)
{
    return average(context, params, in, input, filter, out, output, sizeof *input);
}

POOLING_KERNEL(arm_avgpool_s16, int16_t)
{
    return average(context, params, in, input, filter, out, output, sizeof *input);
}

int32_t arm_avgpool_s8_get_buffer_size(int output_width, int channels)
{
    (void)output_width;
    return channels * (int32_t)sizeof(int32_t);
}

int32_t arm_avgpool_s16_get_buffer_size(int output_width, int channels)
{
    return arm_avgpool_s8_get_buffer_size(output_width, channels);
}
