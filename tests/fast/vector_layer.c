#include "tests/fast/vector_layer.h"

#include <float.h>
#include <math.h>

#include "fast/vector/stream.h"
#include "spec/trusted/bits.h"
#include "tests/fast/guarded.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#define QUOTED(text) #text
#define EXPANDED(text) QUOTED(text)

/* Check records every assertion that passes, which is slow in a loop. */
#define DEMAND(condition, what, number)                                                            \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%s: %s, at %d", EXPANDED(PPI_ISA), what, (int)(number));                 \
    } while (0)

/* `vector` has the bits of `expected`, an expression in the lane i. */
#define LANES(suffix, vector, expected)                                                            \
    do {                                                                                           \
        PP_JOIN(element, suffix) got[PP_JOIN(PPI_WIDTH, suffix)];                                  \
        PP_JOIN(ppi_vstore, suffix)(got, vector);                                                  \
        for (int64_t i = 0; i < COUNT_OF(got); i++)                                                \
            DEMAND(PP_JOIN(same, suffix)(got[i], expected), #vector, i);                           \
    } while (0)

#define MASK(mask, expected)                                                                       \
    LANES(i32, ppi_vselect_i32(mask, ppi_vsplat_i32(1), ppi_vsplat_i32(0)), expected)

typedef float element_f32;
typedef int32_t element_i32;
typedef int8_t element_i8;
typedef uint8_t element_u8;

#define same_i32(a, b) ((a) == (b))
#define same_i8 same_i32
#define same_u8 same_i32

static int32_t bits_of(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool same_f32(float a, float b)
{
    return bits_of(a) == bits_of(b);
}

static float draw_f32(void)
{
    static const float awkward[] = {0,       -0.0F,    1,        0.5F,      1.5F,        -2.5F,
                                    FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, FLT_TRUE_MIN};
    int64_t kind = draw(0, 7);
    if (kind == 0)
        return ppi_float_of_bits((draw(0, 1) ? 0x7fc00000U : 0xffc00000U) + (uint32_t)draw(0, 99));
    return kind < 5 ? awkward[draw(0, COUNT_OF(awkward) - 1)] : (float)draw(-99999, 99999) / 997;
}

static int32_t draw_i32(void)
{
    return (int32_t)(draw(0, 1) ? draw(-2, 2) : draw(INT32_MIN, INT32_MAX));
}

#define draw_i8() ((int8_t)draw(INT8_MIN, INT8_MAX))
#define draw_u8() ((uint8_t)draw(0, UINT8_MAX))

#define PP_TEMPLATE "tests/fast/vector_layer.inc"
#define PP_TYPES (PP_F32 | PP_I32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"

static void check_index_stores(placement where)
{
    const int64_t base = INT64_C(1) << 40;
    int32_t lanes[PPI_LANES];
    fill_i32(lanes, PPI_LANES);
    for (int64_t count = 0; count <= PPI_LANES; count++) {
        int64_t *to = new_guarded((size_t)count * sizeof *to, sizeof *to, where);
        ppi_vstore_i64(to, ppi_vload_i32(lanes), base, count);
        for (int64_t i = 0; i < count; i++)
            DEMAND(to[i] == base + lanes[i], "ppi_vstore_i64", count);
        DEMAND(free_guarded(), "ppi_vstore_i64 wrote too much", count);
    }
}

static void check_streams(placement where)
{
    float lanes[PPI_LANES];
    fill_f32(lanes, PPI_LANES);
    float *to = new_guarded(sizeof lanes, sizeof lanes[0], where);
    ppi_vstream_f32(to, ppi_vload_f32(lanes));
    ppi_end_streams();
    LANES(f32, ppi_vload_f32(to), lanes[i]);
    DEMAND(free_guarded(), "ppi_vstream_f32 wrote too much", 0);
}

void PPI_ISA_NAME(check_vector_memory)(void)
{
    for (placement where = 0; where < PLACEMENTS; where++) {
        check_memory_f32(where);
        check_memory_i32(where);
        check_memory_i8(where);
        check_memory_u8(where);
        check_index_stores(where);
        if (where != MISALIGNED)
            check_streams(where);
    }
}

static float quiet(float value)
{
    return isnan(value) ? NAN : value;
}

/* Arithmetic may make any NaN. */
static ppi_v_f32 all_quiet(ppi_v_f32 v)
{
    float lanes[PPI_LANES];
    ppi_vstore_f32(lanes, v);
    for (int i = 0; i < PPI_LANES; i++)
        lanes[i] = quiet(lanes[i]);
    return ppi_vload_f32(lanes);
}

static void check_float_arithmetic(const float *a, const float *b)
{
    ppi_v_f32 u = ppi_vload_f32(a), v = ppi_vload_f32(b);
    LANES(f32, all_quiet(ppi_vadd_f32(u, v)), quiet(a[i] + b[i]));
    LANES(f32, all_quiet(ppi_vsub_f32(u, v)), quiet(a[i] - b[i]));
    LANES(f32, all_quiet(ppi_vmul_f32(u, v)), quiet(a[i] * b[i]));
    LANES(f32, all_quiet(ppi_vdiv_f32(u, v)), quiet(a[i] / b[i]));
    MASK(ppi_vat_least_f32(u, v), a[i] >= b[i]);
    MASK(ppi_vunordered_f32(u, v), isnan(a[i]) || isnan(b[i]));
    int64_t among = draw(0, PPI_LANES);
    MASK(ppi_vordered_f32(ppi_mask_first(among), u, v), i < among && !isnan(a[i]) && !isnan(b[i]));
    LANES(f32, ppi_vheld_f32(u), a[i]);
    LANES(i32, ppi_vbits_f32(u), bits_of(a[i]));
    LANES(f32, ppi_vfrom_bits_i32(ppi_vbits_f32(u)), a[i]);

    float fitting[PPI_LANES];
    for (int i = 0; i < PPI_LANES; i++)
        fitting[i] = fabsf(a[i]) < 0x1p31F ? a[i] : -0x1p31F;
    LANES(i32, ppi_vtruncate_f32(ppi_vload_f32(fitting)), (int32_t)fitting[i]);
    LANES(i32, ppi_vround_f32(ppi_vload_f32(fitting)), (int32_t)rintf(fitting[i]));

    /* The contracts ask nothing of values, so the sanitizers must find any of them defined. */
    int32_t any[PPI_LANES];
    ppi_vstore_i32(any, ppi_vadd_i32(ppi_vtruncate_f32(u), ppi_vround_f32(u)));
}

static void check_integer_arithmetic(const int32_t *a, const int32_t *b)
{
    ppi_v_i32 u = ppi_vload_i32(a), v = ppi_vload_i32(b);
    LANES(i32, ppi_vadd_i32(u, v), (int32_t)((uint32_t)a[i] + (uint32_t)b[i]));
    LANES(i32, ppi_vsub_i32(u, v), (int32_t)((uint32_t)a[i] - (uint32_t)b[i]));
    LANES(i32, ppi_vmul_i32(u, v), (int32_t)((uint32_t)a[i] * (uint32_t)b[i]));
    LANES(f32, ppi_vfloat_i32(u), (float)a[i]);
    LANES(i32, ppi_viota_i32(), i);
}

static void check_masks(const int32_t *a)
{
    int64_t count = draw(0, PPI_LANES);
    ppi_mask first = ppi_mask_first(count);
    ppi_mask positive = ppi_vabove_i32(ppi_vload_i32(a), ppi_vsplat_i32(0));
    MASK(first, i < count);
    MASK(ppi_mask_or(first, positive), i < count || a[i] > 0);
    MASK(ppi_mask_and(first, positive), i < count && a[i] > 0);
    MASK(ppi_mask_and_not(first, positive), i < count && a[i] <= 0);
    ppi_mask one = ppi_vequal_i32(ppi_viota_i32(), ppi_vsplat_i32((int32_t)count));
    DEMAND(ppi_mask_any(one) == (count < PPI_LANES), "ppi_mask_any", count);
    ppi_mask others = ppi_mask_and_not(ppi_mask_first(PPI_LANES), one);
    DEMAND(ppi_mask_all(others) == (count == PPI_LANES), "ppi_mask_all", count);
    DEMAND(ppi_seldom(count > 1) == (count > 1), "ppi_seldom", count);
}

static void check_shuffles(const float *square)
{
    ppi_v_f32 rows[PPI_LANES];
    int32_t lanes[PPI_LANES], cells[PPI_LANES];
    for (int64_t i = 0; i < PPI_LANES; i++) {
        rows[i] = ppi_vload_f32(square + i * PPI_LANES);
        lanes[i] = (int32_t)draw(0, PPI_LANES - 1);
        cells[i] = (int32_t)draw(0, PPI_LANES * PPI_LANES - 1);
    }
    int64_t by = draw(0, PPI_LANES);
    LANES(f32, ppi_vzip_low_f32(rows[0], rows[1]), square[i % 2 * PPI_LANES + i / 2]);
    LANES(f32, ppi_vzip_high_f32(rows[0], rows[1]),
          square[i % 2 * PPI_LANES + (PPI_LANES + i) / 2]);
    LANES(f32, ppi_vslide_f32(rows[0], rows[1], by), square[by + i]);
    LANES(f32, ppi_vpermute_f32(rows[0], ppi_vload_i32(lanes)), square[lanes[i]]);
    LANES(f32, ppi_vgather_f32(square, ppi_vload_i32(cells)), square[cells[i]]);
    ppi_vtranspose_f32(rows);
    for (int64_t row = 0; row < PPI_LANES; row++)
        LANES(f32, rows[row], square[i * PPI_LANES + row]);
}

void PPI_ISA_NAME(check_vector_values)(void)
{
    check_values_f32();
    check_values_i32();
    check_values_i8();
    check_values_u8();

    float square[PPI_LANES * PPI_LANES];
    int32_t integers[2 * PPI_LANES];
    fill_f32(square, COUNT_OF(square));
    fill_i32(integers, COUNT_OF(integers));
    check_float_arithmetic(square, square + PPI_LANES);
    check_integer_arithmetic(integers, integers + PPI_LANES);
    check_masks(integers);
    check_shuffles(square);
}
