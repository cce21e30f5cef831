/* A specimen's run through the suite. */
#ifndef TESTS_FAULTS_SCORE_TRIAL_H
#define TESTS_FAULTS_SCORE_TRIAL_H

#include "findings/findings.h"
#include "suite/suite.h"
#include "tests/faults/specimen.h"

/* Larger than any suite, so its multiples visit each place once, and in an order that makes a
 * fault's first failures a fair sample of all. */
#define SCATTERING_PRIME UINT64_C(2654435761)

typedef struct {
    const Specimen *specimen, *second; /* the second is NULL unless the backend has two faults */
    const Kind *kind;                  /* NULL for a legal backend */

    int64_t acted;                      /* cases on which it may have differed from the reference */
    int64_t differed;                   /* and did */
    int64_t failed[LEVEL_STANDARD + 1]; /* by the lowest level that has the case */
    int64_t failed_by[MOST_SPECIMENS];  /* each fault, where it acted alone */
    bool onnx_reaches;                  /* it fails an ONNX case that has values and an answer */
    bool surely_fails[LEVEL_STANDARD + 1]; /* that level, at each of SEEDS seeds */
    bool node_tests_catch;
    Findings *findings;
} Trial;

Trial *trial_new(const Specimen *specimen, const Kind *kind);
void trial_free(Trial *trial);

/* Its findings, with the backend at hand for questions. */
GPtrArray *trial_conclude(const Trial *trial);

/* Runs every Trial through smoke and then, if `top` is that, through the rest of standard. */
bool run_suite(GPtrArray *trials, Level top, uint64_t seed, GError **error);

/* Runs them through cases that carry an "expected" result, compared as ONNX's test runner does.
 * Returns the number of cases, or -1. */
int64_t run_node_tests(GPtrArray *trials, const char *path, GError **error);

#endif
