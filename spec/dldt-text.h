/* How dldt's Pooling layer reads its strings. dldt.md has the rules in words. The parameters are
 * p[0 .. n - 1], and a piece of text is s[at .. end - 1]. */
#ifndef POOLPROOF_SPEC_DLDT_TEXT_H
#define POOLPROOF_SPEC_DLDT_TEXT_H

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

/* Letter i of up to 26, and 0 outside them. The prover knows nothing of a string literal. */
#define pp_spelt(i, ...) \
    pp_nth(i, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define pp_nth(i, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, \
               c17, c18, c19, c20, c21, c22, c23, c24, c25, ...) \
    (i == 0 ? c0 : i == 1 ? c1 : i == 2 ? c2 : i == 3 ? c3 : i == 4 ? c4 : i == 5 ? c5 : \
     i == 6 ? c6 : i == 7 ? c7 : i == 8 ? c8 : i == 9 ? c9 : i == 10 ? c10 : i == 11 ? c11 : \
     i == 12 ? c12 : i == 13 ? c13 : i == 14 ? c14 : i == 15 ? c15 : i == 16 ? c16 : \
     i == 17 ? c17 : i == 18 ? c18 : i == 19 ? c19 : i == 20 ? c20 : i == 21 ? c21 : \
     i == 22 ? c22 : i == 23 ? c23 : i == 24 ? c24 : i == 25 ? c25 : 0)

/*@ logic integer pp_dldt_letter(integer word, integer i) =
      word == PP_KEY_KERNEL ? pp_spelt(i, 'k', 'e', 'r', 'n', 'e', 'l')
      : word == PP_KEY_STRIDES ? pp_spelt(i, 's', 't', 'r', 'i', 'd', 'e', 's')
      : word == PP_KEY_PADS_BEGIN ? pp_spelt(i, 'p', 'a', 'd', 's', '_', 'b', 'e', 'g', 'i', 'n')
      : word == PP_KEY_PADS_END ? pp_spelt(i, 'p', 'a', 'd', 's', '_', 'e', 'n', 'd')
      : word == PP_KEY_AUTO_PAD ? pp_spelt(i, 'a', 'u', 't', 'o', '_', 'p', 'a', 'd')
      : word == PP_KEY_ROUNDING_HYPHEN
        ? pp_spelt(i, 'r', 'o', 'u', 'n', 'd', 'i', 'n', 'g', '-', 't', 'y', 'p', 'e')
      : word == PP_KEY_ROUNDING_UNDERSCORE
        ? pp_spelt(i, 'r', 'o', 'u', 'n', 'd', 'i', 'n', 'g', '_', 't', 'y', 'p', 'e')
      : word == PP_KEY_POOL_METHOD
        ? pp_spelt(i, 'p', 'o', 'o', 'l', '-', 'm', 'e', 't', 'h', 'o', 'd')
      : word == PP_KEY_EXCLUDE_PAD
        ? pp_spelt(i, 'e', 'x', 'c', 'l', 'u', 'd', 'e', '-', 'p', 'a', 'd')
      : word == PP_KEY_KERNEL_X ? pp_spelt(i, 'k', 'e', 'r', 'n', 'e', 'l', '-', 'x')
      : word == PP_KEY_KERNEL_Y ? pp_spelt(i, 'k', 'e', 'r', 'n', 'e', 'l', '-', 'y')
      : word == PP_KEY_STRIDE_X ? pp_spelt(i, 's', 't', 'r', 'i', 'd', 'e', '-', 'x')
      : word == PP_KEY_STRIDE_Y ? pp_spelt(i, 's', 't', 'r', 'i', 'd', 'e', '-', 'y')
      : word == PP_KEY_PAD_X ? pp_spelt(i, 'p', 'a', 'd', '-', 'x')
      : word == PP_KEY_PAD_Y ? pp_spelt(i, 'p', 'a', 'd', '-', 'y')
      : word == PP_KEY_PAD_R ? pp_spelt(i, 'p', 'a', 'd', '-', 'r')
      : word == PP_KEY_PAD_B ? pp_spelt(i, 'p', 'a', 'd', '-', 'b')
      : word == PP_KEY_KERNEL_SIZE
        ? pp_spelt(i, 'k', 'e', 'r', 'n', 'e', 'l', '_', 's', 'i', 'z', 'e')
      : word == PP_KEY_KERNEL_W ? pp_spelt(i, 'k', 'e', 'r', 'n', 'e', 'l', '_', 'w')
      : word == PP_KEY_KERNEL_H ? pp_spelt(i, 'k', 'e', 'r', 'n', 'e', 'l', '_', 'h')
      : word == PP_KEY_STRIDE ? pp_spelt(i, 's', 't', 'r', 'i', 'd', 'e')
      : word == PP_KEY_STRIDE_W ? pp_spelt(i, 's', 't', 'r', 'i', 'd', 'e', '_', 'w')
      : word == PP_KEY_STRIDE_H ? pp_spelt(i, 's', 't', 'r', 'i', 'd', 'e', '_', 'h')
      : word == PP_KEY_PAD ? pp_spelt(i, 'p', 'a', 'd')
      : word == PP_KEY_PAD_W ? pp_spelt(i, 'p', 'a', 'd', '_', 'w')
      : word == PP_KEY_PAD_H ? pp_spelt(i, 'p', 'a', 'd', '_', 'h')
      : word == PP_KEY_POOL ? pp_spelt(i, 'p', 'o', 'o', 'l')
      : word == PP_WORD_VALID ? pp_spelt(i, 'v', 'a', 'l', 'i', 'd')
      : word == PP_WORD_SAME_UPPER ? pp_spelt(i, 's', 'a', 'm', 'e', '_', 'u', 'p', 'p', 'e', 'r')
      : word == PP_WORD_SAME_LOWER ? pp_spelt(i, 's', 'a', 'm', 'e', '_', 'l', 'o', 'w', 'e', 'r')
      : word == PP_WORD_FLOOR ? pp_spelt(i, 'f', 'l', 'o', 'o', 'r')
      : word == PP_WORD_MAX ? pp_spelt(i, 'm', 'a', 'x')
      : word == PP_WORD_AVG ? pp_spelt(i, 'a', 'v', 'g')
      : word == PP_WORD_CAFFE_MAX
        ? pp_spelt(i, 'c', 'a', 'f', 'f', 'e', '.', 'P', 'o', 'o', 'l', 'i', 'n', 'g',
                   'P', 'a', 'r', 'a', 'm', 'e', 't', 'e', 'r', '.', 'M', 'A', 'X')
      : word == PP_WORD_TRUE ? pp_spelt(i, 't', 'r', 'u', 'e')
      : word == PP_WORD_FALSE ? pp_spelt(i, 'f', 'a', 'l', 's', 'e')
      : 0; */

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
