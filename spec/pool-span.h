/* Where one window lies along one axis, and how many taps it has. terms.h has pp_reads. */
#ifndef POOLPROOF_SPEC_POOL_SPAN_H
#define POOLPROOF_SPEC_POOL_SPAN_H

/*@ // Window o reads just `taps` coordinates: first, first + step, and so on.
    predicate pp_in_run(integer first, integer step, integer taps, integer i) =
      \exists integer j; 0 <= j < taps && i == first + j * step;
    predicate pp_reads_run(pp_pool *pool, integer axis, integer I, integer o, integer first,
                           integer step, integer taps) = 0 <= taps && 1 <= step &&
      \forall integer i; pp_reads(pool, axis, I, o, i) <==> pp_in_run(first, step, taps, i);

    // Of the k places start + j d, `count` lie before `end`. Past it, the count goes on below 0.
    predicate pp_places_before(integer start, integer k, integer d, integer end, integer count) =
      \forall integer j; j < count <==> j < k && start + j * d < end;

    // Window o is the span s.
    predicate pp_is_span(pp_pool *pool, integer axis, integer I, integer o, pp_span s) =
      \let k = pool->axis[axis].kernel; \let d = pool->axis[axis].dilation;
      pp_reads_run(pool, axis, I, o, s.first, s.step, s.count) &&
      (axis < 0 || pool->windows == PP_WINDOWS_GLOBAL ? s.step == 1 && s.padded == I == s.taps
       : pool->windows == PP_WINDOWS_ADAPTIVE ? s.step == 1 && s.padded == s.count == s.taps
       : s.step == d && s.taps == k &&
         pp_places_before(o * pool->axis[axis].stride - pp_pad_begin(pool, axis, I), k, d,
                          I + pp_pad_end(pool, axis, I), s.padded));

    // The same, on axis a of a tensor x.
    predicate pp_is_span_of(pp_pool *pool, pp_view *x, integer a, integer o, pp_span s) =
      pp_is_span(pool, pp_axis(x, a) - 2, pp_size(x, a), o, s); */

#endif
