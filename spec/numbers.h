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

#include "poolproof/spec/narrow-floats.h"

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
