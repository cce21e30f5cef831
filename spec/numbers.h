/* The arithmetic that claims share: quotients, conversions, and the narrow floats (tensors.md). */
#ifndef POOLPROOF_SPEC_NUMBERS_H
#define POOLPROOF_SPEC_NUMBERS_H

/*@ // For a positive b. ACSL's / rounds toward zero, as C's does.
    logic integer pp_div_floor(integer a, integer b) = a >= 0 ? a / b : -1 - (-1 - a) / b;
    logic integer pp_div_ceil(integer a, integer b) = a > 0 ? (a - 1) / b + 1 : a / b;

    logic integer pp_limited(integer value, integer low, integer high) =
      value < low ? low : value > high ? high : value;
    // 2^n, kept within 1 and 2^61.
    logic integer pp_two_to(integer n) = n <= 0 ? 1 : \min(2 * pp_two_to(n - 1), 0x2000000000000000);

    // `result` is `value` rounded toward zero and kept within the limits. NaN gives `low`.
    predicate pp_truncates_f32(float value, integer low, integer high, integer result) =
      \gt_float(value, \neg_float((float)0x1p63)) && \lt_float(value, (float)0x1p63)
        ? result == pp_limited((long long)value, low, high)
        : (\gt_float(value, (float)0) ? result == high : result == low);
    predicate pp_truncates_f64(double value, integer low, integer high, integer result) =
      \gt_double(value, (double)-0x1p63) && \lt_double(value, (double)0x1p63)
        ? result == \min(\max(\truncate(value), low), high)
        : \gt_double(value, (double)0) ? result == high : result == low; */

/* What libm's functions return, and the casts between a float and its bits. A function that is
 * defined as itself has no known value: a claim names these results, and assumes nothing of them. */
/*@ logic integer pp_bits_in(float value) = pp_bits_in(value);
    logic float pp_float_in(integer bits) = pp_float_in(bits);
    logic double pp_round(double value) = pp_round(value);
    logic double pp_floor(double value) = pp_floor(value);
    logic double pp_ceil(double value) = pp_ceil(value);
    logic float pp_floorf(float value) = pp_floorf(value);
    logic float pp_ceilf(float value) = pp_ceilf(value);
    logic float pp_rintf(float value) = pp_rintf(value);
    logic float pp_fabsf(float value) = pp_fabsf(value);
    logic double pp_fabs(double value) = pp_fabs(value);
    logic float pp_sqrtf(float value) = pp_sqrtf(value);
    logic double pp_sqrt(double value) = pp_sqrt(value);
    logic float pp_powf(float base, float exponent) = pp_powf(base, exponent);
    logic double pp_pow(double base, double exponent) = pp_pow(base, exponent);
    logic float pp_fmaf(float a, float b, float c) = pp_fmaf(a, b, c);
    logic double pp_fma(double a, double b, double c) = pp_fma(a, b, c); */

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

/* The finite limits of each type, as stored. No code reads a constant of a claim, and no claim one of
 * the code, so that a wrong one cannot prove. */
#define pp_lowest_f32 (-0x1.fffffep127)
#define pp_lowest_f64 (-0x1.fffffffffffffp1023)
#define pp_lowest_f16 0xfbff
#define pp_lowest_bf16 0xff7f
#define pp_lowest_f8e4m3 0xfe
#define pp_lowest_f8e5m2 0xfb
#define pp_lowest_i8 (-128)
#define pp_highest_i8 127
#define pp_lowest_u8 0
#define pp_highest_u8 255
#define pp_lowest_i16 (-32768)
#define pp_highest_i16 32767
#define pp_lowest_u16 0
#define pp_highest_u16 65535
#define pp_lowest_i32 (-2147483648)
#define pp_highest_i32 2147483647

/* -infinity, or the lowest value of a type that has none. */
#define pp_bottom_f32 pp_float_in(0xff800000)
#define pp_bottom_f64 ((double)pp_bottom_f32)
#define pp_bottom_f16 0xfc00
#define pp_bottom_bf16 0xff80
#define pp_bottom_f8e4m3 0xfe
#define pp_bottom_f8e5m2 0xfc

/* Of a float that is held as its bits: the sign bit, and the largest magnitude that is not NaN. */
#define pp_sign_f16 0x8000
#define pp_top_f16 0x7c00
#define pp_sign_bf16 0x8000
#define pp_top_bf16 0x7f80
#define pp_sign_f8e4m3 0x80
#define pp_top_f8e4m3 0x7e
#define pp_sign_f8e5m2 0x80
#define pp_top_f8e5m2 0x7c

/* One IEEE 754 addition of two such numbers, rounded to nearest. */
#define pp_added_f32 \add_float
#define pp_added_f64 \add_double
#define pp_added_f16 \add_float
#define pp_added_bf16 \add_float

/* The C type and the suffix of those numbers: pp_in_real(pp_same) is pp_same_f32 for float16. */
#define pp_real_f32 float
#define pp_real_f64 double
#define pp_real_f16 float
#define pp_real_bf16 float
#define pp_real_suffix_f32 f32
#define pp_real_suffix_f64 f64
#define pp_real_suffix_f16 f32
#define pp_real_suffix_bf16 f32
#define pp_in_real(name) PP_JOIN(name, PP_NAME(pp_real_suffix))

#endif
