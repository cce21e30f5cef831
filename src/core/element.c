/* The 16-bit floats (TYPE-HALF). Fields are cut with / and %, which the provers handle well. */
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

/* Floats from 0.5 to 1 are 2^-24 apart, as the subnormals are, so this addition rounds to one. */
/*@ assigns \nothing;
    ensures \result < 2 * F16_UNIT;
    ensures \result == pp_bits_in(\add_float(pp_float_in(magnitude), (float)0.5)) % 0x800; */
static uint32_t f16_subnormal(uint32_t magnitude)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    return ppi_bits_of_float(ppi_float_of_bits(magnitude) + 0.5f) % (2 * F16_UNIT);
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
        return (pp_float16)(sign + f16_subnormal(magnitude));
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
