/* spec/trusted/bits.h. tests/exhaustive/floats.c tries every pattern. */
#include "spec/trusted/bits.h"

#include <float.h>
#include <math.h>

#include "tests/support/suite.h"
#include "tests/trusted/watch.h"

static const struct {
    uint32_t bits;
    float value;
} numbers[] = {{0, 0},           {0x80000000U, -0.0F},    {1, FLT_TRUE_MIN},
               {0x3f800000U, 1}, {0xff7fffffU, -FLT_MAX}, {0xff800000U, -INFINITY}};

static const uint32_t nans[] = {0x7f800001U, 0x7fbfffffU, 0x7fc00000U,
                                0x7fffffffU, 0xff800001U, 0xffc00000U};

TEST(the_casts_copy_a_number)
{
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        ck_assert_uint_eq(ppi_bits_of_float(numbers[i].value), numbers[i].bits);
        ck_assert_mem_eq(&(float){ppi_float_of_bits(numbers[i].bits)}, &numbers[i].value, 4);
    }
}

TEST(the_casts_tell_no_two_nans_apart)
{
    for (int i = 0; i < COUNT_OF(nans); i++) {
        ck_assert_float_nan(ppi_float_of_bits(nans[i]));
        ck_assert_uint_eq(ppi_bits_of_float(ppi_float_of_bits(nans[i])), 0x7fc00000U);
    }
}

static void cast(bool in_earnest)
{
    (void)ppi_bits_of_float(ppi_float_of_bits(0));
    for (int i = 0; in_earnest && i < COUNT_OF(numbers); i++)
        (void)ppi_bits_of_float(ppi_float_of_bits(numbers[i].bits));
    for (int i = 0; in_earnest && i < COUNT_OF(nans); i++)
        (void)ppi_bits_of_float(ppi_float_of_bits(nans[i]));
}

TEST(the_casts_write_nothing)
{
    ck_assert(!writes_memory(cast));
}
