/* The specimens' arithmetic on a window. It is written apart from that of the slips that name them. */
#ifndef TESTS_FAULTS_WINDOW_H
#define TESTS_FAULTS_WINDOW_H

#include "operation/pooling/window.h"

/* Calls `redo` on each window that holds input, with its taps gathered. */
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
