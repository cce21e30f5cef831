#include "judge/judge.h"

#include <math.h>

#include "case/case_text.h"
#include "case/unknown.h"
#include "dialects/registry.h"
#include "judge/compare.h"
#include "judge/survey.h"
#include "operation/graph.h"

Terms terms_for(const Profile *profile, bool strict, const Case *test)
{
    if (!profile)
        return (Terms){.strict = strict};
    return (Terms){.strict = strict,
                   .has_accumulator = profile->has_accumulator,
                   .accumulator = profile->accumulator,
                   .flushes_subnormals = profile->flushes_subnormals,
                   .integer_tolerance = (int)profile->integer_tolerance,
                   .has_integer_rounding = profile->has_integer_rounding,
                   .integer_rounding = profile->integer_rounding,
                   .trusts_input = !profile->validates,
                   .claimed = profile_demands(profile, test)};
}

/* NULL if the terms change nothing. */
static Operation *rounded_by(const Operation *operation, const void *data)
{
    const Terms *terms = data;
    bool applies = terms->has_integer_rounding && operation->status == RESULT_OK &&
                   !dtype_is_float(operation->outputs[0]->dtype);
    for (int policy = 0; applies && operation_policy_name(operation, policy); policy++)
        if (g_str_equal(operation_policy_name(operation, policy), "integer_rounding"))
            return operation_with_choice(operation, policy, terms->integer_rounding);
    return NULL;
}

Operation *operation_under(const Operation *operation, const Terms *terms)
{
    Operation *copy = rounded_by(operation, terms);
    copy = copy ? copy : operation_copy(operation);
    if (copy->status == RESULT_OK && operation_change_steps(copy, rounded_by, terms))
        operation_plan(copy);
    return copy;
}

bool verdict_failed(const Verdict *verdict)
{
    return verdict->outcome == OUTCOME_FAIL || verdict->outcome == OUTCOME_CRASH;
}

static Outcome outcome_of(Symptom symptom)
{
    bool crash =
        symptom == SYMPTOM_CRASH || symptom == SYMPTOM_TIMEOUT || symptom == SYMPTOM_MALFORMED;
    return crash ? OUTCOME_CRASH : OUTCOME_FAIL;
}

G_GNUC_PRINTF(3, 4)
static Verdict verdict_of(Outcome outcome, Symptom symptom, const char *format, ...)
{
    Verdict verdict = {.outcome = outcome, .symptom = symptom, .cell = -1};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *text = g_utf8_make_valid(raw, -1);
    if (g_strlcpy(verdict.message, text, sizeof verdict.message) >= sizeof verdict.message) {
        char *cut =
            g_utf8_find_prev_char(verdict.message, verdict.message + sizeof verdict.message - 3);
        g_strlcpy(cut, "...", 4);
    }
    return verdict;
}

static const char *or_no_reason(const char *text)
{
    return text && *text ? text : "no reason given";
}

static Leeway leeway_taken(const Operation *operation, const Result *result, const Terms *terms)
{
    Leeway leeway = {0};
    if (terms->integer_tolerance == 0 || result->status != RESULT_OK ||
        !operation_has_values(operation) || outputs_differ(operation, result, &(int){0}))
        return leeway;
    g_autoptr(Operation) reading = operation_under(operation, terms);
    g_auto(Comparison) comparison = comparison_of(reading, NULL, result, terms);
    if (!comparison_rounds_integers(&comparison))
        return leeway;
    g_autoptr(Result) expected = operation_run(reading, PATH_REF);
    for (int64_t cell = 0; expected->status == RESULT_OK && cell < result->outputs[0]->cells;
         cell++) {
        double excess =
            tensor_get(result->outputs[0], cell) - tensor_get(expected->outputs[0], cell);
        /* Further off, it follows another convention or is not judged. */
        if (fabs(excess) > terms->integer_tolerance + 1)
            continue;
        leeway.cells++;
        leeway.off += excess != 0;
        leeway.excess += (int64_t)excess;
    }
    return leeway;
}

static Verdict passed(const Operation *operation, const Result *result, const Survey *survey,
                      const Terms *terms)
{
    Fits fits = survey->fits;
    Verdict verdict = {.outcome = OUTCOME_PASS,
                       .cell = -1,
                       .too_wide = survey->too_wide,
                       .as_reference = survey->as_reference,
                       .leeway = leeway_taken(operation, result, terms)};
    verdict.evidence_count = operation->question_count;
    for (int i = 0; i < operation->question_count; i++)
        verdict.evidence[i] =
            (Evidence){operation->questions[i], terms->strict ? 1 : fits_of_question(fits, i)};
    return verdict;
}

/* About the first axis on which only one of the shapes is unknown; or empty. */
static char *remark_on_unknown(const Operation *reading, const pp_shape *expected,
                               const pp_shape *actual)
{
    unsigned guessed = unknown_axes(expected) & ~unknown_axes(actual);
    unsigned lost = unknown_axes(actual) & ~unknown_axes(expected);
    unsigned axes = guessed | (lost & ~reading->implied_sizes);
    if (!axes || expected->rank != actual->rank)
        return g_strdup("");
    int axis = g_bit_nth_lsf(axes, -1);
    return g_strdup_printf(guessed >> axis & 1 ? ": the size of axis %d cannot be known"
                                               : ": the size of axis %d can be known",
                           axis);
}

static Verdict wrong_outputs(const Operation *reading, const Result *result)
{
    int output = 0;
    Symptom symptom = outputs_differ(reading, result, &output);
    if (output < 0)
        return verdict_of(OUTCOME_FAIL, symptom, "gave %d outputs; expected %d",
                          result->output_count, reading->output_count);
    if (symptom == SYMPTOM_MALFORMED)
        return verdict_of(OUTCOME_CRASH, symptom, "output %d has no values", output);

    const Tensor *expected = reading->outputs[output], *actual = result->outputs[output];
    if (symptom == SYMPTOM_WRONG_TYPE)
        return verdict_of(OUTCOME_FAIL, symptom, "output %d is %s; expected %s", output,
                          dtype_name(actual->dtype), dtype_name(expected->dtype));
    g_autofree char *given = shape_text(&actual->shape);
    g_autofree char *wanted = shape_text(&expected->shape);
    g_autofree char *remark = remark_on_unknown(reading, &expected->shape, &actual->shape);
    return verdict_of(OUTCOME_FAIL, symptom, "output %d has shape %s; expected %s%s", output, given,
                      wanted, remark);
}

static Verdict wrong_element(Comparison *comparison, int output, int64_t cell)
{
    const Tensor *expected = comparison->expected->outputs[output];
    const Tensor *actual = comparison->actual->outputs[output];
    g_autofree char *where = cell_text(expected, cell);

    double low = 0, high = 0;
    comparison_range(comparison, output, cell, &low, &high);
    int digits = expected->dtype == DTYPE_FLOAT64 ? 17 : 9;
    g_autofree char *range =
        low < high ? g_strdup_printf(" (rounding allows %.*g to %.*g)", digits, low, digits, high)
                   : g_strdup("");

    char given[TENSOR_CELL_TEXT_SIZE], wanted[TENSOR_CELL_TEXT_SIZE];
    Verdict verdict = verdict_of(
        OUTCOME_FAIL, output == 0 ? SYMPTOM_WRONG_VALUE : SYMPTOM_WRONG_INDEX,
        "output %d at %s is %s; expected %s%s", output, where,
        tensor_cell_text(actual, cell, given), tensor_cell_text(expected, cell, wanted), range);
    verdict.output = output;
    verdict.cell = cell;
    verdict.expected = tensor_get(expected, cell);
    verdict.actual = tensor_get(actual, cell);
    verdict.low = low;
    verdict.high = high;
    return verdict;
}

/* Describes a cell that no reading allows by the reading that comes nearest: one under which the
 * value is right, and only the index is not, if there is one. */
static Verdict wrong_cell(const Operation *operation, const Result *result, const Terms *terms,
                          int first_reading, int64_t cell)
{
    Verdict verdict = {.output = -1};
    bool has_rivals = !terms->strict && result->output_count > 1;
    int end = has_rivals ? operation_reading_count(operation) : first_reading + 1;
    for (int number = first_reading; number < end && verdict.output < 1; number++) {
        g_autoptr(Operation) reading = reading_under(operation, number, terms);
        int output = 0;
        if (reading->status != RESULT_OK || outputs_differ(reading, result, &output))
            continue;
        g_autoptr(Result) expected = operation_run(reading, PATH_REF);
        g_auto(Comparison) comparison = comparison_of(reading, expected, result, terms);
        output = comparison_wrong_output(&comparison, cell);
        if (output > verdict.output) {
            verdict = wrong_element(&comparison, output, cell);
            verdict.reading = number;
        }
    }
    return verdict;
}

static Verdict wrong_cells(const Operation *operation, const Result *result, const Terms *terms,
                           const Survey *survey)
{
    int64_t first = -1, count = 0;
    for (int64_t cell = 0; cell < survey->cells; cell++)
        if (survey->wrong[cell] && count++ == 0)
            first = cell;
    Verdict verdict = wrong_cell(operation, result, terms, survey->alike, first);
    verdict.wrong_cells = count;
    verdict.mixes = survey->mixes;
    if (survey->mixes)
        g_strlcat(verdict.message, ", under the convention that other cells follow",
                  sizeof verdict.message);
    return verdict;
}

static Verdict judge_result(const Operation *operation, const Result *result, const Terms *terms)
{
    g_auto(Survey) survey = survey_readings(operation, result, terms);
    if (survey.fits)
        return passed(operation, result, &survey, terms);
    if (survey.answering < 0)
        return verdict_of(OUTCOME_FAIL, SYMPTOM_ACCEPTED_INVALID, "accepted it, though %s",
                          or_no_reason(operation->error));
    if (survey.wrong)
        return wrong_cells(operation, result, terms, &survey);
    if (survey.alike >= 0)
        return verdict_of(OUTCOME_UNJUDGED, SYMPTOM_NONE, "poolproof cannot compute this case");

    g_autoptr(Operation) reading = reading_under(operation, survey.answering, terms);
    Verdict verdict = result->status == RESULT_OK
                          ? wrong_outputs(reading, result)
                          : verdict_of(OUTCOME_FAIL, SYMPTOM_REFUSED_VALID, "refused it: %s",
                                       or_no_reason(result->error));
    verdict.reading = survey.answering;
    return verdict;
}

Verdict judge(const Operation *operation, const Answer *answer, const Terms *terms)
{
    const Result *result = answer->result;
    bool invalid = operation->class == CLASS_INVALID;
    if (operation->class == CLASS_UNDEFINED || operation->class == CLASS_UNSUPPORTED)
        return verdict_of(OUTCOME_UNJUDGED, SYMPTOM_NONE, "the case is %s: %s",
                          case_class_name(operation->class), or_no_reason(operation->error));
    if (invalid && terms->trusts_input && !(result && result->status == RESULT_REJECTED))
        return verdict_of(OUTCOME_UNJUDGED, SYMPTOM_NONE,
                          "the case is invalid, and the backend does not validate");
    if (!result)
        return verdict_of(outcome_of(answer->mishap), answer->mishap, "%s",
                          answer->detail ? answer->detail : symptom_name(answer->mishap));
    /* No definition demands that a backend take a huge tensor. */
    if (operation->features & CASE_BLANKS && !invalid && result->status != RESULT_OK)
        return verdict_of(OUTCOME_UNSUPPORTED, SYMPTOM_NONE, "%s", or_no_reason(result->error));
    if (result->status != RESULT_UNSUPPORTED)
        return judge_result(operation, result, terms);
    if (terms->claimed && !invalid)
        return verdict_of(OUTCOME_FAIL, SYMPTOM_UNSUPPORTED_CLAIMED,
                          "unsupported, though its profile claims it: %s",
                          or_no_reason(result->error));
    return verdict_of(OUTCOME_UNSUPPORTED, SYMPTOM_NONE, "%s", or_no_reason(result->error));
}

Result *verdict_expected(const Verdict *verdict, const Operation *operation, const Terms *terms)
{
    g_autoptr(Operation) reading = reading_under(operation, verdict->reading, terms);
    return operation_run(reading, PATH_REF);
}

bool *verdict_wrong_cells(const Verdict *verdict, const Operation *operation, const Answer *answer,
                          const Terms *terms)
{
    if (verdict->cell < 0)
        return NULL;
    g_auto(Survey) survey = survey_readings(operation, answer->result, terms);
    return g_steal_pointer(&survey.wrong);
}
