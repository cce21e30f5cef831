/* Views and assertions for the tests of columns and of the named systems. */
#ifndef TESTS_COLUMNS_BUFFERS_H
#define TESTS_COLUMNS_BUFFERS_H

#include "tests/support/tensors.h"

/* Bit for bit, so that NaN and the sign of zero count. */
#define ASSERT_VALUES(type, actual, ...)                                                           \
    assert_bytes(actual, ((type[]){__VA_ARGS__}), sizeof((type[]){__VA_ARGS__}))

pp_view dense_view(pp_shape shape, int32_t layout);
pp_view row_major(pp_shape shape);

/* The same attributes on every axis. */
pp_columns square_columns(int32_t dialect, int64_t kernel, int64_t stride, int64_t pad);

void assert_bytes(const void *actual, const void *expected, size_t size);
void assert_shape(pp_shape actual, pp_shape expected);

#endif
