/* The types of elements. operation/typed_call.h says which have kernels. */
#ifndef CASE_DTYPE_H
#define CASE_DTYPE_H

#include <stdbool.h>

typedef enum {
    DTYPE_FLOAT32,
    DTYPE_FLOAT64,
    DTYPE_FLOAT16,
    DTYPE_BFLOAT16,
    DTYPE_INT8,
    DTYPE_UINT8,
    DTYPE_INT16,
    DTYPE_UINT16,
    DTYPE_INT32,
    DTYPE_UINT32,
    DTYPE_INT64,
    DTYPE_UINT64, /* values up to INT64_MAX */
    DTYPE_BOOL,
    DTYPE_FLOAT8_E4M3, /* has no infinity */
    DTYPE_FLOAT8_E5M2,
    DTYPE_COUNT,
} Dtype;

/* Sets of types are masks. */
#define DTYPE_BIT(dtype) (1U << (dtype))
#define DTYPES_FLOAT32 DTYPE_BIT(DTYPE_FLOAT32)
#define DTYPES_IEEE (DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT64) | DTYPE_BIT(DTYPE_FLOAT16))
#define DTYPES_FLOATS (DTYPES_IEEE | DTYPE_BIT(DTYPE_BFLOAT16))
#define DTYPES_FLOAT8 (DTYPE_BIT(DTYPE_FLOAT8_E4M3) | DTYPE_BIT(DTYPE_FLOAT8_E5M2))
#define DTYPES_BYTES (DTYPE_BIT(DTYPE_INT8) | DTYPE_BIT(DTYPE_UINT8))
#define DTYPES_INT16 DTYPE_BIT(DTYPE_INT16)
#define DTYPES_ALL (DTYPE_BIT(DTYPE_COUNT) - 1)

/* Frameworks have these as extensions, if at all. */
#define DTYPES_RARE (DTYPES_ALL & ~(DTYPES_FLOATS | DTYPES_BYTES))

#define NO_PLUGIN_TYPE (-1)

typedef struct {
    const char *name;       /* NumPy's, or that of ml_dtypes */
    const char *npy_descr;  /* in a .npy file, which holds bfloat16 and float8 as bits */
    int plugin_type;        /* a pp_plugin_type, or NO_PLUGIN_TYPE */
    int size;               /* in bytes */
    int precision;          /* significand bits, the hidden one included; 0 for an integer type */
    double lowest, highest; /* finite */
    double smallest_normal; /* 0 for an integer type */
} DtypeInfo;

extern const DtypeInfo dtype_table[DTYPE_COUNT];

static inline const DtypeInfo *dtype_info(Dtype dtype)
{
    return &dtype_table[dtype];
}

static inline bool dtype_is_float(Dtype dtype)
{
    return dtype_table[dtype].precision > 0;
}

const char *dtype_name(Dtype dtype);
bool dtype_named(const char *name, Dtype *dtype);
/* A set's names, as a list that ends in NULL and as "int8, uint8". The caller frees either. */
const char **dtype_names(unsigned dtypes);
char *dtypes_text(unsigned dtypes);

#endif
