/* The inside of a Diagnosis, for the rest of this folder. */
#ifndef FINDINGS_DIAGNOSIS_H
#define FINDINGS_DIAGNOSIS_H

#include "findings/diagnose.h"
#include "findings/precision.h"
#include "findings/traits.h"

#define CAUSE_NARROW_SUMS "narrow-accumulator"
#define CAUSE_FLOAT32_SUMS "float32-accumulator"
#define CAUSE_FLUSHES "flushes-subnormals"
#define CAUSE_MIXES "mixes-conventions"
#define CAUSE_CONVENTION "convention:"
/* Joins the causes of a case that takes several to explain. */
#define CAUSE_JOINT "+"

/* Causes are interned strings. */
struct Diagnosis {
    Traits traits;
    const char *kin; /* the same for operators that are likely to share code, and so faults */
    Symptom symptom; /* SYMPTOM_NONE unless the case failed; the rest is then unset */

    /* The cause of a case that no hypothesis fits: its symptom, and for a refusal or an accepted
     * invalid input a digest of the reason. */
    const char *plain;
    GPtrArray *fitting; /* the hypotheses that reproduce the answer */
    GPtrArray *refuted; /* those that would change the answer, but to something else */
    WorstError worst;   /* set if weak arithmetic fits */
};

#endif
