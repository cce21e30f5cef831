/* TOL-ORACLE. The judge takes its sums from the float64 kernels, but finds taps, divisors and drift
 * for itself. Over the suite, those must agree with what the reference computes. */
#include <math.h>

#include "judge/tolerance.h"
#include "operation/columns/columns.h"
#include "operation/pooling/pooling.h"
#include "operation/roi/reads.h"
#include "suite/recipe.h"
#include "tests/generate/walk.h"

enum {
    PARTS = 4,
    SHARDS = 23,     /* of which each part takes one */
    MOST_CELLS = 64, /* of one output, whose taps are listed */
};

typedef struct {
    int64_t selections, quotients, sums, tight;
} Tally;

static double tap_value(const Operation *operation, const GArray *taps, guint tap)
{
    return tensor_get(operation->inputs[0], g_array_index(taps, Tap, tap).cell);
}

/* No tap is larger than the result, and one has its value and its index. */
static bool selects_largest_tap(const Operation *operation, const Result *result, int64_t cell)
{
    g_autoptr(GArray) taps = operation_taps(operation, cell);
    double value = tensor_get(result->outputs[0], cell);
    bool found = taps->len == 0, beaten = false;
    for (guint i = 0; i < taps->len; i++) {
        double tap = tap_value(operation, taps, i);
        if (!(tap > MAX(dtype_info(operation->inputs[0]->dtype)->lowest, -1e30)))
            return true; /* NaN has no rank, and the starting value may stand */
        beaten |= tap > value;
        found |= tap == value &&
                 (result->output_count == 1 || tensor_get(result->outputs[1], cell) ==
                                                   (double)g_array_index(taps, Tap, i).index);
    }
    return found && !beaten;
}

/* The taps, the divisor and the count of terms belong to the magnitude that the kernel gave. */
static bool taps_add_up(const Operation *operation, const Element *element, int64_t cell)
{
    g_autoptr(GArray) taps = operation_taps(operation, cell);
    long double magnitude = 0;
    int64_t terms = 0;
    for (guint i = 0; i < taps->len; i++) {
        long double size = fabs(tap_value(operation, taps, i));
        magnitude += element->kind == ELEMENT_ROOT ? powl(size, element->exponent) : size;
        terms += size != 0;
    }
    magnitude = magnitude / element->divisor * element->scale;
    return terms == element->terms &&
           (!isfinite(magnitude) || fabsl(magnitude - element->magnitude) <= 1e-9L * magnitude);
}

static bool lists_its_terms(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    const Roi *roi = roi_of(operation);
    if (pooling)
        return pooling->kind == POOLING_AVERAGE || pooling->kind == POOLING_LP;
    if (roi)
        return !roi->backward && roi->roi.method == PP_ROI_AVERAGE;
    return !columns_of(operation)->image_input;
}

static bool is_clamped(const Element *element, double value)
{
    return element->clamped && (value <= element->clamp_low || value >= element->clamp_high);
}

static void check_reading(const Case *test, const Operation *operation, Tally *tally)
{
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    const Tensor *y = result->outputs[0];
    g_autofree Element *elements = operation_elements(operation, 0);
    Dtype wide = y->dtype == DTYPE_FLOAT64 ? DTYPE_FLOAT64 : DTYPE_FLOAT32;
    Arithmetic arithmetic =
        arithmetic_for(operation, y->dtype, operation->sums_in_storage ? y->dtype : wide, false);
    for (int64_t cell = 0; cell < y->cells; cell++) {
        const Element *element = &elements[cell];
        double value = tensor_get(y, cell);
        bool listed = cell % (y->cells / MOST_CELLS + 1) == 0;
        REQUIRE(element->kind != ELEMENT_UNJUDGED || operation->has_unjudged, test);
        if (element->kind == ELEMENT_SELECTED && listed && !is_clamped(element, value)) {
            REQUIRE(selects_largest_tap(operation, result, cell), test);
            tally->selections++;
        }
        if (element->kind != ELEMENT_SUM && element->kind != ELEMENT_ROOT)
            continue;
        if (listed && lists_its_terms(operation)) {
            REQUIRE(taps_add_up(operation, element, cell), test);
            tally->quotients++;
        }
        Allowed allowed = allowed_values(element, &arithmetic);
        REQUIRE(allowed_holds(&allowed, value), test);
        if (y->dtype == DTYPE_FLOAT32 && isnormal(value)) {
            tally->sums++;
            tally->tight += !allowed_holds(&allowed, value * 1.001);
        }
    }
}

LOOP_TEST(the_bound_holds_the_reference_and_little_else, 0, PARTS)
{
    Tally tally = {0};
    Selection selection = {.level = LEVEL_STANDARD, .shard = 1 + 5 * _i, .shards = SHARDS};
    FOR_EACH_CASE (test, &selection) {
        g_autoptr(Operation) operation = operation_from_case(test);
        for (int number = 0; number < operation_reading_count(operation); number++) {
            g_autoptr(Operation) reading = operation_reading(operation, number);
            if (reading->status == RESULT_OK && !reading->shape_only)
                check_reading(test, reading, &tally);
        }
    }
    ck_assert(tally.selections > 10000 && tally.quotients > 10000 && tally.sums > 10000);
    ck_assert_int_gt(tally.tight, tally.sums * 9 / 10);
}

/* Positions in float64 stand for a backend that rounds them otherwise. TOL-ROI-DRIFT */
static Result *run_in_float64(const Operation *operation)
{
    g_autoptr(Operation) wide = operation_copy(operation);
    for (int input = 0; input <= ROI_BOXES; input++) {
        tensor_unref(wide->inputs[input]);
        wide->inputs[input] = tensor_converted(operation->inputs[input], DTYPE_FLOAT64);
    }
    operation_plan(wide);
    return operation_run(wide, PATH_REF);
}

TEST(the_drift_covers_unrounded_positions) /* TOL-ROI-SAMPLE */
{
    Selection selection = {.ops = NAMES("RoiAlign"),
                           .dtypes = NAMES("float32"),
                           .level = LEVEL_STANDARD,
                           .shard = 1,
                           .shards = 3};
    int64_t moved = 0;
    FOR_EACH_CASE (test, &selection) {
        g_autoptr(Operation) operation = operation_from_case(test);
        if (operation->status != RESULT_OK || operation->shape_only)
            continue;
        g_autoptr(Result) result = run_in_float64(operation);
        g_autofree Element *elements = operation_elements(operation, 0);
        Arithmetic arithmetic = arithmetic_for(operation, DTYPE_FLOAT32, DTYPE_FLOAT32, false);
        for (int64_t cell = 0; cell < operation->outputs[0]->cells; cell++) {
            if (elements[cell].kind != ELEMENT_SUM)
                continue;
            float value = (float)tensor_get(result->outputs[0], cell);
            Allowed allowed = allowed_values(&elements[cell], &arithmetic);
            REQUIRE(allowed_holds(&allowed, value), test);
            elements[cell].slack = 0;
            allowed = allowed_values(&elements[cell], &arithmetic);
            moved += !allowed_holds(&allowed, value);
        }
    }
    ck_assert_int_gt(moved, 0);
}

/* A backend whose profile names a 16-bit accumulator, and whose samples drift. */
typedef struct {
    Dtype accumulator;
    bool lerps;
    double nudge; /* the share of the drift by which it moves each sample */
} Sampler;

static double sample_at(const Sampler *sampler, const Tensor *x, int64_t plane,
                        const double position[2])
{
#define HELD(value) dtype_round(sampler->accumulator, value)
    int64_t cells[2][2];
    double fraction[2], corner[2][2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t last = x->shape.size[2 + axis] - 1;
        double clamped = CLAMP(position[axis], 0, (double)last);
        cells[axis][0] = (int64_t)clamped;
        cells[axis][1] = MIN(cells[axis][0] + 1, last);
        fraction[axis] = HELD(clamped - floor(clamped));
    }
    double sum = 0, rows[2];
    for (int j = 0; j < 2; j++) {
        for (int i = 0; i < 2; i++) {
            corner[j][i] = tensor_get(x, plane + cells[0][j] * x->shape.size[3] + cells[1][i]);
            double weight = HELD(HELD(j ? fraction[0] : 1 - fraction[0]) *
                                 HELD(i ? fraction[1] : 1 - fraction[1]));
            sum = HELD(sum + HELD(weight * corner[j][i]));
        }
        rows[j] = HELD(corner[j][0] + HELD(HELD(corner[j][1] - corner[j][0]) * fraction[1]));
    }
    return sampler->lerps ? HELD(rows[0] + HELD(HELD(rows[1] - rows[0]) * fraction[0])) : sum;
}

static double mean_of_samples(const Sampler *sampler, const Operation *operation, int64_t cell)
{
    const Tensor *y = operation->outputs[0];
    g_auto(RoiReads) reads =
        roi_reads(operation, cell / (y->cells / y->shape.size[0]), y->shape.size[0]);
    RoiPlace place = roi_place(operation, &reads, cell);
    double sum = 0;
    for (guint j = 0; j < place.rows->inside->len; j++) {
        for (guint i = 0; i < place.columns->inside->len; i++) {
            const RoiTap *row = &g_array_index(place.rows->inside, RoiTap, j);
            const RoiTap *column = &g_array_index(place.columns->inside, RoiTap, i);
            double position[2] = {row->tap.position + sampler->nudge * reads.drift[0],
                                  column->tap.position + sampler->nudge * reads.drift[1]};
            sum =
                HELD(sum + sample_at(sampler, operation->inputs[0],
                                     roi_plane(operation, &reads, &place, row, column), position));
        }
    }
    return HELD(sum * HELD(1 / (double)(place.rows->count * place.columns->count)));
#undef HELD
}

LOOP_TEST(samples_in_16_bits_pass, 0, 2) /* TOL-ROI-SAMPLE, TOL-ROI-ON-CELL */
{
    Dtype dtype = _i ? DTYPE_BFLOAT16 : DTYPE_FLOAT16;
    Recipe recipe = {operator_find("onnx", "RoiAlign"), dtype, AIM_MIXED, .limits = limits_none()};
    int64_t on_cells = 0, between = 0;
    for (; recipe.number < 200; recipe.number++) {
        g_autoptr(Case) test = recipe_case(&recipe);
        g_autoptr(Operation) operation = operation_from_case(test);
        g_autofree Element *elements = operation_elements(operation, 0);
        Arithmetic arithmetic = arithmetic_for(operation, dtype, dtype, false);
        for (int64_t cell = 0; cell < operation->outputs[0]->cells; cell++) {
            if (elements[cell].kind != ELEMENT_SUM ||
                roi_of(operation)->roi.method != PP_ROI_ALIGN_AVERAGE)
                continue;
            ++*(elements[cell].weighted ? &between : &on_cells);
            Allowed allowed = allowed_values(&elements[cell], &arithmetic);
            for (int style = 0; style < 4; style++) {
                Sampler sampler = {dtype, style % 2, style / 2 ? -0.5 : 0.5};
                REQUIRE(allowed_holds(&allowed, mean_of_samples(&sampler, operation, cell)), test);
            }
        }
    }
    ck_assert(on_cells > 1000 && between > 1000);
}
