#include "pool/requantise/rescale.h"

#include "core/arithmetic.h"
#include "core/power.h"
#include "pool/average/integer_average.h"
#include "spec/trusted/bits.h"
#include "spec/trusted/libm.h"

#define FLOAT_UNIT 0x800000U /* the lowest bit of the exponent */
#define FLOAT_INFINITY 0x7f800000U
#define TWO_TO_30 INT64_C(0x40000000)
#define TWO_TO_31 INT64_C(0x80000000)
#define TWO_TO_61 INT64_C(0x2000000000000000)

/*@ assigns \nothing;
    ensures \result <==> pp_is_positive_normal(scale); */
static bool is_positive_normal(float scale)
{
    uint32_t bits = ppi_bits_of_float(scale);
    return FLOAT_UNIT <= bits && bits < FLOAT_INFINITY;
}

pp_status ppi_check_requantisation(const pp_pool *pool, const pp_requantisation *scales,
                                   int32_t lowest, int32_t highest)
{
    /*@ loop invariant 0 <= i <= 5 && \forall integer k; 0 <= k < i ==> scales->reserved[k] == 0;
        loop assigns i;
        loop variant 5 - i; */
    for (int32_t i = 0; i < (int32_t)(sizeof scales->reserved / sizeof scales->reserved[0]); i++) {
        if (scales->reserved[i] != 0)
            return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, scales->reserved[i], 0);
    }
    if (scales->rounding < PP_REQUANTISE_EVEN || scales->rounding > PP_REQUANTISE_TWICE)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, scales->rounding, PP_REQUANTISE_TWICE);
    if (!is_positive_normal(scales->input_scale) || !is_positive_normal(scales->output_scale))
        return ppi_refuse(PP_RULE_QUANTISATION_SCALE, PPI_NO_AXIS, 0, 0);
    if (pool->input_zero_point < lowest || pool->input_zero_point > highest)
        return ppi_refuse(PP_RULE_ZERO_POINT, PPI_NO_AXIS, pool->input_zero_point, 0);
    if (pool->output_zero_point < lowest || pool->output_zero_point > highest)
        return ppi_refuse(PP_RULE_ZERO_POINT, PPI_NO_AXIS, pool->output_zero_point, 0);
    return ppi_ok();
}

pp_status ppi_check_requantised_taps(const pp_pool *pool, int32_t rounding, ppi_pool_plan plan,
                                     int32_t lowest, int32_t highest)
{
    int64_t taps = ppi_most_taps(plan);
    if (taps < 0)
        return ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    int64_t most = PP_MAX_INTEGER_TAPS;
    if (rounding == PP_REQUANTISE_TWICE) {
        int64_t zero = pool->input_zero_point;
        int64_t largest = highest - zero >= zero - lowest ? highest - zero + 1 : zero - lowest;
        most = ppi_clamp(ppi_divide_down(TWO_TO_31, largest), 0, most);
    }
    if (taps > most)
        return ppi_refuse(PP_RULE_INTEGER_TAPS, PPI_NO_AXIS, taps, most);
    int64_t given = pool->divisor_override;
    if (given != ppi_clamp(given, -PP_MAX_INTEGER_TAPS, PP_MAX_INTEGER_TAPS))
        return ppi_refuse(PP_RULE_INTEGER_TAPS, PPI_NO_AXIS, given, PP_MAX_INTEGER_TAPS);
    return ppi_ok();
}

/*@ requires INT32_MIN <= below <= INT32_MAX;
    assigns \nothing;
    ensures REQUANT_NEAREST: \result == pp_nearest_between(below, above, offset); */
static int64_t nearest_between(int64_t below, int64_t above, int32_t offset)
{
    int64_t up = ppi_divide_down(below + 1, 2);
    if (below != above || below % 2 == 0)
        return up;
    return (up + offset) % 2 != 0 ? up - 1 : up;
}

/*@ assigns \nothing;
    ensures pp_nearest_to_half(twice, offset, \result); */
static int64_t nearest_to_half(double twice, int32_t offset)
{
    int64_t below = ppi_truncate_f64(floor(twice), INT32_MIN, INT32_MAX);
    //@ assert pp_truncates_f64(pp_floor(twice), INT32_MIN, INT32_MAX, below);
    int64_t above = ppi_truncate_f64(ceil(twice), INT32_MIN, INT32_MAX);
    //@ assert pp_truncates_f64(pp_ceil(twice), INT32_MIN, INT32_MAX, above);
    return nearest_between(below, above, offset);
}

/*@ assigns \nothing;
    ensures FLOAT_UNIT <= \result == pp_significand(scale) < 2 * FLOAT_UNIT; */
static int64_t significand_of(float scale)
{
    return FLOAT_UNIT + ppi_bits_of_float(scale) % FLOAT_UNIT;
}

/*@ assigns \nothing;
    ensures 0 <= \result <= TWO_TO_31;
    ensures REQUANT_MULTIPLIER: \result == pp_multiplier(from, to); */
static int64_t multiplier_of(float from, float to)
{
    int64_t n = significand_of(from);
    int64_t d = significand_of(to);
    int64_t dividend = n < d ? n * TWO_TO_31 : n * TWO_TO_30;
    int64_t whole = ppi_divide_down(dividend, d);
    //@ assert whole < TWO_TO_31;
    /* TFLite divides in double, which takes anything within 2^-23 of a half to the half. */
    return whole + (dividend % d * FLOAT_UNIT >= d * (FLOAT_UNIT / 2 - 1) ? 1 : 0);
}

/*@ assigns \nothing;
    ensures 1 <= \result <= TWO_TO_61;
    ensures REQUANT_MULTIPLIER: \result == pp_power(from, to); */
static int64_t power_of(float from, float to)
{
    int32_t above = (int32_t)(ppi_bits_of_float(from) / FLOAT_UNIT);
    int32_t below = (int32_t)(ppi_bits_of_float(to) / FLOAT_UNIT);
    int64_t n = significand_of(from);
    int64_t d = significand_of(to);
    return ppi_two_to(above - below + (n < d ? 31 : 32));
}

/*@ requires 1 <= limit <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures 1 <= \result == pp_doubled_to(1, limit + 1) / 2 <= limit; */
static int64_t power_of_two_within(int64_t limit)
{
    int64_t power = 1;
    /*@ loop invariant 1 <= power <= 2 * limit;
        loop invariant doubled: pp_doubled_to(power, limit + 1) == pp_doubled_to(1, limit + 1);
        loop assigns power;
        loop variant limit - power; */
    while (power <= limit)
        power *= 2;
    return power / 2;
}

/*@ requires INT32_MIN <= value <= INT32_MAX && 0 <= factor <= TWO_TO_31;
    assigns \nothing;
    ensures \result == value * factor;
    ensures -TWO_TO_31 * TWO_TO_31 <= \result <= TWO_TO_31 * TWO_TO_31; */
static int64_t times(int64_t value, int64_t factor)
{
    return value * factor;
}

/* gemmlowp's doubling high multiply. */
/*@ requires 1 <= left <= TWO_TO_30 && 0 <= multiplier <= TWO_TO_31;
    assigns \nothing;
    ensures -TWO_TO_31 <= \result == pp_high_product(total, left, multiplier) <= TWO_TO_31; */
static int64_t high_product(int64_t total, int64_t left, int64_t multiplier)
{
    int64_t narrow = ppi_clamp(total, INT32_MIN, INT32_MAX);
    //@ assert narrow == pp_in_32_bits(total);
    int64_t shifted = ppi_clamp(times(narrow, left), INT32_MIN, INT32_MAX);
    //@ assert shifted == pp_in_32_bits(pp_in_32_bits(total) * left);
    return ppi_divide_down(times(shifted, multiplier) + TWO_TO_30, TWO_TO_31);
}

/*@ requires -TWO_TO_31 <= high <= TWO_TO_31 && 1 <= right <= TWO_TO_31;
    assigns \nothing;
    ensures \result == pp_shifted_right(high, right); */
static int64_t shifted_right(int64_t high, int64_t right)
{
    if (high > 0)
        return ppi_divide_down(high + right / 2, right);
    return ppi_divide_up(high - right / 2, right);
}

/* About total * multiplier * power / 2^62. */
/*@ requires 0 <= multiplier <= TWO_TO_31 && 1 <= power <= TWO_TO_61;
    assigns \nothing;
    ensures \result == pp_shifted_twice(total, multiplier, power); */
static int64_t shifted_twice(int64_t total, int64_t multiplier, int64_t power)
{
    int64_t left = ppi_clamp(power / TWO_TO_31, 1, TWO_TO_30);
    //@ assert left == \max(power / TWO_TO_31, 1);
    int64_t right = ppi_clamp(ppi_divide_down(TWO_TO_31, power), 1, TWO_TO_31);
    //@ assert right == \max(pp_div_floor(TWO_TO_31, power), 1);
    return shifted_right(high_product(total, left, multiplier), right);
}

/*@ requires 0 <= multiplier <= TWO_TO_31 && 1 <= part <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures 0 <= \result == pp_div_floor(multiplier * part, count) <= multiplier; */
static int64_t divided(int64_t multiplier, int64_t part, int64_t count)
{
    int64_t product = times(part, multiplier);
    //@ assert 0 <= product <= multiplier * count;
    return ppi_divide_down(product, count);
}

/*@ requires 0 <= multiplier <= TWO_TO_31 && 1 <= power <= TWO_TO_61;
    requires 1 <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures REQUANT_TWICE: \result == pp_rounded_twice(multiplier, power, total, count); */
static int64_t rounded_twice(int64_t multiplier, int64_t power, int64_t total, int64_t count)
{
    int64_t part = power_of_two_within(power < count ? power : count);
    int64_t rest = ppi_divide_down(power, part);
    //@ assert 1 <= rest == pp_div_floor(power, part);
    //@ assert part == pp_doubled_to(1, \min(power, count) + 1) / 2;
    /*@ assert pp_rounded_twice(multiplier, power, total, count) ==
          pp_shifted_twice(total, pp_div_floor(multiplier * part, count), rest); */
    return shifted_twice(total, divided(multiplier, part, count), rest);
}

/*@ requires -PPI_MOST_TOTAL <= total <= PPI_MOST_TOTAL;
    requires 1 <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures pp_rescaled(scales, zero_point, total, count, \result); */
static int64_t rescaled(pp_requantisation scales, int32_t zero_point, int64_t total, int64_t count)
{
    float from = scales.input_scale;
    float to = scales.output_scale;
    if (scales.rounding == PP_REQUANTISE_TWICE)
        return rounded_twice(multiplier_of(from, to), power_of(from, to), total, count);
    double twice = (double)(2 * total) * (double)from / ((double)count * (double)to);
    return nearest_to_half(twice, scales.rounding == PP_REQUANTISE_EVEN_STORED ? zero_point : 0);
}

int32_t ppi_requantise(pp_requantisation scales, int32_t zero_point, int64_t total,
                       pp_divisor divisor, int32_t lowest, int32_t highest)
{
    int64_t count = ppi_divisor_size(divisor);
    int64_t quotient = 0;
    if (count != 0)
        quotient = rescaled(scales, zero_point, divisor.w < 0 ? -total : total, count);
    //@ assert quotient: pp_rescaled_quotient(scales, zero_point, total, divisor, quotient);
    int64_t zero = zero_point;
    int64_t value = ppi_clamp(quotient, lowest - zero, highest - zero) + zero;
    //@ assert limited: value == pp_limited(quotient + zero_point, lowest, highest);
    return (int32_t)value;
}
