/* Whether a cause predicts a backend's answer to one case. */
#ifndef DIAGNOSIS_BEARING_H
#define DIAGNOSIS_BEARING_H

#include "diagnosis/hypotheses.h"

/* A case that the reference answers, beside the backend's outputs. */
typedef struct {
    const Case *test;
    Operation *operation; /* under the terms */
    Terms terms;
    int tolerance;        /* of the first output, in steps */
    Result *expected;     /* under the first reading */
    const Result *actual; /* `expected`, unless it is set to another */
    bool wrong_shape;     /* or type */
    bool shape_suffices;  /* a cause need not predict the values too, as where none are due */
    int64_t wrong_cell;   /* or -1 */
    int wrong_output;
} Exhibit;

/* As if the backend had given the reference's answer. The case must outlive it. */
Exhibit exhibit_of(const Case *test, const Operation *operation, const Terms *terms);
void exhibit_clear(Exhibit *exhibit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exhibit, exhibit_clear)

/* Sets the backend's answer, which got this verdict and must outlive the exhibit. */
void exhibit_set_answer(Exhibit *exhibit, const Result *actual, const Verdict *verdict);

typedef enum {
    BEARING_NONE, /* it changes nothing here; in a large case, nothing about the wrong cell */
    BEARING_FITS,
    BEARING_MISSES, /* it changes the answer, but not to the backend's */
} Bearing;

Bearing bearing_of(const Exhibit *exhibit, const char *cause);

/* Adds to `fitting` each joint cause of `first` and one of `seconds` that reproduces the answer,
 * which `first` alone does not. */
void try_joint_causes(const Exhibit *exhibit, const char *first, char *const *seconds, guint count,
                      GPtrArray *fitting);

/* The answer of a backend with this cause, if that would fail; otherwise NULL. */
Result *failure_foretold(const Exhibit *exhibit, const char *cause, Verdict *verdict);

#endif
