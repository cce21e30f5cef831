/* TOSA's own accuracy rules for floating-point pooling. spec/tosa.md states them. */
#ifndef JUDGE_TOSA_ACCURACY_H
#define JUDGE_TOSA_ACCURACY_H

#include "operation/operation.h"

/* The type that the case's acc_type names. */
Dtype tosa_accumulator(const Operation *average);

/* Whether `actual` may stand for a maximum that it does not equal bit for bit. */
bool tosa_maximum_allows(Dtype dtype, double maximum, double actual);

/* The bounds on every output of one AVG_POOL2D. It borrows the operation. */
typedef struct TosaMeans TosaMeans;

TosaMeans *tosa_means_new(const Operation *average);
void tosa_means_free(TosaMeans *means);

bool tosa_mean_allows(const TosaMeans *means, int64_t cell, double actual);

/* Whether it allows two of these: a number, either infinity, and NaN. */
bool tosa_mean_is_loose(const TosaMeans *means, int64_t cell);

/* Widens a range to hold the numbers that are allowed, leaving overflow of the sum aside. */
void tosa_mean_widen(const TosaMeans *means, int64_t cell, double *low, double *high);

/* TOL-VAGUE, for TOSA's bound. */
bool tosa_mean_is_vague(const TosaMeans *means, int64_t cell);

#endif
