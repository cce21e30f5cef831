/* Measures how the aims `rewritten` and `graph` cross their forms with an operator's options. What is
 * possible is written here from each operator's documentation. */
#include <stdio.h>

#include "case/steps.h"
#include "diagnosis/traits.h"
#include "operation/pooling/pooling.h"
#include "tests/generate/walk.h"

enum {
    /* Of a single node. */
    PLANE = 1 << 0,
    PADDED_PLANE = 1 << 1,
    POINT = 1 << 2,
    TILES = 1 << 3,
    SLIDING = PLANE | PADDED_PLANE | POINT | TILES,
    ONE = 1 << 4,
    SAME_SIZE = 1 << 5,
    DIVIDING = 1 << 6,
    ADAPTING = ONE | SAME_SIZE | DIVIDING,

    /* Of the last step. */
    ZEROS = 1 << 7,
    OTHER_VALUE = 1 << 8,
    UNEVEN_PAD = 1 << 9,
    RELU = 1 << 10,
    POOLING = 1 << 11,
    SEVERAL = 1 << 12,
    STEPS = ZEROS | OTHER_VALUE | UNEVEN_PAD | RELU | POOLING | SEVERAL,
    FORMS = 13,
};

enum {
    PLAIN = 1 << 0, /* without pads, ceil mode or dilation */
    PADS = 1 << 1,
    AUTO_PAD = 1 << 2,
    CEIL = 1 << 3,
    DILATION = 1 << 4,
    STRIDE = 1 << 5,
    COUNTED = 1 << 6,
    UNCOUNTED = 1 << 7,
    DIVISOR = 1 << 8,
    INDICES = 1 << 9,
    BY_COLUMNS = 1 << 10,
    ACTIVATION = 1 << 11,
    HALF = 1 << 12,
    INTEGER = 1 << 13,
    OPTIONS = 14,

    ANY = PLAIN | STRIDE,
    ONNX = ANY | PADS | AUTO_PAD | CEIL | HALF,
    PYTORCH = ANY | PADS | CEIL | HALF | INTEGER,
};

static const struct {
    const char *dialect;
    const char *const ops[4];
    unsigned forms, options;
} grammars[] = {
    {"onnx", {"MaxPool"}, SLIDING, ONNX | DILATION | INDICES | BY_COLUMNS | INTEGER},
    {"onnx", {"AveragePool"}, SLIDING, ONNX | DILATION | COUNTED | UNCOUNTED | INTEGER},
    {"onnx", {"LpPool"}, SLIDING, ONNX | DILATION},
    {"pytorch", {"max_pool1d", "max_pool2d", "max_pool3d"}, SLIDING, PYTORCH | DILATION | INDICES},
    {"pytorch",
     {"avg_pool1d", "avg_pool2d", "avg_pool3d"},
     SLIDING,
     PYTORCH | COUNTED | UNCOUNTED | DIVISOR},
    {"pytorch",
     {"adaptive_max_pool1d", "adaptive_max_pool2d", "adaptive_max_pool3d"},
     ADAPTING,
     INDICES | HALF},
    {"pytorch",
     {"adaptive_avg_pool1d", "adaptive_avg_pool2d", "adaptive_avg_pool3d"},
     ADAPTING,
     HALF | INTEGER},
    {"openvino",
     {"MaxPool", "AvgPool"},
     SLIDING,
     ONNX | DILATION | INDICES | COUNTED | UNCOUNTED | INTEGER},
    {"tflite", {"MAX_POOL_2D", "AVERAGE_POOL_2D"}, SLIDING, ANY | AUTO_PAD | ACTIVATION | INTEGER},
    {"tosa", {"MAX_POOL2D", "AVG_POOL2D"}, SLIDING, ANY | PADS | HALF | INTEGER},
};

static bool is_possible(const char *dialect, unsigned form, unsigned option)
{
    bool pads_below_kernel = g_str_equal(dialect, "pytorch") || g_str_equal(dialect, "tosa");
    if (form == POINT && option == PADS)
        return !pads_below_kernel;
    /* Its integers are quantised, and those are padded only with their zero point. */
    if (form == OTHER_VALUE && option == INTEGER)
        return false;
    return form != PADDED_PLANE || option != PLAIN;
}

static unsigned bits(unsigned mask, bool set)
{
    return set ? mask : 0;
}

static unsigned forms_of(const Case *test, const int64_t *of)
{
    if (test->before) {
        bool pads = of[TRAIT_AFTER_PAD];
        return bits(ZEROS, of[TRAIT_AFTER_ZEROS]) |
               bits(OTHER_VALUE, pads && !of[TRAIT_AFTER_ZEROS]) |
               bits(UNEVEN_PAD, pads && of[TRAIT_UNEVEN_PAD_STEP]) |
               bits(RELU, of[TRAIT_AFTER_RELU]) | bits(POOLING, of[TRAIT_AFTER_POOLING]) |
               bits(SEVERAL, of[TRAIT_SEVERAL_STEPS]);
    }
    bool point = of[TRAIT_KERNEL_SIDE] == 1, one = of[TRAIT_ONE_OUTPUT], same = of[TRAIT_KEPT_SIZE];
    return bits(PLANE, of[TRAIT_WHOLE_WINDOW] > 0 && !point) |
           bits(PADDED_PLANE, of[TRAIT_PADDED_WINDOW] > 0 && of[TRAIT_PADDED] > 0) |
           bits(POINT, point) | bits(TILES, of[TRAIT_TILES] > 0 && !point && !one) |
           bits(ONE, one) | bits(SAME_SIZE, same) |
           bits(DIVIDING, of[TRAIT_DIVIDING] > 0 && !one && !same);
}

static unsigned options_of(const Operation *operation, const int64_t *of)
{
    const pp_pool *pool = &pooling_of(operation)->pool;
    Dtype dtype = operation->inputs[0]->dtype;
    bool padded = of[TRAIT_PADDED] > 0, indexed = operation->output_count > 1;
    bool activates = pool->clamp && (pool->clamp_low > -1e30F || !dtype_is_float(dtype));
    return bits(PLAIN, !padded && !pool->ceil_mode && of[TRAIT_DILATION] == 1) |
           bits(PADS, padded && pool->padding == PP_PADDING_EXPLICIT) |
           bits(AUTO_PAD, pool->padding != PP_PADDING_EXPLICIT) | bits(CEIL, pool->ceil_mode) |
           bits(DILATION, of[TRAIT_DILATION] > 1) | bits(STRIDE, of[TRAIT_STRIDE] > 1) |
           bits(COUNTED, of[TRAIT_COUNT_PADDING] == 1) |
           bits(UNCOUNTED, of[TRAIT_COUNT_PADDING] == 0) | bits(DIVISOR, pool->divisor_override) |
           bits(INDICES, indexed) |
           bits(BY_COLUMNS, indexed && pool->policy.index == PP_INDEX_COLUMN_MAJOR) |
           bits(ACTIVATION, activates) | bits(HALF, dtype == DTYPE_FLOAT16) |
           bits(INTEGER, !dtype_is_float(dtype));
}

/* Its places, without drawing those of other aims. */
static void mark_series(const CaseSuite *suite, const char *series, unsigned seen[FORMS])
{
    for (int number = 0;; number++) {
        g_autofree char *id = g_strdup_printf("%s.%d", series, number);
        g_autoptr(Case) test = suite_case_named(suite, id);
        if (!test)
            return;
        g_autoptr(Operation) operation = operation_from_case(test);
        Traits traits = traits_of(test, operation);
        for (int form = 0; operation_has_values(operation) && form < FORMS; form++)
            if (forms_of(test, traits.of) >> form & 1)
                seen[form] |= options_of(operation, traits.of);
    }
}

LOOP_TEST(standard_crosses_each_form_with_each_option, 0, COUNT_OF(grammars))
{
    const char *dialect = grammars[_i].dialect;
    g_autoptr(CaseSuite) suite =
        suite_new(&(Selection){NAMES(dialect), grammars[_i].ops, .level = LEVEL_STANDARD});
    unsigned seen[FORMS] = {0};
    for (const char *const *op = grammars[_i].ops; *op; op++) {
        for (int series = 0; series < 2 * DTYPE_COUNT; series++) {
            g_autofree char *name = g_strjoin(".", dialect, *op, dtype_name(series / 2),
                                              series % 2 ? "graph" : "rewritten", NULL);
            mark_series(suite, name, seen);
        }
    }
    g_autoptr(GString) lacking = g_string_new(NULL);
    int total = 0, covered = 0;
    for (int form = 0; form < FORMS; form++) {
        for (unsigned option = 1; option < 1 << OPTIONS; option <<= 1) {
            if (!((grammars[_i].forms | STEPS) >> form & 1) || !(grammars[_i].options & option) ||
                !is_possible(dialect, 1U << form, option))
                continue;
            total++;
            covered += (seen[form] & option) != 0;
            if (!(seen[form] & option))
                g_string_append_printf(lacking, " %d/%d", form, __builtin_ctz(option));
        }
    }
    printf("%s %s: %d of %d pairs\n", dialect, grammars[_i].ops[0], covered, total);
    ck_assert_int_gt(total, 0);
    ck_assert_msg(covered == total, "no case has the form/option%s", lacking->str);
}
