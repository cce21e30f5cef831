/* The keys and values that dldt's Pooling layer knows, and look-up among its parameters. */
#ifndef POOLPROOF_SYSTEMS_DLDT_WORDS_H
#define POOLPROOF_SYSTEMS_DLDT_WORDS_H

#include <stdbool.h>

#include "poolproof/dldt.h"

/* The keys' numbers are public, through pp_status.axis: add new ones before KEYS. */
enum {
    KEY_KERNEL,
    KEY_STRIDES,
    KEY_PADS_BEGIN,
    KEY_PADS_END,
    KEY_AUTO_PAD,
    KEY_ROUNDING_HYPHEN,
    KEY_ROUNDING_UNDERSCORE,
    KEY_POOL_METHOD,
    KEY_EXCLUDE_PAD,
    KEY_KERNEL_X,
    KEY_KERNEL_Y,
    KEY_STRIDE_X,
    KEY_STRIDE_Y,
    KEY_PAD_X,
    KEY_PAD_Y,
    KEY_PAD_R,
    KEY_PAD_B,
    KEY_KERNEL_SIZE,
    KEY_KERNEL_W,
    KEY_KERNEL_H,
    KEY_STRIDE,
    KEY_STRIDE_W,
    KEY_STRIDE_H,
    KEY_PAD,
    KEY_PAD_W,
    KEY_PAD_H,
    KEY_POOL,
    KEYS,

    WORD_VALID = KEYS,
    WORD_SAME_UPPER,
    WORD_SAME_LOWER,
    WORD_FLOOR,
    WORD_MAX,
    WORD_AVG,
    WORD_CAFFE_MAX,
    WORD_TRUE,
    WORD_FALSE,
    WORDS
};

enum {
    WORD_SIZE = 27
};

extern const char ppi_dldt_words[WORDS][WORD_SIZE];

typedef struct ppi_parameters {
    const pp_dldt_parameter *list;
    int64_t count;
} ppi_parameters;

/*@ predicate ppi_parameters_ok(ppi_parameters p) = pp_dldt_parameters(p.list, p.count); */

/* The value of a key. Its length is -1 if the key is absent. */
/*@ requires ppi_parameters_ok(parameters) && 0 <= key < KEYS;
    assigns \nothing;
    ensures -1 <= \result.length && pp_readable_string(\result); */
pp_string ppi_dldt_value(ppi_parameters parameters, int32_t key);

/*@ requires pp_readable_string(text) && 0 <= word < WORDS;
    assigns \nothing; */
bool ppi_dldt_is(pp_string text, int32_t word);

/* Whether the text from byte `from` on starts with a word, in any case. */
/*@ requires pp_readable_string(text) && 0 <= from <= text.length && 0 <= word < WORDS;
    assigns \nothing; */
bool ppi_dldt_starts_with(pp_string text, int64_t from, int32_t word);

#endif
