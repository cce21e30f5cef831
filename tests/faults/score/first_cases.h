/* How many faults the first cases of a budgeted run catch. */
#ifndef TESTS_FAULTS_SCORE_FIRST_CASES_H
#define TESTS_FAULTS_SCORE_FIRST_CASES_H

#include <stdbool.h>
#include <stdint.h>

/* Prints its line, and returns the number of problems. `verbose` lists what was missed. */
int try_first_cases(uint64_t seed, bool verbose);

#endif
