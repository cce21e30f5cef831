/* No catch by luck: a fault counts only if the suite catches it at several seeds. */
#ifndef TESTS_FAULTS_SCORE_SEEDS_H
#define TESTS_FAULTS_SCORE_SEEDS_H

#include "tests/faults/score/trial.h"

#define SEEDS 3

/* Takes out of `faults`, a GPtrArray of Specimen, those that fail the case. They go to `caught`,
 * unless that is NULL. */
void sift_faults(const Case *test, GPtrArray *faults, GPtrArray *caught);

/* The same for up to `most` places, in the order of a run without a budget. */
void sift_faults_by_suite(const CaseSuite *suite, uint64_t most, GPtrArray *faults,
                          GPtrArray *caught);

/* Sets `surely_fails`, up to the level `top`, in each Trial of a fault. They have been run at the
 * first of so many seeds. */
void retry_at_seeds(GPtrArray *trials, Level top, uint64_t first, int seeds);

#endif
