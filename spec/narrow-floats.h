/* The floats of 16 and 8 bits, as the numbers in which they are computed, and back (tensors.md). */
#ifndef POOLPROOF_SPEC_NARROW_FLOATS_H
#define POOLPROOF_SPEC_NARROW_FLOATS_H

/* TYPE-HALF: a float element as the number in which it is computed, and back. */
#define pp_widened_f32(value) (value)
#define pp_narrowed_f32(value) (value)
#define pp_widened_f64(value) (value)
#define pp_narrowed_f64(value) (value)

/*@ // value / unit, to nearest, ties to even.
    logic integer pp_nearest_even(integer value, integer unit) =
      value % unit > unit / 2 || (value % unit == unit / 2 && value / unit % 2 == 1)
        ? value / unit + 1 : value / unit;

    // A float16 is subnormal below 0x400, and infinite or NaN from 0x7c00.
    logic float pp_widened_f16(integer half) =
      \let magnitude = half % 0x8000;
      \let sign_bit = half >= 0x8000 ? 0x80000000 : 0;
      \let subnormal = \mul_float((float)magnitude, (float)0x1p-24);
      magnitude < 0x400 ? (half >= 0x8000 ? \neg_float(subnormal) : subnormal)
      : magnitude >= 0x7c00 ? pp_float_in(sign_bit + 0x7f800000 + (magnitude - 0x7c00) * 0x2000)
      : pp_float_in(sign_bit + 0x38000000 + magnitude * 0x2000);

    // In turn: NaN, 65520 and above, below 2^-14, and the normal numbers.
    logic integer pp_narrowed_f16(float value) =
      \let magnitude = pp_bits_in(value) % 0x80000000;
      (pp_bits_in(value) >= 0x80000000 ? 0x8000 : 0) +
      (magnitude > 0x7f800000 ? 0x7e00
       : magnitude >= 0x477ff000 ? 0x7c00
       : magnitude < 0x38800000
         ? pp_bits_in(\add_float(pp_float_in(magnitude), (float)0.5)) % 0x800
       : pp_nearest_even(magnitude - 0x38000000, 0x2000));

    logic float pp_widened_bf16(integer half) = pp_float_in(half * 0x10000);

    logic integer pp_narrowed_bf16(float value) =
      \let magnitude = pp_bits_in(value) % 0x80000000;
      (pp_bits_in(value) >= 0x80000000 ? 0x8000 : 0) +
      (magnitude > 0x7f800000 ? 0x7fc0 : pp_nearest_even(magnitude, 0x10000)); */

/*@ // TYPE-FLOAT8. An e4m3 is subnormal below 8, and NaN at 0x7f. An e5m2 is a float16's upper half.
    logic float pp_widened_f8e4m3(integer byte) =
      \let magnitude = byte % 0x80;
      \let sign_bit = byte >= 0x80 ? 0x80000000 : 0;
      \let subnormal = \mul_float((float)magnitude, (float)0x1p-9);
      magnitude < 8 ? (byte >= 0x80 ? \neg_float(subnormal) : subnormal)
      : magnitude == 0x7f ? pp_float_in(sign_bit + 0x7fc00000)
      : pp_float_in(sign_bit + 0x3c000000 + magnitude * 0x100000);
    logic float pp_widened_f8e5m2(integer byte) = pp_widened_f16(byte * 0x100);

    // In turn: NaN and what is above 464, below 2^-6, and the normal numbers.
    logic integer pp_narrowed_f8e4m3(float value) =
      \let magnitude = pp_bits_in(value) % 0x80000000;
      (pp_bits_in(value) >= 0x80000000 ? 0x80 : 0) +
      (magnitude > 0x43e80000 ? 0x7f
       : magnitude < 0x3c800000
         ? pp_bits_in(\add_float(pp_float_in(magnitude), (float)0x1p14)) % 16
       : pp_nearest_even(magnitude - 0x3c000000, 0x100000));

    // In turn: NaN, 61440 and above, below 2^-14, and the normal numbers.
    logic integer pp_narrowed_f8e5m2(float value) =
      \let magnitude = pp_bits_in(value) % 0x80000000;
      (pp_bits_in(value) >= 0x80000000 ? 0x80 : 0) +
      (magnitude > 0x7f800000 ? 0x7e
       : magnitude >= 0x47700000 ? 0x7c
       : magnitude < 0x38800000
         ? pp_bits_in(\add_float(pp_float_in(magnitude), (float)0x1p7)) % 8
       : pp_nearest_even(magnitude - 0x38000000, 0x200000)); */

#endif
