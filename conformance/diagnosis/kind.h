/* The broad ways in which a case can fail. */
#ifndef DIAGNOSIS_KIND_H
#define DIAGNOSIS_KIND_H

#include "case/answer.h"

typedef enum {
    FINDING_WRONG_ANSWER,
    FINDING_REFUSED_VALID, /* also `unsupported` inside a profile */
    FINDING_ACCEPTED_INVALID,
    FINDING_CRASH, /* also a timeout or a malformed result */
    FINDING_MEMORY,
} FindingKind;

/* "wrong-answer", "refused-valid", "accepted-invalid", "crash" or "memory". */
const char *finding_kind_name(FindingKind kind);

FindingKind kind_of(Symptom symptom);

#endif
