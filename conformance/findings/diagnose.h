/* The causes that could explain one failed case. Safe to call from any thread. */
#ifndef FINDINGS_DIAGNOSE_H
#define FINDINGS_DIAGNOSE_H

#include "judge/judge.h"

typedef struct Diagnosis Diagnosis;

/* Cheap for a case that passed, of which it only notes the traits. For one that failed it runs
 * the reference under each hypothesis, so call it outside any lock. */
Diagnosis *diagnose(const Case *test, const Operation *operation, const Answer *answer,
                    const Verdict *verdict, const Terms *terms);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)

/* Whether a waiver with this cause covers the case. One case may fit several causes. */
bool diagnosis_has_cause(const Diagnosis *diagnosis, const char *cause);

#endif
