#ifndef PP_T
#include "pool/average/divisor.h"

#include "pool/shape/reads.h"

/*@ // From a span's counts to those of spec/average-pool.h. A count is fixed by two places: the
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
    lemma ppi_inside_taps: \forall ppi_line l, integer o, taps; ppi_taps_inside(l, o, taps) ==>
      \exists ppi_range r; ppi_lists(r, l, o) && ppi_has_taps(r, taps); */

typedef struct {
    int64_t taps, count;
} axis_counts;

/*@ requires \valid_read(pool) && ppi_line_ok(line) && 0 <= o < line.output;
    assigns \nothing;
    ensures \forall pp_view *x, integer a; ppi_line_of(line, pool, x, a) ==>
      pp_axis_counts(pool, x, a, o, \result.taps, \result.count); */
static axis_counts counts_on(const pp_pool *pool, const ppi_line line, int64_t o)
{
    pp_span span = ppi_line_span(line, o);
    /*@ assert runs: \forall pp_view *x, integer a; ppi_line_of(line, pool, x, a) ==>
          \exists integer first, step;
            pp_reads_run(pool, pp_axis(x, a) - 2, line.input, o, first, step, span.count); */
    if (!pool->count_padding)
        return (axis_counts){span.count, span.count};
    bool whole_kernel = pool->policy.padded_divisor == PP_DIVISOR_KERNEL;
    return (axis_counts){span.count, whole_kernel ? span.taps : span.padded};
}

PPI_IN_PLACE pp_divisor ppi_divisor_at(const pp_pool *pool, const ppi_pool_plan plan,
                                       const pp_cell o)
{
    axis_counts d = counts_on(pool, plan.d, o.d);
    axis_counts h = counts_on(pool, plan.h, o.h);
    axis_counts w = counts_on(pool, plan.w, o.w);
    bool empty = d.taps == 0 || h.taps == 0 || w.taps == 0;
    bool gives_zero = empty && pool->policy.empty_average == PP_EMPTY_AVERAGE_ZERO;
    if (pool->divisor_override != 0)
        return (pp_divisor){1, 1, pool->divisor_override, false, gives_zero};
    bool per_axis = pool->policy.division == PP_DIVISION_PER_AXIS;
    return (pp_divisor){d.count, h.count, w.count, per_axis, gives_zero};
}

double ppi_kernel_taps(ppi_pool_plan plan, pp_cell o)
{
    return (double)ppi_line_span(plan.d, o.d).taps * (double)ppi_line_span(plan.h, o.h).taps *
           (double)ppi_line_span(plan.w, o.w).taps;
}

#define PP_TEMPLATE "pool/average/divisor.c"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#else

PP_T PP_NAME(ppi_divide)(PP_T sum, pp_divisor divisor)
{
    if (divisor.gives_zero)
        return 0;
    if (divisor.per_axis)
        return sum / (PP_T)divisor.d / (PP_T)divisor.h / (PP_T)divisor.w;
    /* Adding +0 turns the -0 of a zero count times a negative one into the integer's +0. */
    return sum / (PP_T)((double)divisor.d * (double)divisor.h * (double)divisor.w + 0.0);
}

#endif
