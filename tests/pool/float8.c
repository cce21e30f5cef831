/* TYPE-FLOAT8's conversions, over every code and every rounding boundary. */
#include <float.h>
#include <math.h>

#include "poolproof/element.h"
#include "spec/trusted/bits.h"
#include "tests/support/suite.h"

enum {
    SIGN = 0x80
};

/* From OCP's table of the two formats. */
static const struct format {
    int fraction_bits, bias;
    unsigned overflow; /* the first code that is not finite */
    double highest, overflows_to;
    float (*widen)(uint8_t);
    uint8_t (*narrow)(float);
} formats[] = {
    {3, 7, 0x7f, 448, NAN, pp_float_from_f8e4m3, pp_f8e4m3_from_float},
    {2, 15, 0x7c, 57344, INFINITY, pp_float_from_f8e5m2, pp_f8e5m2_from_float},
};

/* For `overflow` it gives the number that would come next. */
static double magnitude_of(const struct format *f, unsigned code)
{
    int exponent = (int)(code >> f->fraction_bits);
    double fraction = ldexp(code % (1U << f->fraction_bits), -f->fraction_bits);
    return exponent ? ldexp(1 + fraction, exponent - f->bias) : ldexp(fraction, 1 - f->bias);
}

static void assert_narrows(const struct format *f, float magnitude, unsigned code)
{
    if (f->narrow(magnitude) != code || f->narrow(-magnitude) != (code | SIGN))
        ck_abort_msg("%a narrows to %#x, not %#x", magnitude, f->narrow(magnitude), code);
}

LOOP_TEST(widening_is_exact, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    ck_assert_double_eq(f->widen((uint8_t)(f->overflow - 1)), f->highest);
    for (unsigned code = 0; code <= UINT8_MAX; code++) {
        unsigned magnitude = code % SIGN;
        float wide = f->widen((uint8_t)code);
        double expected = magnitude < f->overflow    ? magnitude_of(f, magnitude)
                          : magnitude == f->overflow ? f->overflows_to
                                                     : NAN;
        int right = isnan(expected) ? isnan(wide) : fabsf(wide) == expected;
        if (!right || !signbit(wide) != (code < SIGN))
            ck_abort_msg("%#x widens to %a", code, wide);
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

LOOP_TEST(narrowing_keeps_nan, 0, COUNT_OF(formats))
{
    const struct format *f = &formats[_i];
    for (int bit = 0; bit < 23; bit++) {
        ck_assert_float_nan(f->widen(f->narrow(ppi_float_of_bits(0x7f800000U | 1U << bit))));
        ck_assert_float_nan(f->widen(f->narrow(ppi_float_of_bits(0xffffffffU << bit))));
    }
}
