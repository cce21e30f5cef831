/* A result against every reading of a case. */
#ifndef JUDGE_READINGS_H
#define JUDGE_READINGS_H

#include "judge/judge.h"

/* A set of conventions: QUESTION_MAX_CONVENTIONS bits for each of the operation's questions, and
 * above them a bit that says that some reading fits at all. */
typedef uint64_t Fits;

unsigned fits_of_question(Fits fits, int question);

typedef struct {
    Fits whole; /* the readings that the whole result fits */

    /* The first reading whose outputs have the result's types and shapes, or -1. Unless the result
     * is only shapes or `whole` is set, `cell_fits` holds the readings that each cell fits. */
    int alike;
    int64_t cells;
    Fits *cell_fits;

    int answering; /* the first reading that does not refuse, or -1 */
} Survey;

Survey survey_readings(const Operation *operation, const Result *result, const Terms *terms);
void survey_clear(Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* Whether the whole result, or else each of its cells, fits some reading. */
bool survey_passes(const Survey *survey);

/* A reading as it is judged under these terms. */
Operation *reading_under(const Operation *operation, int reading, const Terms *terms);

/* SYMPTOM_NONE if the result has a reading's outputs, values aside. `output` is the first that
 * differs, or -1 if their number does. */
Symptom outputs_differ(const Operation *reading, const Result *result, int *output);

#endif
