/* The keys and values that dldt's Pooling layer knows. */
#ifndef POOLPROOF_SPEC_DLDT_KEYS_H
#define POOLPROOF_SPEC_DLDT_KEYS_H

/* The layer's keys, numbered as pp_dldt_key_name has them, and the values that it knows. The
 * keys' numbers are public, so a new key goes after the last. */
enum {
    PP_KEY_KERNEL,
    PP_KEY_STRIDES,
    PP_KEY_PADS_BEGIN,
    PP_KEY_PADS_END,
    PP_KEY_AUTO_PAD,
    PP_KEY_ROUNDING_HYPHEN,
    PP_KEY_ROUNDING_UNDERSCORE,
    PP_KEY_POOL_METHOD,
    PP_KEY_EXCLUDE_PAD,
    PP_KEY_KERNEL_X,
    PP_KEY_KERNEL_Y,
    PP_KEY_STRIDE_X,
    PP_KEY_STRIDE_Y,
    PP_KEY_PAD_X,
    PP_KEY_PAD_Y,
    PP_KEY_PAD_R,
    PP_KEY_PAD_B,
    PP_KEY_KERNEL_SIZE,
    PP_KEY_KERNEL_W,
    PP_KEY_KERNEL_H,
    PP_KEY_STRIDE,
    PP_KEY_STRIDE_W,
    PP_KEY_STRIDE_H,
    PP_KEY_PAD,
    PP_KEY_PAD_W,
    PP_KEY_PAD_H,
    PP_KEY_POOL,

    PP_WORD_VALID,
    PP_WORD_SAME_UPPER,
    PP_WORD_SAME_LOWER,
    PP_WORD_FLOOR,
    PP_WORD_MAX,
    PP_WORD_AVG,
    PP_WORD_CAFFE_MAX,
    PP_WORD_TRUE,
    PP_WORD_FALSE,
};

#endif
