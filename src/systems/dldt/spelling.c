/* The keys and values that dldt's Pooling layer knows. Alone in a file, since each goal of a
 * function that reads the table holds all its letters. */
#include <stddef.h>

#include "systems/dldt/words.h"

static const char words[WORDS][WORD_SIZE] = {
    [PP_KEY_KERNEL] = "kernel",
    [PP_KEY_STRIDES] = "strides",
    [PP_KEY_PADS_BEGIN] = "pads_begin",
    [PP_KEY_PADS_END] = "pads_end",
    [PP_KEY_AUTO_PAD] = "auto_pad",
    [PP_KEY_ROUNDING_HYPHEN] = "rounding-type",
    [PP_KEY_ROUNDING_UNDERSCORE] = "rounding_type",
    [PP_KEY_POOL_METHOD] = "pool-method",
    [PP_KEY_EXCLUDE_PAD] = "exclude-pad",
    [PP_KEY_KERNEL_X] = "kernel-x",
    [PP_KEY_KERNEL_Y] = "kernel-y",
    [PP_KEY_STRIDE_X] = "stride-x",
    [PP_KEY_STRIDE_Y] = "stride-y",
    [PP_KEY_PAD_X] = "pad-x",
    [PP_KEY_PAD_Y] = "pad-y",
    [PP_KEY_PAD_R] = "pad-r",
    [PP_KEY_PAD_B] = "pad-b",
    [PP_KEY_KERNEL_SIZE] = "kernel_size",
    [PP_KEY_KERNEL_W] = "kernel_w",
    [PP_KEY_KERNEL_H] = "kernel_h",
    [PP_KEY_STRIDE] = "stride",
    [PP_KEY_STRIDE_W] = "stride_w",
    [PP_KEY_STRIDE_H] = "stride_h",
    [PP_KEY_PAD] = "pad",
    [PP_KEY_PAD_W] = "pad_w",
    [PP_KEY_PAD_H] = "pad_h",
    [PP_KEY_POOL] = "pool",
    [PP_WORD_VALID] = "valid",
    [PP_WORD_SAME_UPPER] = "same_upper",
    [PP_WORD_SAME_LOWER] = "same_lower",
    [PP_WORD_FLOOR] = "floor",
    [PP_WORD_MAX] = "max",
    [PP_WORD_AVG] = "avg",
    [PP_WORD_CAFFE_MAX] = "caffe.PoolingParameter.MAX",
    [PP_WORD_TRUE] = "true",
    [PP_WORD_FALSE] = "false",
};

/*@ requires 0 <= word < WORDS;
    assigns \result \from word;
    ensures \valid_read(\result + (0 .. WORD_SIZE - 1));
    ensures letters: \forall integer i; 0 <= i < WORD_SIZE ==>
      \result[i] == pp_dldt_letter(word, i); */
static const char *spelling(int32_t word)
{
    return words[word];
}

char ppi_dldt_letter_at(int32_t word, int64_t i)
{
    return spelling(word)[i];
}

const char *pp_dldt_key_name(int32_t key)
{
    return 0 <= key && key < KEYS ? spelling(key) : NULL;
}
