/* What passes where the output has its own scale, and who is sent such a case. */
#include "suite/suite.h"
#include "tests/judge/support.h"

#define QUANTISED(dtype, shape, data, scale, zero_point)                                           \
    "{'dtype':'" dtype "','shape':[" shape "],'data':[" data "],'scale':" #scale                   \
    ",'zero_point':" #zero_point "}"
#define TO(scale, zero_point)                                                                      \
    ",'output_quantization':{'scale':" #scale ",'zero_point':" #zero_point "}"
#define QDQ(op, size, data, scale)                                                                 \
    ONNX(22, "Global" op "Pool", "", QUANTISED("int8", "1,1," #size, data, 1, 0)) TO(scale, 3)
#define MEAN(size, data, scale)                                                                    \
    "'dialect':'tflite','op':'MEAN','attributes':{'axis':[1,2]},'inputs':[" QUANTISED(             \
        "int8", "1,1," #size ",1", data, 1, 0) "]" TO(scale, 3)

/* The answers that pass a case of one output cell: those from `low` to `high`. */
static void assert_allows(const Case *test, int64_t low, int64_t high)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = {.result = operation_run(operation, PATH_REF)};
    ck_assert_msg(answer.result->status == RESULT_OK, "%s", answer.result->error);
    const DtypeInfo *type = dtype_info(test->inputs[0]->dtype);
    int64_t last = MIN(high + 2, (int64_t)type->highest);
    for (int64_t value = MAX(low - 2, (int64_t)type->lowest); value <= last; value++) {
        tensor_set_int(answer.result->outputs[0], 0, value);
        Verdict verdict = judge(operation, &answer, &(Terms){0});
        ck_assert_msg((verdict.outcome == OUTCOME_PASS) == (low <= value && value <= high),
                      "%d: %s", (int)value, verdict.message);
    }
}

static const struct {
    const char *test;
    int low, high; /* with the zero point of 3 */
} ranges[] = {
    {QDQ("Average", 3, "1,0,0", 1), 3, 3},
    {QDQ("Average", 2, "1,0", 1), 3, 4},
    {QDQ("Average", 2, "-1,-2", 1), 1, 2},
    {QDQ("Average", 4, "5,0,0,0", 1), 4, 4},
    {QDQ("Max", 2, "5,0", 2), 5, 6},
    /* 2.5 less 3e-7 is within float32's error, and less 3e-5 is not. */
    {QDQ("Max", 2, "5,0", 2.0000002), 5, 6},
    {QDQ("Max", 2, "5,0", 2.00002), 5, 5},
    {QDQ("Max", 2, "100,0", 0.5), 127, 127},
    {QDQ("Max", 2, "-100,-100", 0.5), -128, -128},
    /* Four taps have a shift of 1, and eight of 2. */
    {MEAN(4, "5,0,0,0", 1), 4, 5},
    {MEAN(4, "7,0,0,0", 1), 5, 5},
    {MEAN(4, "-7,0,0,0", 1), 1, 1},
    {MEAN(8, "11,0,0,0,0,0,0,0", 1), 4, 5},
    {MEAN(8, "10,0,0,0,0,0,0,0", 1), 4, 4},
    {MEAN(5, "-7,0,0,0,0", 1), 1, 2},
    /* Without a shift there is one rounding. */
    {MEAN(3, "4,0,0", 1), 4, 4},
};

/* TOL-REQUANT TOL-REQUANT-TWICE JUDGE-REQUANTISED */
LOOP_TEST(a_neighbour_passes_only_near_a_half, 0, COUNT_OF(ranges))
{
    g_autoptr(Case) test = case_of(ranges[_i].test);
    assert_allows(test, ranges[_i].low, ranges[_i].high);
}

/* The average is 20000.8. A float32 sum of 1,000 such taps may be off by 1.2 steps. */
static void fill_long_row(Case *test, const pp_shape *shape)
{
    tensor_unref(test->inputs[0]);
    Tensor *x = test->inputs[0] = tensor_new(DTYPE_INT16, shape);
    x->quantised = true;
    x->scale = 1;
    test->output_quantisation.zero_point = 0;
    for (int64_t cell = 0; cell < x->cells; cell++)
        tensor_set_int(x, cell, 20000 + (cell % 5 != 0));
}

/* TOL-REQUANT */
TEST(a_definition_that_adds_integers_allows_less)
{
    g_autoptr(Case) in_float = case_of(QDQ("Average", 1, "0", 1)), exact = case_of(MEAN(1, "0", 1));
    fill_long_row(in_float, SHAPE(1, 1, 1000));
    fill_long_row(exact, SHAPE(1, 1, 1000, 1));
    assert_allows(in_float, 20000, 20002);
    assert_allows(exact, 20001, 20001);
}

/* TOL-VAGUE */
TEST(a_pass_in_a_wide_range_is_no_evidence)
{
    for (int64_t taps = 50000; taps <= 100000; taps *= 2) {
        g_autoptr(Case) test = case_of(QDQ("Average", 1, "0", 1));
        fill_long_row(test, SHAPE(1, 1, taps));
        g_autoptr(Operation) operation = operation_from_case(test);
        g_auto(Answer) answer = {.result = operation_run(operation, PATH_REF)};
        tensor_set_int(answer.result->outputs[0], 0, 20050);
        Verdict verdict = judge(operation, &answer, &(Terms){0});
        ck_assert_int_eq(verdict.outcome, OUTCOME_PASS);
        ck_assert_int_eq(verdict.too_wide, taps > 84000);
    }
}

/* REQUANT-ORT-GLOBAL */
TEST(the_global_path_refuses_a_multiplier_of_256)
{
    for (int scale = 511; scale <= 512; scale++) {
        g_autoptr(Case) test = case_of(
            "'dialect':'onnxruntime','op':'QLinearAveragePool','attributes':{'kernel_shape':[2]},"
            "'inputs':[" QUANTISED("int8", "1,1,2", "0,0", 1, 0) "]" TO(1, 0));
        test->inputs[0]->scale = scale;
        g_autoptr(Operation) operation = operation_from_case(test);
        ck_assert_int_eq(operation->class, scale == 512 ? CLASS_INVALID : CLASS_VALID);
    }
}

typedef struct {
    int cases, finer, coarser, equal, odd_zero_point, counted_padding, long_windows;
    int64_t cells, saturated, halves;
} Census;

static void count_case(Census *census, const Case *test, const Operation *operation)
{
    const Tensor *x = test->inputs[0];
    const Quantisation *output = &test->output_quantisation;
    census->cases++;
    census->finer += output->scale < x->scale;
    census->coarser += output->scale > x->scale;
    census->equal += output->scale == x->scale && output->zero_point == x->zero_point;
    census->odd_zero_point += output->zero_point % 2 != 0;
    census->counted_padding +=
        x->zero_point != 0 && operation_cites(operation, "AVG-COUNT-PADDING");
    census->long_windows += x->cells / operation->outputs[0]->cells > 255;

    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    g_autofree Element *elements = operation_elements(operation, 0);
    const DtypeInfo *type = dtype_info(x->dtype);
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++) {
        const Element *element = &elements[cell];
        double value = tensor_get(result->outputs[0], cell);
        if (element->kind == ELEMENT_UNJUDGED)
            continue;
        /* The proved kernel and the judge's own sum must agree. */
        if (value < element->low || value > element->high)
            ck_abort_msg("%s: the reference fails at cell %d", test->id, (int)cell);
        census->cells++;
        census->saturated += element->value < type->lowest || element->value > type->highest;
        census->halves += element->low < element->high;
    }
}

static const char *const operators[] = {
    "MaxPool", "AveragePool",        "GlobalAveragePool",
    "MEAN",    "QLinearAveragePool", "QLinearGlobalAveragePool"};

LOOP_TEST(the_suite_draws_telling_cases, 0, COUNT_OF(operators))
{
    Selection selection = {
        .ops = CHOICES(operators[_i]), .dtypes = CHOICES("int8", "int16"), .level = LEVEL_STANDARD};
    g_autoptr(CaseSuite) suite = suite_new(&selection);
    Census census = {0};
    for (uint64_t place = 0; place < suite_places(suite); place++) {
        g_autoptr(Case) test = suite_case_at(suite, place);
        g_autoptr(Operation) operation = test ? operation_from_case(test) : NULL;
        if (test && case_features(test) == CASE_OUTPUT_QUANTIZATION &&
            operation_has_values(operation) && operation->outputs[0]->cells < 1000)
            count_case(&census, test, operation);
    }
    ck_assert_int_gt(MIN(census.finer, census.coarser), census.cases / 5);
    ck_assert_int_gt(census.odd_zero_point, census.cases / 10);
    ck_assert_int_gt(census.equal, census.cases / 20);
    ck_assert_int_gt(census.long_windows, 3);
    ck_assert_int_gt(census.halves, census.cells / 200);
    ck_assert_int_gt(census.saturated, census.cells / 100);
    ck_assert_int_lt(census.saturated, census.cells / 5);
    if (g_str_has_suffix(operators[_i], "AveragePool") && !strstr(operators[_i], "Global"))
        ck_assert_int_gt(census.counted_padding, census.cases / 10);
}

TEST(an_unlisted_feature_takes_away_only_its_cases)
{
    g_autoptr(CaseSuite) all = suite_new(&(Selection){0});
    g_autoptr(CaseSuite) plain = suite_new(&(Selection){.unlisted = CASE_ALL_FEATURES});
    int requantised = 0;
    for (uint64_t place = 0; place < suite_places(all); place++) {
        g_autoptr(Case) test = suite_case_at(all, place);
        g_autoptr(Case) same = test ? suite_case_named(plain, test->id) : NULL;
        ck_assert(!test || !same == (case_features(test) != 0));
        requantised += test && !same;
    }
    ck_assert_int_gt(requantised, 100);
}
