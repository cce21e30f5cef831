/* TOL-GRAPH: what the steps before an operator may leave in each cell of its input, and what the
 * operator may make of that. */
#ifndef JUDGE_CARRIED_H
#define JUDGE_CARRIED_H

#include "judge/judge.h"

/* The values that a cell may hold, as numbers of its type. */
typedef struct {
    double low, high; /* both NaN if it is NaN */
    bool wide;        /* a rounding to the type may have been left out, as fused kernels do */
    bool unjudged;    /* it may hold anything */
    bool vague;       /* TOL-VAGUE */
} Bounds;

/* Whether the cell holds the reference's value, and no other. */
bool bounds_are_settled(const Bounds *bounds);

typedef struct {
    Terms terms; /* under which they were found */
    Bounds *input,
        *output; /* for each cell of the operator's first; NULL if all input is settled */
} Carried;

/* A Carried, perhaps shared with other callers, for a reading that has a graph, values and the status
 * RESULT_OK. An output cell that reads only settled cells is given as settled: the operator's own
 * rules say what it may be. */
GBytes *carried_shared(const Operation *reading, const Terms *terms);

#endif
