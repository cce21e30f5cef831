/* Which types the library has kernels for, and the call of the one for a Dtype. */
#ifndef OPERATION_TYPED_CALL_H
#define OPERATION_TYPED_CALL_H

#include "case/tensor.h"

/* Each list gives X a Dtype and the suffix of its kernels. */
#define WIDE_FLOAT_KERNELS(X, ...)                                                                 \
    X(DTYPE_FLOAT32, f32, __VA_ARGS__) X(DTYPE_FLOAT64, f64, __VA_ARGS__)
#define HALF_KERNELS(X, ...) X(DTYPE_FLOAT16, f16, __VA_ARGS__) X(DTYPE_BFLOAT16, bf16, __VA_ARGS__)
#define FLOAT8_KERNELS(X, ...)                                                                     \
    X(DTYPE_FLOAT8_E4M3, f8e4m3, __VA_ARGS__) X(DTYPE_FLOAT8_E5M2, f8e5m2, __VA_ARGS__)
#define BYTE_KERNELS(X, ...) X(DTYPE_INT8, i8, __VA_ARGS__) X(DTYPE_UINT8, u8, __VA_ARGS__)

#define FLOAT_KERNELS(X, ...) WIDE_FLOAT_KERNELS(X, __VA_ARGS__) HALF_KERNELS(X, __VA_ARGS__)
#define ELEMENT_KERNELS(X, ...) FLOAT_KERNELS(X, __VA_ARGS__) BYTE_KERNELS(X, __VA_ARGS__)
#define AVERAGE_KERNELS(X, ...)                                                                    \
    ELEMENT_KERNELS(X, __VA_ARGS__) FLOAT8_KERNELS(X, __VA_ARGS__) X(DTYPE_INT16, i16, __VA_ARGS__)
#define MAX_KERNELS(X, ...) AVERAGE_KERNELS(X, __VA_ARGS__) X(DTYPE_INT32, i32, __VA_ARGS__)
#define REQUANTISED_KERNELS(X, ...)                                                                \
    BYTE_KERNELS(X, __VA_ARGS__) X(DTYPE_INT16, i16, __VA_ARGS__) X(DTYPE_UINT16, u16, __VA_ARGS__)
#define FAST_POOL_KERNELS(X, ...) X(DTYPE_FLOAT32, f32, __VA_ARGS__) BYTE_KERNELS(X, __VA_ARGS__)

/* A list's types, as a mask. */
#define DTYPES_OF(list) (0 list(OR_DTYPE_BIT, ))
#define OR_DTYPE_BIT(dtype, ...) | DTYPE_BIT(dtype)

/* Returns kernel_SUFFIX(...) if the list has the type `given`, and otherwise does nothing. */
#define RETURN_TYPED(list, given, kernel, ...)                                                     \
    do {                                                                                           \
        list(RETURN_IF_TYPE, given, kernel, __VA_ARGS__)                                           \
    } while (0)
#define RETURN_IF_TYPE(dtype, suffix, given, kernel, ...)                                          \
    if ((given) == (dtype))                                                                        \
        return kernel##_##suffix(__VA_ARGS__);

#endif
