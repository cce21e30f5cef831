/* Tests `assigns \nothing`, and that a call returns. */
#ifndef TESTS_TRUSTED_WATCH_H
#define TESTS_TRUSTED_WATCH_H

#include <stdbool.h>

/* Whether `calls(true)` changes a static or thread-local variable of the program or of a library.
 * `calls(false)` runs first, unwatched, so that the dynamic linker has done its work; it should
 * make the same calls with one set of arguments. Neither may assert, since Check takes notes. */
bool writes_memory(void (*calls)(bool in_earnest));

#endif
