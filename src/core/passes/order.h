/* How the elements of each type compare. Nothing is above or below a NaN, and +0 ties with -0. */
#ifndef POOLPROOF_CORE_PASSES_ORDER_H
#define POOLPROOF_CORE_PASSES_ORDER_H

#include "poolproof/element.h"

/*@ predicate ppi_nan_f32(float a) = \is_NaN(a);
    predicate ppi_above_f32(float a, float b) = \gt_float(a, b);

    predicate ppi_nan_f64(double a) = \is_NaN(a);
    predicate ppi_above_f64(double a, double b) = \gt_double(a, b);

    // A 16-bit float is a sign and a magnitude. Magnitudes past that of infinity are NaN.
    logic integer ppi_half_magnitude(integer a) = a < 0x8000 ? a : a - 0x8000;
    logic integer ppi_half_rank(integer a) = a < 0x8000 ? a : 0x8000 - a;

    predicate ppi_nan_f16(pp_float16 a) = ppi_half_magnitude(a) > 0x7c00;
    predicate ppi_above_f16(pp_float16 a, pp_float16 b) =
      !ppi_nan_f16(a) && !ppi_nan_f16(b) && ppi_half_rank(a) > ppi_half_rank(b);

    predicate ppi_nan_bf16(pp_bfloat16 a) = ppi_half_magnitude(a) > 0x7f80;
    predicate ppi_above_bf16(pp_bfloat16 a, pp_bfloat16 b) =
      !ppi_nan_bf16(a) && !ppi_nan_bf16(b) && ppi_half_rank(a) > ppi_half_rank(b);

    predicate ppi_nan_i8(int8_t a) = \false;
    predicate ppi_above_i8(int8_t a, int8_t b) = a > b;

    predicate ppi_nan_u8(uint8_t a) = \false;
    predicate ppi_above_u8(uint8_t a, uint8_t b) = a > b; */

#endif
