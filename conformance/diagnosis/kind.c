#include "diagnosis/kind.h"

const char *finding_kind_name(FindingKind kind)
{
    static const char *const names[] = {"wrong-answer", "refused-valid", "accepted-invalid",
                                        "crash", "memory"};
    return names[kind];
}

FindingKind kind_of(Symptom symptom)
{
    switch (symptom) {
    case SYMPTOM_REFUSED_VALID:
    case SYMPTOM_UNSUPPORTED_CLAIMED:
        return FINDING_REFUSED_VALID;
    case SYMPTOM_ACCEPTED_INVALID:
        return FINDING_ACCEPTED_INVALID;
    case SYMPTOM_CRASH:
    case SYMPTOM_TIMEOUT:
    case SYMPTOM_MALFORMED:
        return FINDING_CRASH;
    case SYMPTOM_STRAY_READ:
    case SYMPTOM_STRAY_WRITE:
    case SYMPTOM_MISSING_WRITE:
    case SYMPTOM_STALE_READ:
        return FINDING_MEMORY;
    default:
        return FINDING_WRONG_ANSWER;
    }
}
