/* What is kept of a run for its findings: a note of every failure, a few of them in full, and a
 * sample of the cases that passed. None of it depends on the order of the cases. */
#ifndef FINDINGS_EVIDENCE_H
#define FINDINGS_EVIDENCE_H

#include "diagnosis/bearing.h"
#include "findings/findings.h"

/* Why a case was put to the backend. Only the run's own are counted in a finding. */
typedef enum {
    ROLE_RUN,
    ROLE_FRESH,  /* to test a cause */
    ROLE_SHRUNK, /* where shrinking ended */
    ROLE_PROBE,  /* on the way there: these are too much alike to weigh for a cause */
} Role;

/* An operator under test. Strings are interned. */
typedef struct {
    const char *dialect, *op, *kin, *family;
    int64_t passed;
    bool computes;      /* it did not refuse every valid case with values */
    bool unsteady;      /* some failure of it did not come back */
    GTree *sample;      /* order -> Pass, of the run's own */
    GPtrArray *passes;  /* the sample, once the run has ended, and then those of other roles */
    GHashTable *checks; /* cause -> Check */
} Subject;

typedef struct {
    uint64_t order; /* a hash of the id */
    Features features;
    Role role;
    bool answered, has_values, invalid;

    /* Set if the case is small enough to try causes on. */
    char *id, *line; /* one of them rebuilds it */
    Result *result;  /* NULL if it is the reference's */
    struct Witness *witness;
} Pass;

typedef struct Group Group;

/* What is kept of an entry of Diagnosis.steps. */
typedef struct {
    const char *op; /* interned */
    Features features;
    const GPtrArray *fitting, *missing;
} FailedStep;

typedef struct {
    uint64_t order;
    Subject *subject;
    Features features;
    Role role;
    Symptom symptom;
    Tier tier;
    unsigned oddities;
    PlainCause plain;
    guint check, read_past;
    guint shape;     /* a hash of the first input's */
    uint64_t digest; /* of the answer */
    Manner manner;
    const GPtrArray *fitting, *missing;
    GArray *steps; /* of FailedStep; or NULL */

    /* See Suspect. */
    uint16_t asked, differed;
    bool unsteady, presumed;

    /* Set if it is the best example of something. */
    double rank;
    int niches;
    Case *test;
    Answer answer;
    Verdict *verdict;
    Result *expected;

    /* As last divided. */
    Group *group;
    bool disputed; /* the best cause that fits it is in doubt, so no worse one may count it */
    const char *also_fits; /* a joint cause that was not tried on it, but covers its group's */
} Failure;

struct Findings {
    const Profile *profile;
    bool strict;
    unsigned features;   /* that answered cases have used, and so fresh ones may */
    bool heeds_checks;   /* the checks that crashes name are few enough not to be noise */
    GTree *subjects;     /* "dialect op" -> Subject */
    GPtrArray *failures; /* of Failure */
    GPtrArray *unsteady; /* those that were taken out of them */
    GHashTable *niches;  /* the name of a kind of failure -> its best example */
    GHashTable *lists;   /* the failures' lists of causes, each once */
    GHashTable *trials;  /* cause -> FreshTrial */
};

/* The latest test of a cause on fresh cases. */
typedef struct {
    int rounds;
    int agreed, disagreed;
    uint64_t features; /* of the condition under which it was tested */
} FreshTrial;

#define FEWEST_TO_CONFIRM 3

bool is_confirmed(const Findings *findings, const char *cause);

/* Ends the run's part of the evidence. */
void evidence_close(Findings *findings);

/* Adds a case that was judged. Returns its note, or NULL if it passed. */
Failure *evidence_add(Findings *findings, Role role, const Case *test, const Answer *answer,
                      const Diagnosis *diagnosis);

/* Holds the contest for the examples again, among the failures that are left. A winner may not be
 * whole. */
void evidence_choose_examples(Findings *findings);

/* Puts a later answer in the place of a failure's, and keeps it whole. */
void evidence_renew(Findings *findings, Failure *failure, const Case *test, const Answer *answer,
                    const Diagnosis *diagnosis);

/* NULL if the run had no case of that operator. */
Subject *evidence_subject(const Findings *findings, const Case *test);

/* Keeps only the note of it. */
void forget_example(Failure *failure);

bool failure_fits(const Failure *failure, const char *cause);
/* For a failure that is kept whole: the same, even for a joint cause that was not tried on it. */
bool failure_is_reproduced(const Findings *findings, const Failure *failure, const char *cause);

/* Whether two failures that are no wrong answers say the same. */
bool failures_say_the_same(const Findings *findings, const Failure *a, const Failure *b);

bool failure_is_on_invalid(const Failure *failure);
bool is_better_example(const Failure *a, const Failure *b);

/* How many of the run's cases a pass stands for. */
double pass_weight(const Subject *subject, const Pass *pass);

/* A cause against the passes of one operator. */
typedef struct {
    guint next;                /* the first that is not yet checked */
    int64_t checked;           /* those small enough */
    GPtrArray *contradictions; /* of Pass: the cause would have made them fail */
} Check;

/* Goes on until there are `enough` contradictions, or no more passes. */
const Check *evidence_check(const Findings *findings, Subject *subject, const char *cause,
                            guint enough);

#endif
