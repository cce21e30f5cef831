/* The causes that could explain one failed case. Safe to call from any thread. */
#ifndef FINDINGS_DIAGNOSE_H
#define FINDINGS_DIAGNOSE_H

#include "findings/precision.h"
#include "findings/traits.h"
#include "judge/judge.h"

#define CAUSE_NARROW_SUMS "narrow-accumulator"
#define CAUSE_FLOAT32_SUMS "float32-accumulator"
#define CAUSE_FLUSHES "flushes-subnormals"
#define CAUSE_MIXES "mixes-conventions"
#define CAUSE_CONVENTION "convention:"
/* Joins the causes of a case that takes several to explain. */
#define CAUSE_JOINT "+"

/* Causes are interned strings. */
typedef struct {
    Traits traits;
    const char *kin; /* the same for operators that are likely to share code, and so faults */
    Symptom symptom; /* SYMPTOM_NONE unless the case failed; the rest is then unset */

    /* The cause of a case that no hypothesis fits: its symptom, and for a refusal or an accepted
     * invalid input a digest of the reason. */
    const char *plain;
    GPtrArray *fitting; /* the hypotheses that reproduce the answer */
    GPtrArray *refuted; /* those that would change the answer, but to something else */
    WorstError worst;   /* set if weak arithmetic fits */
} Diagnosis;

/* Cheap for a case that passed, of which it only notes the traits. For one that failed it runs
 * the reference under each hypothesis, so call it outside any lock. */
Diagnosis *diagnose(const Case *test, const Operation *operation, const Answer *answer,
                    const Verdict *verdict, const Terms *terms);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)

/* Whether a waiver with this cause covers the case. One case may fit several causes. */
bool diagnosis_has_cause(const Diagnosis *diagnosis, const char *cause);

/* Causes in words. Each completes "the backend ...". The caller frees it. */

/* For a hypothesis that fits a case with this operation. */
char *cause_summary(const char *cause, const Operation *operation);

/* For a failure that no hypothesis fits. */
char *symptom_summary(Symptom symptom, const Operation *operation, const Answer *answer);

#endif
