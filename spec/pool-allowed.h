/* Which calls pooling's rules allow, in the letters of pool-shape.md. Just one count fits pp_counts,
 * and just one O fits pp_axis_size, so `\forall` speaks of that one. */
#ifndef POOLPROOF_SPEC_POOL_ALLOWED_H
#define POOLPROOF_SPEC_POOL_ALLOWED_H

#define pp_extent_limit 0x800000000000000

#include "poolproof/spec/pool-choices.h"

/*@ // POOL-ATTRIBUTES, and POOL-EXTENT for the window.
    predicate pp_legal_window(pp_pool *pool, integer axis) =
      1 <= pool->axis[axis].kernel && pp_kernel_span(pool, axis) <= pp_extent_limit &&
      1 <= pool->axis[axis].stride <= pp_extent_limit &&
      1 <= pool->axis[axis].dilation <= pp_extent_limit;

    // POOL-PADS, for a begin pad or an end pad.
    predicate pp_legal_pad(pp_pool *pool, integer axis, boolean at_end, integer pad) =
      \let limit = pool->policy.pad_limit; \let k = pool->axis[axis].kernel;
      \let crops = limit == PP_PAD_LIMIT_CROP || limit == PP_PAD_LIMIT_CROP_BELOW_SPAN;
      -pp_extent_limit <= pad <= pp_extent_limit &&
      (limit != PP_PAD_LIMIT_SIGNED ==> pad >= (at_end && crops ? -pool->axis[axis].stride : 0)) &&
      (limit == PP_PAD_LIMIT_BELOW_KERNEL ==> pad < k) &&
      (limit == PP_PAD_LIMIT_HALF_KERNEL ==> pad <= k / 2) &&
      (limit == PP_PAD_LIMIT_CROP_BELOW_SPAN ==> pad < pp_kernel_span(pool, axis));

    // CALL-SMALL, for quotients.
    predicate pp_has_quotient(integer quotient) =
      !pp_is_small || (quotient != PP_QUOTIENT_FLOAT && quotient != PP_QUOTIENT_FLOAT_COUNT);

    // POOL-INPUT and POOL-ADAPTIVE-SIZE: what is asked of an axis before its windows are counted.
    predicate pp_legal_attributes(pp_pool *pool, integer axis, integer I) =
      1 <= I <= pp_extent_limit && (pool->windows == PP_WINDOWS_GLOBAL ||
        (pool->windows == PP_WINDOWS_ADAPTIVE ? 0 <= pool->axis[axis].output
         : pp_legal_window(pool, axis) && pp_has_quotient(pool->policy.quotient) &&
           (pool->padding == PP_PADDING_EXPLICIT ==>
              pp_legal_pad(pool, axis, \false, pool->axis[axis].pad_begin) &&
              pp_legal_pad(pool, axis, \true, pool->axis[axis].pad_end))));

    // POOL-FIT
    predicate pp_kernel_fits(pp_pool *pool, integer axis, integer I, integer n) =
      (pool->policy.fit == PP_FIT_EXACT && 0 <= n ==> n % pool->axis[axis].stride == 0) &&
      (pool->policy.fit == PP_FIT_KERNEL ==> pool->axis[axis].kernel <= I) &&
      (pool->policy.fit == PP_FIT_DILATION ==> pool->axis[axis].dilation <= I);

    // POOL-NO-WINDOW
    predicate pp_keeps_count(pp_pool *pool, integer axes, integer I, integer n, integer end,
                             integer s) =
      \forall integer count; pp_counts(pool, axes, I, n, end, s, count) ==>
        !pp_refuses(pool->policy.no_window, count, n);

    predicate pp_has_windows(pp_pool *pool, integer axes, integer axis, integer I) =
      \let n = pp_room(pool, axis, I);
      pp_legal_attributes(pool, axis, I) &&
      (pool->windows == PP_WINDOWS_GLOBAL || pool->windows == PP_WINDOWS_ADAPTIVE ||
       (pp_kernel_fits(pool, axis, I, n) &&
        pp_keeps_count(pool, axes, I, n, I + pp_pad_begin(pool, axis, I), pool->axis[axis].stride)));

    // CALL-OVERFLOW: placing O windows stays within 64 bits.
    predicate pp_can_place(pp_pool *pool, integer axis, integer I, integer O) =
      pool->windows == PP_WINDOWS_GLOBAL ||
      (pool->windows == PP_WINDOWS_ADAPTIVE ? O * I <= INT64_MAX
                                            : O * pool->axis[axis].stride <= 0x4000000000000000);

    predicate pp_axis_allowed(pp_pool *pool, integer axes, integer axis, integer I) =
      pp_has_windows(pool, axes, axis, I) &&
      \forall integer O; pp_axis_size(pool, axes, axis, I, O) ==> pp_can_place(pool, axis, I, O);

    // Shape inference.
    predicate pp_legal_planes(pp_pool *pool, pp_shape *input) =
      pp_legal_pool(pool, input->rank) && 0 <= input->size[0] && 0 <= input->size[1];
    predicate pp_pool_shape_allowed(pp_pool *pool, pp_shape *input) =
      pp_legal_planes(pool, input) && \forall integer axis; 0 <= axis < input->rank - 2 ==>
        pp_axis_allowed(pool, input->rank - 2, axis, input->size[2 + axis]);

    // A kernel between x and y, whichever it writes. TENSOR-OUTPUT: y has the inferred shape.
    predicate pp_is_only_size(pp_pool *pool, integer axes, integer axis, integer I, integer size) =
      \forall integer O; pp_axis_size(pool, axes, axis, I, O) ==> O == size;
    predicate pp_pools_axis(pp_pool *pool, pp_view *x, pp_view *y, integer a) = pp_has(x, a) ==>
      pp_axis_allowed(pool, x->shape.rank - 2, pp_axis(x, a) - 2, pp_size(x, a)) &&
      pp_is_only_size(pool, x->shape.rank - 2, pp_axis(x, a) - 2, pp_size(x, a), pp_size(y, a));
    predicate pp_pools(pp_pool *pool, pp_view *x, pp_view *y) =
      pp_legal_input(x) && pp_legal_input(y) && pp_legal_pool(pool, x->shape.rank) &&
      y->shape.rank == x->shape.rank &&
      pp_size(y, PP_N) == pp_size(x, PP_N) && pp_size(y, PP_C) == pp_size(x, PP_C) &&
      pp_pools_axis(pool, x, y, PP_D) && pp_pools_axis(pool, x, y, PP_H) &&
      pp_pools_axis(pool, x, y, PP_W);

    predicate pp_forward_allowed(pp_pool *pool, pp_view *x, pp_view *y) =
      pp_pools(pool, x, y) && pp_nests(y);
    predicate pp_backward_allowed(pp_pool *pool, pp_view *dx, pp_view *dy) =
      pp_pools(pool, dx, dy) && pp_nests(dx);

    // UNPOOL-SIZE: (I - 1) s + k - b - e.
    logic integer pp_default_size(pp_pool_axis a, integer I) =
      (I - 1) * a.stride + a.kernel - a.pad_begin - a.pad_end;
    predicate pp_has_default_size(pp_pool_axis a, integer I) =
      1 <= a.kernel && 1 <= a.stride && 0 <= a.pad_begin && 0 <= a.pad_end && 1 <= I &&
      1 <= pp_default_size(a, I) <= INT64_MAX - a.pad_begin - a.pad_end; */

#endif
