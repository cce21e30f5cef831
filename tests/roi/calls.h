/* The ROI entry points, chosen by the type of their tensors. */
#ifndef TESTS_ROI_CALLS_H
#define TESTS_ROI_CALLS_H

#include "tests/support/tensors.h"

/* The row of a dialect, with a method and a pooled size. */
pp_roi new_roi(int32_t dialect, int32_t method, int64_t height, int64_t width);

/* The same, position-sensitive. */
pp_roi new_sensitive_roi(int32_t dialect, int32_t method, int64_t height, int64_t width);

pp_shape output_shape(const pp_roi *roi, const tensor *x, const tensor *boxes);

/* `images` and `indices` may be NULL. */
pp_status forward(const pp_roi *roi, const tensor *x, const tensor *boxes, const tensor *images,
                  const tensor *y, const tensor *indices);
pp_status backward(const pp_roi *roi, const tensor *dy, const tensor *boxes, const tensor *indices,
                   const tensor *dx);

/* A forward pass that must succeed, into a new row-major tensor. */
tensor pooled(const pp_roi *roi, const tensor *x, const tensor *boxes);

/* Holds first, first + step, ... */
tensor ramp(element_type type, pp_shape shape, double first, double step);

#define BOXES(type, ...)                                                                           \
    tensor_of(type, SHAPE(COUNT_OF(VALUES(__VA_ARGS__)) / 5, 5), VALUES(__VA_ARGS__))

#endif
