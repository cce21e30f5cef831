/* Makes a failing case smaller and plainer, one edit at a time, for as long as it still fails. */
#ifndef FINDINGS_SHRINK_H
#define FINDINGS_SHRINK_H

#include "operation/operation.h"

/* Puts a candidate to the backend, and says whether it shows the same fault. */
typedef bool (*StillFails)(void *context, const Case *candidate, const Operation *operation);

/* The last candidate that still failed, or NULL if none did. It asks at most `budget` times, and
 * only about cases that are invalid exactly if `test` is. Candidates get the id `id`. */
Case *shrink(const Case *test, const char *id, int budget, StillFails still_fails, void *context);

#endif
