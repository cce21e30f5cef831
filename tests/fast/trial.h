/* Runs one call of the fast path in every way that it can run, against the reference's result. */
#ifndef TESTS_FAST_TRIAL_H
#define TESTS_FAST_TRIAL_H

#include <stdbool.h>

#include "tests/fast/layouts.h"

enum {
    MOST_OPERANDS = 6,
    MOST_THREADS = 3,
};

/* Its tensors are row-major. An input has `before`, an output `after`, and an absent operand
 * neither; an output that is added to has both. */
typedef struct operand {
    const tensor *before, *after;
    bool plain;         /* boxes and columns: row-major or strided, but never blocked */
    bool computes_nans; /* so that any NaN stands for any other */
} operand;

typedef struct trial {
    /* `placed` has a tensor for each operand, in order; an absent one's data is NULL. */
    pp_status (*call)(pp_fast *fast, const tensor *placed, const void *context);
    const void *context;
    operand operands[MOST_OPERANDS];
    /* Optional: whether a cell may hold `value`, where a kernel that reorders sums gave it. */
    bool (*tolerates)(const void *context, int64_t cell, double value);
    const char *description; /* for the message of a failure */
} trial;

/* Every layout, instruction set and count of threads, with and without pp_fast.exact, as a dry run,
 * and sometimes with too small a workspace. Every buffer lies against a guard page. It makes up to 150
 * tensors, so call free_tensors after it. */
void run_trial(const trial *t);

/* Fills a row-major tensor of floats or bytes with a drawn kind of data. A kernel may take a
 * shortcut where it meets no NaN or no zero, so in some kinds those are absent or rare. Every NaN
 * has a payload of its own, so that a maximum shows which it chose. */
void fill_drawn(const tensor *t);

#endif
