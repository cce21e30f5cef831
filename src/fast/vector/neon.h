/* The vector layer in AArch64's NEON. */
#include <arm_neon.h>

#include "fast/vector/partial.h"

typedef float32x4_t ppi_v_f32;
typedef int32x4_t ppi_v_i32;
typedef int8x16_t ppi_v_i8;
typedef uint8x16_t ppi_v_u8;
typedef uint32x4_t ppi_mask;

/* An intrinsic's name, for the template's element type. */
#define PPI_NEON_f32(name) name##_f32
#define PPI_NEON_i32(name) name##_s32
#define PPI_NEON_i8(name) name##_s8
#define PPI_NEON_u8(name) name##_u8

#define PP_TEMPLATE "fast/vector/neon.inc"
#define PP_TYPES (PP_F32 | PP_I32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

PPI_INLINE ppi_v_i32 ppi_viota_i32(void)
{
    return (ppi_v_i32){0, 1, 2, 3};
}

PPI_INLINE ppi_v_f32 ppi_vfloat_i32(ppi_v_i32 v)
{
    return vcvtq_f32_s32(v);
}

PPI_INLINE ppi_v_i32 ppi_vtruncate_f32(ppi_v_f32 v)
{
    return vcvtq_s32_f32(v);
}

PPI_INLINE ppi_v_i32 ppi_vround_f32(ppi_v_f32 v)
{
    return vcvtq_s32_f32(vrndxq_f32(v));
}

PPI_INLINE ppi_v_i32 ppi_vbits_f32(ppi_v_f32 v)
{
    return vreinterpretq_s32_f32(v);
}

PPI_INLINE ppi_v_f32 ppi_vfrom_bits_i32(ppi_v_i32 v)
{
    return vreinterpretq_f32_s32(v);
}

PPI_BINARY(ppi_mask, ppi_mask_or, ppi_mask, vorrq_u32(a, b))
PPI_BINARY(ppi_mask, ppi_mask_and, ppi_mask, vandq_u32(a, b))
PPI_BINARY(ppi_mask, ppi_mask_and_not, ppi_mask, vbicq_u32(a, b))

PPI_INLINE ppi_mask ppi_mask_first(int64_t count)
{
    return vcgtq_s32(vdupq_n_s32((int32_t)count), ppi_viota_i32());
}

PPI_INLINE bool ppi_mask_any(ppi_mask mask)
{
    return vmaxvq_u32(mask) != 0;
}

/* NEON's own maximum treats NaN and zeros otherwise. */
PPI_BINARY(ppi_v_f32, ppi_vmax_f32, ppi_v_f32, vbslq_f32(vcgtq_f32(a, b), a, b))
PPI_BINARY(ppi_v_f32, ppi_vmin_f32, ppi_v_f32, vbslq_f32(vcltq_f32(a, b), a, b))
PPI_BINARY(ppi_v_f32, ppi_vadd_f32, ppi_v_f32, vaddq_f32(a, b))
PPI_BINARY(ppi_v_f32, ppi_vsub_f32, ppi_v_f32, vsubq_f32(a, b))
PPI_BINARY(ppi_v_f32, ppi_vmul_f32, ppi_v_f32, vmulq_f32(a, b))
PPI_BINARY(ppi_v_f32, ppi_vdiv_f32, ppi_v_f32, vdivq_f32(a, b))
PPI_BINARY(ppi_mask, ppi_vat_least_f32, ppi_v_f32, vcgeq_f32(a, b))
PPI_BINARY(ppi_mask, ppi_vunordered_f32, ppi_v_f32,
           vmvnq_u32(vandq_u32(vceqq_f32(a, a), vceqq_f32(b, b))))
PPI_BINARY(ppi_v_f32, ppi_vzip_low_f32, ppi_v_f32, vzip1q_f32(a, b))
PPI_BINARY(ppi_v_f32, ppi_vzip_high_f32, ppi_v_f32, vzip2q_f32(a, b))

PPI_INLINE ppi_v_f32 ppi_vpermute_f32(ppi_v_f32 v, ppi_v_i32 lanes)
{
    uint8x16_t bytes =
        vreinterpretq_u8_s32(vmlaq_n_s32(vdupq_n_s32(0x03020100), lanes, 0x04040404));
    return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(v), bytes));
}

PPI_INLINE ppi_v_f32 ppi_vslide_f32(ppi_v_f32 a, ppi_v_f32 b, int64_t by)
{
    ppi_v_i32 lanes = vaddq_s32(ppi_viota_i32(), vdupq_n_s32((int32_t)by));
    return ppi_vpermute_f32(vbslq_f32(ppi_mask_first(by), b, a),
                            vandq_s32(lanes, vdupq_n_s32(PPI_LANES - 1)));
}

PPI_INLINE ppi_v_f32 ppi_vgather_f32(const float *from, ppi_v_i32 offsets)
{
    return (ppi_v_f32){from[offsets[0]], from[offsets[1]], from[offsets[2]], from[offsets[3]]};
}

/* As unsigned: a compiler may take the signed intrinsics for C's operators, which do not wrap. */
#define PPI_WRAPPING(operation)                                                                    \
    vreinterpretq_s32_u32(operation(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)))
PPI_BINARY(ppi_v_i32, ppi_vadd_i32, ppi_v_i32, PPI_WRAPPING(vaddq_u32))
PPI_BINARY(ppi_v_i32, ppi_vsub_i32, ppi_v_i32, PPI_WRAPPING(vsubq_u32))
PPI_BINARY(ppi_v_i32, ppi_vmul_i32, ppi_v_i32, PPI_WRAPPING(vmulq_u32))

PPI_INLINE void ppi_vstore_i64(int64_t *to, ppi_v_i32 v, int64_t base, int64_t count)
{
    if (count < PPI_LANES) {
        for (int64_t i = 0; i < count; i++)
            to[i] = base + v[i];
        return;
    }
    vst1q_s64(to, vaddw_s32(vdupq_n_s64(base), vget_low_s32(v)));
    vst1q_s64(to + 2, vaddw_high_s32(vdupq_n_s64(base), v));
}
