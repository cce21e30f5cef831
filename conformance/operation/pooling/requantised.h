/* Pooling whose output has its own scale and zero point: spec/requantise.md. */
#ifndef OPERATION_POOLING_REQUANTISED_H
#define OPERATION_POOLING_REQUANTISED_H

#include "operation/pooling/pooling.h"

/* For a front end: takes the scales and zero points of a case, if it has an output_quantization. */
void pooling_requantise(Operation *operation, const Case *test,
                        enum pp_requantise_rounding rounding);

/* How many steps of the output make one of the input. */
double requantised_gain(const Pooling *pooling);

/* REQUANT-TWICE's r. */
int requantised_shift(const Pooling *pooling, double divisor);

/* A window's maximum or average, and what went into it, in steps of the output from real zero. */
typedef struct {
    double value, magnitude;
    int64_t terms; /* that are not zero */
    double divisor;
} Unrounded;

/* TOL-REQUANT: how far float arithmetic may move the value. */
double requantised_error(const Pooling *pooling, const Unrounded *unrounded);

/* The integers that it may be rounded to, before the zero point and saturation. */
void requantised_range(const Pooling *pooling, const Unrounded *unrounded, double *low,
                       double *high);

#endif
