/* The classes of cases, open questions and exact selection, on answers worked by hand. */
#include "judge/conventions.h"
#include "poolproof/pool_policy.h"
#include "tests/judge/support.h"

#define MAX_OF_2(input) ONNX(22, "MaxPool", "'kernel_shape':[2],'strides':[2]", input)
#define PLAIN MAX_OF_2(F32(4, "1,2,4,3"))
#define TIED MAX_OF_2(F32(4, "5,5,1,2")) WITH_INDICES
#define TWO_NANS MAX_OF_2(F32(4, "'nan',1,2,'nan'"))
#define ZEROS MAX_OF_2(F32(2, "0.0,-0.0"))
#define SUBNORMAL MAX_OF_2(F32(2, "1e-40,2e-40")) WITH_INDICES
#define INVALID ONNX(22, "MaxPool", "'kernel_shape':[2],'strides':[0]", F32(2, "1,2"))
#define UNDEFINED ONNX(22, "LpPool", "'kernel_shape':[2],'p':0", F32(2, "1,2"))
#define LATE(opset)                                                                                \
    ONNX(opset, "MaxPool", "'kernel_shape':[1],'strides':[2],'ceil_mode':1", F32(4, "1,2,3,4"))
#define NO_WINDOW ONNX(22, "MaxPool", "'kernel_shape':[3],'strides':[2]", F32(2, "1,2"))
#define ONLY_PADDING(op, more) ONNX(22, op, "'kernel_shape':[1],'pads':[1,0]" more, F32(1, "7"))
#define OVERHANG                                                                                   \
    ONNX(22, "AveragePool",                                                                        \
         "'kernel_shape':[3],'strides':[2],'pads':[1,1],'ceil_mode':1,'count_include_pad':1",      \
         F32(4, "1,2,3,4"))
#define UNPOOL(values, indices) ONNX(22, "MaxUnpool", "'kernel_shape':[1]", values "," indices)
#define REPEATS UNPOOL(F32(4, "1,2,4,8"), I64(4, "0,2,0,0"))
#define PLANES(dtype, data) "{'dtype':'" dtype "','shape':[1,2,2],'data':[" data "]}"
#define REPEATS_IN_PLANES                                                                          \
    PYTORCH("max_unpool1d", "'kernel_size':1",                                                     \
            PLANES("float32", "1,2,4,8") "," PLANES("int64", "0,0,0,0"))
#define REPEATS_ACROSS_PLANES UNPOOL(PLANES("float32", "1,2,4,8"), PLANES("int64", "3,0,3,1"))
/* The averages are 1.5 and -1.5. */
#define HALVES(op)                                                                                 \
    CASE("tflite", op "_POOL_2D", "'filter_height':1,'filter_width':2,'stride_h':1,'stride_w':2",  \
         "{'dtype':'int8','shape':[1,1,4,1],'data':[1,2,-1,-2]}")
#define BYTES(data) "{'dtype':'int8','shape':[1,1,2,1],'data':[" data "]}"
#define ROUNDS(rule) .has_integer_rounding = true, .integer_rounding = PP_ROUND_##rule
#define BARE(size) "{'dtype':'float32','shape':[1,1," #size "]}"

#define PASSES OUTCOME_PASS, SYMPTOM_NONE
#define FAILS(symptom) OUTCOME_FAIL, SYMPTOM_##symptom

static const struct {
    const char *test, *result;
    Outcome outcome;
    Symptom symptom;
    Terms terms;
} rulings[] = {
    /* JUDGE-VALID, JUDGE-EXACT */
    {PLAIN, GIVES(F32(2, "2,4")), PASSES, {0}},
    {PLAIN, GIVES(F32(2, "2,4.0000005")), FAILS(WRONG_VALUE), {0}},
    {PLAIN, GIVES(F32(1, "2")), FAILS(WRONG_SHAPE), {0}},
    {PLAIN, GIVES(ROW("float64", 2, "2,4")), FAILS(WRONG_TYPE), {0}},
    {PLAIN, GIVES(F32(2, "2,4") "," I64(2, "1,2")), FAILS(WRONG_TYPE), {0}},
    {PLAIN WITH_INDICES, GIVES(F32(2, "2,4")), FAILS(WRONG_TYPE), {0}},
    {PLAIN WITH_INDICES, GIVES(F32(2, "2,4") "," I64(2, "1,3")), FAILS(WRONG_INDEX), {0}},
    {PLAIN, GIVES(BARE(2)), OUTCOME_CRASH, SYMPTOM_MALFORMED, {0}},
    {PLAIN, REJECTS, FAILS(REFUSED_VALID), {0}},
    {PLAIN, DECLINES, OUTCOME_UNSUPPORTED, SYMPTOM_NONE, {0}},
    {PLAIN, DECLINES, FAILS(UNSUPPORTED_CLAIMED), {.claimed = true}},
    {MAX_OF_2(BARE(4294967298)), GIVES(BARE(2147483649)), PASSES, {0}},
    {MAX_OF_2(BARE(4294967298)), GIVES(BARE(1)), FAILS(WRONG_SHAPE), {0}},
    {MAX_OF_2(F32(2, "'-inf','-inf'")), GIVES(F32(1, "-3.4028235e38")), FAILS(WRONG_VALUE), {0}},

    /* JUDGE-INVALID, JUDGE-UNDEFINED */
    {INVALID, REJECTS, PASSES, {0}},
    {INVALID, GIVES(F32(1, "2")), FAILS(ACCEPTED_INVALID), {0}},
    {INVALID, GIVES(F32(1, "2")), OUTCOME_UNJUDGED, SYMPTOM_NONE, {.trusts_input = true}},
    {INVALID, DECLINES, OUTCOME_UNSUPPORTED, SYMPTOM_NONE, {.claimed = true}},
    {UNDEFINED, GIVES(F32(1, "2")), OUTCOME_UNJUDGED, SYMPTOM_NONE, {0}},

    /* JUDGE-OPEN, JUDGE-STRICT */
    {LATE(22), GIVES(F32(3, "1,3,0")), FAILS(WRONG_SHAPE), {0}},
    {LATE(12), GIVES(F32(2, "1,3")), PASSES, {0}},
    {LATE(12), GIVES(F32(3, "1,3,99")), PASSES, {0}},
    {LATE(12), GIVES(F32(3, "1,4,99")), FAILS(WRONG_VALUE), {0}},
    {LATE(12), GIVES(F32(3, "1,3,99")), FAILS(WRONG_SHAPE), {.strict = true}},
    {LATE(12), REJECTS, FAILS(REFUSED_VALID), {0}},
    {NO_WINDOW, GIVES(F32(0, "")), PASSES, {0}},
    {NO_WINDOW, REJECTS, PASSES, {0}},
    {NO_WINDOW, REJECTS, FAILS(REFUSED_VALID), {.strict = true}},
    {NO_WINDOW, GIVES(F32(1, "2")), FAILS(WRONG_SHAPE), {0}},
    {OVERHANG, GIVES(F32(3, "1,3,2")), PASSES, {0}},
    {OVERHANG, GIVES(F32(3, "1,3,1.3333334")), PASSES, {0}},
    {OVERHANG, GIVES(F32(3, "1,3,1.5")), FAILS(WRONG_VALUE), {0}},
    {OVERHANG, GIVES(F32(3, "1.5,3,2")), FAILS(WRONG_VALUE), {0}},
    {ONLY_PADDING("MaxPool", ""), GIVES(F32(2, "123,7")), PASSES, {0}},
    {ONLY_PADDING("MaxPool", ""), GIVES(F32(2, "123,8")), FAILS(WRONG_VALUE), {0}},
    {ONLY_PADDING("AveragePool", ""), GIVES(F32(2, "'nan',7")), PASSES, {0}},
    {ONLY_PADDING("AveragePool", ",'count_include_pad':1"),
     GIVES(F32(2, "'nan',7")),
     FAILS(WRONG_VALUE),
     {0}},
    {TWO_NANS, GIVES(F32(2, "'nan',2")), PASSES, {0}},
    {TWO_NANS, GIVES(F32(2, "1,2")), FAILS(WRONG_VALUE), {.strict = true}},
    {TWO_NANS, GIVES(F32(2, "1,1")), FAILS(WRONG_VALUE), {0}},
    {TWO_NANS WITH_INDICES, GIVES(F32(2, "'nan',2") "," I64(2, "0,2")), PASSES, {0}},
    {TWO_NANS WITH_INDICES, GIVES(F32(2, "'nan',2") "," I64(2, "1,2")), FAILS(WRONG_INDEX), {0}},
    {TWO_NANS WITH_INDICES, GIVES(F32(2, "1,2") "," I64(2, "0,2")), FAILS(WRONG_INDEX), {0}},
    {PYTORCH("max_pool1d", "'kernel_size':2", F32(2, "'nan',1")),
     GIVES(F32(1, "1")),
     FAILS(WRONG_VALUE),
     {0}},

    /* JUDGE-TIE */
    {TIED, GIVES(F32(2, "5,2") "," I64(2, "1,3")), PASSES, {0}},
    {TIED, GIVES(F32(2, "5,2") "," I64(2, "1,3")), FAILS(WRONG_INDEX), {.strict = true}},
    {TIED, GIVES(F32(2, "5,2") "," I64(2, "0,2")), FAILS(WRONG_INDEX), {0}},
    {MAX_OF_2(F32(4, "5,5,5,2")) WITH_INDICES,
     GIVES(F32(2, "5,5") "," I64(2, "2,2")),
     FAILS(WRONG_INDEX),
     {0}},
    {ZEROS, GIVES(F32(1, "-0.0")), PASSES, {0}},
    {ZEROS WITH_INDICES, GIVES(F32(1, "-0.0") "," I64(1, "0")), FAILS(WRONG_INDEX), {0}},
    {MAX_OF_2(F32(2, "-0.0,-1")), GIVES(F32(1, "0.0")), FAILS(WRONG_VALUE), {0}},
    {PYTORCH("max_pool1d", "'kernel_size':2", F32(2, "5,5")) WITH_INDICES,
     GIVES(F32(1, "5") "," I64(1, "1")),
     FAILS(WRONG_INDEX),
     {0}},

    /* UNPOOL-REPEATS */
    {REPEATS, GIVES(F32(4, "1,0,2,0")), PASSES, {0}},
    {REPEATS, GIVES(F32(4, "4,0,2,0")), PASSES, {0}},
    {REPEATS, GIVES(F32(4, "8,0,2,0")), PASSES, {.strict = true}},
    {REPEATS, GIVES(F32(4, "1,0,2,0")), FAILS(WRONG_VALUE), {.strict = true}},
    {REPEATS, GIVES(F32(4, "13,0,2,0")), FAILS(WRONG_VALUE), {0}},
    {REPEATS, GIVES(F32(4, "2,0,2,0")), FAILS(WRONG_VALUE), {0}},
    {REPEATS, GIVES(F32(4, "0,0,2,0")), FAILS(WRONG_VALUE), {0}},
    {REPEATS, GIVES(F32(4, "8,1,2,0")), FAILS(WRONG_VALUE), {0}},
    {REPEATS_IN_PLANES, GIVES(PLANES("float32", "1,0,8,0")), PASSES, {0}},
    {REPEATS_IN_PLANES, GIVES(PLANES("float32", "2,0,4,0")), PASSES, {0}},
    {REPEATS_IN_PLANES, GIVES(PLANES("float32", "2,0,2,0")), FAILS(WRONG_VALUE), {0}},
    {REPEATS_ACROSS_PLANES, GIVES(PLANES("float32", "2,8,0,1")), PASSES, {0}},

    /* JUDGE-STEPS */
    {HALVES("AVERAGE"), GIVES(BYTES("2,-2")), PASSES, {0}},
    {HALVES("AVERAGE"), GIVES(BYTES("3,-1")), FAILS(WRONG_VALUE), {0}},
    {HALVES("AVERAGE"), GIVES(BYTES("3,-3")), PASSES, {.integer_tolerance = 1}},
    {HALVES("AVERAGE"), GIVES(BYTES("1,-1")), PASSES, {.integer_tolerance = 1}},
    {HALVES("AVERAGE"), GIVES(BYTES("2,0")), FAILS(WRONG_VALUE), {.integer_tolerance = 1}},
    {HALVES("AVERAGE"), GIVES(BYTES("4,0")), PASSES, {.integer_tolerance = 2}},
    {HALVES("MAX"), GIVES(BYTES("2,-2")), FAILS(WRONG_VALUE), {.integer_tolerance = 1}},

    /* JUDGE-ROUNDING */
    {HALVES("AVERAGE"), GIVES(BYTES("2,-1")), PASSES, {ROUNDS(HALF_UP)}},
    {HALVES("AVERAGE"), GIVES(BYTES("2,-2")), FAILS(WRONG_VALUE), {ROUNDS(HALF_UP)}},
    {HALVES("AVERAGE"), GIVES(BYTES("1,-2")), PASSES, {ROUNDS(FLOOR)}},
    {HALVES("AVERAGE"), GIVES(BYTES("0,-3")), PASSES, {ROUNDS(FLOOR), .integer_tolerance = 1}},
    {HALVES("AVERAGE"),
     GIVES(BYTES("3,-2")),
     FAILS(WRONG_VALUE),
     {ROUNDS(FLOOR), .integer_tolerance = 1}},

    /* JUDGE-FLUSH */
    {SUBNORMAL, GIVES(F32(1, "0") "," I64(1, "0")), FAILS(WRONG_VALUE), {0}},
    {SUBNORMAL, GIVES(F32(1, "0") "," I64(1, "0")), PASSES, {.flushes_subnormals = true}},
    {PLAIN, GIVES(F32(2, "0,4")), FAILS(WRONG_VALUE), {.flushes_subnormals = true}},
};

LOOP_TEST(answers_get_their_rulings, 0, COUNT_OF(rulings))
{
    Verdict verdict = verdict_on(rulings[_i].test, rulings[_i].result, rulings[_i].terms);
    ck_assert_msg(verdict.outcome == rulings[_i].outcome && verdict.symptom == rulings[_i].symptom,
                  "%s answered with %s: outcome %d, %s, %s", rulings[_i].test, rulings[_i].result,
                  verdict.outcome, symptom_name(verdict.symptom), verdict.message);
}

TEST(a_verdict_points_at_the_first_wrong_cell)
{
    g_autoptr(Case) test = case_of(MAX_OF_2(F32(6, "1,2,3,4,5,6")));
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = {.result = result_of(GIVES(F32(3, "2,3,5")))};
    Verdict verdict = judge(operation, &answer, &(Terms){0});
    ck_assert_str_eq(verdict.message, "output 0 at [0,0,1] is 3; expected 4");
    ck_assert_int_eq(verdict.cell, 1);
    ck_assert_int_eq(verdict.wrong_cells, 2);
    g_autofree bool *wrong = verdict_wrong_cells(&verdict, operation, &answer, &(Terms){0});
    ck_assert(!wrong[0] && wrong[1] && wrong[2]);
}

TEST(the_expected_result_has_the_shape_that_the_backend_chose)
{
    g_autoptr(Case) test = case_of(LATE(12));
    g_autoptr(Operation) operation = operation_from_case(test);
    Verdict verdict = verdict_on(LATE(12), GIVES(F32(3, "1,4,0")), (Terms){0});
    g_autoptr(Result) expected = verdict_expected(&verdict, operation, &(Terms){0});
    ck_assert_int_eq(expected->outputs[0]->cells, 3);
}

LOOP_TEST(a_long_or_broken_reason_stays_valid_text, 0, 3)
{
    g_autoptr(Case) test = case_of(PLAIN);
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autoptr(GString) reason = g_string_new(&"\xff%s%n"[_i]);
    for (int i = 0; i < 200; i++)
        g_string_append(reason, "\xe2\x82\xac");
    Answer answer = {.mishap = SYMPTOM_CRASH, .detail = reason->str};
    Verdict verdict = judge(operation, &answer, &(Terms){0});
    ck_assert_int_eq(verdict.outcome, OUTCOME_CRASH);
    ck_assert(g_utf8_validate(verdict.message, -1, NULL));
    ck_assert(g_str_has_suffix(verdict.message, "\xe2\x82\xac..."));
}

static const struct {
    const char *first, *second, *habit;
} runs[] = {
    {GIVES(F32(2, "'nan','nan'")), GIVES(F32(2, "'nan','nan'")), "nan-wins"},
    {GIVES(F32(2, "1,2")), GIVES(F32(2, "1,2")), "nan-skipped"},
    {GIVES(F32(2, "1,2")), GIVES(F32(2, "'nan','nan'")), "mixed"},
    {GIVES(F32(2, "'nan',2")), GIVES(F32(2, "'nan',2")), "mixed"},
    {GIVES(F32(2, "1,2")), GIVES(F32(2, "9,9")), "nan-skipped"}, /* a failure is no evidence */
};

/* JUDGE-CONVENTION */
LOOP_TEST(a_run_shows_one_convention_or_is_mixed, 0, COUNT_OF(runs))
{
    g_autoptr(GArray) habits = habits_new();
    Verdict first = verdict_on(TWO_NANS, runs[_i].first, (Terms){0});
    Verdict second = verdict_on(TWO_NANS, runs[_i].second, (Terms){0});
    habits_add(habits, &first);
    habits_add(habits, &second);
    ck_assert_int_eq(habits->len, 1);
    ck_assert_str_eq(habit_name(&g_array_index(habits, Habit, 0)), runs[_i].habit);
}
