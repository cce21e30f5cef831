/* A whole run against a backend in this process, from the first case to the verdict. */
#ifndef TESTS_FAULTS_SCORE_SITTING_H
#define TESTS_FAULTS_SCORE_SITTING_H

#include "report/report.h"
#include "tests/faults/specimen.h"

typedef struct {
    Selection selection;
    Ask ask;
    void *backend;
    const char *waivers; /* the text of a file to apply, or NULL */
} Sitting;

typedef struct {
    Conclusion conclusion;
    uint64_t waived;
} Grade;

/* Unless `written` is NULL, it gets what --write-waivers would write. The caller frees that. */
Grade sit(const Sitting *sitting, char **written);

/* Makes the values of a result wrong, if it has any, in a way that no cause explains. */
void spoil_result(Result *result);

/* Sits the backends that try for a pass without earning it. Prints a summary, and returns how many
 * got another verdict than they must. */
int try_cheats(bool verbose);

/* Measures waivers on a fault: they must cover it at another seed, and must not cover another. */
typedef struct {
    int waived, kept, kept_from_sample;
    int others, others_seen; /* a second fault of the catalogue, on the same cases */
    int echoes, echoes_seen; /* one more failure with the same symptom, at another seed */
} HidingScore;

/* Works on a sample of the operator and type that a finding of the fault comes from. Returns what
 * went wrong, or NULL. */
const char *try_hiding(const Specimen *fault, const Finding *finding, HidingScore *score);

#endif
