/* The bounds of spec/tolerance.md: wide enough for every order of summation, and no wider. */
#include <math.h>

#include "judge/tolerance.h"
#include "tests/judge/support.h"
#include "tests/support/random.h"

#define AVERAGE(input) ONNX(22, "GlobalAveragePool", "", input)
#define NORM(p, input) ONNX(22, "GlobalLpPool", "'p':" #p, input)
#define F16(size, data) ROW("float16", size, data)
#define F64(size, data) ROW("float64", size, data)
#define BF16(size, data) ROW("bfloat16", size, data)
#define CHAIN(p, size, input) PYTORCH("lp_pool1d", "'norm_type':" #p ",'kernel_size':" #size, input)
#define TEN_ZEROS ",0,0,0,0,0,0,0,0,0,0"
#define IN_FLOAT16 .has_accumulator = true, .accumulator = DTYPE_FLOAT16

static const struct {
    const char *test, *output;
    bool passes;
    Terms terms;
} answers[] = {
    /* TOL-SUM: 1e8 + 1 is 1e8 in float32, so either 1 may be lost, but nothing near 1e8. */
    {AVERAGE(F32(4, "1e8,1,-1e8,1")), F32(1, "0"), true, {0}},
    {AVERAGE(F32(4, "1e8,1,-1e8,1")), F32(1, "0.5"), true, {0}},
    {AVERAGE(F32(4, "1e8,1,-1e8,1")), F32(1, "40"), false, {0}},
    {AVERAGE(F32(3, "1,2,4")), F32(1, "2.3333335"), true, {0}},
    {AVERAGE(F32(3, "1,2,4")), F32(1, "2.333336"), false, {0}},
    {AVERAGE(F32(3, "1e-20,2e-20,4e-20")), F32(1, "2.33334e-20"), false, {0}},
    {AVERAGE(F32(2, "0,0")), F32(1, "-0.0"), true, {0}},
    {AVERAGE(F32(2, "0,0")), F32(1, "1e-45"), false, {0}},
    {AVERAGE(F64(3, "1,2,4")), F64(1, "2.333333333333333"), true, {0}},
    {AVERAGE(F64(3, "1,2,4")), F64(1, "2.3333332538604736"), false, {0}},
    /* TOL-OUTPUT: 7/3 lies between 2.33203125 and 2.333984375, and nearer the second. */
    {AVERAGE(F16(3, "1,2,4")), F16(1, "2.333984375"), true, {0}},
    {AVERAGE(F16(3, "1,2,4")), F16(1, "2.33203125"), false, {0}},
    /* TOL-ACCUMULATOR, TOL-OVERFLOW */
    {AVERAGE(F16(3, "1,2,4")), F16(1, "2.33203125"), true, {IN_FLOAT16}},
    {AVERAGE(F32(3, "1,2,4")), F32(1, "2.33203125"), false, {IN_FLOAT16}},
    {AVERAGE(F16(4, "30000,30000,30000,30000")), F16(1, "'inf'"), false, {0}},
    {AVERAGE(F16(4, "30000,30000,30000,30000")), F16(1, "'inf'"), true, {IN_FLOAT16}},
    {AVERAGE(F32(2, "3e38,3e38")), F32(1, "3e38"), true, {0}},
    {AVERAGE(F32(2, "3e38,3e38")), F32(1, "'inf'"), true, {0}},
    {AVERAGE(F32(2, "3e38,3e38")), F32(1, "'-inf'"), false, {0}},
    {AVERAGE(F32(2, "3e38,3e38")), F32(1, "1e38"), false, {0}},
    {AVERAGE(F32(4, "3e38,3e38,-3e38,-3e38")), F32(1, "'nan'"), true, {0}},
    {AVERAGE(F32(2, "'inf',1")), F32(1, "'nan'"), false, {0}},
    {AVERAGE(F32(2, "'nan',1")), F32(1, "1"), false, {0}},
    {AVERAGE(F32(3, "-3e38,-3e38,'inf'")), F32(1, "'inf'"), true, {0}},
    /* TOL-UNDERFLOW */
    {AVERAGE(F32(2, "1e-45,1e-45")), F32(1, "0"), true, {0}},
    {AVERAGE(F32(2, "1e-40,1e-40")), F32(1, "0"), false, {0}},
    {AVERAGE(F32(2, "1e-40,1e-40")), F32(1, "0"), true, {.flushes_subnormals = true}},
    /* TOL-LP, TOL-POWER */
    {NORM(2, F32(2, "3,-4")), F32(1, "5.0000005"), true, {0}},
    {NORM(2, F32(2, "3,-4")), F32(1, "5.00002"), false, {0}},
    {NORM(1, F32(2, "3,-4")), F32(1, "-1"), false, {0}},
    {NORM(2, F32(2, "3e30,4e30")), F32(1, "5e30"), true, {0}},
    {NORM(2, F32(2, "3e-30,4e-30")), F32(1, "5e-30"), true, {0}},
    {NORM(2, F32(2, "0,0")), F32(1, "'nan'"), false, {0}},
    {NORM(2, F16(2, "300,400")), F16(1, "'inf'"), false, {0}},
    {NORM(3, F16(2, "0,-1")), F16(1, "1.001"), false, {IN_FLOAT16}},
    {NORM(3, F16(2, "0,-2")), F16(1, "2.002"), true, {IN_FLOAT16}},
    /* TOL-CHAIN. The norm is 624.98. PyTorch gives 632, since it rounds 1/3 to bfloat16, and 0
     * for the last, since the mean of the squares underflows before it is scaled back. */
    {CHAIN(3, 3, BF16(3, "448,480,352")), BF16(1, "632"), true, {0}},
    {CHAIN(3, 3, BF16(3, "448,480,352")), BF16(1, "688"), false, {0}},
    {CHAIN(2, 2, F16(2, "3,4")), F16(1, "5.004"), true, {0}},
    {CHAIN(2, 2, F16(2, "3,4")), F16(1, "5.016"), false, {0}},
    {CHAIN(2, 41, F16(41, "0.0009765625" TEN_ZEROS TEN_ZEROS TEN_ZEROS TEN_ZEROS)),
     F16(1, "0"),
     true,
     {0}},
    /* TOL-ORACLE: sums and powers that leave the range of float64. */
    {AVERAGE(F64(3, "1.5e308,1.5e308,3")), F64(1, "1e308"), true, {0}},
    {AVERAGE(F64(3, "1.5e308,1.5e308,3")), F64(1, "1.000000001e308"), false, {0}},
    {NORM(2, F64(2, "3e200,-4e200")), F64(1, "5e200"), true, {0}},
    {NORM(2, F64(2, "3e200,-4e200")), F64(1, "5.00000001e200"), false, {0}},
    {NORM(2, F64(2, "3e-200,4e-200")), F64(1, "5e-200"), true, {0}},
    {NORM(20, F32(2, "1e30,1e-30")), F32(1, "1e30"), true, {0}},
    {NORM(20, F32(2, "1e30,1e-30")), F32(1, "1.001e30"), false, {0}},
    /* One term on each side of 2^512, where the oracle parts them. */
    {AVERAGE(F64(2, "1e154,2e154")), F64(1, "1.5000000000000003e154"), true, {0}},
    {AVERAGE(F64(2, "1e154,2e154")), F64(1, "1e154"), false, {0}},
};

LOOP_TEST(answers_are_held_to_the_bound, 0, COUNT_OF(answers))
{
    g_autofree char *result = g_strdup_printf(GIVES("%s"), answers[_i].output);
    Verdict verdict = verdict_on(answers[_i].test, result, answers[_i].terms);
    ck_assert_msg((verdict.outcome == OUTCOME_PASS) == answers[_i].passes,
                  "%s answered with %s: %s", answers[_i].test, answers[_i].output, verdict.message);
}

static Case *global_average(int64_t taps)
{
    Case *test = case_new("t", "onnx", 22, "GlobalAveragePool");
    case_add_input(test, tensor_new(DTYPE_FLOAT32, SHAPE(1, 1, taps)));
    return test;
}

static Allowed allowed_for(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autofree Element *elements = operation_elements(operation, 0);
    Arithmetic arithmetic = arithmetic_for(operation, DTYPE_FLOAT32, DTYPE_FLOAT32, false);
    return allowed_values(elements, &arithmetic);
}

/* Adds two terms picked at random until one is left, which can give any tree. */
static float sum_in_any_order(float *terms, int64_t count)
{
    while (count > 1) {
        int64_t taken = draw(0, count - 1);
        float term = terms[taken];
        terms[taken] = terms[--count];
        terms[draw(0, count - 1)] += term;
    }
    return terms[0];
}

LOOP_TEST(every_order_of_summation_passes, 0, 5)
{
    enum {
        MOST_TAPS = 40
    };
    static const int lowest_exponents[] = {-24, -170, -150, 0, 98};
    draw_seed((uint64_t)_i);
    for (int round = 0; round < thinned(2000); round++) {
        int64_t taps = draw(1, MOST_TAPS), spread = draw(0, 1) * draw(0, 6), sign = draw(-1, 0);
        g_autoptr(Case) test = global_average(taps);
        float *x = test->inputs[0]->data;
        for (int64_t i = 0; i < taps; i++)
            x[i] = ldexpf((float)draw(sign * 0xffffff, 0xffffff),
                          lowest_exponents[_i] + (int)draw(0, spread));
        Allowed allowed = allowed_for(test);
        for (int order = 0; order < 12; order++) {
            float terms[MOST_TAPS] = {0}, reciprocal = 1 / (float)taps;
            for (int64_t i = 0; i < taps; i++)
                terms[i] = order % 3 == 0 ? x[i] * reciprocal : x[i];
            float sum = sum_in_any_order(terms, taps);
            float average = order % 3 == 0   ? sum
                            : order % 3 == 1 ? sum * reciprocal
                                             : sum / (float)taps;
            ck_assert_msg(allowed_holds(&allowed, average), "%a is outside [%a, %a]", average,
                          allowed.low, allowed.high);
        }
    }
}

/* Each 2^-24 is lost beside the 1, so this order errs by (n - 1) u: nearly all that the bound
 * allows. */
TEST(the_worst_order_comes_near_the_bound)
{
    g_autoptr(Case) test = global_average(256);
    for (int64_t i = 0; i < 256; i++)
        tensor_set(test->inputs[0], i, i == 0 ? 1 : 0x1p-24);
    Allowed allowed = allowed_for(test);
    ck_assert(allowed_holds(&allowed, 1.0 / 256));
    ck_assert(!allowed_holds(&allowed, (1 - 10 * 0x1p-24) / 256));
}

/* TOL-EXACT, and TOL-SUM's count of non-zero terms. The plain bound would allow 256 lost taps. */
LOOP_TEST(a_lost_tap_shows_in_a_large_window, 0, 2)
{
    bool sparse = _i;
    int64_t taps = sparse ? 65537 : 65536, ones = 0;
    g_autoptr(Case) test = global_average(taps);
    for (int64_t i = 0; i < taps; i += sparse ? 256 : 1, ones++)
        tensor_set(test->inputs[0], i, 1);
    Allowed allowed = allowed_for(test);
    ck_assert(allowed_holds(&allowed, (float)ones / (float)taps));
    ck_assert(!allowed_holds(&allowed, (float)(ones - 1) / (float)taps));
}

/* One window over a row of ones. Its divisor is a power of two. */
static const struct {
    int64_t cells, kernel, padding, count_include_pad, divisor_override;
    float value;
    bool exact;
} rows[] = {
    {2048, 2048, 0, 1, 0, 1, true},
    {1025, 1025, 0, 1, 2, 512.5F, false},
    {2046, 2048, 1, 1, 0, 2046.0F / 2048, false},
    {2048, 2050, 1, 0, 0, 1, false},
    {3, 3, 0, 1, 1, 3, false},
    {1, 1, 0, 1, 0, 1, true},
    {1, 3, 1, 0, 0, 1, false},
};

LOOP_TEST(a_mean_that_is_scaled_to_another_divisor_may_round, 0, COUNT_OF(rows)) /* TOL-RESCALED */
{
    g_autoptr(Case) test = case_new("t", "pytorch", 0, "avg_pool2d");
    case_set_ints(test, "kernel_size", (int64_t[]){1, rows[_i].kernel}, 2);
    case_set_ints(test, "padding", (int64_t[]){0, rows[_i].padding}, 2);
    case_set_int(test, "count_include_pad", rows[_i].count_include_pad);
    if (rows[_i].divisor_override)
        case_set_int(test, "divisor_override", rows[_i].divisor_override);
    case_add_input(test, tensor_new(DTYPE_FLOAT32, SHAPE(1, 1, rows[_i].cells)));
    for (int64_t i = 0; i < rows[_i].cells; i++)
        tensor_set(test->inputs[0], i, 1);
    Allowed allowed = allowed_for(test);
    ck_assert(allowed_holds(&allowed, rows[_i].value));
    ck_assert_int_eq(allowed_holds(&allowed, nextafterf(rows[_i].value, 0)), !rows[_i].exact);
    ck_assert(!allowed_holds(&allowed, rows[_i].value * (1 - 1 / (double)rows[_i].cells)));
}

static const struct {
    double value;
    int taps;
    Dtype storage, accumulator;
    bool vague;
} planes[] = {
    {0.1, 1080 * 1920, DTYPE_FLOAT32, DTYPE_FLOAT32, true},
    {1, 1024 * 1024, DTYPE_FLOAT32, DTYPE_FLOAT32, false},
    {0.1, 112 * 112, DTYPE_FLOAT32, DTYPE_FLOAT32, false},
    {3e38, 2, DTYPE_FLOAT32, DTYPE_FLOAT32, true},
    {0.1, 49, DTYPE_BFLOAT16, DTYPE_FLOAT32, false},
    {0.1, 4, DTYPE_BFLOAT16, DTYPE_BFLOAT16, false},
    {0.1, 49, DTYPE_FLOAT16, DTYPE_FLOAT16, true},
};

LOOP_TEST(a_wide_bound_is_vague, 0, COUNT_OF(planes)) /* TOL-VAGUE */
{
    g_autoptr(Case) test = case_new("t", "onnx", 22, "GlobalAveragePool");
    case_add_input(test, tensor_new(planes[_i].storage, SHAPE(1, 1, planes[_i].taps)));
    for (int64_t i = 0; i < planes[_i].taps; i++)
        tensor_set(test->inputs[0], i, planes[_i].value);
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autofree Element *element = operation_elements(operation, 0);
    Arithmetic arithmetic =
        arithmetic_for(operation, planes[_i].storage, planes[_i].accumulator, false);
    Allowed allowed = allowed_values(element, &arithmetic);
    ck_assert_int_eq(allowed_is_vague(&allowed, element, &arithmetic), planes[_i].vague);
}
