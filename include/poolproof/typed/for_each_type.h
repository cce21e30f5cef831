/* Includes the file PP_TEMPLATE once for each element type in PP_TYPES, then undefines both. */
#ifndef PP_F32
#define PP_F32 1
#define PP_F64 2
#define PP_F16 4
#define PP_BF16 8
#define PP_I8 16
#define PP_U8 32
#define PP_I32 64
#define PP_I64 128
#define PP_HALVES (PP_F16 | PP_BF16)
#define PP_FLOATS (PP_F32 | PP_F64 | PP_HALVES)
#define PP_BYTES (PP_I8 | PP_U8)
#endif

#if PP_TYPES & PP_F32
#define PP_TYPE PP_F32
#define PP_T float
#define PP_SUFFIX f32
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_F64
#define PP_TYPE PP_F64
#define PP_T double
#define PP_SUFFIX f64
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_F16
#define PP_TYPE PP_F16
#define PP_T pp_float16
#define PP_SUFFIX f16
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_BF16
#define PP_TYPE PP_BF16
#define PP_T pp_bfloat16
#define PP_SUFFIX bf16
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_I8
#define PP_TYPE PP_I8
#define PP_T int8_t
#define PP_SUFFIX i8
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_U8
#define PP_TYPE PP_U8
#define PP_T uint8_t
#define PP_SUFFIX u8
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_I32
#define PP_TYPE PP_I32
#define PP_T int32_t
#define PP_SUFFIX i32
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#if PP_TYPES & PP_I64
#define PP_TYPE PP_I64
#define PP_T int64_t
#define PP_SUFFIX i64
#include PP_TEMPLATE
#undef PP_TYPE
#undef PP_T
#undef PP_SUFFIX
#endif

#undef PP_TEMPLATE
#undef PP_TYPES
