#include "pool/average/integer_average.h"

#include "core/arithmetic.h"
#include "spec/trusted/libm.h"

#define TWO_TO_29 INT64_C(0x20000000)
#define TWO_TO_30 INT64_C(0x40000000)
#define TWO_TO_31 INT64_C(0x80000000)

/*@ assigns \nothing;
    ensures \result <==> rounding == PP_ROUND_FLOAT_EVEN || rounding == PP_ROUND_RECIPROCAL_EVEN; */
static bool is_in_float(int32_t rounding)
{
    return rounding == PP_ROUND_FLOAT_EVEN || rounding == PP_ROUND_RECIPROCAL_EVEN;
}

PPI_IN_PLACE pp_status ppi_check_integer_average(const pp_pool *pool, const ppi_pool_plan plan,
                                                 int32_t lowest, int32_t highest)
{
    if (pool->input_zero_point < lowest || pool->input_zero_point > highest)
        return ppi_refuse(PP_RULE_ZERO_POINT, PPI_NO_AXIS, pool->input_zero_point, 0);
    if (pool->output_zero_point < lowest || pool->output_zero_point > highest)
        return ppi_refuse(PP_RULE_ZERO_POINT, PPI_NO_AXIS, pool->output_zero_point, 0);

    int64_t taps = ppi_most_taps(plan);
    if (taps < 0)
        return ppi_refuse(PP_RULE_OVERFLOW, PPI_NO_AXIS, 0, INT64_MAX);
    if (pool->divisor_override > PP_MAX_INTEGER_TAPS ||
        pool->divisor_override < -PP_MAX_INTEGER_TAPS)
        return ppi_refuse(PP_RULE_INTEGER_TAPS, PPI_NO_AXIS, pool->divisor_override,
                          PP_MAX_INTEGER_TAPS);

    /* The constant is for bytes. A wider type fills the 32-bit sum sooner. */
    int64_t zero = pool->input_zero_point;
    int64_t largest = ppi_clamp(highest - zero, zero - lowest, INT64_MAX);
    int64_t most = ppi_clamp(ppi_divide_down(TWO_TO_31, largest + 1), 0, PP_MAX_INTEGER_TAPS);
    if (taps > most)
        return ppi_refuse(PP_RULE_INTEGER_TAPS, PPI_NO_AXIS, taps, most);
    if (PPI_IS_SMALL && is_in_float(pool->policy.integer_rounding))
        return ppi_refuse_left_out();
    return ppi_ok();
}

/*@ requires 1 <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures count <= \result < 2 * count;
    ensures \result == pp_doubled_to(1, count); */
static int64_t power_of_two_from(int64_t count)
{
    int64_t power = 1;
    /*@ loop invariant 1 <= power < 2 * count;
        loop invariant doubled: pp_doubled_to(power, count) == pp_doubled_to(1, count);
        loop assigns power;
        loop variant count - power; */
    while (power < count)
        power *= 2;
    return power;
}

/*@ requires -TWO_TO_31 <= sum <= TWO_TO_31 && 0 <= multiplier <= TWO_TO_31 + 2;
    assigns \nothing;
    ensures \result == sum * multiplier;
    ensures -TWO_TO_31 * (TWO_TO_31 + 2) <= \result <= TWO_TO_31 * (TWO_TO_31 + 2); */
static int64_t wide_product(int64_t sum, int64_t multiplier)
{
    return sum * multiplier;
}

/*@ requires -TWO_TO_31 <= sum <= TWO_TO_31 && 1 <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures \result == pp_fixed_point(sum, count); */
static int64_t fixed_point_quotient(int64_t sum, int64_t count)
{
    int64_t power = power_of_two_from(count);
    int64_t multiplier = ppi_divide_down((TWO_TO_30 + 1) * power, count);
    return ppi_divide_down(wide_product(sum, multiplier) + TWO_TO_29 * power, TWO_TO_30 * power);
}

/*@ requires -TWO_TO_31 <= sum <= TWO_TO_31 && 1 <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures AVG_ROUNDING: \result == pp_exact_quotient(rounding, sum, count); */
static int64_t exact_quotient(int32_t rounding, int64_t sum, int64_t count)
{
    int64_t half = rounding == PP_ROUND_TOWARD_ZERO || rounding == PP_ROUND_FLOOR ? 0 : count / 2;
    int64_t floored = ppi_divide_down(sum + half, count);
    bool floors = rounding == PP_ROUND_HALF_EVEN
                      ? floored % 2 == 0
                      : rounding == PP_ROUND_FLOOR || rounding == PP_ROUND_HALF_UP ||
                            (rounding != PP_ROUND_HALF_DOWN && sum > 0);
    return floors ? floored : ppi_divide_up(sum - half, count);
}

/*@ requires -TWO_TO_31 <= sum <= TWO_TO_31 && 1 <= count <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures AVG_ROUNDING: pp_has_rounding(rounding) ==> pp_rounded_quotient(rounding, sum, count, \result); */
static int64_t rounded_quotient(int32_t rounding, int64_t sum, int64_t count)
{
    if (!PPI_IS_SMALL && rounding == PP_ROUND_FLOAT_EVEN)
        return ppi_truncate_f32(rintf((float)sum / (float)count), INT32_MIN, INT32_MAX);
    if (!PPI_IS_SMALL && rounding == PP_ROUND_RECIPROCAL_EVEN)
        return ppi_truncate_f32(rintf((float)sum * (1.0f / (float)count)), INT32_MIN, INT32_MAX);
    if (rounding == PP_ROUND_FIXED_POINT)
        return fixed_point_quotient(sum, count);
    return exact_quotient(rounding, sum, count);
}

/* Only an override is negative where the window has taps, and it is the factor w. */
PPI_IN_PLACE int64_t ppi_divisor_size(const pp_divisor divisor)
{
    bool negative = divisor.w < 0 && divisor.w > INT64_MIN;
    int64_t count =
        ppi_size_product(ppi_size_product(divisor.d, divisor.h), negative ? -divisor.w : divisor.w);
    return 1 <= count && count <= PP_MAX_INTEGER_TAPS ? count : 0;
}

PPI_IN_PLACE int32_t ppi_integer_average(const pp_pool *pool, int32_t sum, const pp_divisor divisor,
                                         int32_t lowest, int32_t highest)
{
    int32_t rounding = pool->policy.integer_rounding;
    int64_t count = ppi_divisor_size(divisor);
    int64_t quotient = 0;
    if (count != 0)
        quotient = rounded_quotient(rounding, divisor.w < 0 ? -(int64_t)sum : sum, count);
    /*@ assert quotient:
          pp_has_rounding(rounding) ==> pp_integer_quotient(rounding, sum, divisor, quotient); */
    int64_t zero = pool->output_zero_point;
    return (int32_t)(ppi_clamp(quotient, lowest - zero, highest - zero) + zero);
}
