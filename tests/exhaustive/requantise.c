/* The rescaling of a total `a` over a divisor `c`, against the words of spec/requantise.md. */
#include <math.h>
#include <stdlib.h>

#include "pool/requantise/rescale.h"
#include "tests/exhaustive/sweep.h"
#include "tests/support/random.h"
#include "tests/support/tensors.h"

#define ROUNDINGS (PP_REQUANTISE_TWICE + 1)
#define FAR POWER(24) /* where the results saturate; no element type comes near */

static int64_t limited(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

static int64_t nearest(pp_requantisation s, int32_t zero, int64_t a, int64_t c)
{
    double v = ((double)a * s.input_scale) / ((double)c * s.output_scale);
    if (fabs(v) > 2 * FAR)
        return v > 0 ? 2 * FAR : -2 * FAR;
    int64_t below = (int64_t)floor(v);
    if (v != (double)below + 0.5)
        return below + (v > (double)below + 0.5);
    return below + ((below + (s.rounding == PP_REQUANTISE_EVEN_STORED ? zero : 0)) % 2 != 0);
}

static int64_t multiplier(float from, float to, int *e)
{
    return llround(frexp((double)from / to, e) * 0x1p31);
}

static int64_t twice(pp_requantisation s, int64_t a, int64_t c)
{
    int e = 0;
    int64_t m = multiplier(s.input_scale, s.output_scale, &e);
    e = (int)limited(e, -31, 30);
    int k = (int)limited(ilogb((double)c), 0, 31 + e), r = k - e;
    if (r < 0)
        a = limited(a * POWER(-r), INT32_MIN, INT32_MAX);
    int64_t h = (a * ((m << k) / c) + POWER(30)) >> 31;
    return r > 0 ? llround(ldexp((double)h, -r)) : h;
}

static void check_total(pp_requantisation s, int32_t zero, int64_t a, int64_t c)
{
    int64_t found = ppi_requantise(s, zero, a, (pp_divisor){1, 1, c, false, false}, -FAR, FAR);
    int64_t moved = c < 0 ? -a : a;
    int64_t right = c == 0                              ? 0
                    : s.rounding == PP_REQUANTISE_TWICE ? twice(s, moved, llabs(c))
                                                        : nearest(s, zero, moved, llabs(c));
    if (found != limited(right + zero, -FAR, FAR))
        ck_abort_msg("%lld / %lld from %a to %a, plus %d, gives %lld, not %lld", (long long)a,
                     (long long)c, s.input_scale, s.output_scale, zero, (long long)found,
                     (long long)right + zero);
}

/* REQUANT-NEAREST REQUANT-TWICE. Powers of two make halves. */
LOOP_TEST(every_total_of_up_to_64_bytes, 0, ROUNDINGS)
{
    static const float scales[][2] = {{1, 1},       {1, 2},       {4, 1},       {3, 8},
                                      {0.1F, 0.3F}, {0.3F, 0.1F}, {0.02F, 0.7F}};
    for (int i = 0; i < COUNT_OF(scales); i++) {
        pp_requantisation s = {scales[i][0], scales[i][1], _i, {0}};
        for (int64_t c = 1; c <= 64; c++) {
            SWEEP (a, -UINT8_MAX * c, UINT8_MAX * c + 1, 30) {
                check_total(s, 0, a, c);
                check_total(s, -1, a, c);
            }
        }
    }
}

static float drawn_scale(int64_t exponent)
{
    int64_t significand = draw(0, 3) ? draw(POWER(23), POWER(24) - 1) : POWER(23);
    return ldexpf((float)significand, (int)exponent - 23);
}

/* A total of any size that REQUANT-TAPS allows, or the one that is nearest to a half. */
static void check_drawn(int32_t rounding, int64_t from, int64_t to, int64_t c)
{
    pp_requantisation s = {drawn_scale(from), drawn_scale(to), rounding, {0}};
    int64_t most = rounding == PP_REQUANTISE_TWICE ? INT32_MAX : POWER(39) - 1;
    double half = ((double)draw(-300, 300) + 0.5) * (double)c * s.output_scale / s.input_scale;
    int32_t zero = (int32_t)draw(INT16_MIN, UINT16_MAX);
    check_total(s, zero, draw(-most, most) >> draw(0, 30), c);
    if (fabs(half) < (double)most)
        check_total(s, zero, llround(half), c);
}

/* REQUANT-DIVISOR */
LOOP_TEST(every_divisor_with_drawn_scales, 0, ROUNDINGS)
{
    SWEEP (c, -PP_MAX_INTEGER_TAPS, PP_MAX_INTEGER_TAPS + 1, 5000) {
        draw_seed((uint64_t)c);
        check_drawn(_i, draw(-8, 8), 0, c);
    }
}

LOOP_TEST(every_pair_of_exponents_with_every_size_of_divisor, 0, ROUNDINGS)
{
    const int64_t exponents = 254, sizes = 24;
    SWEEP (i, 0, exponents * exponents * sizes, 20000) {
        draw_seed((uint64_t)i);
        int64_t least = POWER(i % sizes), pair = i / sizes;
        check_drawn(_i, pair / exponents - 126, pair % exponents - 126,
                    limited(draw(least, 2 * least - 1), 1, PP_MAX_INTEGER_TAPS));
    }
}

/* With e = 0, a total of -2^31 gives -M itself. */
static void check_multiplier(int64_t n, int64_t d)
{
    pp_requantisation s = {(float)n, (float)(n < d ? d : 2 * d), PP_REQUANTISE_TWICE, {0}};
    pp_divisor one = {1, 1, 1, false, false};
    int64_t found = -(int64_t)ppi_requantise(s, 0, INT32_MIN, one, INT32_MIN, INT32_MAX);
    int e = 0;
    if (found != multiplier(s.input_scale, s.output_scale, &e) || e != 0 || found >= POWER(31))
        ck_abort_msg("%a / %a has the multiplier %lld", s.input_scale, s.output_scale,
                     (long long)found);
}

/* Each n from `begin` to below `end` for which n * 2^shift leaves the remainder r by d. */
static void check_remainder(int64_t d, int64_t r, int shift, int64_t begin, int64_t end)
{
    int twos = __builtin_ctzll((uint64_t)d);
    if (r % POWER(twos) != 0)
        return;
    int64_t odd = d >> twos, n = (r >> twos) % odd;
    for (int i = twos; i < shift; i++)
        n = (n + n % 2 * odd) / 2;
    for (; n < end; n += odd) {
        if ((n << shift) % d != r)
            ck_abort_msg("the test misses the remainder %lld by %lld", (long long)r, (long long)d);
        if (n >= begin)
            check_multiplier(n, d);
    }
}

/* REQUANT-MULTIPLIER. There are 2^46 pairs of significands n and d. Dividing in double moves M by
 * at most 2^-23, which is below 2 / d, so it matters only where M is that near a half. This tries
 * every pair within 3 / d of one. */
TEST(every_multiplier_near_a_half)
{
    SWEEP (d, POWER(23), POWER(24), 5000) {
        for (int64_t r = d / 2 - 3; r <= (d + 1) / 2 + 3; r++) {
            check_remainder(d, r, 31, POWER(23), d);
            check_remainder(d, r, 30, d, POWER(24));
        }
    }
}

TEST(every_significand_on_either_side)
{
    SWEEP (n, POWER(23), POWER(24), 2000) {
        draw_seed((uint64_t)n);
        int64_t others[] = {POWER(23), POWER(24) - 1, n, draw(POWER(23), POWER(24) - 1)};
        for (int i = 0; i < COUNT_OF(others); i++) {
            check_multiplier(n, others[i]);
            check_multiplier(others[i], n);
        }
    }
}
