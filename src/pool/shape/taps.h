/* How many taps the windows of a call can have. */
#ifndef POOLPROOF_POOL_SHAPE_TAPS_H
#define POOLPROOF_POOL_SHAPE_TAPS_H

#include "pool/shape/plan.h"

/*@ logic integer ppi_line_taps(ppi_line l) = l.adaptive == 0 || l.output == 0 ? l.kernel
      : l.input / l.output + (l.input % l.output == 0 ? 0 : 2);

    // 1 if the call's sums are long (AVG-LONG), else 0. A factor past the limit settles it.
    logic integer ppi_capped_taps(ppi_line l) = \min(ppi_line_taps(l), PP_MAX_FLOAT_TERMS + 1);
    logic integer ppi_long(ppi_line d, ppi_line h, ppi_line w) =
      ppi_capped_taps(d) * ppi_capped_taps(h) * ppi_capped_taps(w) > PP_MAX_FLOAT_TERMS ? 1 : 0; */

/* No window of the line has more taps than this. */
/*@ requires ppi_line_ok(line);
    assigns \nothing;
    ensures 1 <= \result == ppi_line_taps(line); */
int64_t ppi_most_taps(ppi_line line);

/*@ requires ppi_plan_ok(plan);
    assigns \nothing;
    ensures AVG_LONG: \result == ppi_long(plan.d, plan.h, plan.w); */
bool ppi_has_long_sums(ppi_pool_plan plan);

#endif
