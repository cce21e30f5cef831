/* What average pooling computes, for each floating-point type PP_T: pp_average_value, at the end.
 * average-pool.md has the rules in words, terms.h the window, and average-integers.h the integers.
 * \add_float, \div_double and the like are IEEE 754 operations, rounded to nearest. */
#ifndef POOLPROOF_SPEC_AVERAGE_POOL_H
#define POOLPROOF_SPEC_AVERAGE_POOL_H

#include <stdbool.h>

typedef struct pp_divisor {
    int64_t d, h, w; /* three factors, since their product need not fit an integer */
    bool per_axis, gives_zero;
} pp_divisor;

/*@ // AVG-DIVISOR and AVG-COUNT-PADDING: what a window counts on one axis.
    logic integer pp_counted(pp_pool *pool, pp_span s) = pool->count_padding == 0 ? s.count
      : pool->policy.padded_divisor == PP_DIVISOR_KERNEL ? s.taps : s.padded;

    // On axis a, window o has `taps` taps, and counts `count`.
    predicate pp_axis_counts(pp_pool *pool, pp_view *x, integer a, integer o, integer taps,
                             integer count) = \exists pp_span s;
      pp_is_span_of(pool, x, a, o, s) && taps == s.count && count == pp_counted(pool, s);

    // AVG-OVERRIDE, and what AVG-DIVISION and AVG-EMPTY ask of output cell o.
    predicate pp_is_divisor(pp_pool *pool, pp_view *x, pp_cell o, pp_divisor by) =
      \exists integer taps_d, taps_h, taps_w, d, h, w;
        pp_axis_counts(pool, x, PP_D, o.d, taps_d, d) &&
        pp_axis_counts(pool, x, PP_H, o.h, taps_h, h) &&
        pp_axis_counts(pool, x, PP_W, o.w, taps_w, w) &&
        (pool->divisor_override != 0
           ? by.d == 1 && by.h == 1 && by.w == pool->divisor_override && !by.per_axis
           : by.d == d && by.h == h && by.w == w &&
             (by.per_axis <==> pool->policy.division == PP_DIVISION_PER_AXIS)) &&
        (by.gives_zero <==> (taps_d == 0 || taps_h == 0 || taps_w == 0) &&
                            pool->policy.empty_average == PP_EMPTY_AVERAGE_ZERO);

    // AVG-DIVISION and AVG-EMPTY. Adding +0 makes a product of -0 the integer's +0.
    logic double pp_whole_divisor(pp_divisor by) =
      \add_double(\mul_double(\mul_double((double)by.d, (double)by.h), (double)by.w), (double)0);
    logic float pp_divided_f32(float sum, pp_divisor by) = by.gives_zero ? (float)0
      : by.per_axis ? \div_float(\div_float(\div_float(sum, (float)by.d), (float)by.h), (float)by.w)
      : \div_float(sum, (float)pp_whole_divisor(by));
    logic double pp_divided_f64(double sum, pp_divisor by) = by.gives_zero ? (double)0 : by.per_axis
        ? \div_double(\div_double(\div_double(sum, (double)by.d), (double)by.h), (double)by.w)
      : \div_double(sum, pp_whole_divisor(by));

    // AVG-LONG
    logic integer pp_most_taps(pp_pool *pool, pp_view *x, integer a) =
      \let axis = pp_axis(x, a) - 2; \let I = pp_size(x, a); \let O = pool->axis[axis].output;
      axis < 0 || pool->windows == PP_WINDOWS_GLOBAL ? I
      : pool->windows == PP_WINDOWS_ADAPTIVE ? (O == 0 ? 1 : I / O + (I % O == 0 ? 0 : 2))
      : pool->axis[axis].kernel;
    logic integer pp_window_taps(pp_pool *pool, pp_view *x) =
      pp_most_taps(pool, x, PP_D) * pp_most_taps(pool, x, PP_H) * pp_most_taps(pool, x, PP_W);
    logic boolean pp_is_long(pp_pool *pool, pp_view *x) = pp_window_taps(pool, x) > 4096;

    // Cell t comes before every tap of o, or after every tap, or `last` is the last tap before it.
    predicate pp_before_taps(pp_pool *pool, pp_view *x, pp_cell o, pp_cell t) =
      \forall pp_cell u; pp_is_tap(pool, x, o, u) ==> !pp_before(pool, u, t);
    predicate pp_after_taps(pp_pool *pool, pp_view *x, pp_cell o, pp_cell t) =
      \forall pp_cell u; pp_is_tap(pool, x, o, u) ==> pp_before(pool, u, t);
    predicate pp_last_tap(pp_pool *pool, pp_view *x, pp_cell o, pp_cell last, pp_cell t) =
      pp_is_tap(pool, x, o, last) && \forall pp_cell u; pp_is_tap(pool, x, o, u) ==>
        (pp_before(pool, u, t) <==> pp_before(pool, u, last) || u == last); */

#endif

#if PP_TYPE & PP_INTEGERS
#include "poolproof/spec/average-integers.h"
#else

/* One addition, and the quotient. A double holds the sum, whichever precision it has. */
#if PP_TYPE == PP_F32
/*@ logic double pp_plus_tap_f32(boolean is_long, double sum, float v) =
      is_long ? \add_double(sum, (double)v) : (double)\add_float((float)sum, v);
    logic float pp_mean_f32(boolean is_long, double sum, pp_divisor by) =
      is_long ? (float)pp_divided_f64(sum, by) : pp_divided_f32((float)sum, by); */
#elif PP_TYPE == PP_F64
/*@ logic double pp_plus_tap_f64(boolean is_long, double sum, double v) = \add_double(sum, v);
    logic double pp_mean_f64(boolean is_long, double sum, pp_divisor by) =
      pp_divided_f64(sum, by); */
#else
/*@ logic double PP_NAME(pp_plus_tap)(boolean is_long, double sum, PP_T v) =
      pp_plus_tap_f32(is_long, sum, PP_NAME(pp_widened)(v));
    logic PP_T PP_NAME(pp_mean)(boolean is_long, double sum, pp_divisor by) =
      (PP_T)PP_NAME(pp_narrowed)(pp_mean_f32(is_long, sum, by)); */
#endif

/*@ // AVG-SUM: the taps before t sum to +0 if there are none, or else to the sum of those before
    // the last of them, plus the last.
    predicate PP_NAME(pp_sum_of_taps)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o, pp_cell t,
                                      double sum) =
      (pp_before_taps(pool, x_view, o, t) && pp_same_f64(sum, (double)0)) ||
      \exists pp_cell last, double so_far; pp_last_tap(pool, x_view, o, last, t) &&
        PP_NAME(pp_sum_of_taps)(pool, x_view, x, o, last, so_far) && pp_same_f64(sum,
          PP_NAME(pp_plus_tap)(pp_is_long(pool, x_view), so_far, x[pp_offset(x_view, last)]));

    predicate PP_NAME(pp_can_average){L}(pp_pool *pool, pp_view *x) = \true;

    // y is the sum of all the taps of output cell o, over its divisor.
    predicate PP_NAME(pp_average_value)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o, PP_T y) =
      \exists pp_cell end, double sum, pp_divisor by; pp_after_taps(pool, x_view, o, end) &&
        PP_NAME(pp_sum_of_taps)(pool, x_view, x, o, end, sum) && pp_is_divisor(pool, x_view, o, by) &&
        PP_NAME(pp_same)(y, PP_NAME(pp_mean)(pp_is_long(pool, x_view), sum, by)); */

#endif
