/* Widening, narrowing and adding in each floating-point type (TYPE-HALF): the logic twins of
 * ppi_widen, ppi_narrow and + on a ppi_real. */
#ifndef POOLPROOF_CORE_ROUNDING_H
#define POOLPROOF_CORE_ROUNDING_H

#include "spec/trusted/values.h"

#define ppi_widened_f32(value) (value)
#define ppi_narrowed_f32(value) (value)
#define ppi_widened_f64(value) (value)
#define ppi_narrowed_f64(value) (value)

/* One IEEE 754 addition, rounded to nearest. */
#define ppi_added_f32 \add_float
#define ppi_added_f64 \add_double
#define ppi_added_f16 \add_float
#define ppi_added_bf16 \add_float

/*@ // value / unit, to nearest, ties to even.
    logic integer ppi_nearest_even(integer value, integer unit) =
      value % unit > unit / 2 || (value % unit == unit / 2 && value / unit % 2 == 1)
        ? value / unit + 1 : value / unit;

    // A float16 is subnormal below 0x400, and infinite or NaN from 0x7c00.
    logic float ppi_widened_f16(integer half) =
      \let magnitude = half % 0x8000;
      \let sign_bit = half >= 0x8000 ? 0x80000000 : 0;
      \let subnormal = \mul_float((float)magnitude, (float)0x1p-24);
      magnitude < 0x400 ? (half >= 0x8000 ? \neg_float(subnormal) : subnormal)
      : magnitude >= 0x7c00 ? ppi_float_in(sign_bit + 0x7f800000 + (magnitude - 0x7c00) * 0x2000)
      : ppi_float_in(sign_bit + 0x38000000 + magnitude * 0x2000);

    // In turn: NaN, 65520 and above, below 2^-14, and the normal numbers.
    logic integer ppi_narrowed_f16(float value) =
      \let magnitude = ppi_bits_in(value) % 0x80000000;
      (ppi_bits_in(value) >= 0x80000000 ? 0x8000 : 0) +
      (magnitude > 0x7f800000 ? 0x7e00
       : magnitude >= 0x477ff000 ? 0x7c00
       : magnitude < 0x38800000
         ? ppi_bits_in(\add_float(ppi_float_in(magnitude), (float)0.5)) % 0x800
       : ppi_nearest_even(magnitude - 0x38000000, 0x2000));

    logic float ppi_widened_bf16(integer half) = ppi_float_in(half * 0x10000);

    logic integer ppi_narrowed_bf16(float value) =
      \let magnitude = ppi_bits_in(value) % 0x80000000;
      (ppi_bits_in(value) >= 0x80000000 ? 0x8000 : 0) +
      (magnitude > 0x7f800000 ? 0x7fc0 : ppi_nearest_even(magnitude, 0x10000)); */

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a public contract. */

/*@ ensures TYPE_HALF: pp_same_f32(\result, ppi_widened_f16(value)); */
float pp_float_from_f16(pp_float16 value);

/*@ ensures TYPE_HALF: pp_same_f32(\result, ppi_widened_bf16(value)); */
float pp_float_from_bf16(pp_bfloat16 value);

/*@ ensures TYPE_HALF: \result == ppi_narrowed_f16(value); */
pp_float16 pp_f16_from_float(float value);

/*@ ensures TYPE_HALF: \result == ppi_narrowed_bf16(value); */
pp_bfloat16 pp_bf16_from_float(float value);

/* NOLINTEND(readability-redundant-declaration) */

#endif
