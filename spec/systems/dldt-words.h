/* The words that dldt's Pooling layer knows, letter for letter. */
#ifndef POOLPROOF_SPEC_DLDT_WORDS_H
#define POOLPROOF_SPEC_DLDT_WORDS_H

#include "poolproof/spec/systems/dldt-keys.h"

/* Letter i of up to 26, and 0 outside them. The prover knows nothing of a string literal. */
#define pp_spelt(i, ...)                                                                           \
    pp_nth(i, __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define pp_nth(i, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17,  \
               c18, c19, c20, c21, c22, c23, c24, c25, ...)                                        \
    (i == 0    ? c0                                                                                \
     : i == 1  ? c1                                                                                \
     : i == 2  ? c2                                                                                \
     : i == 3  ? c3                                                                                \
     : i == 4  ? c4                                                                                \
     : i == 5  ? c5                                                                                \
     : i == 6  ? c6                                                                                \
     : i == 7  ? c7                                                                                \
     : i == 8  ? c8                                                                                \
     : i == 9  ? c9                                                                                \
     : i == 10 ? c10                                                                               \
     : i == 11 ? c11                                                                               \
     : i == 12 ? c12                                                                               \
     : i == 13 ? c13                                                                               \
     : i == 14 ? c14                                                                               \
     : i == 15 ? c15                                                                               \
     : i == 16 ? c16                                                                               \
     : i == 17 ? c17                                                                               \
     : i == 18 ? c18                                                                               \
     : i == 19 ? c19                                                                               \
     : i == 20 ? c20                                                                               \
     : i == 21 ? c21                                                                               \
     : i == 22 ? c22                                                                               \
     : i == 23 ? c23                                                                               \
     : i == 24 ? c24                                                                               \
     : i == 25 ? c25                                                                               \
               : 0)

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

#endif
