/* What shape inference finds, in the letters of pool-shape.md; `end` is I + b. terms.h has the
 * pads. A count can be below 1. Float rules are predicates because a term cannot compare floats. */
#ifndef POOLPROOF_SPEC_POOL_SHAPE_H
#define POOLPROOF_SPEC_POOL_SHAPE_H

/* No count reaches this, in float or otherwise. */
#define pp_count_limit 0x4000000000000000

/*@ // POOL-SIZE and POOL-CEIL, in integers.
    logic integer pp_integer_count(integer quotient, boolean ceil_mode, integer n, integer s) =
      ceil_mode ? pp_div_ceil(n, s) + 1
      : quotient == PP_QUOTIENT_TRUNCATED ? n / s + 1
      : quotient == PP_QUOTIENT_TRUNCATED_COUNT ? (n + s) / s
      : pp_div_floor(n, s) + 1;

    // In float32: Caffe's quotient; DLDT-SIZE, before and after its last window; DLDT-AUTO-PAD.
    logic float pp_to_whole(float v, boolean up) = up ? pp_ceilf(v) : pp_floorf(v);
    predicate pp_is_count(float v, integer count) =
      pp_truncates_f32(v, -pp_count_limit, pp_count_limit, count);
    predicate pp_float_quotient(boolean up, integer a, integer s, integer result) =
      pp_is_count(pp_to_whole(\div_float((float)a, (float)s), up), result);
    logic float pp_dldt_count(boolean ceil_mode, integer n, integer s) =
      pp_to_whole(\add_float((float)1, \div_float((float)n, (float)s)), ceil_mode);
    predicate pp_dldt_kept(float v, integer end, integer s, integer O) =
      \ge_float(\mul_float(\sub_float(v, (float)1), (float)s), (float)end)
        ? pp_is_count(\sub_float(v, (float)1), O) : pp_is_count(v, O);
    predicate pp_dldt_valid(integer n, integer s, integer O) =
      pp_is_count(pp_ceilf(\div_float(\add_float((float)n, (float)1), (float)s)), O);

    // The count under any rule, before a last window is dropped.
    predicate pp_counts_all(integer quotient, boolean ceil_mode, integer n, integer s, integer all) =
      quotient == PP_QUOTIENT_FLOAT ? pp_float_quotient(ceil_mode, n, s, all - 1)
      : quotient == PP_QUOTIENT_FLOAT_COUNT ? pp_is_count(pp_dldt_count(ceil_mode, n, s), all)
      : all == pp_integer_count(quotient, ceil_mode, n, s);

    // POOL-LAST-WINDOW. `padded` says whether any of the first `axes` axes has an explicit pad.
    logic boolean pp_pad_on(pp_pool *pool, integer axes, integer axis) =
      axis < axes && (pool->axis[axis].pad_begin != 0 || pool->axis[axis].pad_end != 0);
    logic boolean pp_any_pad(pp_pool *pool, integer axes) =
      pp_pad_on(pool, axes, 0) || pp_pad_on(pool, axes, 1) || pp_pad_on(pool, axes, 2) ||
      pp_pad_on(pool, axes, 3) || pp_pad_on(pool, axes, 4) || pp_pad_on(pool, axes, 5);
    logic boolean pp_drops(integer last_window, boolean ceil_mode, boolean padded) =
      last_window == PP_LAST_WINDOW_KEEP ? \false
      : last_window == PP_LAST_WINDOW_DROP ? \true
      : last_window == PP_LAST_WINDOW_DROP_IF_PADDED ? padded
      : ceil_mode;
    logic integer pp_kept(integer last_window, integer all, integer end, integer s) =
      all <= pp_div_ceil(end, s) ? all
      : last_window == PP_LAST_WINDOW_DROP_ALL_IN_CEIL ? pp_div_ceil(end, s) : all - 1;

    // The count from the pads.
    predicate pp_counts_padded(integer quotient, integer last_window, boolean ceil_mode,
                               boolean padded, integer n, integer end, integer s, integer count) =
      !pp_drops(last_window, ceil_mode, padded) ? pp_counts_all(quotient, ceil_mode, n, s, count)
      : quotient == PP_QUOTIENT_FLOAT_COUNT && last_window != PP_LAST_WINDOW_DROP_ALL_IN_CEIL
        ? pp_dldt_kept(pp_dldt_count(ceil_mode, n, s), end, s, count)
      : \exists integer all;
          pp_counts_all(quotient, ceil_mode, n, s, all) && count == pp_kept(last_window, all, end, s);

    // POOL-VALID and POOL-SAME, where the padding itself fixes the count.
    predicate pp_counts_fixed(integer quotient, integer auto_size, integer padding, integer I,
                              integer n, integer s, integer count) =
      \let in_float = quotient == PP_QUOTIENT_FLOAT_COUNT;
      padding == PP_PADDING_VALID
        ? (in_float ? pp_dldt_valid(n, s, count) : pp_counts_all(quotient, \false, n, s, count))
      : padding == PP_PADDING_SAME_UPPER || auto_size != PP_AUTO_SIZE_LOWER_FLOORS
        ? (in_float ? pp_float_quotient(\true, I, s, count) : count == pp_div_ceil(I, s))
      : (in_float ? pp_float_quotient(\false, I, s, count) : count == pp_div_floor(I, s));

    predicate pp_counts(pp_pool *pool, integer axes, integer I, integer n, integer end, integer s,
                        integer count) =
      \let explicit = pool->padding == PP_PADDING_EXPLICIT;
      explicit || pool->policy.auto_size == PP_AUTO_SIZE_FROM_PADS
        ? pp_counts_padded(pool->policy.quotient, pool->policy.last_window, pool->ceil_mode != 0,
                           explicit && pp_any_pad(pool, axes), n, end, s, count)
        : pp_counts_fixed(pool->policy.quotient, pool->policy.auto_size, pool->padding, I, n, s, count);

    // POOL-NO-WINDOW.
    predicate pp_refuses(integer no_window, integer count, integer n) =
      (no_window == PP_NO_WINDOW_REFUSE && count < 1) ||
      (no_window == PP_NO_WINDOW_REFUSE_NEGATIVE && count < 0) ||
      (no_window == PP_NO_WINDOW_REFUSE_OVERSIZE && n < 0);
    predicate pp_sliding_size(pp_pool *pool, integer axes, integer I, integer n, integer end,
                              integer s, integer O) =
      \exists integer count; pp_counts(pool, axes, I, n, end, s, count) &&
        !pp_refuses(pool->policy.no_window, count, n) && O == (count < 0 ? 0 : count);

    // K and n.
    logic integer pp_kernel_span(pp_pool *pool, integer axis) =
      (pool->axis[axis].kernel - 1) * pool->axis[axis].dilation + 1;
    logic integer pp_room(pp_pool *pool, integer axis, integer I) =
      I + pp_pad_begin(pool, axis, I) + pp_pad_end(pool, axis, I) - pp_kernel_span(pool, axis);

    // Spatial axis `axis` of `axes`, of size I, has O windows, and the pads b and e.
    predicate pp_axis_size(pp_pool *pool, integer axes, integer axis, integer I, integer O) =
      pool->windows == PP_WINDOWS_GLOBAL ? O == 1
      : pool->windows == PP_WINDOWS_ADAPTIVE ? O == pool->axis[axis].output
      : pp_sliding_size(pool, axes, I, pp_room(pool, axis, I), I + pp_pad_begin(pool, axis, I),
                        pool->axis[axis].stride, O);
    predicate pp_axis_pads(pp_pool *pool, integer axis, integer I, integer b, integer e) =
      pool->windows == PP_WINDOWS_GLOBAL || pool->windows == PP_WINDOWS_ADAPTIVE ? b == 0 && e == 0
      : b == pp_pad_begin(pool, axis, I) && e == pp_pad_end(pool, axis, I);

    // The first `axes` spatial axes of g are so.
    predicate pp_axes_shaped(pp_pool *pool, pp_shape *input, pp_pool_geometry g, integer axes) =
      \forall integer axis; 0 <= axis < axes ==> \let I = input->size[2 + axis];
        pp_axis_size(pool, input->rank - 2, axis, I, g.output.size[2 + axis]) &&
        pp_axis_pads(pool, axis, I, g.pad_begin[axis], g.pad_end[axis]);

    // A kernel's output y has the shape that shape inference gives for its input x.
    predicate pp_pooled_axis(pp_pool *pool, pp_view *x, pp_view *y, integer a) = pp_has(x, a) ==>
      pp_axis_size(pool, x->shape.rank - 2, pp_axis(x, a) - 2, pp_size(x, a), pp_size(y, a));
    predicate pp_pooled_shape(pp_pool *pool, pp_view *x, pp_view *y) =
      y->shape.rank == x->shape.rank &&
      pp_size(y, PP_N) == pp_size(x, PP_N) && pp_size(y, PP_C) == pp_size(x, PP_C) &&
      pp_pooled_axis(pool, x, y, PP_D) && pp_pooled_axis(pool, x, y, PP_H) &&
      pp_pooled_axis(pool, x, y, PP_W); */

#endif
