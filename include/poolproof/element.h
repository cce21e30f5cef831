/* Element types. A kernel's name ends in its type: _f32 (float), _f64 (double), _f16, _bf16,
 * _f8e4m3, _f8e5m2, or _i8, _u8, _i16 and so on (int8_t, uint8_t, int16_t). The floats of 16 and 8
 * bits are computed in float and rounded once. */
#ifndef POOLPROOF_ELEMENT_H
#define POOLPROOF_ELEMENT_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

typedef uint16_t pp_float16;  /* the bits of an IEEE 754 binary16 */
typedef uint16_t pp_bfloat16; /* the upper half of a float */

typedef uint8_t pp_float8_e4m3; /* the bits of OCP's E4M3, which has no infinity: float8_e4m3fn */
typedef uint8_t pp_float8_e5m2; /* those of OCP's E5M2, the upper half of a float16 */

/* An average or an Lp norm of more terms than this is summed in double, where a float would drift. */
#define PP_MAX_FLOAT_TERMS 4096

/* These come after the types that they speak of. */
#include "poolproof/spec/numbers.h"
#include "poolproof/spec/terms.h"

#include "poolproof/spec/views.h"

/* Widening is exact. Narrowing rounds to nearest, ties to even, and makes every NaN one quiet NaN. */

/*@ assigns \nothing;
    ensures TYPE_HALF: pp_same_f32(\result, pp_widened_f16(value)); */
float pp_float_from_f16(pp_float16 value);

/*@ assigns \nothing;
    ensures TYPE_HALF: pp_same_f32(\result, pp_widened_bf16(value)); */
float pp_float_from_bf16(pp_bfloat16 value);

/*@ assigns \nothing;
    ensures TYPE_HALF: \result == pp_narrowed_f16(value); */
pp_float16 pp_f16_from_float(float value);

/*@ assigns \nothing;
    ensures TYPE_HALF: \result == pp_narrowed_bf16(value); */
pp_bfloat16 pp_bf16_from_float(float value);

/* Neither saturates: what is too large becomes NaN in e4m3, and infinite in e5m2. */

/*@ assigns \nothing;
    ensures TYPE_FLOAT8: pp_same_f32(\result, pp_widened_f8e4m3(value)); */
float pp_float_from_f8e4m3(pp_float8_e4m3 value);

/*@ assigns \nothing;
    ensures TYPE_FLOAT8: pp_same_f32(\result, pp_widened_f8e5m2(value)); */
float pp_float_from_f8e5m2(pp_float8_e5m2 value);

/*@ assigns \nothing;
    ensures TYPE_FLOAT8: \result == pp_narrowed_f8e4m3(value); */
pp_float8_e4m3 pp_f8e4m3_from_float(float value);

/*@ assigns \nothing;
    ensures TYPE_FLOAT8: \result == pp_narrowed_f8e5m2(value); */
pp_float8_e5m2 pp_f8e5m2_from_float(float value);

PP_END_DECLS

#endif
