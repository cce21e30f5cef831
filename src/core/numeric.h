/* What typed kernels need to know of each floating-point type, as PP_NAME(ppi_widen) and so on.
 *
 *   ppi_real     the type in which a floating-point element is computed
 *   ppi_widen    an element as a ppi_real; exact
 *   ppi_narrow   a ppi_real as an element; rounds once
 *   ppi_bottom   -infinity, or the lowest value of a type that has none
 *   ppi_sign     of a type that is held as its bits, the sign bit
 *   ppi_top      and the largest magnitude that is not NaN
 */
#ifndef POOLPROOF_CORE_NUMERIC_H
#define POOLPROOF_CORE_NUMERIC_H

#include "poolproof/element.h"
#include "spec/trusted/bits.h"

/* PPI_REAL(ppi_zero) is ppi_zero_f32 where PP_T is float or one of the 16-bit floats. */
#define PPI_REAL(name) PP_JOIN(name, PP_NAME(ppi_real_suffix))
#define ppi_real_suffix_f32 f32
#define ppi_real_suffix_f64 f64
#define ppi_real_suffix_f16 f32
#define ppi_real_suffix_bf16 f32

typedef float ppi_real_f32;
#define ppi_widen_f32(value) (value)
#define ppi_narrow_f32(value) (value)
#define ppi_lowest_f32 (-0x1.fffffep127f)
#define ppi_bottom_f32 ppi_float_of_bits(0xff800000U)

typedef double ppi_real_f64;
#define ppi_widen_f64(value) (value)
#define ppi_narrow_f64(value) (value)
#define ppi_lowest_f64 (-0x1.fffffffffffffp1023)
#define ppi_bottom_f64 ((double)ppi_bottom_f32)

typedef float ppi_real_f16;
#define ppi_widen_f16 pp_float_from_f16
#define ppi_narrow_f16 pp_f16_from_float
#define ppi_bottom_f16 ((pp_float16)0xfc00)
#define ppi_sign_f16 0x8000
#define ppi_top_f16 0x7c00

typedef float ppi_real_bf16;
#define ppi_widen_bf16 pp_float_from_bf16
#define ppi_narrow_bf16 pp_bf16_from_float
#define ppi_bottom_bf16 ((pp_bfloat16)0xff80)
#define ppi_sign_bf16 0x8000
#define ppi_top_bf16 0x7f80

typedef float ppi_real_f8e4m3;
#define ppi_widen_f8e4m3 pp_float_from_f8e4m3
#define ppi_narrow_f8e4m3 pp_f8e4m3_from_float
#define ppi_bottom_f8e4m3 ((pp_float8_e4m3)0xfe)
#define ppi_sign_f8e4m3 0x80
#define ppi_top_f8e4m3 0x7e

typedef float ppi_real_f8e5m2;
#define ppi_widen_f8e5m2 pp_float_from_f8e5m2
#define ppi_narrow_f8e5m2 pp_f8e5m2_from_float
#define ppi_bottom_f8e5m2 ((pp_float8_e5m2)0xfc)
#define ppi_sign_f8e5m2 0x80
#define ppi_top_f8e5m2 0x7c

#endif
