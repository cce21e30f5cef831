/* One pooling operation, as the calls of pool.h take it. */
#ifndef POOLPROOF_POOL_ATTRIBUTES_H
#define POOLPROOF_POOL_ATTRIBUTES_H

#include <stdint.h>

#include "poolproof/pool_policy.h"
#include "poolproof/tensor.h"

enum pp_windows {
    PP_WINDOWS_SLIDING,
    PP_WINDOWS_GLOBAL,   /* one window, the whole plane */
    PP_WINDOWS_ADAPTIVE, /* window o of O is [floor(o I / O), ceil((o + 1) I / O)) */
};

enum pp_padding {
    PP_PADDING_EXPLICIT,
    PP_PADDING_VALID,
    PP_PADDING_SAME_UPPER,
    PP_PADDING_SAME_LOWER,
};

/* The attributes of one spatial axis. */
typedef struct pp_pool_axis {
    int64_t kernel, stride, dilation; /* sliding windows; a dilation of 1 is dense */
    int64_t pad_begin, pad_end;       /* read under explicit padding */
    int64_t output;                   /* adaptive windows */
} pp_pool_axis;

/* One pooling operation. Start from pp_pool_init. Axes past the input's are not read. */
typedef struct pp_pool {
    pp_pool_policy policy;
    pp_pool_axis axis[PP_MAX_SPATIAL_AXES];
    int32_t windows;   /* a pp_windows */
    int32_t padding;   /* a pp_padding */
    int32_t ceil_mode; /* nonzero: a partial last window counts */

    int32_t count_padding;    /* average: nonzero divides by policy.padded_divisor */
    int64_t divisor_override; /* average: if nonzero, the divisor of every window */
    int32_t input_zero_point, output_zero_point; /* integer average */
    double exponent;                             /* Lp */

    int32_t clamp; /* nonzero: forward results are clamped to [clamp_low, clamp_high] */
    float clamp_low, clamp_high; /* for integer types, in stored values */
    int32_t reserved[13];        /* zero */
} pp_pool;

#endif
