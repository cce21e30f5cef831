/* Guesses at what a backend computes in place of a case's operation. */
#ifndef FINDINGS_HYPOTHESES_H
#define FINDINGS_HYPOTHESES_H

#include "operation/operation.h"

typedef struct {
    const char *cause; /* interned */
    Operation *variant;

    /* How to make the same change to another operation: a slip, or a policy's choice. With
     * neither, it cannot be combined with another hypothesis. */
    const Slip *slip;
    int policy, choice;
} Hypothesis;

/* A GArray of Hypothesis that owns the variants, each differing from `operation` in one respect:
 *
 *     ignores:NAME  reverses:NAME  first-entry:NAME   an attribute
 *     POLICY=CHOICE                                   a policy
 *     a slip's cause
 */
GArray *hypotheses_about(const Case *test, const Operation *operation);

/* The same for dialect:NAME, which takes every policy from another dialect. */
GArray *hypotheses_of_dialects(const Operation *operation);

/* The hypothesis's change, made to another operation. NULL if that cannot be done. */
Operation *hypothesis_apply(const Hypothesis *hypothesis, const Operation *operation);

#endif
