/* Blocked averages of bytes. Sums are exact, in 32-bit lanes. */
#include "pool/average/integer_average.h"
#include "core/arithmetic.h"
#include "fast/blocked/band.h"
#include "spec/trusted/vector.h"

/* With at most this many taps, and a divisor no larger, a sum and half its divisor stay below 2^23.
 * Their quotient in floats then truncates as the exact one does, and the fixed-point reciprocal,
 * which is high by at most 2^-30 of itself, only moves halves away from zero. */
#define FEW_TAPS 16384

typedef struct {
    int32_t start; /* takes the input's zero point off each tap */
    bool in_floats;
    int32_t rounding, zero_point;
    float count, half;
    pp_divisor divisor;
    int32_t low, high; /* the clamp, within the element type */
} recipe;

typedef ppi_v_i32 tally;

/*@ requires 0 <= taps <= PP_MAX_INTEGER_TAPS;
    assigns \nothing; */
static int32_t starting_sum(int32_t zero_point, int64_t taps)
{
    return (int32_t)ppi_clamp(-(zero_point * taps), INT32_MIN, INT32_MAX);
}

/* AVG-ROUNDING, where `in_floats` is set. */
/*@ assigns \nothing; */
PPI_INLINE ppi_v_i32 rounded_quotients(recipe r, ppi_v_i32 sums)
{
    ppi_v_f32 sum = ppi_vfloat_i32(sums);
    if (r.rounding == PP_ROUND_FLOAT_EVEN)
        return ppi_vround_f32(ppi_vdiv_f32(sum, ppi_vsplat_f32(r.count)));
    if (r.rounding == PP_ROUND_RECIPROCAL_EVEN)
        return ppi_vround_f32(ppi_vmul_f32(sum, ppi_vsplat_f32(1.0f / r.count)));
    ppi_v_f32 half = ppi_vselect_f32(ppi_vabove_f32(sum, ppi_vsplat_f32(0)), ppi_vsplat_f32(r.half),
                                     ppi_vsplat_f32(-r.half));
    return ppi_vtruncate_f32(ppi_vdiv_f32(ppi_vadd_f32(sum, half), ppi_vsplat_f32(r.count)));
}

/* The reference's own division, for long windows and for divisors that are not counts. */
/*@ requires \valid_read(pool);
    assigns \nothing; */
static ppi_v_i32 divided_by_lane(const pp_pool *pool, pp_divisor by, ppi_v_i32 sums)
{
    int32_t lanes[PPI_MOST_LANES] = {0};
    ppi_vstore_i32(lanes, sums);
    /*@ loop invariant 0 <= i <= PPI_LANES;
        loop assigns i, lanes[0 .. PPI_MOST_LANES - 1];
        loop variant PPI_LANES - i; */
    for (int32_t i = 0; i < PPI_LANES; i++)
        lanes[i] = ppi_integer_average(pool, lanes[i], by, INT8_MIN, UINT8_MAX);
    return ppi_vload_i32(lanes);
}

/*@ requires \valid_read(pool);
    assigns \nothing; */
PPI_INLINE ppi_v_i32 averages(const pp_pool *pool, recipe r, ppi_v_i32 sums)
{
    ppi_v_i32 values = r.in_floats
                           ? ppi_vadd_i32(rounded_quotients(r, sums), ppi_vsplat_i32(r.zero_point))
                           : divided_by_lane(pool, r.divisor, sums);
    return ppi_vmin_i32(ppi_vsplat_i32(r.high), ppi_vmax_i32(ppi_vsplat_i32(r.low), values));
}

#define KERNEL ppi_blocked_average
#define WIDTH PPI_LANES
#define ALWAYS_NARROW

#define PP_TEMPLATE "fast/blocked/integer_average.inc"
#define PP_TYPES PP_BYTES
#include "poolproof/typed/for_each_type.h"
