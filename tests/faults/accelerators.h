/* Specimens that come with a profile, and so sit a suite of their own. */
#ifndef TESTS_FAULTS_ACCELERATORS_H
#define TESTS_FAULTS_ACCELERATORS_H

#include "tests/faults/specimen.h"

/* Both strings are members of a JSON object, with ' for ". */
typedef struct {
    Specimen specimen;
    const char *limits;
    const char *allowance; /* what a legal one needs in order to pass */
} Accelerator;

/* Each ends in one without limits. */
extern const Accelerator legal_accelerators[], faulty_accelerators[];

/* Prints a summary, and returns the number of problems. */
int try_accelerators(uint64_t seed, bool verbose);

#endif
