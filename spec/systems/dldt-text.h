/* How dldt's Pooling layer reads its strings. dldt.md has the rules in words. The parameters are
 * p[0 .. n - 1], and a piece of text is s[at .. end - 1]. */
#ifndef POOLPROOF_SPEC_DLDT_TEXT_H
#define POOLPROOF_SPEC_DLDT_TEXT_H

#include "poolproof/spec/systems/dldt-words.h"

/*@ logic integer pp_lowered(integer c) = 'A' <= c && c <= 'Z' ? c - 'A' + 'a' : c;

    // The text spells the word from letter i on. `loosely` allows any case, and anything after it.
    logic boolean pp_dldt_spells(char *s, integer at, integer end, integer word, boolean loosely,
                                 integer i) =
      pp_dldt_letter(word, i) == 0 ? loosely || at + i == end
      : at + i < end && pp_dldt_letter(word, i) == (loosely ? pp_lowered(s[at + i]) : s[at + i]) &&
        pp_dldt_spells(s, at, end, word, loosely, i + 1);
    logic boolean pp_dldt_is(char *s, integer end, integer word) =
      pp_dldt_spells(s, 0, end, word, \false, 0);
    logic boolean pp_dldt_starts(char *s, integer at, integer end, integer word) =
      pp_dldt_spells(s, at, end, word, \true, 0);

    // The value of the first parameter from i on that has the key. Its length is -1 if none has.
    logic boolean pp_dldt_gives(pp_dldt_parameter *p, integer i, integer key) =
      p[i].value.length >= 0 && pp_dldt_is(p[i].key.bytes, p[i].key.length, key);
    logic integer pp_dldt_length_from(pp_dldt_parameter *p, integer n, integer key, integer i) =
      i >= n ? -1
      : pp_dldt_gives(p, i, key) ? p[i].value.length : pp_dldt_length_from(p, n, key, i + 1);
    logic char *pp_dldt_bytes_from(pp_dldt_parameter *p, integer n, integer key, integer i) =
      i >= n ? (char *)0
      : pp_dldt_gives(p, i, key) ? p[i].value.bytes : pp_dldt_bytes_from(p, n, key, i + 1);

    logic integer pp_dldt_length(pp_dldt_parameter *p, integer n, integer key) =
      pp_dldt_length_from(p, n, key, 0);
    logic char *pp_dldt_bytes(pp_dldt_parameter *p, integer n, integer key) =
      pp_dldt_bytes_from(p, n, key, 0);
    logic boolean pp_dldt_says(pp_dldt_parameter *p, integer n, integer key, integer word) =
      pp_dldt_is(pp_dldt_bytes(p, n, key), pp_dldt_length(p, n, key), word); */

/* What is not a number counts as this, which is below every int. */
#define pp_no_number (-0x80000001)

/*@ logic boolean pp_is_space(integer c) =
      c == ' ' || c == '\t' || c == '\n' || c == '\v' || c == '\f' || c == '\r';
    logic integer pp_past_spaces(char *s, integer at, integer end) =
      at < end && pp_is_space(s[at]) ? pp_past_spaces(s, at + 1, end) : at;

    // `value`, followed by the leading digits. It stops once no int is as large.
    logic boolean pp_digit_at(char *s, integer at, integer end) =
      at < end && '0' <= s[at] && s[at] <= '9';
    logic integer pp_with_digits(char *s, integer at, integer end, integer value) =
      pp_digit_at(s, at, end) && value <= 0x80000000
        ? pp_with_digits(s, at + 1, end, 10 * value + s[at] - '0') : value;

    logic integer pp_signed_int(char *s, integer at, integer end) =
      \let first = at < end && (s[at] == '-' || s[at] == '+') ? at + 1 : at;
      \let size = pp_with_digits(s, first, end, 0);
      \let value = first > at && s[at] == '-' ? -size : size;
      pp_digit_at(s, first, end) && INT32_MIN <= value && value <= INT32_MAX ? value : pp_no_number;

    // DLDT-NUMBER. It recurs so that Why3 cannot inline it, at each of the layer's many numbers.
    logic integer pp_stoi(char *s, integer at, integer end) =
      at < end && pp_is_space(s[at]) ? pp_stoi(s, at + 1, end) : pp_signed_int(s, at, end);

    // The key's number; `fallback` if it is absent or empty.
    logic integer pp_dldt_number(pp_dldt_parameter *p, integer n, integer key, integer fallback) =
      pp_dldt_length(p, n, key) <= 0 ? fallback
      : pp_stoi(pp_dldt_bytes(p, n, key), 0, pp_dldt_length(p, n, key));

    // The same for a key that may also be true or false, and is false by default.
    logic integer pp_dldt_flag(pp_dldt_parameter *p, integer n, integer key) =
      \let s = pp_dldt_bytes(p, n, key); \let end = pp_dldt_length(p, n, key);
      end <= 0 ? 0
      : pp_dldt_starts(s, pp_past_spaces(s, 0, end), end, PP_WORD_TRUE) ? 1
      : pp_dldt_starts(s, pp_past_spaces(s, 0, end), end, PP_WORD_FALSE) ? 0
      : pp_stoi(s, 0, end);

    // Where entry i of a list starts, and its number.
    logic integer pp_next_comma(char *s, integer at, integer end) =
      at < end && s[at] != ',' ? pp_next_comma(s, at + 1, end) : at;
    logic integer pp_entry_start(char *s, integer end, integer i) =
      i <= 0 ? 0 : \min(pp_next_comma(s, pp_entry_start(s, end, i - 1), end) + 1, end);
    logic integer pp_entry(char *s, integer end, integer i) =
      pp_stoi(s, pp_entry_start(s, end, i), pp_next_comma(s, pp_entry_start(s, end, i), end));

    // How many entries it has, given i good ones; -1 if it has too many, or one below `lowest`.
    logic integer pp_entries(char *s, integer end, integer lowest, integer i) =
      pp_entry_start(s, end, i) >= end ? i
      : i >= 12 || pp_entry(s, end, i) < lowest ? -1
      : pp_entries(s, end, lowest, i + 1);

    logic integer pp_entry_from_last(char *s, integer end, integer count, integer j) =
      count < j ? -1 : pp_entry(s, end, count - j);

    // DLDT-LIST: the key's entry j from the last, which is 1; -1 if the list is bad or too short.
    logic integer pp_dldt_listed(pp_dldt_parameter *p, integer n, integer key, integer lowest,
                                 integer j) =
      \let s = pp_dldt_bytes(p, n, key); \let end = pp_dldt_length(p, n, key);
      pp_entry_from_last(s, end, pp_entries(s, end, lowest, 0), j); */

#endif
