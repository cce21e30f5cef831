PPI_INLINE __m256i PP_NAME(ppi_vload)(const PP_T *from)
{
    return _mm256_loadu_si256((const void *)from);
}

PPI_INLINE void PP_NAME(ppi_vstore)(PP_T *to, __m256i v)
{
    _mm256_storeu_si256((void *)to, v);
}

/* A block of 8 or 16 channels goes straight to a register: through the stack, each load stalls. */
PPI_INLINE __m256i PP_NAME(ppi_vload_first)(const PP_T *from, int64_t count)
{
    if (count == 32)
        return PP_NAME(ppi_vload)(from);
    if (count == 16)
        return _mm256_zextsi128_si256(_mm_loadu_si128((const void *)from));
    if (count == 8)
        return _mm256_zextsi128_si256(_mm_loadl_epi64((const void *)from));
    PP_T lanes[32] = {0};
    ppi_copy_few(lanes, from, (size_t)count % sizeof lanes);
    return PP_NAME(ppi_vload)(lanes);
}

PPI_INLINE void PP_NAME(ppi_vstore_first)(PP_T *to, __m256i v, int64_t count)
{
    if (count == 32) {
        PP_NAME(ppi_vstore)(to, v);
    } else if (count == 16) {
        _mm_storeu_si128((void *)to, _mm256_castsi256_si128(v));
    } else if (count == 8) {
        _mm_storel_epi64((void *)to, _mm256_castsi256_si128(v));
    } else {
        PP_T lanes[32];
        PP_NAME(ppi_vstore)(lanes, v);
        ppi_copy_few(to, lanes, (size_t)count % sizeof lanes);
    }
}

PPI_INLINE __m256i PP_NAME(ppi_vsplat)(PP_T value)
{
    return _mm256_set1_epi8((char)value);
}

PPI_INLINE __m256i PP_NAME(ppi_vevens)(__m256i a, __m256i b)
{
    __m256i low = _mm256_set1_epi16(0xff);
    return ppi_pack_bytes(_mm256_and_si256(a, low), _mm256_and_si256(b, low));
}

PPI_INLINE __m256i PP_NAME(ppi_vodds)(__m256i a, __m256i b)
{
    return ppi_pack_bytes(_mm256_srli_epi16(a, 8), _mm256_srli_epi16(b, 8));
}

PPI_INLINE __m256i PP_NAME(ppi_vload_widened)(const PP_T *from, int64_t count)
{
    int64_t bytes = 0;
    if (count == PPI_LANES)
        memcpy(&bytes, from, sizeof bytes);
    else
        ppi_copy_few(&bytes, from, (size_t)count % sizeof bytes);
    return PP_NAME(ppi_widen_bytes)(_mm_cvtsi64_si128(bytes));
}

PPI_INLINE void PP_NAME(ppi_vstore_narrowed)(PP_T *to, __m256i v, int64_t count)
{
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    int64_t bytes = _mm_cvtsi128_si64(PP_NAME(ppi_narrow_words)(words, words));
    if (count == PPI_LANES)
        memcpy(to, &bytes, sizeof bytes);
    else
        ppi_copy_few(to, &bytes, (size_t)count % sizeof bytes);
}
