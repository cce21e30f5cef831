/* The vector layer of spec/trusted/vector.h, in AVX2. */
#ifndef POOLPROOF_FAST_VECTOR_AVX2_H
#define POOLPROOF_FAST_VECTOR_AVX2_H

#include <immintrin.h>

#include "fast/lanes.h"

typedef __m256 ppi_mask, ppi_vector_f32, ppi_sums_f32;
typedef __m256i ppi_vector_i8, ppi_vector_u8;
typedef struct {
    __m256i quarter[4];
} ppi_sums_i8, ppi_sums_u8;

static inline __m256 ppi_vector_load_f32(const float *from)
{
    return _mm256_loadu_ps(from);
}

static inline void ppi_vector_store_f32(float *to, __m256 vector)
{
    _mm256_storeu_ps(to, vector);
}

static inline __m256 ppi_vector_splat_f32(float value)
{
    return _mm256_set1_ps(value);
}

static inline __m256 ppi_vector_add_f32(__m256 sums, __m256 terms)
{
    return _mm256_add_ps(sums, terms);
}

static inline void ppi_vector_store_sums_f32(float *to, __m256 sums)
{
    _mm256_storeu_ps(to, sums);
}

static inline __m256 ppi_vector_above(__m256 a, __m256 b)
{
    return _mm256_cmp_ps(a, b, _CMP_GT_OQ);
}

static inline __m256 ppi_vector_at_least(__m256 a, __m256 b)
{
    return _mm256_cmp_ps(a, b, _CMP_GE_OQ);
}

static inline __m256 ppi_vector_is_nan(__m256 a)
{
    return _mm256_cmp_ps(a, a, _CMP_UNORD_Q);
}

static inline __m256 ppi_vector_or(__m256 a, __m256 b)
{
    return _mm256_or_ps(a, b);
}

static inline __m256 ppi_vector_and_not(__m256 a, __m256 b)
{
    return _mm256_andnot_ps(b, a);
}

static inline __m256 ppi_vector_select(__m256 mask, __m256 if_set, __m256 if_clear)
{
    return _mm256_blendv_ps(if_clear, if_set, mask);
}

#define byte_max_i8 _mm256_max_epi8
#define byte_max_u8 _mm256_max_epu8
#define widen_eight_i8 _mm256_cvtepi8_epi32
#define widen_eight_u8 _mm256_cvtepu8_epi32

#define PP_TEMPLATE "fast/vector_avx2_bytes.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

#endif
