/* The keys and values that dldt's Pooling layer knows, and look-up among its parameters. */
#ifndef POOLPROOF_SYSTEMS_DLDT_WORDS_H
#define POOLPROOF_SYSTEMS_DLDT_WORDS_H

#include <stdbool.h>

#include "poolproof/dldt.h"

enum {
    KEYS = PP_KEY_POOL + 1,
    WORDS = PP_WORD_FALSE + 1,
    WORD_SIZE = 27 /* with a terminator */
};

typedef struct ppi_parameters {
    const pp_dldt_parameter *list;
    int64_t count;
} ppi_parameters;

/*@ predicate ppi_parameters_ok(ppi_parameters p) = pp_dldt_parameters(p.list, p.count); */

/*@ requires 0 <= word < WORDS && 0 <= i < WORD_SIZE;
    assigns \nothing;
    ensures \result == pp_dldt_letter(word, i); */
char ppi_dldt_letter_at(int32_t word, int64_t i);

/* The value of a key. Its length is -1 if the key is absent. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS;
    assigns \nothing;
    ensures -1 <= \result.length == pp_dldt_length(p.list, p.count, key);
    ensures \result.bytes == pp_dldt_bytes(p.list, p.count, key) && pp_readable_string(\result); */
pp_string ppi_dldt_value(ppi_parameters p, int32_t key);

/* Whether the value of a key is a word. */
/*@ requires ppi_parameters_ok(p) && 0 <= key < KEYS && 0 <= word < WORDS;
    assigns \nothing;
    ensures \result <==> pp_dldt_says(p.list, p.count, key, word); */
bool ppi_dldt_says(ppi_parameters p, int32_t key, int32_t word);

/* Whether the text from byte `from` on starts with a word, in any case. */
/*@ requires pp_readable_string(text) && 0 <= from <= text.length && 0 <= word < WORDS;
    assigns \nothing;
    ensures \result <==> pp_dldt_starts(text.bytes, from, text.length, word); */
bool ppi_dldt_starts_with(pp_string text, int64_t from, int32_t word);

#endif
