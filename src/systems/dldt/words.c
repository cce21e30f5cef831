#include "systems/dldt/words.h"

#include <stddef.h>

/*@ lemma ppi_words_end: \forall integer word; pp_dldt_letter(word, WORD_SIZE - 1) == 0; */

/*@ assigns \nothing;
    ensures \result == (any_case ? pp_lowered(c) : c); */
static int folded(char c, bool any_case)
{
    return any_case && 'A' <= c && c <= 'Z' ? c - 'A' + 'a' : c;
}

/*@ requires pp_readable_string(text) && 0 <= from && 0 <= word < WORDS;
    assigns \nothing;
    ensures \result <==> pp_dldt_spells(text.bytes, from, text.length, word, loosely != 0, 0); */
static bool spells(pp_string text, int64_t from, int32_t word, bool loosely)
{
    int64_t i = 0;
    /*@ loop invariant 0 <= i < WORD_SIZE && from + i <= INT64_MAX;
        loop invariant pp_dldt_spells(text.bytes, from, text.length, word, loosely != 0, 0) ==
                       pp_dldt_spells(text.bytes, from, text.length, word, loosely != 0, i);
        loop assigns i;
        loop variant WORD_SIZE - i; */
    for (; ppi_dldt_letter_at(word, i) != '\0'; i++)
        if (from + i >= text.length ||
            ppi_dldt_letter_at(word, i) != folded(text.bytes[from + i], loosely))
            return false;
    return loosely || from + i == text.length;
}

bool ppi_dldt_starts_with(pp_string text, int64_t from, int32_t word)
{
    return spells(text, from, word, true);
}

pp_string ppi_dldt_value(ppi_parameters p, int32_t key)
{
    /*@ loop invariant 0 <= i;
        loop invariant pp_dldt_length(p.list, p.count, key) ==
                       pp_dldt_length_from(p.list, p.count, key, i);
        loop invariant pp_dldt_bytes(p.list, p.count, key) ==
                       pp_dldt_bytes_from(p.list, p.count, key, i);
        loop assigns i;
        loop variant p.count - i; */
    for (int64_t i = 0; i < p.count; i++) {
        pp_dldt_parameter parameter = p.list[i];
        if (parameter.value.length >= 0 && spells(parameter.key, 0, key, false))
            return parameter.value;
    }
    pp_string absent = {NULL, -1};
    return absent;
}

bool ppi_dldt_says(ppi_parameters p, int32_t key, int32_t word)
{
    return spells(ppi_dldt_value(p, key), 0, word, false);
}
