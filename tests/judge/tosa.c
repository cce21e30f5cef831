/* TOSA's accuracy rules, on answers worked from its specification. */
#include "tests/judge/support.h"

#define IMAGE(dtype, width, data)                                                                  \
    "{'dtype':'" dtype "','shape':[1,1," #width ",1],'data':[" data "]}"
#define TOSA(op, dtype, width, more, data)                                                         \
    "'dialect':'tosa','op':'" op "','attributes':{'kernel':[1," #width "],'stride':[1,1]" more     \
    "},'inputs':[" IMAGE(dtype, width, data) "]"

/* One window, and the answer for it. */
#define MAXIMUM(dtype, more, data, answer)                                                         \
    TOSA("MAX_POOL2D", dtype, 2, more, data), GIVES(IMAGE(dtype, 1, answer))
#define MEAN(dtype, width, more, data, answer)                                                     \
    TOSA("AVG_POOL2D", dtype, width, more, data), GIVES(IMAGE(dtype, 1, answer))
#define IGNORE ",'nan_mode':'IGNORE'"
#define IN_FP16 ",'acc_type':'FP16'"

/* One cell, with padding that makes the kernel's area 90 or 91. */
#define PADDED(area, pad, more, answer)                                                            \
    "'dialect':'tosa','op':'AVG_POOL2D','attributes':{'kernel':[1," #area "],'stride':[1,1],"      \
    "'pad':[0,0," #pad ",0]" more "},'inputs':[" IMAGE("float16", 1, "1024") "]",                  \
        GIVES(IMAGE("float16", 1, answer))

static const struct {
    const char *test, *result;
    bool passes;
    Terms terms;
} rulings[] = {
    /* TOSA-MAX */
    {MAXIMUM("float32", "", "-0.0,0.0", "0.0"), true, {0}},
    {MAXIMUM("float32", "", "-0.0,0.0", "-0.0"), true, {0}},
    {MAXIMUM("float32", "", "0.0,-1", "-0.0"), true, {0}},
    {MAXIMUM("float16", "", "9.5367431640625e-07,-1", "0.0"), true, {0}},
    {MAXIMUM("bfloat16", "", "-1e-39,-1", "0.0"), true, {0}},
    {MAXIMUM("float32", "", "1e-40,2e-40", "1e-40"), false, {0}},
    {MAXIMUM("float32", "", "0.0,-1", "1e-40"), false, {0}},
    {MAXIMUM("float16", "", "6.103515625e-05,-1", "0.0"), false, {0}},
    {MAXIMUM("float32", "", "1,2", "2.0000002"), false, {0}},
    {MAXIMUM("float32", "", "'nan',0", "0"), false, {0}},
    {MAXIMUM("float32", IGNORE, "'nan',0", "'nan'"), false, {0}},
    {MAXIMUM("float32", IGNORE, "'nan',0", "-0.0"), true, {0}},
    {MAXIMUM("float32", IGNORE, "'nan','nan'", "'-inf'"), false, {0}},
    {MAXIMUM("int8", "", "1,-1", "0"), false, {0}},

    /* TOSA-MEAN: 2 units of 5/3 * 2^-11 reach from 1.66504 to 1.66829. */
    {MEAN("float16", 3, "", "1,2,2", "1.666015625"), true, {0}},
    {MEAN("float16", 3, "", "1,2,2", "1.66796875"), true, {0}},
    {MEAN("float16", 3, "", "1,2,2", "1.6689453125"), false, {0}},
    {MEAN("float16", 3, "", "1,2,2", "1.6640625"), false, {0}},
    /* A unit is 1/2. Of them there are 2, or 6 for three taps summed in float16. */
    {MEAN("float16", 3, "", "1024,1024,1024", "1025"), true, {0}},
    {MEAN("float16", 3, "", "1024,1024,1024", "1026"), false, {0}},
    {MEAN("float16", 3, IN_FP16, "1024,1024,1024", "1027"), true, {0}},
    {MEAN("float16", 3, IN_FP16, "1024,1024,1024", "1028"), false, {0}},
    {PADDED(90, 89, "", "1026"), false, {0}},
    {PADDED(91, 90, "", "1026"), true, {0}},
    {MEAN("bfloat16", 2, "", "128,128", "129"), true, {0}},
    {MEAN("bfloat16", 2, "", "128,128", "130"), false, {0}},
    {MEAN("float32", 2, "", "8388608,8388608", "8388614"), true, {0}},
    {MEAN("float32", 2, "", "8388608,8388608", "8388615"), false, {0}},
    /* The bound follows the magnitudes, and is never below twice the smallest normal number. */
    {MEAN("float16", 2, "", "1024,-1024", "-1"), true, {0}},
    {MEAN("float16", 2, "", "1024,-1024", "1.001"), false, {0}},
    {MEAN("float16", 2, "", "3e-5,3e-5", "-0.0"), true, {0}},
    {MEAN("float16", 2, "", "0,0", "0.0001220703125"), true, {0}},
    {MEAN("float16", 2, "", "0,0", "0.0001222"), false, {0}},
    {MEAN("int8", 2, "", "2,2", "3"), false, {0}},

    /* TOSA-MEAN-LIMITLESS */
    {MEAN("float16", 2, "", "65504,65504", "1"), true, {0}},
    {MEAN("float16", 2, "", "65440,65440", "1"), false, {0}},

    /* TOSA-MEAN-SPECIAL */
    {MEAN("float32", 2, "", "'nan',1", "1"), false, {0}},
    {MEAN("float32", 2, "", "'inf','-inf'", "'inf'"), false, {0}},
    {MEAN("float16", 2, "", "'inf',1", "65504"), false, {0}},
    {MEAN("float16", 2, "", "'inf',1", "'nan'"), false, {0}},

    /* TOSA-SUM-OVERFLOW */
    {MEAN("float16", 2, IN_FP16, "40000,40000", "'inf'"), true, {0}},
    {MEAN("float16", 2, IN_FP16, "40000,40000", "'-inf'"), false, {0}},
    {MEAN("float16", 2, IN_FP16, "40000,40000", "'nan'"), false, {0}},
    {MEAN("float16", 2, IN_FP16, "40000,40000", "32752"), false, {0}},
    {MEAN("float16", 2, IN_FP16, "40000,-40000", "'inf'"), false, {0}},
    {MEAN("float16", 2, "", "40000,40000", "'inf'"), false, {0}},
    {MEAN("float16", 3, IN_FP16, "-40000,-40000,'inf'", "'nan'"), true, {0}},
    {MEAN("float32", 2, "", "3e38,3e38", "3e38"), true, {0}},

    /* TOSA-PROFILE */
    {MEAN("float16", 3, "", "1024,1024,1024", "1026"),
     true,
     {.has_accumulator = true, .accumulator = DTYPE_FLOAT16}},
    {MEAN("float16", 3, "", "1024,1024,1024", "1025"),
     true,
     {.has_accumulator = true, .accumulator = DTYPE_FLOAT64}},
    {MEAN("float16", 3, IN_FP16, "1024,1024,1024", "1028"),
     false,
     {.has_accumulator = true, .accumulator = DTYPE_FLOAT16}},
};

LOOP_TEST(answers_get_their_rulings, 0, COUNT_OF(rulings))
{
    Verdict verdict = verdict_on(rulings[_i].test, rulings[_i].result, rulings[_i].terms);
    ck_assert_msg(rulings[_i].passes ? verdict.outcome == OUTCOME_PASS
                                     : verdict.symptom == SYMPTOM_WRONG_VALUE,
                  "%s answered with %s: outcome %d, %s", rulings[_i].test, rulings[_i].result,
                  verdict.outcome, verdict.message);
}

TEST(a_failure_shows_the_range_that_tosa_allows)
{
    Verdict verdict = verdict_on(MEAN("float16", 3, "", "1,2,2", "2"), (Terms){0});
    ck_assert_double_eq(verdict.low, 1.6650390625);
    ck_assert_double_eq(verdict.high, 1.66796875);
}

/* TOL-VAGUE: 90 taps in float16 may be off by 9%. */
TEST(a_pass_that_leans_on_a_wide_bound_says_so)
{
    Verdict wide = verdict_on(PADDED(90, 89, IN_FP16, "1100"), (Terms){0});
    Verdict limitless = verdict_on(MEAN("float16", 2, "", "65504,65504", "1"), (Terms){0});
    Verdict cancelled = verdict_on(MEAN("float16", 2, "", "1024,-1024", "-1"), (Terms){0});
    ck_assert(wide.outcome == OUTCOME_PASS && wide.too_wide);
    ck_assert(limitless.too_wide);
    ck_assert(!cancelled.too_wide);
}
