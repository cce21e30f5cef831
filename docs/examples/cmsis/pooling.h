/* Pooling with the names and the calling convention of CMSIS-NN. The code is our own.
 * Tensors are NHWC. The caller works out the output's size and the leading pads. */
#ifndef POOLING_H
#define POOLING_H

#include <stdint.h>

typedef enum {
    ARM_CMSIS_NN_SUCCESS = 0,
    ARM_CMSIS_NN_ARG_ERROR = -1,
} arm_cmsis_nn_status;

typedef struct {
    void *buf;
    int32_t size;
} cmsis_nn_context;

typedef struct {
    int32_t n, h, w, c;
} cmsis_nn_dims;

typedef struct {
    int32_t w, h;
} cmsis_nn_tile;

typedef struct {
    int32_t min, max;
} cmsis_nn_activation;

typedef struct {
    cmsis_nn_tile stride, padding;
    cmsis_nn_activation activation;
} cmsis_nn_pool_params;

#define POOLING_KERNEL(name, type)                                                                 \
    arm_cmsis_nn_status name(const cmsis_nn_context *context, const cmsis_nn_pool_params *params,  \
                             const cmsis_nn_dims *in, const type input[],                          \
                             const cmsis_nn_dims *filter, const cmsis_nn_dims *out, type output[])

POOLING_KERNEL(arm_max_pool_s8, int8_t);
POOLING_KERNEL(arm_max_pool_s16, int16_t);
POOLING_KERNEL(arm_avgpool_s8, int8_t);
POOLING_KERNEL(arm_avgpool_s16, int16_t);

/* The bytes that an average needs in its context. */
int32_t arm_avgpool_s8_get_buffer_size(int output_width, int channels);
int32_t arm_avgpool_s16_get_buffer_size(int output_width, int channels);

#endif
