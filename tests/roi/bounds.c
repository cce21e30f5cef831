/* The program finds each element's terms by a route of its own, in higher precision. Over the
 * suite's ROI cases, the kernels' results must agree with them. */
#include <math.h>

#include "judge/tolerance.h"
#include "operation/roi.h"
#include "tests/generate/walk.h"

static const char *const *const operators[] = {
    NAMES("MaxRoiPool", "RoiAlign"),
    NAMES("roi_pool", "ps_roi_pool", "roi_align", "ps_roi_align"),
    NAMES("_roi_pool_backward", "_ps_roi_pool_backward", "_roi_align_backward",
          "_ps_roi_align_backward"),
    NAMES("ROIPooling", "PSROIPooling"),
    NAMES("roi_pooling"),
};

typedef struct {
    int64_t sums, tight;
} Tally;

static bool is_a_tap(const Operation *operation, int64_t cell, double value)
{
    g_autoptr(GArray) taps = operation_taps(operation, cell);
    bool found = false, ordinary = true;
    for (guint i = 0; i < taps->len; i++) {
        double tap = tensor_get(operation->inputs[0], g_array_index(taps, Tap, i).cell);
        found |= tap == value;
        ordinary &= fabs(tap) < 1e30; /* or else the starting value may stand */
    }
    return found || !ordinary;
}

static void check_reading(const Case *test, const Operation *operation, Tally *tally)
{
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    const Tensor *y = result->outputs[0];
    g_autofree Element *elements = operation_elements(operation, 0);
    Dtype accumulator = y->dtype == DTYPE_FLOAT64 ? DTYPE_FLOAT64 : DTYPE_FLOAT32;
    Arithmetic arithmetic = arithmetic_for(operation, y->dtype, accumulator, false);
    for (int64_t cell = 0; cell < y->cells; cell++) {
        double value = tensor_get(y, cell);
        REQUIRE(elements[cell].kind != ELEMENT_UNJUDGED || operation->class == CLASS_OPEN, test);
        if (elements[cell].kind == ELEMENT_SELECTED && cell % 16 == 0)
            REQUIRE(is_a_tap(operation, cell, value), test);
        if (elements[cell].kind != ELEMENT_SUM)
            continue;
        Allowed allowed = allowed_values(&elements[cell], &arithmetic);
        REQUIRE(allowed_holds(&allowed, value), test);
        if (y->dtype == DTYPE_FLOAT32 && value != 0) {
            tally->sums++;
            tally->tight += !allowed_holds(&allowed, value * 1.01);
        }
    }
}

/* TOL-ROI-SAMPLE, TOL-ROI-DRIFT */
START_TEST(the_bound_holds_the_reference_and_little_else)
{
    Tally tally = {0};
    Selection selection = {.ops = operators[_i], .level = LEVEL_STANDARD, .shard = 1, .shards = 5};
    FOR_EACH_CASE(test, &selection)
    {
        g_autoptr(Operation) operation = operation_from_case(test);
        if (operation->status != RESULT_OK || operation->shape_only ||
            !dtype_is_float(operation->inputs[0]->dtype))
            continue;
        for (int number = 0; number < operation_reading_count(operation); number++) {
            g_autoptr(Operation) reading = operation_reading(operation, number);
            check_reading(test, reading, &tally);
        }
    }
    ck_assert_int_gt(tally.sums, 1000);
    ck_assert_int_gt(tally.tight, tally.sums * 9 / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_bound_holds_the_reference_and_little_else, 0,
                        COUNT_OF(operators));
}
