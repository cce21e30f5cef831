/* TOL-ORACLE: an element's sum, its magnitude and its number of terms, each from a run of the
 * reference's float64 kernel. */
#ifndef OPERATION_SUMS_H
#define OPERATION_SUMS_H

#include "operation/operation.h"

typedef struct {
    /* An operation that is linear in its first input, and is neither clamped nor quantised. Its
     * floating-point inputs are widened. */
    const Operation *adds;
    int start_input; /* a further input that holds terms; 0 for none */
    double exponent; /* unless it is 0, the terms are |x|^exponent, */
    bool keeps_sign; /* or x^exponent */
    bool selects;    /* it takes the largest of several sums, so it cannot be run in parts */

    /* For each cell of the first input, what its terms are divided by; NULL if they are not. */
    const double *divisors;
} Summation;

/* Sets `value` and `magnitude`. */
void sums_measure(const Summation *summation, Element *elements);

/* Sets `terms`. It reads each element's `divisor`, and needs terms without weights. */
void sums_count(const Summation *summation, Element *elements);

/* For a gradient: makes an ELEMENT_SUM of each cell to which anything is sent, even a zero. */
void sums_mark_reached(const Summation *summation, Element *elements);

#endif
