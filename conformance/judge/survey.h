/* A result against every reading of a case. */
#ifndef JUDGE_SURVEY_H
#define JUDGE_SURVEY_H

#include "judge/judge.h"

/* A set of conventions: QUESTION_MAX_CONVENTIONS bits for each of the operation's questions, and
 * above them a bit that says that some reading fits at all. */
typedef uint64_t Fits;

unsigned fits_of_question(Fits fits, int question);

typedef struct {
    Fits fits;         /* the conventions that the result follows; 0 if it fails */
    bool as_reference; /* it is what the first reading gives, bit for bit */
    bool too_wide;     /* it passes only thanks to a vague bound */

    /* For a result that fails with the types and shapes of some reading: the first such reading,
     * or -1, and a flag for each cell that is wrong under all of them. */
    int alike;
    int64_t cells;
    bool *wrong;

    /* No cell is wrong under all, yet they follow different conventions. `alike` and `wrong` are
     * then those of the conventions that most cells follow. */
    bool mixes;

    int answering; /* the first reading that does not refuse, or -1 */
} Survey;

Survey survey_readings(const Operation *operation, const Result *result, const Terms *terms);
void survey_clear(Survey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* A reading as it is judged under these terms. */
Operation *reading_under(const Operation *operation, int reading, const Terms *terms);

/* SYMPTOM_NONE if the result has a reading's outputs, values aside. `output` is the first that
 * differs, or -1 if their number does. */
Symptom outputs_differ(const Operation *reading, const Result *result, int *output);

#endif
