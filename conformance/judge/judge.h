/* The verdict on one answer. docs/judging.md has the rules. Safe to call from any thread. */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H

#include "case/answer.h"
#include "case/profile.h"
#include "operation/operation.h"

/* What became of a case. */
typedef enum {
    OUTCOME_PASS,
    OUTCOME_FAIL,
    OUTCOME_CRASH,
    OUTCOME_UNSUPPORTED,
    OUTCOME_WAIVED, /* this and the next are a run's to give, not the judge's */
    OUTCOME_MISSING,
    OUTCOME_UNJUDGED, /* nothing is demanded of the backend, so the case is no evidence */
    OUTCOME_COUNT,
} Outcome;

/* How a backend is judged. All zeros is a backend without a profile. */
typedef struct {
    bool strict; /* only the first convention of an open question passes */
    bool has_accumulator;
    Dtype accumulator;
    bool float64_in_float32; /* no profile may say so; diagnosis tries it */
    bool flushes_subnormals;
    int integer_tolerance;
    bool has_integer_rounding;
    int32_t integer_rounding; /* a pp_integer_rounding, which takes the place of the definition's */
    bool trusts_input;        /* does not validate */
    bool claimed;             /* `unsupported` fails on this case */
} Terms;

/* `profile` may be NULL. */
Terms terms_for(const Profile *profile, bool strict, const Case *test);

/* JUDGE-ROUNDING: a copy of the operation that rounds integers as the terms say. */
Operation *operation_under(const Operation *operation, const Terms *terms);

/* The conventions of one open question that an answer fits. */
typedef struct {
    const Question *question;
    unsigned fits; /* bit n for convention n; 0 if its elements follow different ones */
} Evidence;

/* What answers that passed made of an integer tolerance. */
typedef struct {
    int64_t cells, off; /* those that it applied to, and those that are not the reference's */
    int64_t excess;     /* the sum of their errors, in steps */
} Leeway;

#define VERDICT_MESSAGE_SIZE 240

/* Owns no memory. */
typedef struct {
    Outcome outcome;
    Symptom symptom;
    char message[VERDICT_MESSAGE_SIZE]; /* why it did not pass; valid UTF-8, may quote a backend */
    int reading;                        /* that `expected` comes from */

    /* The first wrong element, for SYMPTOM_WRONG_VALUE and SYMPTOM_WRONG_INDEX. */
    int output;
    int64_t cell;        /* row-major; -1 for any other symptom */
    int64_t wrong_cells; /* in all */
    double expected, actual;
    double low, high; /* what rounding allows; both are `expected` where the element is exact */
    bool mixes;       /* each cell follows some convention, but they do not follow the same */

    bool as_reference; /* it passed with the very outputs of the first reading */
    bool too_wide;     /* it passed, far from the reference, in a bound too wide to tell much */
    Leeway leeway;
    int evidence_count; /* 0 unless the case is open and passed */
    Evidence evidence[OPERATION_MAX_QUESTIONS];
} Verdict;

/* `operation` is operation_from_case of the case that was answered. */
Verdict judge(const Operation *operation, const Answer *answer, const Terms *terms);

bool verdict_failed(const Verdict *verdict);

/* The reference's result to show beside a failed answer. */
Result *verdict_expected(const Verdict *verdict, const Operation *operation, const Terms *terms);

/* For pictures: a flag for each cell of the first output, set where no allowed reading gives the
 * answer's value and index. NULL unless the verdict has a cell. The caller frees it. */
bool *verdict_wrong_cells(const Verdict *verdict, const Operation *operation, const Answer *answer,
                          const Terms *terms);

#endif
