/* The vector layer, for the instruction set PPI_ISA. Every operation gives the same bits in every
 * implementation, lane by lane, but for the sign and payload of a NaN that arithmetic makes.
 * portable.h is the definition. A kernel that is proved includes spec/trusted/vector.h instead.
 *
 * ppi_v_f32, ppi_v_i32 and ppi_mask have PPI_LANES lanes; ppi_v_i8 and ppi_v_u8 PPI_BYTE_LANES.
 * No address needs more alignment than its element type.
 *
 * For T in f32, i32, i8 and u8:
 *   ppi_vload_T(from), ppi_vstore_T(to, v)     a whole vector
 *   ppi_vload_first_T(from, count)             0 <= count <= lanes; the other lanes are zero
 *   ppi_vstore_first_T(to, v, count)           these two touch `count` elements and no more
 *   ppi_vsplat_T(value)
 *   ppi_vmax_T(a, b), ppi_vmin_T(a, b)         a > b ? a : b, and a < b ? a : b; so b if either is
 *                                              NaN, and b of two zeros
 *   ppi_vevens_T(a, b), ppi_vodds_T(a, b)      lanes 0, 2, ... or 1, 3, ... of a and then of b
 * For T in f32 and i32, whose sums and products wrap:
 *   ppi_vadd_T, ppi_vsub_T, ppi_vmul_T
 *   ppi_vabove_T(a, b), ppi_vequal_T(a, b)     masks; false for a NaN
 *   ppi_vselect_T(mask, if_set, if_clear)
 * Floats:
 *   ppi_vdiv_f32, ppi_vat_least_f32(a, b)
 *   ppi_vunordered_f32(a, b)                   the mask of lanes where either is NaN
 *   ppi_vordered_f32(among, a, b)              the lanes of a mask where neither is
 *   ppi_vheld_f32(v)                           v, which a compiler then loads once for all its uses
 *   ppi_vzip_low_f32(a, b), ppi_vzip_high_f32  a0 b0 a1 b1 ..., and the rest of that sequence
 *   ppi_vtranspose_f32(rows)                   of an array of PPI_LANES vectors, in place
 *   ppi_vpermute_f32(v, lanes)                 v[lanes[i]], with 0 <= lanes[i] < PPI_LANES
 *   ppi_vslide_f32(a, b, by)                   a and then b, from lane 0 <= by <= PPI_LANES on
 *   ppi_vgather_f32(from, offsets)             from[offsets[i]]
 * Masks:
 *   ppi_mask_or, ppi_mask_and, ppi_mask_and_not(a, b)    the last is a and not b
 *   ppi_mask_first(count), ppi_mask_any(mask), ppi_mask_all(mask)
 * Conversions:
 *   ppi_viota_i32()                            0, 1, 2, ...
 *   ppi_vfloat_i32(v)                          to float
 *   ppi_vtruncate_f32(v), ppi_vround_f32(v)    to i32, toward zero or as rintf; v must fit
 *   ppi_vbits_f32(v), ppi_vfrom_bits_i32(v)    the same bits as the other type
 *   ppi_vload_widened_T(from, count)           count <= PPI_LANES bytes, as i32
 *   ppi_vstore_narrowed_T(to, v, count)        the reverse; each lane must fit the byte
 *   ppi_vstore_i64(to, v, base, count)         to[i] = base + v[i], for i < count <= PPI_LANES
 */
#ifndef POOLPROOF_FAST_VECTOR_VECTOR_H
#define POOLPROOF_FAST_VECTOR_VECTOR_H

#include <string.h>

#include "fast/vector/isa.h"

/* Defines `result name(type a, type b)`. */
#define PPI_BINARY(result, name, type, value)                                                      \
    PPI_INLINE result name(type a, type b)                                                         \
    {                                                                                              \
        return value;                                                                              \
    }

/* Whether the compiler knows this value. A known count can save a mask, or narrow an access. */
#define PPI_KNOWN(expression, value) (__builtin_constant_p(expression) && (expression) == (value))

#define PPI_LAYER_portable "fast/vector/portable.h"
#define PPI_LAYER_avx2 "fast/vector/avx2.h"
#define PPI_LAYER_avx512 "fast/vector/avx512.h"
#define PPI_LAYER_neon "fast/vector/neon.h"
#include PPI_ISA_NAME(PPI_LAYER)

/* The condition, with a hint that keeps its branch out of the way of the loop around it. */
PPI_INLINE bool ppi_seldom(bool condition)
{
    return __builtin_expect(condition, false);
}

#if PPI_LANES != PPI_LANES_avx512 /* which has an instruction for each */
PPI_INLINE bool ppi_mask_all(ppi_mask mask)
{
    return !ppi_mask_any(ppi_mask_and_not(ppi_mask_first(PPI_LANES), mask));
}

PPI_INLINE ppi_mask ppi_vordered_f32(ppi_mask among, ppi_v_f32 a, ppi_v_f32 b)
{
    return ppi_mask_and_not(among, ppi_vunordered_f32(a, b));
}
#endif

PPI_INLINE ppi_v_f32 ppi_vheld_f32(ppi_v_f32 v)
{
#if PPI_LANES >= PPI_LANES_avx2 /* only these can take an operand from memory */
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* The offset, with its origin hidden: GCC would keep each step of an unrolled loop on the stack. */
PPI_INLINE int64_t ppi_held(int64_t offset)
{
    __asm__("" : "+r"(offset));
    return offset;
}

/* Each round of zips rotates the bits of (row, lane) by one place. */
PPI_INLINE void ppi_vtranspose_f32(ppi_v_f32 rows[PPI_LANES])
{
    PPI_UNROLL
    for (int round = 0; round < __builtin_ctz(PPI_LANES); round++) {
        ppi_v_f32 zipped[PPI_LANES];
        PPI_UNROLL
        for (size_t i = 0; i < PPI_LANES / 2; i++) {
            zipped[2 * i] = ppi_vzip_low_f32(rows[i], rows[i + PPI_LANES / 2]);
            zipped[2 * i + 1] = ppi_vzip_high_f32(rows[i], rows[i + PPI_LANES / 2]);
        }
        PPI_UNROLL
        for (size_t i = 0; i < PPI_LANES; i++)
            rows[i] = zipped[i];
    }
}

#endif
