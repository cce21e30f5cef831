/* A line's windows are those of pp_reads in spec/terms.h. Only the files that need the lemmas
 * include this, since every goal pays for them. */
#ifndef POOLPROOF_POOL_SHAPE_READS_H
#define POOLPROOF_POOL_SHAPE_READS_H

#include "pool/shape/plan.h"

/*@ lemma ppi_multiple_divides: \forall integer j, d; 0 <= j && 1 <= d ==> j * d / d == j;
    lemma ppi_tap_steps: \forall integer start, j, k, d, i;
      0 <= j < k && 1 <= d && i == start + j * d ==>
        ppi_steps_to(start, d, i) && i < start + (k - 1) * d + 1;
    lemma ppi_step_taps: \forall integer start, k, d, i;
      1 <= d && ppi_steps_to(start, d, i) && i < start + (k - 1) * d + 1 ==>
        \let j = (i - start) / d; 0 <= j < k && i == start + j * d;

    lemma ppi_line_reads: \forall ppi_line l, pp_pool *pool, integer axis, o, i;
      ppi_line_bounded(l) && ppi_line_for(l, pool, axis) && 0 <= o < l.output ==>
        (ppi_reads(l, o, i) <==> pp_reads(pool, axis, l.input, o, i)); */

#endif
