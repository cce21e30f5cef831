#include "case/dtype.h"

#include <float.h>
#include <glib.h>
#include <string.h>

#include "poolproof/plugin.h"

const DtypeInfo dtype_table[DTYPE_COUNT] = {
    [DTYPE_FLOAT32] = {"float32", "<f4", PP_PLUGIN_FLOAT32, 4, 24, -FLT_MAX, FLT_MAX, FLT_MIN},
    [DTYPE_FLOAT64] = {"float64", "<f8", PP_PLUGIN_FLOAT64, 8, 53, -DBL_MAX, DBL_MAX, DBL_MIN},
    [DTYPE_FLOAT16] = {"float16", "<f2", PP_PLUGIN_FLOAT16, 2, 11, -65504, 65504, 0x1p-14},
    [DTYPE_BFLOAT16] = {"bfloat16", "<u2", PP_PLUGIN_BFLOAT16, 2, 8, -0x1.fep127, 0x1.fep127,
                        FLT_MIN},
    [DTYPE_INT8] = {"int8", "<i1", PP_PLUGIN_INT8, 1, 0, INT8_MIN, INT8_MAX, 0},
    [DTYPE_UINT8] = {"uint8", "<u1", PP_PLUGIN_UINT8, 1, 0, 0, UINT8_MAX, 0},
    [DTYPE_INT16] = {"int16", "<i2", PP_PLUGIN_INT16, 2, 0, INT16_MIN, INT16_MAX, 0},
    [DTYPE_UINT16] = {"uint16", "<u2", PP_PLUGIN_UINT16, 2, 0, 0, UINT16_MAX, 0},
    [DTYPE_INT32] = {"int32", "<i4", PP_PLUGIN_INT32, 4, 0, INT32_MIN, INT32_MAX, 0},
    [DTYPE_UINT32] = {"uint32", "<u4", NO_PLUGIN_TYPE, 4, 0, 0, UINT32_MAX, 0},
    [DTYPE_INT64] = {"int64", "<i8", PP_PLUGIN_INT64, 8, 0, -0x1p63, 0x1p63, 0},
    [DTYPE_UINT64] = {"uint64", "<u8", NO_PLUGIN_TYPE, 8, 0, 0, 0x1p63, 0},
    [DTYPE_BOOL] = {"bool", "<b1", NO_PLUGIN_TYPE, 1, 0, 0, 1, 0},
    [DTYPE_FLOAT8_E4M3] = {"float8_e4m3fn", "<u1", PP_PLUGIN_FLOAT8_E4M3FN, 1, 4, -448, 448,
                           0x1p-6},
    [DTYPE_FLOAT8_E5M2] = {"float8_e5m2", "<u1", PP_PLUGIN_FLOAT8_E5M2, 1, 3, -57344, 57344,
                           0x1p-14},
};

const char *dtype_name(Dtype dtype)
{
    return dtype_table[dtype].name;
}

bool dtype_named(const char *name, Dtype *dtype)
{
    for (int i = 0; i < DTYPE_COUNT; i++) {
        if (strcmp(name, dtype_table[i].name) == 0) {
            *dtype = (Dtype)i;
            return true;
        }
    }
    return false;
}

const char **dtype_names(unsigned dtypes)
{
    const char **names = g_new0(const char *, DTYPE_COUNT + 1), **next = names;
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        if (dtypes & DTYPE_BIT(dtype))
            *next++ = dtype_name(dtype);
    return names;
}

char *dtypes_text(unsigned dtypes)
{
    g_autofree const char **names = dtype_names(dtypes);
    return g_strjoinv(", ", (char **)names);
}
