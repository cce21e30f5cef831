/* spec/trusted/libm.h, for every tuple of awkward arguments. */
#include "spec/trusted/libm.h"

#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <string.h>

#include "tests/support/tensors.h"
#include "tests/trusted/watch.h"

/* Each number has both signs. They reach every domain error, pole, overflow and underflow. */
static const double numbers[] = {0,       DBL_TRUE_MIN, FLT_TRUE_MIN,   0.5, 1, 2, 2.5, 3, 1e4,
                                 FLT_MAX, DBL_MAX,      __builtin_inf()};

/* Quiet and signalling, with either sign and with payloads. A float takes the upper bits. */
static const uint64_t nans[] = {0x7ff8000000000000U, 0xfff8000000000000U, 0x7fffffffffffffffU,
                                0x7ff4000000000000U, 0xfff0000020000000U};

enum {
    MINUS_ONE = 9, /* at which even an inlined sqrt calls libm */
    FIRST_NAN = 2 * COUNT_OF(numbers),
    ARGUMENTS = FIRST_NAN + COUNT_OF(nans),
};

static double argument_double(int number)
{
    double value = 0;
    if (number >= FIRST_NAN)
        memcpy(&value, &nans[number - FIRST_NAN], sizeof value);
    else
        value = number % 2 ? -numbers[number / 2] : numbers[number / 2];
    return value;
}

/* A conversion would make a NaN quiet. */
static float argument_float(int number)
{
    if (number < FIRST_NAN)
        return (float)argument_double(number);
    uint64_t wide = nans[number - FIRST_NAN];
    uint32_t bits = (uint32_t)(wide >> 63 << 31 | (wide >> 29 & 0x7fffffffU));
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#define TRUSTED(X)                                                                                 \
    X(floorf, float, 1)                                                                            \
    X(floor, double, 1)                                                                            \
    X(ceilf, float, 1)                                                                             \
    X(ceil, double, 1)                                                                             \
    X(round, double, 1)                                                                            \
    X(rintf, float, 1)                                                                             \
    X(fabsf, float, 1)                                                                             \
    X(fabs, double, 1)                                                                             \
    X(fmaf, float, 3)                                                                              \
    X(fma, double, 3)                                                                              \
    X(ppi_sqrtf, float, 1)                                                                         \
    X(ppi_sqrt, double, 1)                                                                         \
    X(ppi_powf, float, 2)                                                                          \
    X(ppi_pow, double, 2)

#define TUPLE_1(T) argument_##T(at[0])
#define TUPLE_2(T) TUPLE_1(T), argument_##T(at[1])
#define TUPLE_3(T) TUPLE_2(T), argument_##T(at[2])

/* The compiler may put its own code in place of a call by name, so both are tried. */
#define DEFINE_CALL(name, T, arity)                                                                \
    static double call_##name(const int *at, bool by_name)                                         \
    {                                                                                              \
        __typeof__(name) *volatile pointer = name;                                                 \
        return by_name ? name(TUPLE_##arity(T)) : pointer(TUPLE_##arity(T));                       \
    }
TRUSTED(DEFINE_CALL)

#define ROW(name, T, arity) {#name, arity, call_##name},
static const struct function {
    const char *name;
    int arity;
    double (*call)(const int *at, bool by_name);
} functions[] = {TRUSTED(ROW)};

static const struct function *tried;

/* Steps through the tuples; false after the last. */
static bool next_tuple(int *at)
{
    for (int i = 0; i < tried->arity; i++) {
        at[i] = (at[i] + 1) % ARGUMENTS;
        if (at[i] != 0)
            return true;
    }
    return false;
}

static void call_tuples(bool in_earnest)
{
    int at[3] = {0};
    const int fixed[3] = {MINUS_ONE, MINUS_ONE, MINUS_ONE};
    do {
        tried->call(in_earnest ? at : fixed, false);
        tried->call(in_earnest ? at : fixed, true);
    } while (next_tuple(at));
}

LOOP_TEST(libm_returns_and_writes_nothing, 0, COUNT_OF(functions))
{
    tried = &functions[_i];
    ck_assert_msg(!writes_memory(call_tuples), "%s writes", tried->name);
}

/* The second call has other NaNs, other flags and another errno. */
LOOP_TEST(a_result_depends_on_the_arguments_alone, 0, COUNT_OF(functions))
{
    tried = &functions[_i];
    int at[3] = {0};
    do {
        int plain[3];
        for (int i = 0; i < 3; i++)
            plain[i] = at[i] < FIRST_NAN ? at[i] : FIRST_NAN;
        errno = 0;
        feclearexcept(FE_ALL_EXCEPT);
        double expected = tried->call(plain, false);
        errno = ERANGE;
        feraiseexcept(FE_ALL_EXCEPT);
        if (!same_value(tried->call(at, false), expected) ||
            !same_value(tried->call(at, true), expected))
            ck_abort_msg("%s differs at arguments %d, %d, %d", tried->name, at[0], at[1], at[2]);
    } while (next_tuple(at));
}

/* The proofs assume no value, but a claim that names pp_floor is read as speaking of the floor. */
TEST(each_is_the_function_of_its_name)
{
    volatile float f = -2.5F, near_f = 1 + FLT_EPSILON;
    volatile double d = -2.5, near_d = 1 + DBL_EPSILON;
    ck_assert(floorf(f) == -3 && floor(d) == -3 && ceilf(f) == -2 && ceil(d) == -2);
    ck_assert(round(d) == -3 && rintf(f) == -2 && rintf(f - 1) == -4);
    ck_assert(fabsf(f) == 2.5F && fabs(d) == 2.5);
    ck_assert(ppi_sqrtf(2) == 0x1.6a09e6p0F && ppi_sqrt(2) == 0x1.6a09e667f3bcdp0);
    ck_assert(ppi_powf(f, 3) == -15.625F && ppi_pow(d, 3) == -15.625);
    ck_assert(ppi_powf(argument_float(FIRST_NAN), 0) == 1 &&
              ppi_pow(1, argument_double(FIRST_NAN)) == 1);

    /* A product that is rounded first gives 0. */
    ck_assert(fmaf(near_f, near_f, -1 - 2 * FLT_EPSILON) == FLT_EPSILON * FLT_EPSILON);
    ck_assert(fma(near_d, near_d, -1 - 2 * DBL_EPSILON) == DBL_EPSILON * DBL_EPSILON);
    /* A sum that is rounded to double first lands on a half, and then goes up. */
    ck_assert(fmaf(near_f, 0x1p-24F * (1 - FLT_EPSILON), near_f) == near_f);
}
