/* What shape inference finds on one axis, in the letters of spec/pool-shape.md. */
#ifndef POOLPROOF_POOL_SHAPE_SHAPE_LOGIC_H
#define POOLPROOF_POOL_SHAPE_SHAPE_LOGIC_H

#include "pool/shape/count_logic.h"

/*@ logic integer ppi_span(integer k, integer d) = (k - 1) * d + 1;

    // POOL-SAME: T, and its split into b and e.
    logic integer ppi_same_total(integer I, integer K, integer s) =
      (ppi_div_ceil(I, s) - 1) * s + K - I;
    predicate ppi_splits(integer same_total, boolean lower, integer T, integer b, integer e) =
      \let total = T < 0 && same_total == PP_SAME_TOTAL_CLAMPED ? 0 : T;
      \let halved = lower ? total + 1 : total;
      b + e == total &&
      b == (same_total == PP_SAME_TOTAL_TRUNCATED ? ppi_div_trunc(halved, 2)
                                                  : ppi_div_floor(halved, 2));
    predicate ppi_same_pads(integer same_total, integer same_span, integer auto_size,
                            integer padding, integer I, integer k, integer K, integer s,
                            integer b, integer e) =
      ppi_splits(same_total,
                 padding == PP_PADDING_SAME_LOWER && auto_size != PP_AUTO_SIZE_LOWER_FLOORS,
                 ppi_same_total(I, same_span == PP_SAME_SPAN_DILATED ? K : k, s), b, e);

    // The pads under any padding.
    predicate ppi_axis_pads(pp_pool *pool, integer axis, integer I, integer b, integer e) =
      \let k = pool->axis[axis].kernel;
      pool->padding == PP_PADDING_EXPLICIT
        ? b == pool->axis[axis].pad_begin && e == pool->axis[axis].pad_end
      : pool->padding == PP_PADDING_VALID ? b == 0 && e == 0
      : ppi_same_pads(pool->policy.same_total, pool->policy.same_span, pool->policy.auto_size,
                      pool->padding, I, k, ppi_span(k, pool->axis[axis].dilation),
                      pool->axis[axis].stride, b, e);

    // Whether any of the first `axes` axes has a pad.
    logic boolean ppi_pad_on(pp_pool *pool, integer axes, integer axis) =
      axis < axes && (pool->axis[axis].pad_begin != 0 || pool->axis[axis].pad_end != 0);
    logic boolean ppi_any_pad(pp_pool *pool, integer axes) =
      ppi_pad_on(pool, axes, 0) || ppi_pad_on(pool, axes, 1) || ppi_pad_on(pool, axes, 2) ||
      ppi_pad_on(pool, axes, 3) || ppi_pad_on(pool, axes, 4) || ppi_pad_on(pool, axes, 5);

    predicate ppi_counts(pp_pool *pool, integer axes, integer I, integer n, integer end, integer s,
                         integer count) =
      \let explicit = pool->padding == PP_PADDING_EXPLICIT;
      explicit || pool->policy.auto_size == PP_AUTO_SIZE_FROM_PADS
        ? ppi_counts_padded(pool->policy.quotient, pool->policy.last_window, pool->ceil_mode != 0,
                            explicit && ppi_any_pad(pool, axes), n, end, s, count)
        : ppi_counts_fixed(pool->policy.quotient, pool->policy.auto_size, pool->padding, I, n, s,
                           count);

    // POOL-NO-WINDOW.
    predicate ppi_refuses(integer no_window, integer count, integer n) =
      (no_window == PP_NO_WINDOW_REFUSE && count < 1) ||
      (no_window == PP_NO_WINDOW_REFUSE_NEGATIVE && count < 0) ||
      (no_window == PP_NO_WINDOW_REFUSE_OVERSIZE && n < 0);
    predicate ppi_sliding_size(pp_pool *pool, integer axes, integer I, integer n, integer end,
                               integer s, integer O) =
      \exists integer count; ppi_counts(pool, axes, I, n, end, s, count) &&
        !ppi_refuses(pool->policy.no_window, count, n) && O == (count < 0 ? 0 : count);

    // Spatial axis `axis` of `axes`, of size I, has O windows and the pads b and e.
    predicate ppi_axis_shape(pp_pool *pool, integer axes, integer axis, integer I, integer O,
                             integer b, integer e) =
      \let K = ppi_span(pool->axis[axis].kernel, pool->axis[axis].dilation);
      pool->windows == PP_WINDOWS_GLOBAL ? O == 1 && b == 0 && e == 0
      : pool->windows == PP_WINDOWS_ADAPTIVE ? O == pool->axis[axis].output && b == 0 && e == 0
      : ppi_axis_pads(pool, axis, I, b, e) &&
        ppi_sliding_size(pool, axes, I, I + b + e - K, I + b, pool->axis[axis].stride, O); */

#endif
