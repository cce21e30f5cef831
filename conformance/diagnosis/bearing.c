#include "diagnosis/bearing.h"

#include <float.h>
#include <math.h>

#include "diagnosis/oddity.h"
#include "judge/compare.h"
#include "judge/survey.h"

enum {
    FEW_CELLS = 64,   /* a rewriting is first tried on the wrong cell alone, in a larger output */
    CHEAP_RUN = 256,  /* so is a variant, in a case of more cells */
    SPOT_CHECKS = 12, /* and then on so many others */
    REWRITTEN_UNITS = 4,
    MOST_MAGNIFICATION = 1 << 12,
};

Exhibit exhibit_of(const Case *test, const Operation *operation, const Terms *terms)
{
    Operation *own = operation_under(operation, terms);
    Result *expected = operation_run(own, PATH_REF);
    g_auto(Comparison) comparison = comparison_of(own, expected, expected, terms);
    int tolerance = own->status == RESULT_OK ? comparison_tolerance(&comparison) : 0;
    return (Exhibit){test, own, *terms, tolerance, expected, expected, .wrong_cell = -1};
}

void exhibit_clear(Exhibit *exhibit)
{
    g_clear_pointer(&exhibit->operation, operation_free);
    g_clear_pointer(&exhibit->expected, result_free);
}

/* As when a plugin's shape function is wrong, so that its kernel is not called. */
static bool has_only_shapes(const Result *result)
{
    return result->output_count > 0 && !result->outputs[0]->data;
}

void exhibit_set_answer(Exhibit *exhibit, const Result *actual, const Verdict *verdict)
{
    exhibit->actual = actual;
    exhibit->wrong_cell = verdict->cell;
    exhibit->wrong_output = verdict->output;
    exhibit->wrong_shape = verdict_failed(verdict) && verdict->cell < 0;
    exhibit->shape_suffices = !operation_has_values(exhibit->operation) || has_only_shapes(actual);
}

static bool have_same_form(const Result *a, const Result *b)
{
    bool same = a->status == b->status && a->output_count == b->output_count;
    for (int i = 0; same && i < a->output_count; i++)
        same = a->outputs[i]->dtype == b->outputs[i]->dtype &&
               shape_equal(&a->outputs[i]->shape, &b->outputs[i]->shape);
    return same;
}

static bool has_form(const Operation *reading, const Result *result)
{
    int output = 0;
    if (reading->status != RESULT_OK || result->status != RESULT_OK)
        return false;
    Symptom symptom = outputs_differ(reading, result, &output);
    return symptom == SYMPTOM_NONE || (symptom == SYMPTOM_MALFORMED && has_only_shapes(result));
}

static int reading_count(const Model *model)
{
    return model->terms.strict ? 1 : operation_reading_count(model->variant);
}

/* A cheap first test: whether a result of the answer's form comes nearer than the reference to the
 * wrong cell. Which of several equal maxima an index names is left to the judge. */
static bool comes_near(const Exhibit *exhibit, const Result *result)
{
    int64_t cell = exhibit->wrong_cell;
    int output = exhibit->wrong_output;
    if (cell < 0 || !have_same_form(exhibit->expected, result))
        return true;
    const Tensor *given = exhibit->actual->outputs[output], *foretold = result->outputs[output];
    const Tensor *expected = exhibit->expected->outputs[output];
    if (tensor_cells_equal(given, cell, foretold, cell))
        return true;
    if (output > 0)
        return exhibit->operation->any_tie && !tensor_cells_equal(expected, cell, foretold, cell);
    double actual = tensor_get(given, cell), error = fabs(tensor_get(expected, cell) - actual);
    double distance = fabs(tensor_get(foretold, cell) - actual);
    return distance <= exhibit->tolerance || 2 * distance <= (isnan(error) ? INFINITY : error);
}

static bool is_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* A foretold value, which is rounded in its own way, beside the reference's and the backend's. */
typedef struct {
    bool moved; /* from the reference's */
    bool off;   /* no nearer to the backend's */
} Spot;

static Spot spot_of(const Exhibit *exhibit, int output, int64_t cell, double foretold)
{
    const Tensor *given = exhibit->actual->outputs[output];
    double actual = tensor_get(given, cell);
    double expected = tensor_get(exhibit->expected->outputs[output], cell);
    double slack = output == 0 ? MAX(exhibit->tolerance, 1) : 0; /* in steps of an integer */
    if (output == 0 && dtype_is_float(given->dtype))
        slack =
            isfinite(foretold) ? ldexp(fabs(foretold), 4 - dtype_info(given->dtype)->precision) : 0;
    double distance = fabs(foretold - actual), error = fabs(expected - actual);
    bool near = is_same(foretold, actual) ||
                (isfinite(distance) && (distance <= slack || !(2 * distance > error)));
    return (Spot){!is_same(foretold, expected) && !(fabs(foretold - expected) <= slack), !near};
}

/* Spread over the output, and so over channels and over places in a row. */
static int64_t spot_cell(const Exhibit *exhibit, int spot)
{
    return (int64_t)(fmod(spot * 0.6180339887, 1) * (double)exhibit->actual->outputs[0]->cells);
}

/* Whether a cell that is foretold to change, and does not, tells against a cause. */
static bool can_spot_check(const Exhibit *exhibit, const Operation *reading)
{
    return !reading->has_unjudged && operation_reading_count(exhibit->operation) == 1;
}

/* Whether the variant is so far from the answer that it need not be run. `moved` is then whether it
 * differs from the reference at the wrong cell. */
static bool is_plainly_off(const Exhibit *exhibit, const Operation *variant, bool *moved)
{
    double estimate = 0;
    int output = exhibit->wrong_output;
    if (exhibit->wrong_cell < 0 || cells_of(variant) <= CHEAP_RUN ||
        !have_same_form(exhibit->expected, exhibit->actual) ||
        !operation_estimate(variant, output, exhibit->wrong_cell, &estimate))
        return false;
    Spot wrong = spot_of(exhibit, output, exhibit->wrong_cell, estimate);
    *moved = wrong.moved;
    int misses = 0;
    bool worth_it = exhibit->actual->outputs[0]->cells > (int64_t)FEW_CELLS * SPOT_CHECKS;
    for (int i = 0; !wrong.off && worth_it && can_spot_check(exhibit, variant) && i < SPOT_CHECKS;
         i++) {
        int64_t cell = spot_cell(exhibit, i);
        if (!operation_estimate(variant, 0, cell, &estimate))
            continue;
        Spot spot = spot_of(exhibit, 0, cell, estimate);
        misses += spot.moved && spot.off;
    }
    return wrong.off || misses > SPOT_CHECKS / 4;
}

static bool passes(const Exhibit *exhibit, const Model *model)
{
    g_auto(Survey) survey = survey_readings(model->variant, exhibit->actual, &model->terms);
    return survey.fits != 0;
}

static Bearing bearing_of_variant(const Exhibit *exhibit, const Model *model)
{
    if (operations_agree(model->variant, exhibit->operation))
        return BEARING_NONE;
    bool reshapes = !has_form(model->variant, exhibit->expected);
    if (exhibit->wrong_shape) {
        bool fits = exhibit->shape_suffices ? has_form(model->variant, exhibit->actual)
                                            : passes(exhibit, model);
        return fits ? BEARING_FITS : reshapes ? BEARING_MISSES : BEARING_NONE;
    }
    for (int number = 0; number < reading_count(model); number++) {
        g_autoptr(Operation) reading = reading_under(model->variant, number, &model->terms);
        if (!has_form(reading, exhibit->actual) && (number > 0 || reshapes))
            continue;
        bool moved = false;
        if (is_plainly_off(exhibit, reading, &moved)) {
            if (number == 0 && !moved)
                return BEARING_NONE;
            continue;
        }
        g_autoptr(Result) result = operation_run(reading, PATH_REF);
        if (number == 0 &&
            (result->status != RESULT_OK || results_equal(result, exhibit->expected)))
            return BEARING_NONE;
        if (have_same_form(result, exhibit->actual) && comes_near(exhibit, result))
            return passes(exhibit, model) ? BEARING_FITS : BEARING_MISSES;
    }
    return BEARING_MISSES;
}

/* The rounding range of the right value, scaled to the rewritten one. */
static bool is_near(Comparison *comparison, int64_t cell, double foretold)
{
    const Tensor *actual = comparison->actual->outputs[0];
    if (!dtype_is_float(actual->dtype))
        return fabs(tensor_get(actual, cell) - foretold) <= comparison_tolerance(comparison);
    if (comparison->outline.selects)
        return false;
    double right = tensor_get(comparison->expected->outputs[0], cell), low = 0, high = 0;
    comparison_range(comparison, 0, cell, &low, &high);
    double range = isfinite(high - low) ? high - low : 0;
    double slack = range * fmin(fmax(fabs(foretold / right), 1), MOST_MAGNIFICATION) +
                   ldexp(REWRITTEN_UNITS * fabs(foretold), -dtype_info(actual->dtype)->precision);
    return isfinite(slack) && fabs(tensor_get(actual, cell) - foretold) <= slack;
}

static bool is_right_cell(Comparison *comparison, const Result *result, int64_t cell)
{
    const Result *actual = comparison->actual;
    comparison->actual = result;
    bool right = comparison_wrong_output(comparison, cell) < 0;
    comparison->actual = actual;
    return right;
}

static bool rewriting_fits(Comparison *comparison, const Result *rewritten, bool exactly)
{
    const Result *actual = comparison->actual;
    for (int64_t cell = 0; cell < actual->outputs[0]->cells; cell++) {
        bool indexed = actual->output_count == 1 ||
                       tensor_cells_equal(actual->outputs[1], cell, rewritten->outputs[1], cell);
        if (indexed && tensor_cells_equal(actual->outputs[0], cell, rewritten->outputs[0], cell))
            continue;
        if (is_right_cell(comparison, rewritten, cell) && is_right_cell(comparison, actual, cell))
            continue;
        if (exactly || !indexed ||
            tensor_cells_equal(comparison->expected->outputs[0], cell, rewritten->outputs[0],
                               cell) ||
            !is_near(comparison, cell, tensor_get(rewritten->outputs[0], cell)))
            return false;
    }
    return true;
}

static bool fails_spot_checks(const Exhibit *exhibit, const Model *model, const Operation *reading)
{
    int misses = 0;
    for (int i = 0; can_spot_check(exhibit, reading) && i < SPOT_CHECKS && misses < 2; i++) {
        int64_t cell = spot_cell(exhibit, i);
        g_autoptr(Result) rewritten =
            model_rewrite(model, reading, exhibit->expected, exhibit->actual, cell, cell + 1);
        Spot spot = rewritten ? spot_of(exhibit, 0, cell, tensor_get(rewritten->outputs[0], cell))
                              : (Spot){0};
        misses += spot.moved && spot.off;
    }
    return misses >= 2;
}

static Bearing bearing_under(const Exhibit *exhibit, const Model *model, const Operation *reading,
                             const Result *plain)
{
    int64_t cells = operation_has_values(reading) ? plain->outputs[0]->cells : 0;
    bool comparable =
        cells > 0 && have_same_form(plain, exhibit->actual) && !has_only_shapes(exhibit->actual);
    const Result *answer = comparable ? exhibit->actual : NULL;
    int64_t first = 0, end = comparable ? cells : 0;
    if (end > FEW_CELLS && exhibit->wrong_cell >= 0)
        end = (first = exhibit->wrong_cell) + 1;
    g_autoptr(Result) rewritten = model_rewrite(model, reading, plain, answer, first, end);
    if (!rewritten || results_equal(rewritten, plain))
        return BEARING_NONE;
    if (!have_same_form(rewritten, exhibit->actual))
        return BEARING_MISSES;
    if (!comparable)
        return BEARING_FITS;
    if (!comes_near(exhibit, rewritten) || (end - first < cells && plain == exhibit->expected &&
                                            fails_spot_checks(exhibit, model, reading)))
        return BEARING_MISSES;
    g_autoptr(Result) whole = end - first < cells
                                  ? model_rewrite(model, reading, plain, answer, 0, cells)
                                  : g_steal_pointer(&rewritten);
    g_auto(Comparison) comparison = comparison_of(reading, plain, exhibit->actual, &model->terms);
    return whole && rewriting_fits(&comparison, whole, model->rewriter->of_precision)
               ? BEARING_FITS
               : BEARING_MISSES;
}

/* `unwritten` is what the variant's first reading gives, if that is at hand. */
static Bearing bearing_of_rewriting(const Exhibit *exhibit, const Model *model,
                                    const Result *unwritten)
{
    for (int number = 0; number < reading_count(model); number++) {
        g_autoptr(Operation) reading = reading_under(model->variant, number, &model->terms);
        bool at_hand = number == 0 && unwritten;
        g_autoptr(Result) own = at_hand ? NULL : operation_run(reading, PATH_REF);
        const Result *plain = at_hand ? unwritten : own;
        Bearing bearing = plain->status == RESULT_OK ? bearing_under(exhibit, model, reading, plain)
                                                     : BEARING_NONE;
        if (bearing == BEARING_NONE && number == 0)
            return unwritten ? BEARING_NONE : bearing_of_variant(exhibit, model);
        /* Under a convention that a right answer follows, the slip may have nothing to act on. */
        bool passed = !exhibit->wrong_shape && exhibit->wrong_cell < 0;
        if (bearing == BEARING_FITS ||
            (bearing == BEARING_NONE && passed && results_equal(plain, exhibit->actual)))
            return bearing;
    }
    return BEARING_MISSES;
}

static bool holds_subnormal(const Tensor *tensor)
{
    for (int64_t cell = 0; cell < tensor->cells; cell++) {
        double magnitude = fabs(tensor_get(tensor, cell));
        if (magnitude > 0 && magnitude < dtype_info(tensor->dtype)->smallest_normal)
            return true;
    }
    return false;
}

/* Whether the input has a subnormal number, or the wrong cell is one or the root of one. */
static bool meets_subnormal(const Exhibit *exhibit)
{
    const Tensor *expected = exhibit->expected->outputs[0];
    if (!have_same_form(exhibit->expected, exhibit->actual))
        return false;
    double size = fabs(tensor_get(expected, exhibit->wrong_cell));
    double least_root = cbrt(expected->dtype == DTYPE_FLOAT64 ? DBL_MIN : FLT_MIN);
    return (size > 0 && size < fmax(dtype_info(expected->dtype)->smallest_normal, least_root)) ||
           holds_subnormal(exhibit->operation->inputs[0]);
}

static Bearing bearing_of_allowance(const Exhibit *exhibit, const Model *model, const char *cause)
{
    if (exhibit->wrong_cell < 0 || (g_str_equal(cause, CAUSE_FLUSHES) && !meets_subnormal(exhibit)))
        return BEARING_NONE;
    /* The allowance for flushing would excuse any error in tiny numbers, so the answer must also
     * look flushed. */
    if (g_str_equal(cause, CAUSE_FLUSHES) && holds_subnormal(exhibit->actual->outputs[0]))
        return BEARING_MISSES;
    return passes(exhibit, model) ? BEARING_FITS : BEARING_MISSES;
}

/* What errs within the tolerance would fit any error of up to twice that. */
static bool only_widens_tolerance(const Exhibit *exhibit, const char *cause)
{
    if (exhibit->tolerance == 0 || exhibit->wrong_cell < 0)
        return false;
    Verdict verdict;
    g_autoptr(Result) foretold = failure_foretold(exhibit, cause, &verdict);
    return !foretold;
}

Bearing bearing_of(const Exhibit *exhibit, const char *cause)
{
    g_auto(Model) model = model_of(exhibit->test, exhibit->operation, &exhibit->terms, cause);
    if (!model.variant)
        return BEARING_NONE;
    if (cause_is_allowance(cause))
        return bearing_of_allowance(exhibit, &model, cause);
    g_assert(exhibit->expected);
    bool as_expected = model.rewriter && operations_agree(model.variant, exhibit->operation);
    Bearing bearing = model.rewriter ? bearing_of_rewriting(exhibit, &model,
                                                            as_expected ? exhibit->expected : NULL)
                                     : bearing_of_variant(exhibit, &model);
    return bearing == BEARING_FITS && only_widens_tolerance(exhibit, cause) ? BEARING_MISSES
                                                                            : bearing;
}

void try_joint_causes(const Exhibit *exhibit, const char *first, char *const *seconds, guint count,
                      GPtrArray *fitting)
{
    g_auto(Model) base = model_of(exhibit->test, exhibit->operation, &exhibit->terms, first);
    g_autoptr(Result) plain = NULL;
    for (guint i = 0; base.variant && !base.rewriter && i < count; i++) {
        g_autofree char *joint = g_strjoin(CAUSE_JOINT, first, seconds[i], NULL);
        /* An attribute is misread before anything else happens. */
        bool anew = cause_is_misreading(seconds[i]);
        g_auto(Model) model =
            anew ? model_of(exhibit->test, exhibit->operation, &exhibit->terms, joint)
                 : model_of(exhibit->test, base.variant, &base.terms, seconds[i]);
        if (!model.variant || (!model.rewriter && !cause_is_allowance(seconds[i]) &&
                               operations_agree(model.variant, base.variant)))
            continue;
        if (model.rewriter && !plain)
            plain = operation_run(base.variant, PATH_REF);
        if ((model.rewriter ? bearing_of_rewriting(exhibit, &model, plain)
                            : bearing_of_variant(exhibit, &model)) == BEARING_FITS &&
            !only_widens_tolerance(exhibit, first) && !only_widens_tolerance(exhibit, seconds[i]))
            g_ptr_array_add(fitting, (void *)g_intern_string(joint));
    }
}

Result *failure_foretold(const Exhibit *exhibit, const char *cause, Verdict *verdict)
{
    g_auto(Model) model = model_of(exhibit->test, exhibit->operation, &exhibit->terms, cause);
    if (!model.variant || (!model.rewriter && operations_agree(model.variant, exhibit->operation)))
        return NULL;
    g_autoptr(Result) plain = operation_run(model.variant, PATH_REF);
    if (plain->status != RESULT_OK)
        return NULL;
    int64_t cells = operation_has_values(model.variant) ? plain->outputs[0]->cells : 0;
    const Result *answer = have_same_form(plain, exhibit->actual) ? exhibit->actual : NULL;
    g_autoptr(Result) result =
        model.rewriter ? model_rewrite(&model, model.variant, plain, answer, 0, cells) : NULL;
    result = result ? result : g_steal_pointer(&plain);
    if (results_equal(result, exhibit->expected))
        return NULL;
    *verdict = judge(exhibit->operation, &(Answer){.result = result}, &exhibit->terms);
    return verdict_failed(verdict) ? g_steal_pointer(&result) : NULL;
}
