/* The counts of a run: in all, by operator and type, and by requirement. */
#ifndef REPORT_TALLY_H
#define REPORT_TALLY_H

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

/* Cases that compute values. */
typedef struct {
    uint64_t judged, declined;
    uint64_t copies; /* judged ones whose window is one cell */
} ValueCounts;

typedef struct {
    char *dialect, *op;
    Counts all, by_dtype[DTYPE_COUNT];
    bool has_values; /* some case computes values */
    ValueCounts values[DTYPE_COUNT];
    unsigned shaped; /* the types of other valid cases that were judged */
} OperatorCounts;

/* Refusing invalid input does not test a type, nor do shapes where there were values to compute. */
unsigned tested_dtypes(const OperatorCounts *row);

typedef struct {
    Counts all;
    Counts shape_only, invalid, with_values;
    uint64_t values_passed, too_wide; /* passes of WEIGHT_VALUES, and of WEIGHT_TOO_WIDE */
    char *first_too_wide;             /* the least id of the latter, or NULL */
    uint64_t beyond;                  /* cases that poolproof has no answer to */
    GTree *operators;                 /* of OperatorCounts, by dialect and name */
    GTree *requirements;              /* id -> Counts of the cases that cite it */
    GArray *habits;
    Digest digest;
} Tally;

Tally *tally_new(void);
void tally_free(Tally *tally);

/* The caller serialises calls. Habits and the digest are its own to add to. */
void tally_add(Tally *tally, const Case *test, const Operation *operation, Outcome outcome,
               Weight weight);

/* NULL if the run had no case of that operator. */
const OperatorCounts *tally_operator(const Tally *tally, const char *dialect, const char *op);

#endif
