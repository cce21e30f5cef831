/* The floats of 16 and 8 bits (TYPE-HALF, TYPE-FLOAT8). Fields are cut with / and %, which the
 * provers handle well. */
#include "poolproof/element.h"

#include "core/numeric.h"
#include "spec/trusted/float_modes.h"

#define F32_SIGN 0x80000000U
#define F32_INFINITY 0x7f800000U
#define F32_UNIT 0x800000U /* the lowest bit of the exponent */
#define HALF_SIGN 0x8000U
#define F16_INFINITY 0x7c00U
#define F16_UNIT 0x400U
#define F16_QUIET 0x200U
#define F16_DROPPED 0x2000U   /* float has 13 more bits of fraction */
#define BF16_DROPPED 0x10000U /* and 16 more than bfloat16 */
#define BF16_QUIET 0x40U
#define F16_REBIAS (112U * F32_UNIT)
#define F16_FIRST_NORMAL (113U * F32_UNIT) /* 2^-14 as a float */
#define F16_FIRST_INFINITE 0x477ff000U     /* 65520, which rounds up */
#define F32_NAN 0x7fc00000U
#define BYTE_SIGN 0x80U
#define E4M3_NAN 0x7fU
#define E4M3_UNIT 8U
#define E4M3_DROPPED 0x100000U
#define E4M3_REBIAS (120U * F32_UNIT)
#define E4M3_FIRST_NORMAL (121U * F32_UNIT) /* 2^-6 */
#define E4M3_LAST_FINITE 0x43e80000U        /* 464, which rounds down */
#define E5M2_INFINITY 0x7cU
#define E5M2_UNIT 4U
#define E5M2_QUIET 2U
#define E5M2_DROPPED 0x200000U
#define E5M2_FIRST_INFINITE 0x47700000U /* 61440, which rounds up */

/* value / unit, to nearest, ties to even. */
/*@ requires value < F32_SIGN && 2 <= unit;
    assigns \nothing;
    ensures \result <= value / unit + 1;
    ensures \result == pp_nearest_even(value, unit); */
static uint32_t round_off(uint32_t value, uint32_t unit)
{
    uint32_t kept = value / unit;
    uint32_t dropped = value % unit;
    if (dropped > unit / 2 || (dropped == unit / 2 && kept % 2 == 1))
        return kept + 1;
    return kept;
}

float pp_float_from_f16(pp_float16 value)
{
    uint32_t sign = value >= HALF_SIGN ? F32_SIGN : 0;
    uint32_t magnitude = value % HALF_SIGN;
    if (magnitude < F16_UNIT) {
        float subnormal = (float)magnitude * 0x1p-24f;
        return sign != 0 ? -subnormal : subnormal;
    }
    if (magnitude >= F16_INFINITY)
        return ppi_float_of_bits(sign + F32_INFINITY + (magnitude - F16_INFINITY) * F16_DROPPED);
    return ppi_float_of_bits(sign + F16_REBIAS + magnitude * F16_DROPPED);
}

float pp_float_from_bf16(pp_bfloat16 value)
{
    return ppi_float_of_bits(value * BF16_DROPPED);
}

/* Floats just above `power` are as far apart as the narrow type's subnormals, so this addition
 * rounds to one. The lowest bits of the result are its code. */
/*@ assigns \nothing;
    ensures \result == pp_bits_in(\add_float(pp_float_in(magnitude), power)); */
static uint32_t align_subnormal(uint32_t magnitude, float power)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    return ppi_bits_of_float(ppi_float_of_bits(magnitude) + power);
}

pp_float16 pp_f16_from_float(float value)
{
    uint32_t bits = ppi_bits_of_float(value);
    uint32_t sign = bits >= F32_SIGN ? HALF_SIGN : 0;
    uint32_t magnitude = bits % F32_SIGN;
    if (magnitude > F32_INFINITY)
        return (pp_float16)(sign + F16_INFINITY + F16_QUIET);
    if (magnitude >= F16_FIRST_INFINITE)
        return (pp_float16)(sign + F16_INFINITY);
    if (magnitude < F16_FIRST_NORMAL)
        return (pp_float16)(sign + align_subnormal(magnitude, 0.5f) % (2 * F16_UNIT));
    return (pp_float16)(sign + round_off(magnitude - F16_REBIAS, F16_DROPPED));
}

pp_bfloat16 pp_bf16_from_float(float value)
{
    uint32_t bits = ppi_bits_of_float(value);
    uint32_t sign = bits >= F32_SIGN ? HALF_SIGN : 0;
    uint32_t magnitude = bits % F32_SIGN;
    if (magnitude > F32_INFINITY)
        return (pp_bfloat16)(sign + F32_INFINITY / BF16_DROPPED + BF16_QUIET);
    return (pp_bfloat16)(sign + round_off(magnitude, BF16_DROPPED));
}

float pp_float_from_f8e4m3(pp_float8_e4m3 value)
{
    uint32_t sign = value >= BYTE_SIGN ? F32_SIGN : 0;
    uint32_t magnitude = value % BYTE_SIGN;
    if (magnitude < E4M3_UNIT) {
        float subnormal = (float)magnitude * 0x1p-9f;
        return sign != 0 ? -subnormal : subnormal;
    }
    if (magnitude == E4M3_NAN)
        return ppi_float_of_bits(sign + F32_NAN);
    return ppi_float_of_bits(sign + E4M3_REBIAS + magnitude * E4M3_DROPPED);
}

float pp_float_from_f8e5m2(pp_float8_e5m2 value)
{
    return pp_float_from_f16((pp_float16)(value * (E5M2_DROPPED / F16_DROPPED)));
}

pp_float8_e4m3 pp_f8e4m3_from_float(float value)
{
    uint32_t bits = ppi_bits_of_float(value);
    uint32_t sign = bits >= F32_SIGN ? BYTE_SIGN : 0;
    uint32_t magnitude = bits % F32_SIGN;
    if (magnitude > E4M3_LAST_FINITE)
        return (pp_float8_e4m3)(sign + E4M3_NAN);
    if (magnitude < E4M3_FIRST_NORMAL)
        return (pp_float8_e4m3)(sign + align_subnormal(magnitude, 0x1p14f) % (2 * E4M3_UNIT));
    return (pp_float8_e4m3)(sign + round_off(magnitude - E4M3_REBIAS, E4M3_DROPPED));
}

pp_float8_e5m2 pp_f8e5m2_from_float(float value)
{
    uint32_t bits = ppi_bits_of_float(value);
    uint32_t sign = bits >= F32_SIGN ? BYTE_SIGN : 0;
    uint32_t magnitude = bits % F32_SIGN;
    if (magnitude > F32_INFINITY)
        return (pp_float8_e5m2)(sign + E5M2_INFINITY + E5M2_QUIET);
    if (magnitude >= E5M2_FIRST_INFINITE)
        return (pp_float8_e5m2)(sign + E5M2_INFINITY);
    if (magnitude < F16_FIRST_NORMAL)
        return (pp_float8_e5m2)(sign + align_subnormal(magnitude, 0x1p7f) % (2 * E5M2_UNIT));
    return (pp_float8_e5m2)(sign + round_off(magnitude - F16_REBIAS, E5M2_DROPPED));
}
