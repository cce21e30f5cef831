/* The vector layer in AVX-512 F, BW, DQ and VL. A masked-off lane is never accessed. */
#include <immintrin.h>

typedef __m512 ppi_v_f32;
typedef __m512i ppi_v_i32, ppi_v_i8, ppi_v_u8;
typedef __mmask16 ppi_mask;

PPI_BINARY(ppi_mask, ppi_mask_or, ppi_mask, _kor_mask16(a, b))
PPI_BINARY(ppi_mask, ppi_mask_and, ppi_mask, _kand_mask16(a, b))
PPI_BINARY(ppi_mask, ppi_mask_and_not, ppi_mask, _kandn_mask16(b, a))

PPI_INLINE ppi_mask ppi_mask_first(int64_t count)
{
    return (ppi_mask)((1U << count) - 1);
}

PPI_INLINE bool ppi_mask_any(ppi_mask mask)
{
    return mask != 0;
}

PPI_INLINE bool ppi_mask_all(ppi_mask mask)
{
    return _kortestc_mask16_u8(mask, mask);
}

PPI_INLINE __m512i ppi_viota_i32(void)
{
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

PPI_INLINE __m512 ppi_vload_f32(const float *from)
{
    return _mm512_loadu_ps(from);
}

PPI_INLINE void ppi_vstore_f32(float *to, __m512 v)
{
    _mm512_storeu_ps(to, v);
}

PPI_INLINE __m512 ppi_vload_first_f32(const float *from, int64_t count)
{
    if (PPI_KNOWN(count, PPI_LANES))
        return ppi_vload_f32(from);
    if (PPI_KNOWN(count, 4))
        return _mm512_zextps128_ps512(_mm_loadu_ps(from));
    return _mm512_maskz_loadu_ps(ppi_mask_first(count), from);
}

/* GCC would fuse the cast with a masked store into vextractf32x4, whose masked-off lanes fault. */
PPI_INLINE __m128 ppi_low_quarter(__m512 v)
{
    __m128 low = _mm512_castps512_ps128(v);
    __asm__("" : "+v"(low));
    return low;
}

PPI_INLINE void ppi_vstore_first_f32(float *to, __m512 v, int64_t count)
{
    if (PPI_KNOWN(count, PPI_LANES))
        ppi_vstore_f32(to, v);
    else if (PPI_KNOWN(count <= 4, true))
        _mm_mask_storeu_ps(to, (__mmask8)ppi_mask_first(count), ppi_low_quarter(v));
    else
        _mm512_mask_storeu_ps(to, ppi_mask_first(count), v);
}

PPI_INLINE __m512 ppi_vsplat_f32(float value)
{
    return _mm512_set1_ps(value);
}

PPI_INLINE __m512 ppi_vselect_f32(ppi_mask mask, __m512 if_set, __m512 if_clear)
{
    return _mm512_mask_blend_ps(mask, if_clear, if_set);
}

PPI_BINARY(__m512, ppi_vmax_f32, __m512, _mm512_max_ps(a, b))
PPI_BINARY(__m512, ppi_vmin_f32, __m512, _mm512_min_ps(a, b))
PPI_BINARY(__m512, ppi_vadd_f32, __m512, _mm512_add_ps(a, b))
PPI_BINARY(__m512, ppi_vsub_f32, __m512, _mm512_sub_ps(a, b))
PPI_BINARY(__m512, ppi_vmul_f32, __m512, _mm512_mul_ps(a, b))
PPI_BINARY(__m512, ppi_vdiv_f32, __m512, _mm512_div_ps(a, b))
PPI_BINARY(ppi_mask, ppi_vabove_f32, __m512, _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ))
PPI_BINARY(ppi_mask, ppi_vat_least_f32, __m512, _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ))
PPI_BINARY(ppi_mask, ppi_vequal_f32, __m512, _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ))
PPI_BINARY(ppi_mask, ppi_vunordered_f32, __m512, _mm512_cmp_ps_mask(a, b, _CMP_UNORD_Q))

PPI_INLINE ppi_mask ppi_vordered_f32(ppi_mask among, __m512 a, __m512 b)
{
    return _mm512_mask_cmp_ps_mask(among, a, b, _CMP_ORD_Q);
}

#define PPI_EVENS _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
#define PPI_ODDS _mm512_setr_epi32(1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)
#define PPI_ZIP_LOW _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define PPI_ZIP_HIGH _mm512_setr_epi32(8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)

PPI_BINARY(__m512, ppi_vevens_f32, __m512, _mm512_permutex2var_ps(a, PPI_EVENS, b))
PPI_BINARY(__m512, ppi_vodds_f32, __m512, _mm512_permutex2var_ps(a, PPI_ODDS, b))
PPI_BINARY(__m512, ppi_vzip_low_f32, __m512, _mm512_permutex2var_ps(a, PPI_ZIP_LOW, b))
PPI_BINARY(__m512, ppi_vzip_high_f32, __m512, _mm512_permutex2var_ps(a, PPI_ZIP_HIGH, b))

PPI_INLINE __m512 ppi_vpermute_f32(__m512 v, __m512i lanes)
{
    return _mm512_permutexvar_ps(lanes, v);
}

PPI_INLINE __m512 ppi_vslide_f32(__m512 a, __m512 b, int64_t by)
{
    __m512i lanes = _mm512_add_epi32(ppi_viota_i32(), _mm512_set1_epi32((int32_t)by));
    return _mm512_permutex2var_ps(a, lanes, b);
}

PPI_INLINE __m512 ppi_vgather_f32(const float *from, __m512i offsets)
{
    return _mm512_i32gather_ps(offsets, from, sizeof *from);
}

PPI_INLINE __m512i ppi_vload_i32(const int32_t *from)
{
    return _mm512_loadu_si512(from);
}

PPI_INLINE void ppi_vstore_i32(int32_t *to, __m512i v)
{
    _mm512_storeu_si512(to, v);
}

PPI_INLINE __m512i ppi_vload_first_i32(const int32_t *from, int64_t count)
{
    return _mm512_maskz_loadu_epi32(ppi_mask_first(count), from);
}

PPI_INLINE void ppi_vstore_first_i32(int32_t *to, __m512i v, int64_t count)
{
    _mm512_mask_storeu_epi32(to, ppi_mask_first(count), v);
}

PPI_INLINE __m512i ppi_vsplat_i32(int32_t value)
{
    return _mm512_set1_epi32(value);
}

PPI_INLINE __m512i ppi_vselect_i32(ppi_mask mask, __m512i if_set, __m512i if_clear)
{
    return _mm512_mask_blend_epi32(mask, if_clear, if_set);
}

PPI_BINARY(__m512i, ppi_vmax_i32, __m512i, _mm512_max_epi32(a, b))
PPI_BINARY(__m512i, ppi_vmin_i32, __m512i, _mm512_min_epi32(a, b))
PPI_BINARY(__m512i, ppi_vadd_i32, __m512i, _mm512_add_epi32(a, b))
PPI_BINARY(__m512i, ppi_vsub_i32, __m512i, _mm512_sub_epi32(a, b))
PPI_BINARY(__m512i, ppi_vmul_i32, __m512i, _mm512_mullo_epi32(a, b))
PPI_BINARY(ppi_mask, ppi_vabove_i32, __m512i, _mm512_cmpgt_epi32_mask(a, b))
PPI_BINARY(ppi_mask, ppi_vequal_i32, __m512i, _mm512_cmpeq_epi32_mask(a, b))
PPI_BINARY(__m512i, ppi_vevens_i32, __m512i, _mm512_permutex2var_epi32(a, PPI_EVENS, b))
PPI_BINARY(__m512i, ppi_vodds_i32, __m512i, _mm512_permutex2var_epi32(a, PPI_ODDS, b))

PPI_INLINE __m512 ppi_vfloat_i32(__m512i v)
{
    return _mm512_cvtepi32_ps(v);
}

PPI_INLINE __m512i ppi_vtruncate_f32(__m512 v)
{
    return _mm512_cvttps_epi32(v);
}

PPI_INLINE __m512i ppi_vround_f32(__m512 v)
{
    return _mm512_cvtps_epi32(v);
}

PPI_INLINE __m512i ppi_vbits_f32(__m512 v)
{
    return _mm512_castps_si512(v);
}

PPI_INLINE __m512 ppi_vfrom_bits_i32(__m512i v)
{
    return _mm512_castsi512_ps(v);
}

PPI_INLINE void ppi_vstore_i64(int64_t *to, __m512i v, int64_t base, int64_t count)
{
    ppi_mask mask = ppi_mask_first(count);
    __m512i low = _mm512_cvtepi32_epi64(_mm512_castsi512_si256(v));
    __m512i high = _mm512_cvtepi32_epi64(_mm512_extracti64x4_epi64(v, 1));
    _mm512_mask_storeu_epi64(to, (__mmask8)mask, _mm512_add_epi64(low, _mm512_set1_epi64(base)));
    if (count > 8)
        _mm512_mask_storeu_epi64(to + 8, (__mmask8)(mask >> 8),
                                 _mm512_add_epi64(high, _mm512_set1_epi64(base)));
}

PPI_BINARY(__m512i, ppi_vmax_i8, __m512i, _mm512_max_epi8(a, b))
PPI_BINARY(__m512i, ppi_vmax_u8, __m512i, _mm512_max_epu8(a, b))
PPI_BINARY(__m512i, ppi_vmin_i8, __m512i, _mm512_min_epi8(a, b))
PPI_BINARY(__m512i, ppi_vmin_u8, __m512i, _mm512_min_epu8(a, b))

PPI_INLINE __mmask64 ppi_first_bytes(int64_t count)
{
    return count == PPI_BYTE_LANES ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* 16-bit lanes below 256, as bytes. The pack works within each 128 bits. */
PPI_BINARY(__m512i, ppi_pack_bytes, __m512i,
           _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                    _mm512_packus_epi16(a, b)))

#define ppi_widen_bytes_i8 _mm512_cvtepi8_epi32
#define ppi_widen_bytes_u8 _mm512_cvtepu8_epi32

#define PP_TEMPLATE "fast/vector/avx512_bytes.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"
