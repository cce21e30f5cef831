/* All that one case and its answer show. Safe to call from any thread. */
#ifndef DIAGNOSIS_DIAGNOSE_H
#define DIAGNOSIS_DIAGNOSE_H

#include "diagnosis/features.h"
#include "diagnosis/hypotheses.h"
#include "diagnosis/manner.h"
#include "diagnosis/tier.h"

/* A symptom, with what sets its failures apart: "crash:SIGSEGV", "refused-valid:300e80fd". These
 * are not interned, as a backend may give no end of them. */
typedef char PlainCause[32];

typedef struct {
    Traits traits;
    Features features;
    const char *kin;    /* interned; the same for operators that are likely to share code */
    const char *family; /* its name, or NULL */
    unsigned oddities;
    double rank, cells; /* see diagnosis/oddity.h */
    bool as_reference;  /* it passed with the very answer of the reference */
    Symptom symptom;    /* SYMPTOM_NONE unless the case failed; the rest is then unset */

    Tier tier;
    PlainCause plain;
    PlainCause verbatim; /* for a refusal, from the whole message: a waiver may have either */
    guint check;         /* for a crash, a hash of the check that it says has failed; or 0 */
    guint read_past;     /* for a stray read, the bytes that a profile could allow; or 0 */
    Manner manner;
    Verdict verdict;
    Result *expected; /* to show beside the answer */

    /* Of interned causes. */
    GPtrArray *fitting; /* those that reproduce the answer */
    GPtrArray *missing; /* those that would change the answer, but to something else */

    /* Of a graph, whose failure may be that of a pooling step: a Diagnosis for each, as if it had
     * failed in the same way and no cause fitted. NULL if there is none, or if a wrong fold fits. */
    GPtrArray *steps;
    Case *part; /* in one of those, the case that ends in that step */
} Diagnosis;

/* Cheap for a case that passed, of which it only notes the traits. For one that failed it runs
 * the reference under each cause, so call it outside any lock. */
Diagnosis *diagnose(const Case *test, const Operation *operation, const Answer *answer,
                    const Verdict *verdict, const Terms *terms);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)

/* Of the operators of which every valid case is refused. */
#define CAUSE_NOT_IMPLEMENTED "not-implemented"

/* Whether a cause that says only how a case failed says so of this one. */
bool diagnosis_has_symptom(const Diagnosis *diagnosis, const char *cause);

/* Whether the cause would make a case with these lists fail, whatever else does. */
bool cause_has_hand_in(const char *cause, const GPtrArray *fitting, const GPtrArray *missing);

/* Whether the cause reproduces the answer of a case that failed. Several may. */
bool diagnosis_fits(const Diagnosis *diagnosis, const char *cause);

/* Whether one of `causes` is `cause`, or the same but for a number that `dtype` holds alike. */
bool causes_have(const GPtrArray *causes, const char *cause, Dtype dtype);

static inline bool is_wrong_answer(Symptom symptom)
{
    return SYMPTOM_NONE < symptom && symptom <= SYMPTOM_WRONG_INDEX;
}

static inline bool is_refusal(Symptom symptom)
{
    return symptom == SYMPTOM_REFUSED_VALID || symptom == SYMPTOM_UNSUPPORTED_CLAIMED;
}

/* Causes in words. Each completes "the backend ...". The caller frees it. */

/* For a cause that fits a case with this operation. */
char *cause_summary(const char *cause, const Operation *operation);

/* For a failure that no cause fits. */
char *symptom_summary(Symptom symptom, const Operation *operation, const Answer *answer);

#endif
