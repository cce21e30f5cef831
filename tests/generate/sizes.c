/* That the aims about real sizes hold what docs/suite.md says, at more than one seed. */
#include <math.h>

#include "frontend/blanks.h"
#include "suite/recipe.h"
#include "tests/generate/walk.h"

static Case *case_of_aim(const Operator *row, Dtype dtype, Aim aim, int number, int seed,
                         Limits limits)
{
    return recipe_case(
        &(Recipe){row, dtype, aim, (uint64_t)number, (uint64_t)seed, .limits = limits});
}

static int64_t channels_of(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    return operation_outline(operation).image.size[1];
}

static bool has_series(const Operator *row, Dtype dtype, Aim aim)
{
    return drawn_dtypes(row) & DTYPE_BIT(dtype) && drawn_for_aim(row, aim);
}

#define FOR_EACH_SERIES(row, dtype, aim)                                                           \
    for (int position = 0; ((row) = operator_at(position)); position++)                            \
        for (Dtype dtype = 0; (dtype) < DTYPE_COUNT; (dtype)++)                                    \
            if (has_series(row, dtype, aim))

LOOP_TEST(every_operator_and_type_reaches_the_most_channels, 0, 2)
{
    const Operator *row;
    Limits limits = limits_none();
    if (_i)
        limits.max[LIMIT_CHANNELS] = 600;
    FOR_EACH_SERIES(row, dtype, AIM_DEEP)
    {
        g_autoptr(Case) test = case_of_aim(row, dtype, AIM_DEEP, 0, _i, limits);
        ck_assert_msg(test, "%s %s %s has none", row->dialect, row->name, dtype_name(dtype));
        REQUIRE(channels_of(test) == (_i ? 600 : 4097), test);
    }
}

LOOP_TEST(the_last_channel_is_unlike_any_a_power_of_two_before_it, 0, 3)
{
    const Operator *row = operator_find("tosa", "MAX_POOL2D");
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        g_autoptr(Case) test = has_series(row, dtype, AIM_DEEP)
                                   ? case_of_aim(row, dtype, AIM_DEEP, 0, _i, limits_none())
                                   : NULL;
        g_autoptr(Result) result = test ? case_evaluate(test, PATH_REF) : NULL;
        for (int64_t back = 1; result && back <= 4096; back *= 2) {
            double last = tensor_get(result->outputs[0], 4096);
            REQUIRE(last != 0 && last != tensor_get(result->outputs[0], 4096 - back), test);
        }
    }
}

/* 84 geometries fit under SAME, and 3 x (7 + 6 + 5 + 4) under VALID. */
LOOP_TEST(tflite_has_every_line_with_and_without_an_activation, 0, 3)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Selection selection = {NAMES("tflite"),      NAMES("MAX_POOL_2D"),
                                 NAMES("float32"),     .level = LEVEL_STANDARD,
                                 .seed = (uint64_t)_i, .unlisted = CASE_ALL_FEATURES};
    FOR_EACH_CASE (test, &selection) {
        if (!strstr(test->id, ".line."))
            continue;
        g_autoptr(Operation) operation = operation_from_case(test);
        Outline outline = operation_outline(operation);
        const char *activation = get_text(test->attributes, "fused_activation_function");
        g_autofree char *shape = shape_text(&outline.image);
        g_autofree char *geometry = g_strdup_printf(
            "%dx%d k%dx%d s%dx%d %s %s", (int)outline.image.size[2], (int)outline.image.size[3],
            (int)outline.axis[0].kernel, (int)outline.axis[1].kernel, (int)outline.axis[0].stride,
            (int)outline.axis[1].stride, get_text(test->attributes, "padding"),
            activation && !g_str_equal(activation, "NONE") ? "clamped" : "plain");
        if (g_str_equal(geometry, "1x5 k1x3 s1x3 SAME plain"))
            ck_assert_str_eq(shape, "[1,1,1,5]");
        g_hash_table_add(seen, g_steal_pointer(&geometry));
    }
    /* A single cell under a kernel and stride of 1 is a line on both axes. */
    ck_assert_uint_eq(g_hash_table_size(seen), UINT64_C(2) * (2 * (84 + 66) - 2));
}

TEST(onnx_has_every_models_pooling_with_its_channels)
{
    static const int64_t wanted[] = {64,  256, 320,  384,  480,  512, 528,
                                     768, 832, 1024, 1152, 1280, 2048};
    bool seen[2049] = {0};
    for (int number = 0; number < 20; number++) {
        g_autoptr(Case) test = case_of_aim(operator_find("onnx", "MaxPool"), DTYPE_FLOAT32,
                                           AIM_LAYERS, number, 0, limits_none());
        seen[channels_of(test)] = true;
    }
    for (int i = 0; i < COUNT_OF(wanted); i++)
        ck_assert_msg(seen[wanted[i]], "no layer has %d channels", (int)wanted[i]);
}

/* ROI-UNREAD */
TEST(odd_entries_of_boxes_change_no_answer)
{
    const Operator *row;
    int series = 0;
    FOR_EACH_SERIES(row, dtype, AIM_BOXES)
    {
        series++;
        for (int number = 0; number < 12; number++) {
            g_autoptr(Case) test = case_of_aim(row, dtype, AIM_BOXES, number, 0, limits_none());
            g_autoptr(Case) finite = case_copy(test);
            g_autoptr(Tensor) boxes = finite->inputs[1];
            finite->inputs[1] = tensor_copy(boxes);
            for (int64_t cell = 0; cell < boxes->cells; cell++)
                if (!isfinite(tensor_get(boxes, cell)))
                    tensor_set(finite->inputs[1], cell, 0);
            g_autoptr(Result) plain = case_evaluate(finite, PATH_REF);
            g_autoptr(Result) odd = case_evaluate(test, (Path){.fast = number / 6, .exact = true});
            REQUIRE(!case_is_finite(test) && odd->status == RESULT_OK, test);
            REQUIRE(tensor_equal(odd->outputs[0], plain->outputs[0]), test);
        }
    }
    ck_assert_int_eq(series, 12);
}

TEST(huge_cases_pass_31_bits_and_blanks_change_no_answer)
{
    const Operator *row;
    int cases = 0;
    FOR_EACH_SERIES(row, dtype, AIM_HUGE)
    {
        g_autoptr(Case) test =
            dtype == DTYPE_FLOAT32 ? case_of_aim(row, dtype, AIM_HUGE, 0, 0, limits_none()) : NULL;
        if (!test)
            continue;
        cases++;
        g_autoptr(Operation) operation = operation_from_case(test);
        REQUIRE(operation_has_values(operation) && blanks_bytes(test, operation) > 4 * 0x1p31,
                test);
        g_autoptr(Result) small = operation_run(operation, PATH_REF);
        REQUIRE(blanks_for(row, operation, 1, &test->blanks), test);
        g_autoptr(Result) wider = case_evaluate(test, PATH_REF);
        REQUIRE(wider->status == RESULT_OK && tensor_equal(wider->outputs[0], small->outputs[0]),
                test);
    }
    ck_assert_int_ge(cases, 30);
}
