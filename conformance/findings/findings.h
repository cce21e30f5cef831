/* From failing cases to a few findings, each with a cause and a minimal case.
 *
 *     for each case:  verdict = judge(...);  diagnosis = diagnose(...);  findings_add(...);
 *     list = findings_conclude(...);
 */
#ifndef FINDINGS_FINDINGS_H
#define FINDINGS_FINDINGS_H

#include "findings/diagnose.h"

typedef enum {
    FINDING_WRONG_ANSWER,
    FINDING_REFUSED_VALID, /* also `unsupported` inside a profile */
    FINDING_ACCEPTED_INVALID,
    FINDING_CRASH, /* also a timeout or a malformed result */
    FINDING_MEMORY,
} FindingKind;

/* "wrong-answer", "refused-valid", "accepted-invalid", "crash" or "memory". */
const char *finding_kind_name(FindingKind kind);

/* A waiver for this operator and cause covers these cases. */
typedef struct {
    const char *op, *cause; /* interned */
    int64_t count;
} FindingPart;

typedef struct {
    FindingKind kind;
    const char *dialect; /* interned, like `cause` */
    const char *cause;   /* a stable id, such as "padded_divisor=kernel" or "wrong-value" */
    bool diagnosed;      /* the cause reproduces the backend's answers */
    char *summary;       /* completes "the backend ...": "divides by the whole kernel ..." */
    char *common;        /* what sets the failing cases apart from the others; may be NULL */
    int64_t count;       /* of failing cases */
    GArray *parts;       /* of FindingPart, by operator */

    /* For a matter of precision, and otherwise NULL: see findings/precision.h. */
    char *profile_key, *worst_error;

    char *origin; /* the id of the smallest failing case of the run */
    bool shrunk;  /* `test` was made from it by asking the backend again; its id is then new */
    Case *test;   /* the minimal case, and what follows belongs to it */
    Answer answer;
    Result *expected;
    Verdict verdict;
} Finding;

typedef struct Findings Findings;

/* `profile` may be NULL, and must outlive the collector. */
Findings *findings_new(const Profile *profile, bool strict);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* Takes each case that passed, or failed and is not waived. It copies what it keeps, which is one
 * case for each distinct diagnosis. The caller serialises calls; their order changes nothing. */
void findings_add(Findings *findings, const Case *test, const Answer *answer,
                  const Diagnosis *diagnosis);

/* Puts a case to the backend again. */
typedef Answer (*Ask)(void *backend, const Case *test);

/* A GPtrArray of Finding that owns them, by kind and then by falling count. Without `ask`
 * nothing is shrunk. */
GPtrArray *findings_conclude(const Findings *findings, Ask ask, void *backend);

#endif
