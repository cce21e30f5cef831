PPI_INLINE __m512i PP_NAME(ppi_vload)(const PP_T *from)
{
    return _mm512_loadu_si512(from);
}

PPI_INLINE void PP_NAME(ppi_vstore)(PP_T *to, __m512i v)
{
    _mm512_storeu_si512(to, v);
}

PPI_INLINE __m512i PP_NAME(ppi_vload_first)(const PP_T *from, int64_t count)
{
    if (PPI_KNOWN(count, PPI_BYTE_LANES))
        return _mm512_loadu_si512(from);
    if (PPI_KNOWN(count, 16))
        return _mm512_zextsi128_si512(_mm_loadu_si128((const void *)from));
    return _mm512_maskz_loadu_epi8(ppi_first_bytes(count), from);
}

PPI_INLINE void PP_NAME(ppi_vstore_first)(PP_T *to, __m512i v, int64_t count)
{
    if (PPI_KNOWN(count, PPI_BYTE_LANES))
        _mm512_storeu_si512(to, v);
    else if (PPI_KNOWN(count <= 16, true))
        _mm_mask_storeu_epi8(to, ppi_mask_first(count), _mm512_castsi512_si128(v));
    else
        _mm512_mask_storeu_epi8(to, ppi_first_bytes(count), v);
}

PPI_INLINE __m512i PP_NAME(ppi_vsplat)(PP_T value)
{
    return _mm512_set1_epi8((char)value);
}

PPI_INLINE __m512i PP_NAME(ppi_vevens)(__m512i a, __m512i b)
{
    __m512i low = _mm512_set1_epi16(0xff);
    return ppi_pack_bytes(_mm512_and_si512(a, low), _mm512_and_si512(b, low));
}

PPI_INLINE __m512i PP_NAME(ppi_vodds)(__m512i a, __m512i b)
{
    return ppi_pack_bytes(_mm512_srli_epi16(a, 8), _mm512_srli_epi16(b, 8));
}

PPI_INLINE __m512i PP_NAME(ppi_vload_widened)(const PP_T *from, int64_t count)
{
    if (PPI_KNOWN(count, PPI_LANES))
        return PP_NAME(ppi_widen_bytes)(_mm_loadu_si128((const void *)from));
    return PP_NAME(ppi_widen_bytes)(_mm_maskz_loadu_epi8(ppi_mask_first(count), from));
}

PPI_INLINE void PP_NAME(ppi_vstore_narrowed)(PP_T *to, __m512i v, int64_t count)
{
    _mm_mask_storeu_epi8(to, ppi_mask_first(count), _mm512_cvtepi32_epi8(v));
}
