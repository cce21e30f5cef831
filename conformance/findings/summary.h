/* Causes in words. */
#ifndef FINDINGS_SUMMARY_H
#define FINDINGS_SUMMARY_H

#include "judge/judge.h"

/* Each completes "the backend ...". The caller frees it. */

/* For a hypothesis that fits a case with this operation. */
char *cause_summary(const char *cause, const Operation *operation);

/* For a failure that no hypothesis fits. */
char *symptom_summary(Symptom symptom, const Operation *operation, const Answer *answer);

#endif
