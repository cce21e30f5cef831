/* Verdicts on graphs, worked out by hand from spec/graph.md; and correct optimisers on odd values. */
#include "case/steps.h"
#include "suite/suite.h"
#include "tests/faults/catalogue.h"
#include "tests/judge/support.h"

#define BEFORE(steps) ",'before':[" steps "]"
#define PAD(pads, value) "{'op':'Pad','attributes':{'pads':[" pads "],'value':" value "}}"
#define RELU "{'op':'Relu'}"
#define STEP(op, attributes) "{'op':'" op "','attributes':{'kernel_shape':" attributes "}}"
#define MAXIMUM(attributes, input) ONNX(22, "MaxPool", "'kernel_shape':" attributes, input)
#define MEAN(attributes, input) ONNX(22, "AveragePool", "'kernel_shape':" attributes, input)
#define F16(size, data) ROW("float16", size, data)
#define INT8S(size, data) ROW("int8", size, data)
#define QUANTISED(size, data)                                                                      \
    "{'dtype':'int8','scale':0.5,'zero_point':3,'shape':[1,1," #size "],'data':[" data "]}"
#define NHWC(size, data) "{'dtype':'int8','shape':[1,1," #size ",1],'data':[" data "]}"
#define PAIRS "'padding':'VALID','filter_height':1,'filter_width':2,'stride_h':1,'stride_w':2"

#define PADDED_MAXIMUM MAXIMUM("[2],'strides':[2]", F32(2, "-4,-3")) BEFORE(PAD("1,1", "0"))
#define INDEXED_AFTER_PAD                                                                          \
    MAXIMUM("[2],'strides':[2]", F32(2, "-4,-3")) BEFORE(PAD("1,1", "'-inf'")) WITH_INDICES
/* The first window is {own padding, Pad, 6}. */
#define PADDED_TWICE MEAN("[3],'pads':[1,0]", F32(2, "6,12")) BEFORE(PAD("1,0", "0"))
#define CLIPPED_MEAN MEAN("[2]", F32(2, "-4,2")) BEFORE(RELU)
#define CLIPPED_NAN MAXIMUM("[2]", F32(3, "'nan',1,2")) BEFORE(RELU)
#define CLIPPED_TIE                                                                                \
    PYTORCH("max_pool1d", "'kernel_size':2", F32(2, "-4,-2")) BEFORE(RELU) WITH_INDICES
/* The means are 2049 and -2048, and float16 holds 2048 and 2050. */
#define CANCELLING                                                                                 \
    MEAN("[2]", F16(4, "2048,2050,-2048,-2048")) BEFORE(STEP("AveragePool", "[2],'strides':[2]"))
/* The means are 2048 and 2049, which tie once they are rounded. */
#define ROUNDED_TIE                                                                                \
    PYTORCH("max_pool1d", "'kernel_size':3", F16(6, "2048,2048,2048,2050,8,8"))                    \
    BEFORE("{'op':'avg_pool1d','attributes':{'kernel_size':2}}") WITH_INDICES
/* 1.5 and 2.5 go to 2 and 3, whose mean goes to 3. Without the first rounding it would be 2. */
#define ROUNDED_TWICE                                                                              \
    CASE("tflite", "AVERAGE_POOL_2D", PAIRS, NHWC(4, "1,2,2,3"))                                   \
    BEFORE("{'op':'AVERAGE_POOL_2D','attributes':{" PAIRS "}}")
/* The means are 4.5 and 5, and a half may go either way. */
#define HALF_THEN_MAXIMUM                                                                          \
    MAXIMUM("[2]", QUANTISED(4, "4,5,5,5"))                                                        \
    BEFORE(STEP("AveragePool", "[2],'strides':[2]")) WITH_INDICES
/* The step's last window is {12, overhang}: 12 or 6. */
#define OVERHANGING                                                                                \
    MAXIMUM("[1]", F32(3, "2,4,12"))                                                               \
    BEFORE(STEP("AveragePool", "[2],'strides':[2],'ceil_mode':1,'count_include_pad':1"))
#define HOLLOW MEAN("[1]", F32(1, "5")) BEFORE(STEP("MaxPool", "[1],'pads':[1,0]"))
#define NORM_OF_MEANS                                                                              \
    ONNX(22, "LpPool", "'kernel_shape':[2]", F32(4, "-2,-4,3,5"))                                  \
    BEFORE(STEP("AveragePool", "[2],'strides':[2]"))
/* One by one from the left, float32 loses each of the small terms: 3 of 2^-24 in the first mean. */
#define TINY "5.9604645e-8"
#define FOUR_TINY TINY "," TINY "," TINY "," TINY
#define SIXTEEN_TINY FOUR_TINY "," FOUR_TINY "," FOUR_TINY "," FOUR_TINY
#define LONG_MERGE                                                                                 \
    MEAN("[8]", F32(64, "1," TINY "," TINY "," TINY "," FOUR_TINY "," FOUR_TINY "," FOUR_TINY      \
                        "," SIXTEEN_TINY "," SIXTEEN_TINY "," SIXTEEN_TINY))                       \
    BEFORE(STEP("AveragePool", "[8],'strides':[8]"))

static const struct {
    const char *test, *outputs;
    Symptom symptom;
    Terms terms;
} verdicts[] = {
    /* GRAPH-PAD */
    {PADDED_MAXIMUM, F32(2, "0,0"), SYMPTOM_NONE, {0}},
    {PADDED_MAXIMUM, F32(2, "-4,-3"), SYMPTOM_WRONG_VALUE, {0}},
    {INDEXED_AFTER_PAD, F32(2, "-4,-3") "," I64(2, "1,2"), SYMPTOM_NONE, {0}},
    {INDEXED_AFTER_PAD, F32(2, "-4,-3") "," I64(2, "0,1"), SYMPTOM_WRONG_INDEX, {0}},
    {PADDED_TWICE, F32(2, "3,6"), SYMPTOM_NONE, {0}},
    {PADDED_TWICE, F32(2, "6,9"), SYMPTOM_WRONG_VALUE, {0}},
    {PADDED_TWICE, F32(2, "2,6"), SYMPTOM_WRONG_VALUE, {0}},
    {MAXIMUM("[1]", QUANTISED(1, "-9")) BEFORE(PAD("1,0", "0") "," PAD("0,1", "2")),
     INT8S(3, "3,-9,7"),
     SYMPTOM_NONE,
     {0}},
    /* GRAPH-RELU, GRAPH-ZERO */
    {CLIPPED_MEAN, F32(1, "1"), SYMPTOM_NONE, {0}},
    {CLIPPED_MEAN, F32(1, "0"), SYMPTOM_WRONG_VALUE, {0}},
    {MAXIMUM("[1]", QUANTISED(2, "1,4")) BEFORE(RELU), INT8S(2, "3,4"), SYMPTOM_NONE, {0}},
    {CLIPPED_NAN, F32(2, "'nan',2"), SYMPTOM_NONE, {0}},
    {MEAN("[2]", F32(3, "'nan',1,2")) BEFORE(RELU), F32(2, "0.5,1.5"), SYMPTOM_NONE, {0}},
    {CLIPPED_NAN, F32(2, "1,1"), SYMPTOM_WRONG_VALUE, {0}},
    {CLIPPED_TIE, F32(1, "-0.0") "," I64(1, "0"), SYMPTOM_NONE, {0}},
    {CLIPPED_TIE, F32(1, "0") "," I64(1, "1"), SYMPTOM_WRONG_INDEX, {0}},
    /* GRAPH-POOL */
    {ROUNDED_TWICE, NHWC(1, "3"), SYMPTOM_NONE, {0}},
    {ROUNDED_TWICE, NHWC(1, "2"), SYMPTOM_WRONG_VALUE, {0}},
    {ROUNDED_TWICE,
     NHWC(1, "1"),
     SYMPTOM_NONE,
     {.has_integer_rounding = true, .integer_rounding = PP_ROUND_FLOOR}},
    {ROUNDED_TWICE,
     NHWC(1, "2"),
     SYMPTOM_WRONG_VALUE,
     {.has_integer_rounding = true, .integer_rounding = PP_ROUND_FLOOR}},
    {ROUNDED_TWICE, NHWC(1, "5"), SYMPTOM_NONE, {.integer_tolerance = 1}},
    {ROUNDED_TWICE, NHWC(1, "6"), SYMPTOM_WRONG_VALUE, {.integer_tolerance = 1}},
    /* GRAPH-OPEN */
    {OVERHANGING, F32(2, "3,6"), SYMPTOM_NONE, {0}},
    {OVERHANGING, F32(2, "3,6"), SYMPTOM_WRONG_VALUE, {.strict = true}},
    {OVERHANGING, F32(2, "4,12"), SYMPTOM_WRONG_VALUE, {0}},
    {HOLLOW, F32(2, "77,5"), SYMPTOM_NONE, {0}},
    {HOLLOW, F32(2, "77,6"), SYMPTOM_WRONG_VALUE, {0}},
    /* TOL-GRAPH, TOL-GRAPH-WIDE */
    {CANCELLING, F16(1, "0"), SYMPTOM_NONE, {0}},
    {CANCELLING, F16(1, "0.5"), SYMPTOM_NONE, {0}},
    {CANCELLING, F16(1, "4"), SYMPTOM_WRONG_VALUE, {0}},
    /* The mean is 2048.5, which only rounds down. */
    {MEAN("[2]", F16(8, "2048,2048,2048,2050,0,0,0,-8192"))
         BEFORE(STEP("AveragePool", "[4],'strides':[4]")),
     F16(1, "0.25"),
     SYMPTOM_NONE,
     {0}},
    {NORM_OF_MEANS, F32(1, "5.000002"), SYMPTOM_NONE, {0}},
    {NORM_OF_MEANS, F32(1, "5.0001"), SYMPTOM_WRONG_VALUE, {0}},
    /* TOL-GRAPH-MERGED: all 63 are lost. */
    {LONG_MERGE, F32(1, "0.015625"), SYMPTOM_NONE, {0}},
    {LONG_MERGE, F32(1, "0.0156248"), SYMPTOM_WRONG_VALUE, {0}},
    /* TOL-GRAPH-INDEX */
    {ROUNDED_TIE, F16(1, "2048") "," I64(1, "1"), SYMPTOM_NONE, {0}},
    {ROUNDED_TIE, F16(1, "2048") "," I64(1, "2"), SYMPTOM_WRONG_INDEX, {0}},
    {HALF_THEN_MAXIMUM, INT8S(1, "5") "," I64(1, "0"), SYMPTOM_NONE, {.strict = true}},
    {HALF_THEN_MAXIMUM, INT8S(1, "5") "," I64(1, "1"), SYMPTOM_NONE, {.strict = true}},
    {HALF_THEN_MAXIMUM, INT8S(1, "4") "," I64(1, "0"), SYMPTOM_WRONG_VALUE, {0}},
};

LOOP_TEST(an_answer_gets_the_verdict_that_the_rules_give, 0, COUNT_OF(verdicts))
{
    g_autofree char *result = g_strdup_printf(GIVES("%s"), verdicts[_i].outputs);
    Verdict verdict = verdict_on(verdicts[_i].test, result, verdicts[_i].terms);
    ck_assert_msg(verdict.symptom == verdicts[_i].symptom &&
                      (verdict.outcome == OUTCOME_PASS) == (verdict.symptom == SYMPTOM_NONE),
                  "%s: %s", symptom_name(verdict.symptom), verdict.message);
}

static const struct {
    const char *test;
    CaseClass class;
    const char *reason;
} classes[] = {
    {CLIPPED_NAN, CLASS_OPEN, NULL},
    {OVERHANGING, CLASS_OPEN, NULL},
    {CLIPPED_MEAN, CLASS_VALID, NULL},
    {MEAN("[1]", F32(1, "1")) BEFORE(RELU "," STEP("MaxPool", "[0]")), CLASS_INVALID,
     "before[1]: "},
    {ONNX(12, "MaxPool", "'kernel_shape':[1]", F32(4, "1,2,3,4"))
         BEFORE(STEP("MaxPool", "[2],'strides':[2],'pads':[0,1],'ceil_mode':1")),
     CLASS_UNSUPPORTED, "open question last-window"},
    {MEAN("[1]", F32(1, "1")) BEFORE(PAD("0,0,1,0,0,1", "0")), CLASS_UNDEFINED,
     "none for the batch"},
    {MAXIMUM("[1]", QUANTISED(1, "1")) BEFORE(PAD("1,0", "0.2")), CLASS_UNDEFINED, "cannot hold"},
    {MEAN("[1]", F16(1, "1")) BEFORE(PAD("1,0", "1e9")), CLASS_UNDEFINED, "cannot hold"},
    {MEAN("[1]", F32(1, "1")) BEFORE(PAD("1000000000000,0", "0")), CLASS_UNSUPPORTED, "too large"},
    {MEAN("[1]", F32(1, "1")) BEFORE(PAD("9223372036854775807,1", "0")), CLASS_UNSUPPORTED,
     "too large"},
    {MEAN("[1]", F32(1, "1")) BEFORE(STEP("MaxUnpool", "[1]")), CLASS_UNSUPPORTED, "is not a step"},
    {ONNX(22, "MaxUnpool", "'kernel_shape':[1]", F32(1, "1") "," I64(1, "0")) BEFORE(RELU),
     CLASS_UNSUPPORTED, "takes no steps"},
};

LOOP_TEST(a_step_decides_the_class_of_its_case, 0, COUNT_OF(classes))
{
    g_autoptr(Case) test = case_of(classes[_i].test);
    g_autoptr(Operation) operation = operation_from_case(test);
    ck_assert_msg(operation->class == classes[_i].class, "%s: %s",
                  case_class_name(operation->class), operation->error);
    ck_assert_msg(!classes[_i].reason || strstr(operation->error, classes[_i].reason), "%s",
                  operation->error);
}

TEST(an_unknown_size_stays_unknown_through_the_steps)
{
    g_autoptr(Case) test = case_of(
        MAXIMUM("[2,2]", "{'dtype':'float32','shape':[1,1,null,6]}")
            BEFORE(PAD("1,1,1,1", "0") "," RELU "," STEP("MaxPool", "[2,2],'strides':[2,2]")));
    g_autoptr(Result) result = case_evaluate(test, PATH_REF);
    ck_assert(shape_equal(&result->outputs[0]->shape, SHAPE(1, 1, SIZE_UNKNOWN, 3)));
}

/* The suite gives pooling steps ordinary values, and users need not. Returns how many answers
 * differed from the reference's. */
static int try_legal_fusers(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    int differed = 0;
    for (const Specimen *legal = legal_fusers; legal->name; legal++) {
        g_auto(Answer) answer = specimen_answer((void *)legal, test);
        Verdict verdict = judge(operation, &answer, &legal->terms);
        if (verdict.outcome != OUTCOME_PASS)
            ck_abort_msg("%s fails %s: %s", legal->name, test->id, verdict.message);
        differed += !verdict.as_reference;
    }
    return differed;
}

enum {
    GRAPHS_OF_A_TYPE = 25
};

static int try_series(const Operator *row, Dtype dtype)
{
    int differed = 0;
    for (unsigned number = 0; number < GRAPHS_OF_A_TYPE; number++) {
        g_autofree char *id = g_strdup_printf("%s.%s.%s.graph.%u", row->dialect, row->name,
                                              dtype_name(dtype), number);
        g_autoptr(Case) layer = suite_case_by_id(id, NULL);
        if (!layer)
            continue;
        g_autoptr(Tensor) given = layer->inputs[0];
        layer->inputs[0] = tensor_new_shape_only(dtype, &given->shape);
        tensor_copy_quantisation(layer->inputs[0], given);
        g_autoptr(Case) odd = suite_case_like(layer, 3 + number % (LAYER_VARIANTS - 3), 0);
        differed += odd ? try_legal_fusers(odd) : 0;
    }
    return differed;
}

TEST(correct_optimisers_pass_on_special_values)
{
    int differed = 0;
    for (int i = 0; operator_at(i); i++)
        for (Dtype dtype = 0; operator_takes_image(operator_at(i)) && dtype < DTYPE_COUNT; dtype++)
            differed += try_series(operator_at(i), dtype);
    ck_assert_int_gt(differed, 500);
}
