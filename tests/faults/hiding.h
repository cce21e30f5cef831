/* Measures waivers on a fault: they must cover it at another seed, and must not cover another. */
#ifndef TESTS_FAULTS_HIDING_H
#define TESTS_FAULTS_HIDING_H

#include "findings/findings.h"
#include "tests/faults/specimen.h"

typedef struct {
    int waived, kept, kept_from_sample;
    int others, others_seen; /* a second fault of the catalogue, on the same cases */
    int echoes, echoes_seen; /* one more failure with the same symptom, at another seed */
} HidingScore;

/* Works on a sample of the operator and type that a finding of the fault comes from. Returns what
 * went wrong, or NULL. */
const char *try_hiding(const Specimen *fault, const Finding *finding, HidingScore *score);

#endif
