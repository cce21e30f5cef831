/* What typed kernels need to know of each floating-point type, as PP_NAME(ppi_widen) and so on.
 *
 *   ppi_real     the type in which a floating-point element is computed
 *   ppi_widen    an element as a ppi_real; exact
 *   ppi_narrow   a ppi_real as an element; rounds once
 *   ppi_bottom   -infinity, or the lowest value of a type that has none
 */
#ifndef POOLPROOF_CORE_NUMERIC_H
#define POOLPROOF_CORE_NUMERIC_H

#include "poolproof/element.h"
#include "spec/trusted/bits.h"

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

typedef float ppi_real_bf16;
#define ppi_widen_bf16 pp_float_from_bf16
#define ppi_narrow_bf16 pp_bf16_from_float
#define ppi_bottom_bf16 ((pp_bfloat16)0xff80)

typedef float ppi_real_f8e4m3;
#define ppi_widen_f8e4m3 pp_float_from_f8e4m3
#define ppi_narrow_f8e4m3 pp_f8e4m3_from_float
#define ppi_bottom_f8e4m3 ((pp_float8_e4m3)0xfe)

typedef float ppi_real_f8e5m2;
#define ppi_widen_f8e5m2 pp_float_from_f8e5m2
#define ppi_narrow_f8e5m2 pp_f8e5m2_from_float
#define ppi_bottom_f8e5m2 ((pp_float8_e5m2)0xfc)

#endif
