/* Scores the findings that come of planted faults: one for each, and never a wrong cause. */
#ifndef TESTS_FAULTS_SCORE_DIAGNOSIS_H
#define TESTS_FAULTS_SCORE_DIAGNOSIS_H

#include "tests/faults/score/trial.h"

typedef struct {
    int trials;
    int one_each;        /* as many findings as faults */
    int wrong;           /* some finding has a cause that is true of no fault */
    int nameable, named; /* some cause is true of each fault; and findings give one for each */
    int causes, confirmed;
    int examples,
        plain; /* of wrong answers on ordinary layers; with nothing to make a reader doubt */
} DiagnosisScore;

/* Returns what fell short, or NULL. */
const char *score_diagnosis(DiagnosisScore *score, const Trial *trial, const GPtrArray *findings);

void show_findings(const GPtrArray *findings);

/* Each prints its scores, and returns how many of their targets are missed. Only the `whole`
 * catalogue is held to a share. */
int report_diagnoses(const DiagnosisScore *score, bool whole);
int try_pairs(uint64_t seed, bool verbose);

/* Prints the scores of the held-out faults, and returns how many are given a wrong cause. */
int try_reported_faults(uint64_t seed, bool verbose);

#endif
