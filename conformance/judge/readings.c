#include "judge/readings.h"

#include "judge/compare.h"

#define FITS_SOME (UINT64_C(1) << (OPERATION_MAX_QUESTIONS * QUESTION_MAX_CONVENTIONS))

unsigned fits_of_question(Fits fits, int question)
{
    return (fits >> (question * QUESTION_MAX_CONVENTIONS)) & ((1U << QUESTION_MAX_CONVENTIONS) - 1);
}

static Fits fits_of_reading(const Operation *reading)
{
    Fits fits = FITS_SOME;
    for (int question = 0; question < reading->question_count; question++)
        fits |= UINT64_C(1) << (question * QUESTION_MAX_CONVENTIONS + reading->choices[question]);
    return fits;
}

Operation *reading_under(const Operation *operation, int reading, const Terms *terms)
{
    Operation *copy = operation_reading(operation, reading);
    if (terms->strict)
        copy->any_tie = false;
    return copy;
}

Symptom outputs_differ(const Operation *reading, const Result *result, int *output)
{
    *output = -1;
    if (result->output_count != reading->output_count)
        return SYMPTOM_WRONG_TYPE;
    for (*output = 0; *output < reading->output_count; ++*output) {
        const Tensor *expected = reading->outputs[*output], *actual = result->outputs[*output];
        if (!shape_equal(&expected->shape, &actual->shape))
            return SYMPTOM_WRONG_SHAPE;
        if (expected->dtype != actual->dtype)
            return SYMPTOM_WRONG_TYPE;
        if (!reading->shape_only && !actual->data && actual->cells != 0)
            return SYMPTOM_MALFORMED;
    }
    return SYMPTOM_NONE;
}

static bool outputs_equal(const Result *expected, const Result *actual)
{
    for (int output = 0; output < expected->output_count; output++)
        if (actual->outputs[output]->cells != 0 &&
            !tensor_equal(expected->outputs[output], actual->outputs[output]))
            return false;
    return true;
}

/* Whether every cell fits. If not, notes in the survey those that do. */
static bool survey_cells(Survey *survey, const Operation *reading, const Result *result,
                         const Terms *terms)
{
    g_autoptr(Result) expected = operation_run(reading, PATH_REF);
    if (expected->status != RESULT_OK)
        return false;
    if (outputs_equal(expected, result))
        return true;
    if (!survey->cell_fits) {
        for (int output = 0; output < result->output_count; output++)
            survey->cells = MAX(survey->cells, result->outputs[output]->cells);
        survey->cell_fits = g_new0(Fits, survey->cells);
    }
    g_auto(Comparison) comparison = {reading, expected, result, terms, .has_arithmetic = false};
    Fits fits = fits_of_reading(reading);
    bool all = true;
    for (int64_t cell = 0; cell < survey->cells; cell++) {
        if (comparison_wrong_output(&comparison, cell) < 0)
            survey->cell_fits[cell] |= fits;
        else
            all = false;
    }
    return all;
}

Survey survey_readings(const Operation *operation, const Result *result, const Terms *terms)
{
    Survey survey = {.alike = -1, .answering = -1};
    int count = terms->strict ? 1 : operation_reading_count(operation);
    for (int number = 0; number < count; number++) {
        g_autoptr(Operation) reading = reading_under(operation, number, terms);
        if (reading->status == RESULT_OK && survey.answering < 0)
            survey.answering = number;
        if (reading->status != result->status)
            continue;
        if (result->status == RESULT_OK) {
            int output = 0;
            if (outputs_differ(reading, result, &output) != SYMPTOM_NONE)
                continue;
            if (survey.alike < 0)
                survey.alike = number;
            if (!reading->shape_only && !survey_cells(&survey, reading, result, terms))
                continue;
        }
        survey.whole |= fits_of_reading(reading);
    }
    return survey;
}

bool survey_passes(const Survey *survey)
{
    if (survey->whole || !survey->cell_fits)
        return survey->whole != 0;
    for (int64_t cell = 0; cell < survey->cells; cell++)
        if (!survey->cell_fits[cell])
            return false;
    return true;
}

void survey_clear(Survey *survey)
{
    g_clear_pointer(&survey->cell_fits, g_free);
}
