/* How many taps a window has along one axis: AVG-DIVISOR and AVG-COUNT-PADDING. */
#ifndef POOLPROOF_POOL_SHAPE_SPAN_LOGIC_H
#define POOLPROOF_POOL_SHAPE_SPAN_LOGIC_H

#include "pool/shape/times.h"
#include "pool/shape/window.h"

/*@ // Steps 0 to count - 1 are just those that stop short of `distance`. It can be negative.
    predicate ppi_steps_below(integer distance, integer step, integer count) =
      \forall integer j; j < count <==> ppi_times(j, step) < distance;

    // Window `o` reads `count` cells of the input.
    predicate ppi_taps_inside(ppi_line l, integer o, integer count) =
      \exists ppi_range r; ppi_lists(r, l, o) && ppi_range_on(r, l) &&
        (r.first < r.end ? ppi_steps_below(r.end - r.first, r.step, count) : count == 0);

    // It has `count` taps before I + e. None lies before -b.
    predicate ppi_taps_padded(ppi_line l, integer o, integer count) =
      \forall integer j; j < count <==>
        j < l.kernel && ppi_start(l, o) + ppi_times(j, l.dilation) < l.input + l.pad_end;

    predicate ppi_span_for(pp_span s, ppi_line l, integer o) = ppi_taps_inside(l, o, s.count) &&
      (l.adaptive != 0 ? s.padded == s.count && s.taps == s.count
                       : ppi_taps_padded(l, o, s.padded) && s.taps == l.kernel); */

/* NOLINTBEGIN(readability-redundant-declaration): it adds to a contract. */

/*@ ensures counted: ppi_span_for(\result, line, o); */
pp_span ppi_line_span(ppi_line line, int64_t o);

/* NOLINTEND(readability-redundant-declaration) */

#endif
