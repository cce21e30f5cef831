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

/* Widening is exact. Narrowing rounds to nearest, ties to even, and makes every NaN one quiet NaN. */

/*@ assigns \nothing; */
float pp_float_from_f16(pp_float16 value);

/*@ assigns \nothing; */
float pp_float_from_bf16(pp_bfloat16 value);

/*@ assigns \nothing; */
pp_float16 pp_f16_from_float(float value);

/*@ assigns \nothing; */
pp_bfloat16 pp_bf16_from_float(float value);

/* Files under typed/ are templates. They are included once per type, with PP_T as the element
 * type, PP_TYPE as its bit in PP_TYPES, and PP_NAME(name) as name_f32, name_i8 and so on. */
#define PP_PASTE(name, suffix) name##_##suffix
#define PP_JOIN(name, suffix) PP_PASTE(name, suffix)
#define PP_NAME(name) PP_JOIN(name, PP_SUFFIX)

#define PP_TEMPLATE "poolproof/typed/buffer_logic.h"
#define PP_TYPES (PP_FLOATS | PP_BYTES | PP_I32 | PP_I64)
#include "poolproof/typed/for_each_type.h"

PP_END_DECLS

#endif
