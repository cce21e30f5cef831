#define VECTOR PP_NAME(ppi_v)
#define WIDTH ((size_t)PP_NAME(PPI_WIDTH))

typedef struct {
    PP_T lane[WIDTH];
} VECTOR;

PPI_PLAIN VECTOR PP_NAME(ppi_vload)(const PP_T *from)
{
    VECTOR v;
    memcpy(v.lane, from, sizeof v.lane);
    return v;
}

PPI_PLAIN void PP_NAME(ppi_vstore)(PP_T *to, VECTOR v)
{
    memcpy(to, v.lane, sizeof v.lane);
}

PPI_PLAIN VECTOR PP_NAME(ppi_vsplat)(PP_T value)
{
    PPI_LANEWISE(VECTOR, value);
}

PPI_PARTIAL_ACCESS(PP_SUFFIX, PP_T)
PPI_EACH(VECTOR, PP_NAME(ppi_vmax), VECTOR, (PP_T)(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]))
PPI_EACH(VECTOR, PP_NAME(ppi_vmin), VECTOR, (PP_T)(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]))
PPI_EACH(VECTOR, PP_NAME(ppi_vevens), VECTOR, (2 * i < WIDTH ? a : b).lane[2 * i % WIDTH])
PPI_EACH(VECTOR, PP_NAME(ppi_vodds), VECTOR, (2 * i < WIDTH ? a : b).lane[2 * i % WIDTH + 1])

#if PP_TYPE & PP_BYTES
PPI_PLAIN ppi_v_i32 PP_NAME(ppi_vload_widened)(const PP_T *from, int64_t count)
{
    PPI_LANEWISE(ppi_v_i32, (int64_t)i < count ? from[i] : 0);
}

PPI_PLAIN void PP_NAME(ppi_vstore_narrowed)(PP_T *to, ppi_v_i32 v, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        to[i] = (PP_T)v.lane[i];
}
#else
PPI_EACH(ppi_mask, PP_NAME(ppi_vabove), VECTOR, -(a.lane[i] > b.lane[i]))
PPI_EACH(ppi_mask, PP_NAME(ppi_vequal), VECTOR, -(a.lane[i] == b.lane[i]))

PPI_PLAIN VECTOR PP_NAME(ppi_vselect)(ppi_mask mask, VECTOR if_set, VECTOR if_clear)
{
    PPI_LANEWISE(VECTOR, mask.lane[i] ? if_set.lane[i] : if_clear.lane[i]);
}
#endif

#undef VECTOR
#undef WIDTH
