/* The vector layer in plain C, which defines it. */
#include <math.h>

#include "fast/vector/partial.h"

/* Its operations are left to the compiler to inline, which keeps small targets' code small. */
#define PPI_PLAIN static inline

typedef struct {
    int32_t lane[PPI_LANES]; /* -1 or 0 */
} ppi_mask;

/* A function's body: it returns a vector whose lane i is `value`. */
#define PPI_LANEWISE(type, value)                                                                  \
    type made;                                                                                     \
    for (size_t i = 0; i < sizeof made.lane / sizeof made.lane[0]; i++)                            \
        made.lane[i] = (value);                                                                    \
    return made

/* Defines `result name(type a, type b)`, lane by lane. */
#define PPI_EACH(result, name, type, value)                                                        \
    PPI_PLAIN result name(type a, type b)                                                          \
    {                                                                                              \
        PPI_LANEWISE(result, value);                                                               \
    }

#define PP_TEMPLATE "fast/vector/portable.inc"
#define PP_TYPES (PP_F32 | PP_I32)
#include "poolproof/typed/for_each_type.h"

/* After i32, which they are widened to. */
#define PP_TEMPLATE "fast/vector/portable.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"

PPI_EACH(ppi_mask, ppi_mask_or, ppi_mask, a.lane[i] | b.lane[i])
PPI_EACH(ppi_mask, ppi_mask_and, ppi_mask, a.lane[i] & b.lane[i])
PPI_EACH(ppi_mask, ppi_mask_and_not, ppi_mask, a.lane[i] & ~b.lane[i])

PPI_PLAIN ppi_mask ppi_mask_first(int64_t count)
{
    PPI_LANEWISE(ppi_mask, -((int32_t)i < (int32_t)count));
}

PPI_PLAIN bool ppi_mask_any(ppi_mask mask)
{
    int32_t any = 0;
    for (size_t i = 0; i < PPI_LANES; i++)
        any |= mask.lane[i];
    return any != 0;
}

PPI_EACH(ppi_v_f32, ppi_vadd_f32, ppi_v_f32, a.lane[i] + b.lane[i])
PPI_EACH(ppi_v_f32, ppi_vsub_f32, ppi_v_f32, a.lane[i] - b.lane[i])
PPI_EACH(ppi_v_f32, ppi_vmul_f32, ppi_v_f32, a.lane[i] * b.lane[i])
PPI_EACH(ppi_v_f32, ppi_vdiv_f32, ppi_v_f32, a.lane[i] / b.lane[i])
PPI_EACH(ppi_mask, ppi_vat_least_f32, ppi_v_f32, -(a.lane[i] >= b.lane[i]))
PPI_EACH(ppi_mask, ppi_vunordered_f32, ppi_v_f32,
         -((a.lane[i] != a.lane[i]) | (b.lane[i] != b.lane[i])))
PPI_EACH(ppi_v_f32, ppi_vzip_low_f32, ppi_v_f32, (i % 2 ? b : a).lane[i / 2])
PPI_EACH(ppi_v_f32, ppi_vzip_high_f32, ppi_v_f32, (i % 2 ? b : a).lane[(PPI_LANES + i) / 2])

PPI_PLAIN ppi_v_f32 ppi_vpermute_f32(ppi_v_f32 v, ppi_v_i32 lanes)
{
    PPI_LANEWISE(ppi_v_f32, v.lane[lanes.lane[i]]);
}

PPI_INLINE ppi_v_f32 ppi_vslide_f32(ppi_v_f32 a, ppi_v_f32 b, int64_t by)
{
    ppi_v_f32 both[] = {a, b};
    memcpy(&a, (const char *)both + (size_t)by * sizeof a.lane[0], sizeof a);
    return a;
}

PPI_PLAIN ppi_v_f32 ppi_vgather_f32(const float *from, ppi_v_i32 offsets)
{
    PPI_LANEWISE(ppi_v_f32, from[offsets.lane[i]]);
}

PPI_EACH(ppi_v_i32, ppi_vadd_i32, ppi_v_i32, (int32_t)((uint32_t)a.lane[i] + (uint32_t)b.lane[i]))
PPI_EACH(ppi_v_i32, ppi_vsub_i32, ppi_v_i32, (int32_t)((uint32_t)a.lane[i] - (uint32_t)b.lane[i]))
PPI_EACH(ppi_v_i32, ppi_vmul_i32, ppi_v_i32, (int32_t)((uint32_t)a.lane[i] * (uint32_t)b.lane[i]))

PPI_PLAIN ppi_v_i32 ppi_viota_i32(void)
{
    PPI_LANEWISE(ppi_v_i32, (int32_t)i);
}

PPI_PLAIN ppi_v_f32 ppi_vfloat_i32(ppi_v_i32 v)
{
    PPI_LANEWISE(ppi_v_f32, (float)v.lane[i]);
}

/* Defined for any value, so that the contracts need ask nothing of values. */
PPI_PLAIN int32_t ppi_lane_to_integer(float value)
{
    return value >= -0x1p31f && value < 0x1p31f ? (int32_t)value : INT32_MIN;
}

PPI_PLAIN ppi_v_i32 ppi_vtruncate_f32(ppi_v_f32 v)
{
    PPI_LANEWISE(ppi_v_i32, ppi_lane_to_integer(v.lane[i]));
}

PPI_PLAIN ppi_v_i32 ppi_vround_f32(ppi_v_f32 v)
{
    PPI_LANEWISE(ppi_v_i32, ppi_lane_to_integer(rintf(v.lane[i])));
}

PPI_PLAIN ppi_v_i32 ppi_vbits_f32(ppi_v_f32 v)
{
    ppi_v_i32 bits;
    memcpy(&bits, &v, sizeof bits);
    return bits;
}

PPI_PLAIN ppi_v_f32 ppi_vfrom_bits_i32(ppi_v_i32 v)
{
    ppi_v_f32 floats;
    memcpy(&floats, &v, sizeof floats);
    return floats;
}

PPI_PLAIN void ppi_vstore_i64(int64_t *to, ppi_v_i32 v, int64_t base, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        to[i] = base + v.lane[i];
}
