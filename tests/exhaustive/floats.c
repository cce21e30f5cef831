/* Every conversion between float and another float type, against arithmetic in double. */
#include <float.h>
#include <math.h>

#include "spec/trusted/bits.h"
#include "tests/exhaustive/sweep.h"
#include "tests/support/tensors.h"

#define QUIET_BIT 0x400000U

#define AS_16_BITS(suffix)                                                                         \
    static float widen_##suffix(uint16_t code)                                                     \
    {                                                                                              \
        return pp_float_from_##suffix((uint8_t)code);                                              \
    }                                                                                              \
    static uint16_t narrow_##suffix(float value)                                                   \
    {                                                                                              \
        return pp_##suffix##_from_float(value);                                                    \
    }
AS_16_BITS(f8e4m3)
AS_16_BITS(f8e5m2)

static const struct format {
    int fraction_bits, bias;
    unsigned sign, overflow, nan; /* the sign bit, the first code that is not finite, and NaN */
    float (*widen)(uint16_t);
    uint16_t (*narrow)(float);
} formats[] = {
    {10, 15, 0x8000, 0x7c00, 0x7e00, pp_float_from_f16, pp_f16_from_float},
    {7, 127, 0x8000, 0x7f80, 0x7fc0, pp_float_from_bf16, pp_bf16_from_float},
    {3, 7, 0x80, 0x7f, 0x7f, widen_f8e4m3, narrow_f8e4m3},
    {2, 15, 0x80, 0x7c, 0x7e, widen_f8e5m2, narrow_f8e5m2},
};

/* IEEE 754's formula. For `overflow` it gives the number that would come next. */
static double magnitude_of(const struct format *f, unsigned code)
{
    int exponent = (int)(code >> f->fraction_bits);
    double fraction = ldexp(code % (1U << f->fraction_bits), -f->fraction_bits);
    return exponent ? ldexp(1 + fraction, exponent - f->bias) : ldexp(fraction, 1 - f->bias);
}

/* TYPE-HALF TYPE-FLOAT8 TYPE-NAN */
LOOP_TEST(every_code_widens_exactly, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    for (unsigned code = 0; code < 2 * f->sign; code++) {
        unsigned size = code & ~f->sign;
        uint32_t expected = size < f->overflow ? bits_in((float)magnitude_of(f, size))
                            : f->nan == f->overflow
                                ? bits_in(INFINITY) | QUIET_BIT
                                : bits_in(INFINITY) | (size - f->overflow)
                                                          << (23 - f->fraction_bits);
        uint32_t loose = RETURN_MAY_QUIETEN && size > f->overflow ? QUIET_BIT : 0;
        uint32_t wide = bits_in(f->widen((uint16_t)code));
        if ((wide | loose) != (expected | loose | (code < f->sign ? 0 : bits_in(-0.0F))))
            ck_abort_msg("%#x widens to %#x", code, wide);
    }
}

/* Entry k is halfway between the codes k - 1 and k. */
static double halfway[0x8000];

static void find_halves(const struct format *f)
{
    halfway[0] = 0;
    for (unsigned code = 1; code <= f->overflow; code++)
        halfway[code] = (magnitude_of(f, code - 1) + magnitude_of(f, code)) / 2;
    halfway[f->overflow + 1] = INFINITY;
}

/* No neighbour of the code is nearer, and one is as near only if the code is even. */
static bool is_nearest(const struct format *f, unsigned code, double magnitude)
{
    if (code > f->overflow)
        return false;
    if (magnitude == halfway[code] || magnitude == halfway[code + 1])
        return magnitude == INFINITY || code % 2 == 0;
    return halfway[code] < magnitude && magnitude < halfway[code + 1];
}

static void check_narrowing(const struct format *f, float value)
{
    unsigned code = f->narrow(value), sign = signbit(value) ? f->sign : 0;
    if (isnan(value) ? code != f->nan : !is_nearest(f, code ^ sign, fabsf(value)))
        ck_abort_msg("%#x, which is %a, narrows to %#x", bits_in(value), value, code);
}

/* TYPE-HALF TYPE-FLOAT8 */
LOOP_TEST(every_float_narrows_to_the_nearest, 0, COUNT_OF(formats))
{
    find_halves(&formats[_i]);
    SWEEP (bits, 0, POWER(32), 100000)
        check_narrowing(&formats[_i], float_with((uint32_t)bits));
}

/* What a sample would miss. */
LOOP_TEST(so_do_those_at_a_boundary, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    find_halves(f);
    for (unsigned code = 0; code <= f->overflow + 1; code++) {
        uint32_t half = bits_in((float)halfway[code]);
        uint32_t near[] = {half - 1, half, half + 1, bits_in((float)magnitude_of(f, code))};
        for (int i = 0; i < COUNT_OF(near); i++) {
            check_narrowing(f, float_with(near[i]));
            check_narrowing(f, -float_with(near[i]));
        }
    }
}

static double last_place[0x100];

static double value_of(uint32_t bits)
{
    uint32_t exponent = bits >> 23 & 0xff, fraction = bits & 0x7fffff;
    if (exponent == 0xff)
        return fraction ? NAN : bits >> 31 ? -INFINITY : INFINITY;
    double size = (fraction + (exponent ? 0x1p23 : 0)) * last_place[exponent];
    return bits >> 31 ? -size : size;
}

/* The double is the float's own value, so the two compare alike with anything. The next pattern
 * checks that directly. The trusted casts of bits.h are checked on the way. */
static void check_float(uint32_t bits)
{
    volatile float value = ppi_float_of_bits(bits), next = float_with(bits + 1);
    volatile double wide = value, wide_next = next;
    volatile float back = (float)wide;
    double expected = value_of(bits);
    bool right = (value < next) == (wide < wide_next) && (value > next) == (wide > wide_next);
    if (isnan(expected))
        right &= isnan(wide) && bits_in(back) == (bits | QUIET_BIT) &&
                 ppi_bits_of_float(value) == 0x7fc00000U;
    else
        right &= wide == expected && !signbit(wide) == !(bits >> 31) && bits_in(back) == bits &&
                 bits_in(value) == bits && ppi_bits_of_float(value) == bits;
    if (!right)
        ck_abort_msg("%#x widens to %a, and comes back as %#x", bits, wide, bits_in(back));
}

/* TYPE-FLOAT */
TEST(every_float_survives_a_double)
{
    for (uint32_t exponent = 0; exponent < 0x100; exponent++)
        last_place[exponent] = ldexp(1, (exponent ? (int)exponent : 1) - 150);
    for (uint32_t sign_and_exponent = 0; sign_and_exponent < 0x200; sign_and_exponent++) {
        check_float(sign_and_exponent << 23);
        check_float((sign_and_exponent << 23) - 1);
    }
    SWEEP (bits, 0, POWER(32), 100000)
        check_float((uint32_t)bits);
}
