/* Every answer that the judge would pass, written out, for a program that has no judge. */
#ifndef REPRODUCE_ALLOWANCE_H
#define REPRODUCE_ALLOWANCE_H

#include "judge/judge.h"

/* A value and its index. */
#define ALLOWANCE_OUTPUTS 2

/* A range if low < high. Otherwise `low` alone, whose sign counts even if it is 0. */
typedef struct {
    double low, high;
} Span;

/* Holds NaN too. */
#define SPAN_ANYTHING ((Span){-HUGE_VAL, HUGE_VAL})
bool span_is_anything(Span span);

/* One thing that a cell may hold, in each output. */
typedef struct {
    int64_t cell;
    Span of[ALLOWANCE_OUTPUTS];
} Choice;

/* The answers under one set of conventions. */
typedef struct {
    Result *expected; /* gives the types and shapes */
    GArray *choices;  /* of Choice, by cell; empty for a shape-only case */
} Stance;

typedef struct {
    bool may_refuse;
    GArray *stances; /* of Stance; empty for an invalid case */
} Allowance;

/* The stance of reading `first` comes first, with that reading's result as `expected`. */
Allowance allowance_of(const Operation *operation, const Terms *terms, int first);
void allowance_clear(Allowance *allowance);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Allowance, allowance_clear)

#endif
