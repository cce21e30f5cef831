/* How an answer is wrong, as far as that can be said without a cause. */
#ifndef DIAGNOSIS_MANNER_H
#define DIAGNOSIS_MANNER_H

#include "judge/judge.h"

/* The element that is furthest from the reference's. All zeros is none. */
typedef struct {
    /* The error, over the magnitude of the element's terms or over 255 for any integer, so
     * that those compare in steps. Infinite on overflow. */
    double share;
    double expected, actual;
    Dtype dtype;
} WorstError;

WorstError worse_error(WorstError a, WorstError b);

/* "3.1%: 0.5127 for 0.4972", or "4 steps: 7 for 3". The caller frees it. */
char *worst_error_text(WorstError error);

/* The errors of integer averages and requantised values. All zeros is none. */
typedef struct {
    int64_t cells;     /* right or wrong */
    int64_t high, low; /* wrong by one step */
    int64_t others;    /* wrong answers or cells of any other sort */
} Steps;

void steps_add(Steps *steps, const Steps *more);

/* Whether there are errors, and each is one step. */
bool is_one_step(Steps steps);

/* How many such errors there are, and their bias. The caller frees it. */
char *one_step_text(Steps steps);

/* Facts such as "every wrong cell is zero", a bit each. */
typedef struct {
    uint64_t asked; /* those that an answer with this symptom could show */
    uint64_t holds;
    uint64_t tells; /* those that hold, and not just for lack of other cells */
    WorstError worst;
    Steps steps;
    bool slight;    /* as a matter of rounding might be */
    bool zero_sign; /* nothing else is wrong */
} Manner;

/* For a result that failed with a wrong shape, value or index. */
Manner manner_of(const Operation *operation, const Result *actual, const Verdict *verdict,
                 const Terms *terms);

#define FACT_COUNT 64

/* The manners of several answers. All zeros is none. */
typedef struct {
    int64_t asked[FACT_COUNT], holds[FACT_COUNT], tells[FACT_COUNT];
} Manners;

void manners_add(Manners *manners, const Manner *manner);

/* The facts that hold of every answer, and tell something in enough of them. */
uint64_t manners_shared(const Manners *manners);

/* Whether one has such a fact that most answers of the other lack. */
bool manners_clash(const Manners *a, const Manners *b);

/* The shared facts in words, which the caller frees; NULL if there are none. */
char *manners_text(const Manners *manners);

#endif
