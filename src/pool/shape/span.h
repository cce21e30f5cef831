/* A window along one axis, in the terms of the claims. */
#ifndef POOLPROOF_POOL_SHAPE_SPAN_H
#define POOLPROOF_POOL_SHAPE_SPAN_H

#include "pool/shape/plan.h"

/*@ requires ppi_line_ok(line) && 0 <= o < line.output;
    assigns \nothing;
    ensures span: \forall pp_pool *pool, integer axis;
      ppi_line_for(line, pool, axis) ==> pp_is_span(pool, axis, line.input, o, \result); */
pp_span ppi_span_at(ppi_line line, int64_t o);

#endif
