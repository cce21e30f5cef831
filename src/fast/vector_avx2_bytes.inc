static inline __m256i PP_NAME(ppi_vector_load)(const PP_T *from)
{
    return _mm256_loadu_si256((const void *)from);
}

static inline void PP_NAME(ppi_vector_store)(PP_T *to, __m256i vector)
{
    _mm256_storeu_si256((void *)to, vector);
}

static inline __m256i PP_NAME(ppi_vector_splat)(PP_T value)
{
    return _mm256_set1_epi8((char)value);
}

static inline __m256i PP_NAME(ppi_vector_max)(__m256i a, __m256i b)
{
    return PP_NAME(byte_max)(a, b);
}

static inline PP_NAME(ppi_sums) PP_NAME(ppi_vector_add)(PP_NAME(ppi_sums) sums, __m256i terms)
{
    __m128i low = _mm256_castsi256_si128(terms);
    __m128i high = _mm256_extracti128_si256(terms, 1);
    __m128i eights[4] = {low, _mm_srli_si128(low, 8), high, _mm_srli_si128(high, 8)};
    for (int i = 0; i < 4; i++)
        sums.quarter[i] = _mm256_add_epi32(sums.quarter[i], PP_NAME(widen_eight)(eights[i]));
    return sums;
}

static inline void PP_NAME(ppi_vector_store_sums)(int32_t *to, PP_NAME(ppi_sums) sums)
{
    for (size_t i = 0; i < 4; i++)
        _mm256_storeu_si256((void *)(to + 8 * i), sums.quarter[i]);
}
