/* TYPE-HALF and TYPE-FLOAT8, over every value and every rounding boundary; and the trusted bit
 * casts. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "poolproof/element.h"
#include "spec/trusted/bits.h"
#include "tests/support/suite.h"

#define AS_16_BITS(suffix)                                                                         \
    static float widen_##suffix(uint16_t bits)                                                     \
    {                                                                                              \
        return pp_float_from_##suffix((uint8_t)bits);                                              \
    }                                                                                              \
    static uint16_t narrow_##suffix(float value)                                                   \
    {                                                                                              \
        return pp_##suffix##_from_float(value);                                                    \
    }
AS_16_BITS(f8e4m3)
AS_16_BITS(f8e5m2)

static const struct format {
    int fraction_bits, bias;
    unsigned sign, overflow; /* the sign bit, and the first magnitude that is not finite */
    double overflows_to;
    float (*widen)(uint16_t);
    uint16_t (*narrow)(float);
} formats[] = {
    {10, 15, 0x8000, 0x7c00, INFINITY, pp_float_from_f16, pp_f16_from_float},
    {7, 127, 0x8000, 0x7f80, INFINITY, pp_float_from_bf16, pp_bf16_from_float},
    {3, 7, 0x80, 0x7f, NAN, widen_f8e4m3, narrow_f8e4m3},
    {2, 15, 0x80, 0x7c, INFINITY, widen_f8e5m2, narrow_f8e5m2},
};

/* IEEE 754's formula. For `overflow` it gives the number that would come next. */
static double magnitude_of(const struct format *f, unsigned bits)
{
    int exponent = (int)(bits >> f->fraction_bits);
    double fraction = ldexp(bits % (1U << f->fraction_bits), -f->fraction_bits);
    return exponent ? ldexp(1 + fraction, exponent - f->bias) : ldexp(fraction, 1 - f->bias);
}

static void assert_narrows(const struct format *f, float magnitude, unsigned bits)
{
    if (f->narrow(magnitude) != bits || f->narrow(-magnitude) != (bits | f->sign))
        ck_abort_msg("%a narrows to %#x, not %#x", magnitude, f->narrow(magnitude), bits);
}

LOOP_TEST(widening_is_exact, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    for (unsigned bits = 0; bits < 2 * f->sign; bits++) {
        unsigned magnitude = bits & ~f->sign;
        float wide = f->widen((uint16_t)bits);
        double expected = magnitude == f->overflow ? f->overflows_to : magnitude_of(f, magnitude);
        int right =
            magnitude > f->overflow || isnan(expected) ? isnan(wide) : fabsf(wide) == expected;
        if (!right || !signbit(wide) != (bits < f->sign))
            ck_abort_msg("%#x widens to %a", bits, wide);
    }
}

LOOP_TEST(narrowing_rounds_to_nearest_and_ties_to_even, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    for (unsigned below = 0; below < f->overflow; below++) {
        float halfway = (float)((magnitude_of(f, below) + magnitude_of(f, below + 1)) / 2);
        assert_narrows(f, (float)magnitude_of(f, below), below);
        assert_narrows(f, nextafterf(halfway, 0), below);
        assert_narrows(f, halfway, below + below % 2);
        assert_narrows(f, nextafterf(halfway, INFINITY), below + 1);
    }
    assert_narrows(f, FLT_TRUE_MIN, 0);
    assert_narrows(f, FLT_MAX, f->overflow);
    assert_narrows(f, INFINITY, f->overflow);
}

/* A payload in the dropped bits must not become an infinity, nor a full one carry into the sign. */
LOOP_TEST(narrowing_keeps_nan, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    for (int bit = 0; bit < 23; bit++) {
        ck_assert_float_nan(f->widen(f->narrow(ppi_float_of_bits(0x7f800000U | 1U << bit))));
        ck_assert_float_nan(
            f->widen(f->narrow(ppi_float_of_bits(0xffc00000U | ((2U << bit) - 1)))));
    }
}

/* spec/trusted/values.h is true only if no two NaNs can be told apart. */
TEST(bit_casts_copy_the_bits)
{
    ck_assert_uint_eq(ppi_bits_of_float(1), 0x3f800000U);
    ck_assert_uint_eq(ppi_bits_of_float(-0.0f), 0x80000000U);
    ck_assert_float_eq(ppi_float_of_bits(0xff7fffffU), -FLT_MAX);
    for (uint64_t wide = 0; wide <= UINT32_MAX; wide += 4099) {
        uint32_t bits = (uint32_t)wide;
        uint32_t copied;
        float value = ppi_float_of_bits(bits);
        memcpy(&copied, &value, sizeof copied);
        if (copied != bits || ppi_bits_of_float(value) != (isnan(value) ? PPI_QUIET_NAN : bits))
            ck_abort_msg("%#x does not survive", bits);
    }
}
