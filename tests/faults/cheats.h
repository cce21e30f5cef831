/* Backends that try for a pass without earning it. */
#ifndef TESTS_FAULTS_CHEATS_H
#define TESTS_FAULTS_CHEATS_H

#include <stdbool.h>

/* Prints a summary, and returns how many got another verdict than they must. */
int try_cheats(bool verbose);

#endif
