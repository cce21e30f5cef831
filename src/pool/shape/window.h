/* Where each window of a line lies. */
#ifndef POOLPROOF_POOL_SHAPE_WINDOW_H
#define POOLPROOF_POOL_SHAPE_WINDOW_H

#include "core/window.h"
#include "pool/shape/line.h"

#define PPI_LAST_START (8 * PP_MAX_POOL_EXTENT)

/*@ // Placing any window of the line stays within 64 bits.
    predicate ppi_line_ok(ppi_line l) = ppi_line_bounded(l) && 0 <= l.output &&
      (l.adaptive != 0 ? l.output * l.input <= INT64_MAX : l.output * l.stride <= PPI_LAST_START);

    // Window `o` reads input coordinate `i`: POOL-WINDOW and POOL-ADAPTIVE.
    logic integer ppi_start(ppi_line l, integer o) = o * l.stride - l.pad_begin;
    predicate ppi_slides_over(ppi_line l, integer o, integer i) =
      ppi_steps_to(ppi_start(l, o), l.dilation, i) && i < ppi_start(l, o) + l.span;
    predicate ppi_overlaps(integer i, integer step, integer low, integer high) =
      ppi_multiple(i, step) < high && low < ppi_multiple(i, step) + step;
    predicate ppi_adapts_to(ppi_line l, integer o, integer i) =
      ppi_overlaps(i, l.output, ppi_multiple(o, l.input), ppi_multiple(o, l.input) + l.input);
    predicate ppi_reads(ppi_line l, integer o, integer i) =
      0 <= i < l.input && (l.adaptive != 0 ? ppi_adapts_to(l, o, i) : ppi_slides_over(l, o, i));

    predicate ppi_lists(ppi_range r, ppi_line l, integer o) =
      \forall integer i; ppi_on(r, i) <==> ppi_reads(l, o, i);
    predicate ppi_range_on(ppi_range r, ppi_line l) =
      0 <= r.first && r.end <= l.input && 1 <= r.step <= PP_MAX_POOL_EXTENT &&
      r.step == (l.adaptive != 0 ? 1 : l.dilation);

    // j * step. The needless case keeps the solvers from inlining it, so they can match on it.
    logic integer ppi_stepped(integer j, integer step) = j == 0 ? 0 : j * step;

    // Steps 0 to count - 1 are just those that stop short of `distance`. It can be negative.
    predicate ppi_steps_below(integer distance, integer step, integer count) =
      \forall integer j; j < count <==> ppi_stepped(j, step) < distance;

    // Window `o` reads the cells of the span.
    predicate ppi_taps_inside(ppi_line l, integer o, pp_span s) =
      \exists ppi_range r; ppi_lists(r, l, o) && ppi_range_on(r, l) &&
        s.first == r.first && s.step == r.step &&
        (r.first < r.end ? ppi_steps_below(r.end - r.first, r.step, s.count) : s.count == 0);

    // It has `count` taps before I + e. None lies before -b.
    predicate ppi_taps_padded(ppi_line l, integer o, integer count) =
      \forall integer j; j < count <==>
        j < l.kernel && ppi_start(l, o) + ppi_stepped(j, l.dilation) < l.input + l.pad_end;

    predicate ppi_span_for(pp_span s, ppi_line l, integer o) = ppi_taps_inside(l, o, s) &&
      (l.adaptive != 0 ? s.padded == s.count && s.taps == s.count
                       : ppi_taps_padded(l, o, s.padded) && s.taps == l.kernel); */

/* CALL-OVERFLOW. */
/*@ requires ppi_line_bounded(line) && 0 <= line.output;
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==> ppi_line_ok(line); */
pp_status ppi_check_placement(ppi_line line, int32_t axis);

/* The input coordinates that window `o` reads. */
/*@ requires ppi_line_ok(line) && 0 <= o < line.output;
    assigns \nothing;
    ensures ppi_range_on(\result, line);
    ensures exact: ppi_lists(\result, line, o); */
ppi_range ppi_line_range(ppi_line line, int64_t o);

/* The same, with its taps counted. */
/*@ requires ppi_line_ok(line) && 0 <= o < line.output;
    assigns \nothing;
    ensures counted: ppi_span_for(\result, line, o); */
pp_span ppi_line_span(ppi_line line, int64_t o);

#endif
