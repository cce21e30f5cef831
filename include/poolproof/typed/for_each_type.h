/* The table of element types. Includes the file PP_TEMPLATE once for each type in PP_TYPES, then
 * undefines both. one_type.h says what a template sees. */
#ifndef PP_F32
#define PP_F32 1
#define PP_F64 2
#define PP_F16 4
#define PP_BF16 8
#define PP_I8 16
#define PP_U8 32
#define PP_I32 64
#define PP_I64 128
#define PP_I16 256
#define PP_U16 512
#define PP_F8E4M3 1024
#define PP_F8E5M2 2048

#define PP_HALVES (PP_F16 | PP_BF16)
#define PP_FLOATS (PP_F32 | PP_F64 | PP_HALVES) /* of 16 bits or more */
#define PP_FLOAT8S (PP_F8E4M3 | PP_F8E5M2)
#define PP_BYTES (PP_I8 | PP_U8)
#define PP_INTEGERS (PP_BYTES | PP_I16 | PP_U16 | PP_I32 | PP_I64)
#define PP_ALL_TYPES (PP_FLOATS | PP_FLOAT8S | PP_INTEGERS)

/* Each kernel is proved anew for each type, so a type has only those that some system has. */
#define PP_ELEMENTS (PP_FLOATS | PP_BYTES) /* max-unpool, im2col and col2im */
#define PP_AVERAGE_TYPES (PP_ELEMENTS | PP_I16 | PP_FLOAT8S)
#define PP_MAX_TYPES (PP_AVERAGE_TYPES | PP_I32)
#define PP_REQUANTISED_TYPES (PP_BYTES | PP_I16 | PP_U16)
#endif

#if PP_TYPES & PP_F32
#define PP_ROW PP_F32, f32, float, -0x1.fffffep127f, 0x1.fffffep127f
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_F64
#define PP_ROW PP_F64, f64, double, -0x1.fffffffffffffp1023, 0x1.fffffffffffffp1023
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_F16
#define PP_ROW PP_F16, f16, pp_float16, 0xfbff, 0x7bff
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_BF16
#define PP_ROW PP_BF16, bf16, pp_bfloat16, 0xff7f, 0x7f7f
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_F8E4M3
#define PP_ROW PP_F8E4M3, f8e4m3, pp_float8_e4m3, 0xfe, 0x7e
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_F8E5M2
#define PP_ROW PP_F8E5M2, f8e5m2, pp_float8_e5m2, 0xfb, 0x7b
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_I8
#define PP_ROW PP_I8, i8, int8_t, INT8_MIN, INT8_MAX
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_U8
#define PP_ROW PP_U8, u8, uint8_t, 0, UINT8_MAX
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_I16
#define PP_ROW PP_I16, i16, int16_t, INT16_MIN, INT16_MAX
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_U16
#define PP_ROW PP_U16, u16, uint16_t, 0, UINT16_MAX
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_I32
#define PP_ROW PP_I32, i32, int32_t, INT32_MIN, INT32_MAX
#include "poolproof/typed/one_type.h"
#endif
#if PP_TYPES & PP_I64
#define PP_ROW PP_I64, i64, int64_t, INT64_MIN, INT64_MAX
#include "poolproof/typed/one_type.h"
#endif

#undef PP_TEMPLATE
#undef PP_TYPES
