/* Backends that are built to measure the suite: faulty ones that it must catch, and unusual but
 * correct ones that it must pass. Each is the reference with one change. */
#ifndef TESTS_FAULTS_SPECIMEN_H
#define TESTS_FAULTS_SPECIMEN_H

#include "diagnosis/traits.h"
#include "judge/judge.h"
#include "tests/faults/window.h"

typedef struct {
    const char *name;
    const char *summary; /* completes "the backend ..." */
    const char *seen_in; /* a system that shipped it, or NULL */
    const char
        *cause; /* every one that truly describes it, separated by spaces; NULL if none does */

    /* Where it differs from the reference. */
    const char *scope;         /* patterns for "dialect/op", separated by spaces */
    int64_t from[TRAIT_COUNT]; /* the least value of each trait */
    bool (*when)(const Operation *operation);
    unsigned dtypes; /* of the first input; 0 for all */

    /* How, in the order in which they act. Any may be left out. */
    Symptom mishap;
    const char *accepts; /* a pattern for part of the reason of a refusal that it does not make */
    const char *refuses; /* its reason for refusing */
    const char *ignores; /* an attribute */
    void (*misread)(Case *copy);
    const char *convention;
    const char *policy; /* "axis=choice" */
    void (*alter)(Operation *copy);
    void (*window)(Window *window); /* redoes each output cell of a forward pooling */
    void (*rewrite)(const Operation *operation, Result *result);

    Terms terms; /* what its profile says */
} Specimen;

/* Specimens of one kind. The list ends in one without a name. */
typedef struct {
    const char *name;
    const Specimen *specimens;
} Kind;

/* NULL past the last. */
const Kind *fault_kind_at(int position);

/* Those of every kind, as a GPtrArray of Specimen. */
GPtrArray *all_faults(void);

extern const Specimen legal_backends[];

/* A GPtrArray of Specimen: the legal backends above, then one for each convention that is not the
 * first. They last as long as the program. */
const GPtrArray *all_legal_backends(void);

/* A fault or a legal backend; NULL if there is none of that name. */
const Specimen *specimen_named(const char *name);

/* Whether the specimen may differ from the reference on some case of this operator. */
bool specimen_covers(const Specimen *specimen, const char *dialect, const char *op);

/* Whether it may differ on this case, given that it covers its operator. */
bool specimen_acts(const Specimen *specimen, const Operation *operation, const Traits *traits);

/* The answer of a backend with all of these, which end in NULL, to a case on which each acts. */
Answer specimens_act(const Specimen *const *specimens, const Case *test,
                     const Operation *operation);

/* One specimen's answer to any case. Fits Ask. */
Answer specimen_answer(void *specimen, const Case *test);

/* The same for a list of up to MOST_SPECIMENS. */
#define MOST_SPECIMENS 2
Answer specimens_answer(void *specimens, const Case *test);

#endif
