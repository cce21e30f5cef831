/* AVG-ROUNDING: each rounding of a sum `a` over a divisor `c`, by a choice between neighbours. */
#include <math.h>
#include <stdlib.h>

#include "pool/average/integer_average.h"
#include "tests/exhaustive/sweep.h"
#include "tests/support/random.h"
#include "tests/support/tensors.h"

#define ROUNDINGS (PP_ROUND_HALF_EVEN + 1)

/* Double has over twice a float's bits, so its quotient or product rounds to the float's own. */
static int64_t in_float(int32_t rounding, int64_t a, int64_t c)
{
    volatile double sum = (float)a, reciprocal = (float)(1 / (double)c);
    volatile double value = rounding == PP_ROUND_FLOAT_EVEN ? sum / (double)c : sum * reciprocal;
    return llrint((double)(float)value);
}

/* As TOSA's reciprocal_scale and apply_scale_32 have it. */
static int64_t in_fixed_point(int64_t a, int64_t c)
{
    int j = c == 1 ? 0 : 64 - __builtin_clzll((uint64_t)c - 1);
    return (a * (((POWER(30) + 1) << j) / c) + POWER(29 + j)) >> (30 + j);
}

static int64_t expected(int32_t rounding, int64_t a, int64_t c)
{
    if (rounding == PP_ROUND_FLOAT_EVEN || rounding == PP_ROUND_RECIPROCAL_EVEN)
        return in_float(rounding, a, c);
    if (rounding == PP_ROUND_FIXED_POINT)
        return in_fixed_point(a, c);

    int64_t below = (int64_t)floor((double)a / (double)c), above = below + 1;
    int64_t down = a - below * c, up = above * c - a;
    if (down < 0 || up <= 0)
        ck_abort_msg("the test misplaces %lld / %lld", (long long)a, (long long)c);
    if (down == 0 || rounding == PP_ROUND_FLOOR)
        return below;
    if (rounding == PP_ROUND_TOWARD_ZERO)
        return a > 0 ? below : above;
    if (down != up)
        return down < up ? below : above;
    bool goes_up = rounding == PP_ROUND_HALF_AWAY   ? a > 0
                   : rounding == PP_ROUND_HALF_EVEN ? above % 2 == 0
                                                    : rounding == PP_ROUND_HALF_UP;
    return goes_up ? above : below;
}

static void check_quotient(int32_t rounding, int64_t a, int64_t c)
{
    static pp_pool pool;
    pool.policy.integer_rounding = rounding;
    pp_divisor divisor = {1, 1, c, false, false};
    int64_t found = ppi_integer_average(&pool, (int32_t)a, divisor, INT32_MIN, INT32_MAX);
    int64_t right = c == 0 ? 0 : expected(rounding, c < 0 ? -a : a, llabs(c));
    if (found != (right > INT32_MAX ? INT32_MAX : right < INT32_MIN ? INT32_MIN : right))
        ck_abort_msg("%lld / %lld gives %lld, not %lld", (long long)a, (long long)c,
                     (long long)found, (long long)right);
}

static void check_sums(int32_t rounding, int64_t most_taps, int64_t largest_tap)
{
    for (int64_t c = 1; c <= most_taps; c++)
        SWEEP (a, -largest_tap * c, largest_tap * c + 1, 10000 / most_taps)
            check_quotient(rounding, a, c);
}

LOOP_TEST(every_sum_of_up_to_256_bytes, 0, ROUNDINGS)
{
    check_sums(_i, 256, UINT8_MAX);
}

LOOP_TEST(every_sum_of_up_to_16_int16s, 0, ROUNDINGS)
{
    check_sums(_i, 16, UINT16_MAX);
}

/* A drawn quotient of any size that 32 bits allow, at and beside the whole and the half. */
LOOP_TEST(every_divisor_of_either_sign, 0, ROUNDINGS)
{
    SWEEP (c, -PP_MAX_INTEGER_TAPS, PP_MAX_INTEGER_TAPS + 1, 2000) {
        draw_seed((uint64_t)c);
        int64_t size = llabs(c), most = (INT32_MAX / (size + 1) - 1) >> draw(0, 8);
        int64_t whole = size * draw(-most, most);
        for (int step = -1; step <= 1; step++) {
            check_quotient(_i, whole + step, c);
            check_quotient(_i, whole + size / 2 + step, c);
        }
    }
}

LOOP_TEST(the_ends_of_the_ranges, 0, ROUNDINGS)
{
    static const int64_t sums[] = {-INT32_MAX, -POWER(24) - 1, -1, 0, 1, POWER(24) + 1, INT32_MAX};
    for (int i = 0; i < COUNT_OF(sums); i++) {
        for (int bit = 0; bit < 23; bit++) {
            check_quotient(_i, sums[i], POWER(bit) - 1);
            check_quotient(_i, sums[i], POWER(bit) + 1);
            check_quotient(_i, sums[i], POWER(bit + 1));
            check_quotient(_i, sums[i], -POWER(bit + 1));
        }
    }
}
