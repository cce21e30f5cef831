/* What the columns and Tesseract families tell the judge. It is worked out apart from the kernels,
 * so each checks the other, over a third of the suite's cases. */
#include <math.h>
#include <string.h>

#include "dialects/registry.h"
#include "operation/columns/columns.h"
#include "operation/tesseract/tesseract.h"
#include "suite/suite.h"
#include "tests/support/suite.h"

static void assert_cell(const Operation *operation, const Tensor *output, int64_t cell, double want)
{
    double got = tensor_get(output, cell);
    if (got != want && !(isnan(got) && isnan(want)))
        ck_abort_msg("%s: cell %" G_GINT64_FORMAT " is %g, not %g", operation->id, cell, got, want);
}

/* A copy has one tap or none, so it is a sum too. */
static void check_sums(const Operation *operation, const Result *result)
{
    const Columns *columns = columns_of(operation);
    const Tensor *start =
        columns && columns->image_input ? operation->inputs[columns->image_input] : NULL;
    g_autofree Element *elements = operation_elements(operation, 0);
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++) {
        g_autoptr(GArray) taps = operation_taps(operation, cell);
        float sum = start ? (float)tensor_get(start, cell) : 0;
        long double magnitude = fabsf(sum);
        for (guint tap = 0; tap < taps->len; tap++) {
            float term =
                (float)tensor_get(operation->inputs[0], g_array_index(taps, Tap, tap).cell);
            sum += term;
            magnitude += fabsf(term);
        }
        assert_cell(operation, result->outputs[0], cell, sum);
        if (elements[cell].kind == ELEMENT_SUM && isfinite(magnitude) &&
            fabsl(elements[cell].magnitude - magnitude) > 1e-12L * magnitude)
            ck_abort_msg("%s: the element and the taps disagree", operation->id);
    }
}

static void check_maxima(const Operation *operation, const Result *result)
{
    const Tensor *x = operation->inputs[0];
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++) {
        g_autoptr(GArray) taps = operation_taps(operation, cell);
        double best = 0;
        int64_t step = -1;
        for (guint i = 0; i < taps->len; i++) {
            Tap tap = g_array_index(taps, Tap, i);
            if (i == 0 || tensor_get(x, tap.cell) > best) {
                best = tensor_get(x, tap.cell);
                step = tap.index;
            }
        }
        assert_cell(operation, result->outputs[0], cell, best);
        if (result->output_count > 1)
            assert_cell(operation, result->outputs[1], cell, (double)step);
    }
}

static const char *const ops[] = {"Col2Im", "fold",    "unfold",   "col2im",
                                  "im2col", "Maxpool", "Reconfig", "ReconfigBackward"};

LOOP_TEST(taps_give_the_result, 0, COUNT_OF(ops))
{
    Selection selection = {
        .ops = CHOICES(ops[_i]), .dtypes = CHOICES("float32"), .level = LEVEL_STANDARD};
    g_autoptr(CaseSuite) suite = suite_open(&selection, NULL);
    int checked = 0;
    for (uint64_t place = 0; place < suite_places(suite); place += 3) {
        g_autoptr(Case) test = suite_case_at(suite, place);
        g_autoptr(Operation) operation = test ? operation_from_case(test) : NULL;
        if (!operation || operation_refused(operation) || operation->shape_only)
            continue;
        g_autoptr(Result) result = operation_run(operation, PATH_REF);
        (strcmp(ops[_i], "Maxpool") == 0 ? check_maxima : check_sums)(operation, result);
        checked++;
    }
    ck_assert_int_ge(checked, 50);
}

static Tensor *tensor_of(Dtype dtype, const pp_shape *shape, const double *values)
{
    Tensor *tensor = tensor_new(dtype, shape);
    for (int64_t cell = 0; cell < tensor->cells; cell++)
        tensor_set(tensor, cell, values[cell]);
    return tensor;
}

/* A batch of a 2 by 4 and a 2 by 3 image, under a 2 by 2 window. */
static Operation *two_images(const char *op, Tensor *first)
{
    g_autoptr(Case) test = case_new("a", "tesseract", 0, op);
    case_set_int(test, "x_scale", 2);
    case_set_int(test, "y_scale", 2);
    test->output_count = strcmp(op, "Maxpool") == 0 ? 2 : 1;
    case_add_input(test, first);
    case_add_input(test, tensor_of(DTYPE_INT64, SHAPE(2, 2), (double[]){2, 4, 2, 3}));
    return operation_from_case(test);
}

static void assert_unjudged(const Operation *operation, const char *marks)
{
    g_autofree Element *elements = operation_elements(operation, 0);
    ck_assert(operation->has_unjudged);
    ck_assert_int_eq(operation->outputs[0]->cells, strlen(marks));
    for (int cell = 0; marks[cell]; cell++)
        ck_assert_int_eq(elements[cell].kind == ELEMENT_UNJUDGED, marks[cell] == '?');
}

TEST(leftovers_are_unjudged_but_padding_is_not) /* TESS-RECONFIG-BACKWARD */
{
    g_autoptr(Operation) operation =
        two_images("ReconfigBackward", tensor_new(DTYPE_FLOAT32, SHAPE(2, 1, 2, 4)));
    assert_unjudged(operation, "..........?...?.");
}

TEST(byte_sums_that_can_overflow_are_unjudged)
{
    g_autoptr(Case) test = case_new("a", "onnx", 18, "Col2Im");
    case_add_input(test, tensor_of(DTYPE_INT8, SHAPE(1, 2, 5),
                                   (double[]){0, 100, 100, -100, -100, 27, 28, -28, -29, 0}));
    case_add_input(test, tensor_of(DTYPE_INT64, SHAPE(2), (double[]){1, 6}));
    case_add_input(test, tensor_of(DTYPE_INT64, SHAPE(2), (double[]){1, 2}));
    g_autoptr(Operation) operation = operation_from_case(test);
    assert_unjudged(operation, "..?.?.");
}

TEST(diagnosis_can_try_row_major_ties)
{
    g_autoptr(Operation) operation =
        two_images("Maxpool", tensor_of(DTYPE_FLOAT32, SHAPE(2, 2, 4, 1),
                                        (double[16]){1, 5, 0, 0, 5, 2, 0, 0, [10] = 9}));
    int scan = 0;
    while (strcmp(operation_policy_name(operation, scan), "scan") != 0)
        scan++;
    g_autoptr(Operation) other = operation_with_choice(operation, scan, PP_SCAN_ROW_MAJOR);
    g_autoptr(Result) result = operation_run(other, PATH_REF);
    assert_cell(other, result->outputs[1], 0, 1);
    assert_cell(other, result->outputs[1], 3, -1);
    assert_cell(other, result->outputs[0], 3, 0);
}
