/* Element types. A kernel's name ends in its type: _f32 (float), _f64 (double), _f16, _bf16,
 * _i8 (int8_t) or _u8 (uint8_t). The 16-bit floats are computed in float and rounded once. */
#ifndef POOLPROOF_ELEMENT_H
#define POOLPROOF_ELEMENT_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

typedef uint16_t pp_float16;  /* the bits of an IEEE 754 binary16 */
typedef uint16_t pp_bfloat16; /* the upper half of a float */

/* An average or an Lp norm of more terms than this is summed in double, where a float would drift. */
#define PP_MAX_FLOAT_TERMS 4096

/* These come after the types that they speak of. */
#include "poolproof/spec/numbers.h"
#include "poolproof/spec/terms.h"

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

PP_END_DECLS

#endif
