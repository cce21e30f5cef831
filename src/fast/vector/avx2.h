/* The vector layer in AVX2. Partial stores go through a copy, since AMD's masked ones are slow. */
#include <immintrin.h>

#include "fast/vector/partial.h"

typedef __m256 ppi_v_f32, ppi_mask;
typedef __m256i ppi_v_i32, ppi_v_i8, ppi_v_u8;

PPI_INLINE __m256i ppi_viota_i32(void)
{
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

PPI_INLINE __m256 ppi_vfloat_i32(__m256i v)
{
    return _mm256_cvtepi32_ps(v);
}

PPI_INLINE __m256i ppi_vtruncate_f32(__m256 v)
{
    return _mm256_cvttps_epi32(v);
}

PPI_INLINE __m256i ppi_vround_f32(__m256 v)
{
    return _mm256_cvtps_epi32(v);
}

PPI_INLINE __m256i ppi_vbits_f32(__m256 v)
{
    return _mm256_castps_si256(v);
}

PPI_INLINE __m256 ppi_vfrom_bits_i32(__m256i v)
{
    return _mm256_castsi256_ps(v);
}

PPI_BINARY(ppi_mask, ppi_mask_or, ppi_mask, _mm256_or_ps(a, b))
PPI_BINARY(ppi_mask, ppi_mask_and, ppi_mask, _mm256_and_ps(a, b))
PPI_BINARY(ppi_mask, ppi_mask_and_not, ppi_mask, _mm256_andnot_ps(b, a))

PPI_INLINE ppi_mask ppi_mask_first(int64_t count)
{
    return ppi_vfrom_bits_i32(
        _mm256_cmpgt_epi32(_mm256_set1_epi32((int32_t)count), ppi_viota_i32()));
}

PPI_INLINE bool ppi_mask_any(ppi_mask mask)
{
    return _mm256_movemask_ps(mask) != 0;
}

PPI_INLINE __m256 ppi_vload_f32(const float *from)
{
    return _mm256_loadu_ps(from);
}

PPI_INLINE void ppi_vstore_f32(float *to, __m256 v)
{
    _mm256_storeu_ps(to, v);
}

PPI_INLINE __m256 ppi_vload_first_f32(const float *from, int64_t count)
{
    if (PPI_KNOWN(count, PPI_LANES))
        return ppi_vload_f32(from);
    if (PPI_KNOWN(count, 4))
        return _mm256_zextps128_ps256(_mm_loadu_ps(from));
    return _mm256_maskload_ps(from, ppi_vbits_f32(ppi_mask_first(count)));
}

PPI_INLINE void ppi_vstore_first_f32(float *to, __m256 v, int64_t count)
{
    if (count == PPI_LANES)
        ppi_vstore_f32(to, v);
    else
        ppi_copy_few(to, &v, (size_t)count * sizeof *to % sizeof v);
}

PPI_INLINE __m256 ppi_vsplat_f32(float value)
{
    return _mm256_set1_ps(value);
}

PPI_INLINE __m256 ppi_vselect_f32(ppi_mask mask, __m256 if_set, __m256 if_clear)
{
    return _mm256_blendv_ps(if_clear, if_set, mask);
}

PPI_BINARY(__m256, ppi_vmax_f32, __m256, _mm256_max_ps(a, b))
PPI_BINARY(__m256, ppi_vmin_f32, __m256, _mm256_min_ps(a, b))
PPI_BINARY(__m256, ppi_vadd_f32, __m256, _mm256_add_ps(a, b))
PPI_BINARY(__m256, ppi_vsub_f32, __m256, _mm256_sub_ps(a, b))
PPI_BINARY(__m256, ppi_vmul_f32, __m256, _mm256_mul_ps(a, b))
PPI_BINARY(__m256, ppi_vdiv_f32, __m256, _mm256_div_ps(a, b))
PPI_BINARY(ppi_mask, ppi_vabove_f32, __m256, _mm256_cmp_ps(a, b, _CMP_GT_OQ))
PPI_BINARY(ppi_mask, ppi_vat_least_f32, __m256, _mm256_cmp_ps(a, b, _CMP_GE_OQ))
PPI_BINARY(ppi_mask, ppi_vequal_f32, __m256, _mm256_cmp_ps(a, b, _CMP_EQ_OQ))
PPI_BINARY(ppi_mask, ppi_vunordered_f32, __m256, _mm256_cmp_ps(a, b, _CMP_UNORD_Q))

/* Shuffles work within each half of a vector. Swapping its middle quarters makes up for that. */
PPI_INLINE __m256 ppi_swap_middle(__m256 v)
{
    return _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(v), 0xd8));
}

PPI_BINARY(__m256, ppi_vevens_f32, __m256, ppi_swap_middle(_mm256_shuffle_ps(a, b, 0x88)))
PPI_BINARY(__m256, ppi_vodds_f32, __m256, ppi_swap_middle(_mm256_shuffle_ps(a, b, 0xdd)))
PPI_BINARY(__m256, ppi_vzip_low_f32, __m256,
           _mm256_permute2f128_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b), 0x20))
PPI_BINARY(__m256, ppi_vzip_high_f32, __m256,
           _mm256_permute2f128_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b), 0x31))

PPI_INLINE __m256 ppi_vpermute_f32(__m256 v, __m256i lanes)
{
    return _mm256_permutevar8x32_ps(v, lanes);
}

/* The permutation reads three bits of each lane number, and so rotates. */
PPI_INLINE __m256 ppi_vslide_f32(__m256 a, __m256 b, int64_t by)
{
    __m256i lanes = _mm256_add_epi32(ppi_viota_i32(), _mm256_set1_epi32((int32_t)by));
    return _mm256_permutevar8x32_ps(ppi_vselect_f32(ppi_mask_first(by), b, a), lanes);
}

PPI_INLINE __m256 ppi_vgather_f32(const float *from, __m256i offsets)
{
    return _mm256_i32gather_ps(from, offsets, sizeof *from);
}

PPI_INLINE __m256i ppi_vload_i32(const int32_t *from)
{
    return _mm256_loadu_si256((const void *)from);
}

PPI_INLINE void ppi_vstore_i32(int32_t *to, __m256i v)
{
    _mm256_storeu_si256((void *)to, v);
}

PPI_PARTIAL_ACCESS(i32, int32_t)

PPI_INLINE __m256i ppi_vsplat_i32(int32_t value)
{
    return _mm256_set1_epi32(value);
}

PPI_INLINE __m256i ppi_vselect_i32(ppi_mask mask, __m256i if_set, __m256i if_clear)
{
    return ppi_vbits_f32(
        ppi_vselect_f32(mask, ppi_vfrom_bits_i32(if_set), ppi_vfrom_bits_i32(if_clear)));
}

PPI_BINARY(__m256i, ppi_vmax_i32, __m256i, _mm256_max_epi32(a, b))
PPI_BINARY(__m256i, ppi_vmin_i32, __m256i, _mm256_min_epi32(a, b))
PPI_BINARY(__m256i, ppi_vadd_i32, __m256i, _mm256_add_epi32(a, b))
PPI_BINARY(__m256i, ppi_vsub_i32, __m256i, _mm256_sub_epi32(a, b))
PPI_BINARY(__m256i, ppi_vmul_i32, __m256i, _mm256_mullo_epi32(a, b))
PPI_BINARY(ppi_mask, ppi_vabove_i32, __m256i, ppi_vfrom_bits_i32(_mm256_cmpgt_epi32(a, b)))
PPI_BINARY(ppi_mask, ppi_vequal_i32, __m256i, ppi_vfrom_bits_i32(_mm256_cmpeq_epi32(a, b)))
PPI_BINARY(__m256i, ppi_vevens_i32, __m256i,
           ppi_vbits_f32(ppi_vevens_f32(ppi_vfrom_bits_i32(a), ppi_vfrom_bits_i32(b))))
PPI_BINARY(__m256i, ppi_vodds_i32, __m256i,
           ppi_vbits_f32(ppi_vodds_f32(ppi_vfrom_bits_i32(a), ppi_vfrom_bits_i32(b))))

PPI_INLINE void ppi_vstore_i64(int64_t *to, __m256i v, int64_t base, int64_t count)
{
    if (count < PPI_LANES) {
        int32_t lanes[PPI_LANES];
        ppi_vstore_i32(lanes, v);
        for (int64_t i = 0; i < count; i++)
            to[i] = base + lanes[i];
        return;
    }
    __m256i low = _mm256_cvtepi32_epi64(_mm256_castsi256_si128(v));
    __m256i high = _mm256_cvtepi32_epi64(_mm256_extracti128_si256(v, 1));
    _mm256_storeu_si256((void *)to, _mm256_add_epi64(low, _mm256_set1_epi64x(base)));
    _mm256_storeu_si256((void *)(to + 4), _mm256_add_epi64(high, _mm256_set1_epi64x(base)));
}

PPI_BINARY(__m256i, ppi_vmax_i8, __m256i, _mm256_max_epi8(a, b))
PPI_BINARY(__m256i, ppi_vmax_u8, __m256i, _mm256_max_epu8(a, b))
PPI_BINARY(__m256i, ppi_vmin_i8, __m256i, _mm256_min_epi8(a, b))
PPI_BINARY(__m256i, ppi_vmin_u8, __m256i, _mm256_min_epu8(a, b))

/* 16-bit lanes below 256, as bytes. */
PPI_BINARY(__m256i, ppi_pack_bytes, __m256i,
           _mm256_permute4x64_epi64(_mm256_packus_epi16(a, b), 0xd8))

#define ppi_widen_bytes_i8 _mm256_cvtepi8_epi32
#define ppi_widen_bytes_u8 _mm256_cvtepu8_epi32
#define ppi_narrow_words_i8 _mm_packs_epi16
#define ppi_narrow_words_u8 _mm_packus_epi16

#define PP_TEMPLATE "fast/vector/avx2_bytes.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"
