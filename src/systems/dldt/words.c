#include "systems/dldt/words.h"

#include <stddef.h>

const char ppi_dldt_words[WORDS][WORD_SIZE] = {
    [KEY_KERNEL] = "kernel",
    [KEY_STRIDES] = "strides",
    [KEY_PADS_BEGIN] = "pads_begin",
    [KEY_PADS_END] = "pads_end",
    [KEY_AUTO_PAD] = "auto_pad",
    [KEY_ROUNDING_HYPHEN] = "rounding-type",
    [KEY_ROUNDING_UNDERSCORE] = "rounding_type",
    [KEY_POOL_METHOD] = "pool-method",
    [KEY_EXCLUDE_PAD] = "exclude-pad",
    [KEY_KERNEL_X] = "kernel-x",
    [KEY_KERNEL_Y] = "kernel-y",
    [KEY_STRIDE_X] = "stride-x",
    [KEY_STRIDE_Y] = "stride-y",
    [KEY_PAD_X] = "pad-x",
    [KEY_PAD_Y] = "pad-y",
    [KEY_PAD_R] = "pad-r",
    [KEY_PAD_B] = "pad-b",
    [KEY_KERNEL_SIZE] = "kernel_size",
    [KEY_KERNEL_W] = "kernel_w",
    [KEY_KERNEL_H] = "kernel_h",
    [KEY_STRIDE] = "stride",
    [KEY_STRIDE_W] = "stride_w",
    [KEY_STRIDE_H] = "stride_h",
    [KEY_PAD] = "pad",
    [KEY_PAD_W] = "pad_w",
    [KEY_PAD_H] = "pad_h",
    [KEY_POOL] = "pool",
    [WORD_VALID] = "valid",
    [WORD_SAME_UPPER] = "same_upper",
    [WORD_SAME_LOWER] = "same_lower",
    [WORD_FLOOR] = "floor",
    [WORD_MAX] = "max",
    [WORD_AVG] = "avg",
    [WORD_CAFFE_MAX] = "caffe.PoolingParameter.MAX",
    [WORD_TRUE] = "true",
    [WORD_FALSE] = "false",
};

/*@ requires 0 <= word < WORDS;
    assigns \nothing;
    ensures 0 <= \result < WORD_SIZE; */
static int64_t word_length(int32_t word)
{
    int64_t length = 0;
    /*@ loop invariant 0 <= length < WORD_SIZE;
        loop assigns length;
        loop variant WORD_SIZE - length; */
    while (length < WORD_SIZE - 1 && ppi_dldt_words[word][length] != '\0')
        length++;
    return length;
}

/*@ requires pp_readable_string(text) && 0 <= from && 0 <= word < WORDS;
    requires 0 <= length < WORD_SIZE && from + length <= text.length;
    assigns \nothing; */
static bool matches(pp_string text, int64_t from, int32_t word, int64_t length, bool any_case)
{
    /*@ loop invariant 0 <= i <= length; loop assigns i; loop variant length - i; */
    for (int64_t i = 0; i < length; i++) {
        char letter = text.bytes[from + i];
        int lowered = any_case && 'A' <= letter && letter <= 'Z' ? letter - 'A' + 'a' : letter;
        if (lowered != ppi_dldt_words[word][i])
            return false;
    }
    return true;
}

bool ppi_dldt_is(pp_string text, int32_t word)
{
    int64_t length = word_length(word);
    return text.length == length && matches(text, 0, word, length, false);
}

bool ppi_dldt_starts_with(pp_string text, int64_t from, int32_t word)
{
    int64_t length = word_length(word);
    return text.length - from >= length && matches(text, from, word, length, true);
}

pp_string ppi_dldt_value(ppi_parameters parameters, int32_t key)
{
    /*@ loop invariant 0 <= i; loop assigns i; loop variant parameters.count - i; */
    for (int64_t i = 0; i < parameters.count; i++) {
        pp_dldt_parameter parameter = parameters.list[i];
        if (parameter.value.length >= 0 && ppi_dldt_is(parameter.key, key))
            return parameter.value;
    }
    pp_string absent = {NULL, -1};
    return absent;
}
