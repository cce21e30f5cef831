/* The kernels under test. For CMSIS-NN's own pooling, include "arm_nnfunctions.h" instead. */
#ifndef KERNELS_H
#define KERNELS_H

#include "pooling.h"

typedef struct {
    int32_t input_offset;      /* minus the input's zero point */
    int32_t output_offset;     /* the output's zero point */
    int32_t multiplier, shift; /* the input's scale over the output's */
    cmsis_nn_activation activation;
} mean_params;

/* The mean of each plane, which CMSIS-NN lacks. */
void mean_s8(const mean_params *params, const cmsis_nn_dims *in, const int8_t *input,
             int8_t *output);
void mean_s16(const mean_params *params, const cmsis_nn_dims *in, const int16_t *input,
              int16_t *output);

#endif
