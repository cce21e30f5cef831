/* One output cell of a forward pooling, laid open so that a specimen can compute it its own way. */
#ifndef TESTS_FAULTS_WINDOW_H
#define TESTS_FAULTS_WINDOW_H

#include "operation/pooling/pooling.h"

typedef struct {
    double value;
    int64_t index;                  /* what the output of indices would say */
    int64_t at[PP_MAX_KERNEL_AXES]; /* in the plane */
} WindowTap;

typedef struct {
    const Pooling *pooling;
    const Tensor *input;
    int64_t cell; /* of the output */
    PoolingWindow place;
    WindowTap *taps; /* those inside the input, in row-major order; at least one */
    int64_t count;
    double divisor; /* of an average; not zero */

    /* The reference's, until the specimen changes them. A new value is clamped and rounded. */
    double value;
    int64_t index;
} Window;

void redo_windows(const Operation *operation, Result *result, void (*redo)(Window *window));

/* The sum of the taps, in double precision. */
double window_sum(const Window *window);

/* Sets the value and index anew from the taps and the divisor, as a plain kernel would. */
void window_reduce(Window *window);

/* Reduces the window without the taps that `lost` picks, if there are any and some remain. */
void window_lose(Window *window, bool (*lost)(const Window *window, int64_t tap));

/* Reduces the window with each tap's value replaced, if that changes any. */
void window_map(Window *window, double (*map)(double value));

#endif
