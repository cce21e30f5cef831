#define VECTOR PP_NAME(ppi_v)
#define NEON PP_NAME(PPI_NEON)

PPI_INLINE VECTOR PP_NAME(ppi_vload)(const PP_T *from)
{
    return NEON(vld1q)(from);
}

PPI_INLINE void PP_NAME(ppi_vstore)(PP_T *to, VECTOR v)
{
    NEON(vst1q)(to, v);
}

PPI_INLINE VECTOR PP_NAME(ppi_vsplat)(PP_T value)
{
    return NEON(vdupq_n)(value);
}

PPI_PARTIAL_ACCESS(PP_SUFFIX, PP_T)
PPI_BINARY(VECTOR, PP_NAME(ppi_vevens), VECTOR, NEON(vuzp1q)(a, b))
PPI_BINARY(VECTOR, PP_NAME(ppi_vodds), VECTOR, NEON(vuzp2q)(a, b))

#if PP_TYPE != PP_F32
PPI_BINARY(VECTOR, PP_NAME(ppi_vmax), VECTOR, NEON(vmaxq)(a, b))
PPI_BINARY(VECTOR, PP_NAME(ppi_vmin), VECTOR, NEON(vminq)(a, b))
#endif

#if PP_TYPE & PP_BYTES
PPI_INLINE ppi_v_i32 PP_NAME(ppi_vload_widened)(const PP_T *from, int64_t count)
{
    uint32_t bytes = 0;
    if (count == PPI_LANES)
        memcpy(&bytes, from, sizeof bytes);
    else
        ppi_copy_few(&bytes, from, (size_t)count % sizeof bytes);
    return vmovl_s16(vget_low_s16((int16x8_t)NEON(vmovl)(NEON(vcreate)(bytes))));
}

PPI_INLINE void PP_NAME(ppi_vstore_narrowed)(PP_T *to, ppi_v_i32 v, int64_t count)
{
    int16x4_t words = vmovn_s32(v);
    uint32_t bytes = vget_lane_u32(vreinterpret_u32_s8(vmovn_s16(vcombine_s16(words, words))), 0);
    if (count == PPI_LANES)
        memcpy(to, &bytes, sizeof bytes);
    else
        ppi_copy_few(to, &bytes, (size_t)count % sizeof bytes);
}
#else
PPI_BINARY(ppi_mask, PP_NAME(ppi_vabove), VECTOR, NEON(vcgtq)(a, b))
PPI_BINARY(ppi_mask, PP_NAME(ppi_vequal), VECTOR, NEON(vceqq)(a, b))

PPI_INLINE VECTOR PP_NAME(ppi_vselect)(ppi_mask mask, VECTOR if_set, VECTOR if_clear)
{
    return NEON(vbslq)(mask, if_set, if_clear);
}
#endif

#undef VECTOR
#undef NEON
