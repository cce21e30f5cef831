#include "pool/shape/span.h"

#include "pool/shape/reads.h"

/*@ // From a span's counts to those of spec/pool-span.h. A count is fixed by two places: the
    // `last` that it takes in, and the `next`.
    predicate ppi_stops(integer last, integer next, integer room, integer count, integer most) =
      count <= most && last < room && (count == most || room <= next);
    lemma ppi_padded_stops: \forall ppi_line l, integer o, count; ppi_taps_padded(l, o, count) ==>
      ppi_stops(ppi_stepped(count - 1, l.dilation), ppi_stepped(count, l.dilation),
                l.input + l.pad_end - ppi_start(l, o), count, l.kernel);
    lemma ppi_places_stop: \forall integer start, k, d, end, count;
      1 <= d && count <= k && start + (count - 1) * d < end &&
      (count == k || end <= start + count * d) ==> pp_places_before(start, k, d, end, count);
    lemma ppi_padded_places: \forall ppi_line l, integer o, count;
      1 <= l.dilation && ppi_taps_padded(l, o, count) ==>
        pp_places_before(ppi_start(l, o), l.kernel, l.dilation, l.input + l.pad_end, count);
    lemma ppi_whole_padded: \forall ppi_line l, integer count;
      ppi_line_is_whole(l) && ppi_taps_padded(l, 0, count) ==> count == l.input;
    lemma ppi_slid_start: \forall ppi_line l, pp_pool *pool, integer axis, o;
      ppi_line_slides(l, pool, axis) ==>
        ppi_start(l, o) == o * pool->axis[axis].stride - l.pad_begin;

    // The same for the taps inside the input, which form a run.
    lemma ppi_steps_stop: \forall integer room, step, count; ppi_steps_below(room, step, count) ==>
      ppi_stops(ppi_stepped(count - 1, step), ppi_stepped(count, step), room, count, count + 1);
    predicate ppi_has_taps(ppi_range r, integer taps) = 1 <= r.step &&
      (r.first < r.end ? (taps - 1) * r.step < r.end - r.first <= taps * r.step : taps == 0);
    lemma ppi_taps_are_counted: \forall ppi_range r, integer taps;
      ppi_has_taps(r, taps) ==> 0 <= taps;
    lemma ppi_on_range: \forall ppi_range r, integer taps, i;
      ppi_has_taps(r, taps) && ppi_on(r, i) ==>
        \let j = (i - r.first) / r.step; 0 <= j < taps && i == r.first + j * r.step;
    lemma ppi_run_on: \forall ppi_range r, integer taps, i;
      ppi_has_taps(r, taps) && pp_in_run(r.first, r.step, taps, i) ==> ppi_on(r, i);
    lemma ppi_on_run: \forall ppi_range r, integer taps, i;
      ppi_has_taps(r, taps) && ppi_on(r, i) ==> pp_in_run(r.first, r.step, taps, i);

    // The predicates nest the quantifiers, so that the solvers can match each on one term.
    predicate ppi_runs(pp_pool *pool, integer axis, integer I, integer o, ppi_range r) =
      \forall integer taps;
        ppi_has_taps(r, taps) ==> pp_reads_run(pool, axis, I, o, r.first, r.step, taps);
    lemma ppi_range_runs: \forall pp_pool *pool, integer axis, I, o, ppi_range r;
      (\forall integer i; pp_reads(pool, axis, I, o, i) <==> ppi_on(r, i)) ==>
        ppi_runs(pool, axis, I, o, r);
    predicate ppi_all_run(ppi_line l, pp_pool *pool, integer axis) = \forall ppi_range r, integer o;
      0 <= o < l.output && ppi_lists(r, l, o) ==> ppi_runs(pool, axis, l.input, o, r);
    lemma ppi_line_runs: \forall ppi_line l, pp_pool *pool, integer axis;
      ppi_line_bounded(l) && ppi_line_for(l, pool, axis) ==> ppi_all_run(l, pool, axis);
    lemma ppi_inside_taps: \forall ppi_line l, integer o, pp_span s; ppi_taps_inside(l, o, s) ==>
      \exists ppi_range r; ppi_lists(r, l, o) && ppi_has_taps(r, s.count) &&
        s.first == r.first && s.step == r.step; */

PPI_IN_PLACE pp_span ppi_span_at(const ppi_line line, int64_t o)
{
    pp_span span = ppi_line_span(line, o);
    /*@ assert runs: \forall pp_pool *pool, integer axis; ppi_line_for(line, pool, axis) ==>
          pp_reads_run(pool, axis, line.input, o, span.first, span.step, span.count); */
    return span;
}
