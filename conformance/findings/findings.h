/* From failing cases to a few findings, each with a cause and a minimal case.
 *
 *     for each case:  verdict = judge(...);  diagnosis = diagnose(...);  findings_add(...);
 *     list = findings_conclude(...);
 */
#ifndef FINDINGS_FINDINGS_H
#define FINDINGS_FINDINGS_H

#include "diagnosis/diagnose.h"
#include "diagnosis/kind.h"
#include "repeat/inquest.h"
#include "repeat/recurrence.h"

/* A waiver for this operator and cause covers these cases. */
typedef struct {
    const char *dialect, *op, *cause; /* interned */
    int64_t count;
    uint64_t digest; /* of the ids of those cases; that of several parts is the sum of theirs */
} FindingPart;

typedef struct {
    FindingKind kind;
    Tier tier;           /* that of its worst case */
    const char *dialect; /* of `test`; interned, like `cause` */
    const char *cause;   /* a stable id, such as "padded_divisor=kernel" or "crash:SIGSEGV" */
    bool diagnosed;      /* the cause predicts the cases that pass and those that fail */
    bool confirmed;      /* and it predicted the backend's answers to fresh cases */
    char *summary;       /* completes "the backend ...": "divides by the whole kernel ..." */
    int64_t count;       /* of failing cases */
    GArray *parts;       /* of FindingPart, by dialect and operator */
    GArray *cases;       /* of uint64_t, a hash of each one's id */

    /* Each may be NULL. */
    char *condition; /* the cause holds there, and not everywhere: "auto_pad=SAME_UPPER" */
    char *evidence;  /* for the cause: "It reproduces 40 failing answers, and ..." */
    char *common;    /* the simplest condition that sets the failing cases apart */
    char *cells;     /* which cells are wrong, and how, where no cause is known */

    char *worst_error; /* for a matter of precision, or wrong values of no known cause */
    char *profile_key; /* if a profile could declare the failures away */

    char *origin; /* the id of the plainest failing case of the run */
    bool shrunk;  /* `test` was made by asking the backend again; its id is then new */
    Case *test;   /* the minimal case, and what follows belongs to it */
    Answer answer;
    Result *expected;
    Verdict verdict;

    /* How it repeats. A try is the `earlier` cases and then `test`, on a newly started backend at
     * first. It is intermittent if shown < tries, and was not tried if both are 0. */
    Recurrence recurrence;
    GPtrArray *earlier; /* of Case, in order; NULL if it needs none */
    int tries, shown;
    bool anew;      /* it is decided once for each process, so each try needs a new one */
    bool copies;    /* the earlier cases are `test` itself, under other ids */
    bool needs_run; /* cases that may bring it about were not asked again, or not kept */
    char *repeats;  /* all that in words; NULL if it shows at once, or there is no backend */
    char *contrast; /* what sets the last earlier case apart from `test`; or NULL */
} Finding;

/* So many tries all but surely show it: 1 unless it is intermittent. */
int finding_tries_needed(const Finding *finding);

/* Whether the run's case of that id is among those that it counts. */
bool finding_has_case(const Finding *finding, const char *id);

typedef struct Findings Findings;

/* `profile` may be NULL, and must outlive the collector. */
Findings *findings_new(const Profile *profile, bool strict);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* Takes each case that passed, or failed and is not waived. It copies what it keeps.
 * The caller serialises calls; their order changes nothing. */
void findings_add(Findings *findings, const Case *test, const Answer *answer,
                  const Diagnosis *diagnosis);

/* A GPtrArray of Finding that owns them, by tier and then by falling count. `inquest` is NULL if
 * there is no backend to ask. No case may be added after this. */
GPtrArray *findings_conclude(Findings *findings, const Inquest *inquest);

/* Puts such a list in that order again. */
void findings_sort(GPtrArray *findings);

#endif
