/* The counts of a run: in all, by operator and type, and by requirement. */
#ifndef REPORT_TALLY_H
#define REPORT_TALLY_H

#include "diagnosis/tier.h"
#include "judge/judge.h"
#include "suite/digest.h"

const char *outcome_name(Outcome outcome);

/* What an answer shows about the backend's values. Shapes, refusals and empty outputs show nothing. */
typedef enum {
    WEIGHT_NONE,
    WEIGHT_TOO_WIDE,
    WEIGHT_VALUES,
} Weight;

Weight weight_of(const Verdict *verdict, const Operation *operation, const Answer *answer);

/* What became of one case. */
typedef struct {
    Outcome outcome;
    Weight weight;
    const Verdict *verdict; /* NULL for a case without an answer */
    bool answered;          /* with outputs, right or wrong */
    Tier layer;             /* that a wrong answer to it would have: ordinary or corner */
    Tier tier;              /* of its failure, waived or not */
    Digest digest;
} Fate;

typedef struct {
    uint64_t of[OUTCOME_COUNT];
} Counts;

uint64_t counts_total(const Counts *counts);
uint64_t counts_failing(const Counts *counts); /* fail and crash */
uint64_t counts_judged(const Counts *counts);  /* those, pass and waived */

/* "fail", "missing", "waived", "pass" or "not-tested": the worst that happened. */
const char *counts_verdict(const Counts *counts);

/* "12 pass, 1 fail", without the zeros. */
char *counts_text(const Counts *counts);

/* As the key "counts". */
void put_counts(json_object *object, const Counts *counts);

/* Cases that compute values. */
typedef struct {
    uint64_t judged, declined;
    uint64_t refused, crashed; /* the failures that gave no values, and were not waived */
    uint64_t copies;           /* judged ones whose window is one cell */
} ValueCounts;

typedef struct {
    char *dialect, *op;
    Counts all, by_dtype[DTYPE_COUNT];
    bool has_values; /* some case computes values */
    ValueCounts values[DTYPE_COUNT];
    unsigned shaped;       /* the types of other valid cases that were judged */
    unsigned denied;       /* the types of valid cases that were declined or refused */
    bool attempted;        /* the backend answered some case with data, or crashed on it */
    uint64_t refused;      /* valid cases, waived or not */
    bool refused_ordinary; /* one of them was no corner */
    Digest digests[DTYPE_COUNT];
    GTree *requirements; /* id -> Counts of the cases that cite it */

    /* To refuse what may or must be refused shows something only in a type that the backend takes. */
    GArray *refusal_habits[DTYPE_COUNT]; /* each may be NULL */
    uint64_t invalid_refused[DTYPE_COUNT];
} OperatorCounts;

/* Refusals do not test a type, nor do shapes where there were values to compute. */
unsigned tested_dtypes(const OperatorCounts *row);

/* Whether the backend refuses the operator outright, over enough cases to say so. */
bool is_not_implemented(const OperatorCounts *row);

typedef struct {
    Counts all;
    Counts shape_only, invalid, with_values;
    uint64_t values_passed, too_wide; /* passes of WEIGHT_VALUES, and of WEIGHT_TOO_WIDE */
    char *first_too_wide;             /* the least id of the latter, or NULL */
    Leeway leeway;
    uint64_t beyond;            /* cases that poolproof has no answer to */
    unsigned features;          /* of the cases whose values were judged */
    GTree *operators;           /* of OperatorCounts, by dialect and name */
    GArray *habits;             /* that answers show; see tally_habits */
    uint64_t reach[TIER_COUNT]; /* see tally_reach */
    uint64_t waived_in[TIER_COUNT];
    Digest digest;
} Tally;

Tally *tally_new(void);
void tally_free(Tally *tally);

/* The caller serialises calls. */
void tally_add(Tally *tally, const Case *test, const Operation *operation, const Fate *fate);

/* The conventions that the backend was seen to follow, in a GArray of Habit that the caller frees. */
GArray *tally_habits(const Tally *tally);

/* Id -> Counts, in a tree that the caller frees. What is not implemented tests no rule. */
GTree *tally_requirements(const Tally *tally);

/* How many cases could have shown a failure of that tier. */
uint64_t tally_reach(const Tally *tally, Tier tier);

/* NULL if the run had no case of that operator. */
const OperatorCounts *tally_operator(const Tally *tally, const char *dialect, const char *op);

#endif
