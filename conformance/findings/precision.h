/* Failures that a backend's profile could declare away: its arithmetic is weaker than assumed. */
#ifndef FINDINGS_PRECISION_H
#define FINDINGS_PRECISION_H

#include "operation/operation.h"

/* The element that is furthest from the reference's. All zeros is none. */
typedef struct {
    double share; /* the error, over the magnitude of the element's terms */
    double expected, actual;
    Dtype dtype;
} WorstError;

/* In the first output, under the reading that is nearest. An overflow is an infinite error. */
WorstError worst_error_of(const Operation *operation, const Result *actual);
WorstError worse_error(WorstError a, WorstError b);

/* "3.1%: 0.5127 for 0.4972". The caller frees it. */
char *worst_error_text(WorstError error);

/* What a profile would say of a backend with this cause, as a member of a JSON object; NULL if
 * none can. The caller frees it. */
char *profile_key_for(const char *cause, Dtype dtype);

#endif
