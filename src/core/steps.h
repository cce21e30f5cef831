/* Clipping a run of evenly spaced taps at coordinate 0. */
#ifndef POOLPROOF_CORE_STEPS_H
#define POOLPROOF_CORE_STEPS_H

#include "core/window.h"

/* The first of start, start + step, ... that is not negative. */
/*@ requires 1 <= step && step - start <= INT64_MAX;
    assigns \nothing;
    ensures 0 <= \result;
    ensures same_taps: \forall integer i;
      ppi_steps_to(\result, step, i) <==> 0 <= i && ppi_steps_to(start, step, i); */
int64_t ppi_first_inside(int64_t start, int64_t step);

#endif
