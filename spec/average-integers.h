/* What average pooling computes, for each integer type PP_T, in the letters of average-pool.md.
 * average-pool.h, which includes this, has the divisor and the order of the taps. */
#ifndef POOLPROOF_SPEC_AVERAGE_INTEGERS_H
#define POOLPROOF_SPEC_AVERAGE_INTEGERS_H

#define pp_integer_taps_limit 0x800000

/*@ // The first of p, 2p, 4p, ... that is at least c. From 1, it is the table's 2^j.
    logic integer pp_doubled_to(integer p, integer c) = 0 < p < c ? pp_doubled_to(2 * p, c) : p;
    logic integer pp_fixed_point(integer a, integer c) =
      \let power = pp_doubled_to(1, c);
      \let M = pp_div_floor(0x40000001 * power, c);
      pp_div_floor(a * M + 0x20000000 * power, 0x40000000 * power);

    // AVG-ROUNDING: q is a / c, for a positive c. `up` and `down` differ only at a half.
    logic integer pp_exact_quotient(integer rounding, integer a, integer c) =
      \let up = pp_div_floor(a + c / 2, c);
      \let down = pp_div_ceil(a - c / 2, c);
      rounding == PP_ROUND_TOWARD_ZERO ? (a > 0 ? pp_div_floor(a, c) : pp_div_ceil(a, c))
      : rounding == PP_ROUND_FLOOR ? pp_div_floor(a, c)
      : rounding == PP_ROUND_HALF_UP ? up
      : rounding == PP_ROUND_HALF_DOWN ? down
      : rounding == PP_ROUND_HALF_EVEN ? (up % 2 == 0 ? up : down)
      : a > 0 ? up : down;
    predicate pp_rounds_to_even(float v, integer q) =
      pp_truncates_f32(pp_rintf(v), INT32_MIN, INT32_MAX, q);
    predicate pp_rounded_quotient(integer rounding, integer a, integer c, integer q) =
      rounding == PP_ROUND_FLOAT_EVEN ? pp_rounds_to_even(\div_float((float)a, (float)c), q)
      : rounding == PP_ROUND_RECIPROCAL_EVEN
        ? pp_rounds_to_even(\mul_float((float)a, \div_float((float)1, (float)c)), q)
      : rounding == PP_ROUND_FIXED_POINT ? q == pp_fixed_point(a, c)
      : q == pp_exact_quotient(rounding, a, c);

    // The size of c, or 0 where there is no quotient: AVG-INTEGER-TAPS refuses a larger one, and a
    // factor d or h is below 1 only if the window has no tap.
    logic integer pp_divisor_size(pp_divisor by) =
      \let c = by.d * by.h * \abs(by.w);
      0 < by.d && 0 < by.h && c <= pp_integer_taps_limit ? c : 0;
    predicate pp_integer_quotient(integer rounding, integer a, pp_divisor by, integer q) =
      \let c = pp_divisor_size(by);
      c == 0 ? q == 0 : pp_rounded_quotient(rounding, by.w < 0 ? -a : a, c, q);

    // AVG-ZERO-POINT: the quotient gains the output's zero point, then saturates.
    predicate pp_integer_mean(pp_pool *pool, integer a, pp_divisor by, integer lowest,
                              integer highest, integer y) =
      \exists integer q; pp_integer_quotient(pool->policy.integer_rounding, a, by, q) &&
        y == pp_limited(q + pool->output_zero_point, lowest, highest);

    predicate pp_legal_zero_points(pp_pool *pool, integer lowest, integer highest) =
      lowest <= pool->input_zero_point <= highest && lowest <= pool->output_zero_point <= highest;
    // AVG-INTEGER-TAPS, where a sum may hold 2^31 and each tap weighs less than `bound`.
    predicate pp_legal_taps(pp_pool *pool, pp_view *x, integer bound) =
      \abs(pool->divisor_override) <= pp_integer_taps_limit &&
      pp_window_taps(pool, x) <= \min(pp_integer_taps_limit, pp_div_floor(0x80000000, bound));
    // CALL-SMALL, for roundings.
    predicate pp_has_rounding(integer rounding) =
      !pp_is_small || (rounding != PP_ROUND_FLOAT_EVEN && rounding != PP_ROUND_RECIPROCAL_EVEN);
    predicate pp_can_average_integers(pp_pool *pool, pp_view *x, integer lowest, integer highest) =
      \let zero = pool->input_zero_point;
      pp_legal_zero_points(pool, lowest, highest) && pp_has_rounding(pool->policy.integer_rounding) &&
      pp_legal_taps(pool, x, 1 + \max(highest - zero, zero - lowest));

    // One addition. The limit on taps keeps a sum inside these bounds, but that is not proved.
    logic integer pp_plus_integer(integer zero_point, integer a, integer v) =
      pp_limited(a + (v - zero_point), INT32_MIN, INT32_MAX); */

#endif

/*@ // AVG-SUM: a is the sum of the taps before t.
    predicate PP_NAME(pp_sum_of_taps)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o, pp_cell t,
                                      integer a) =
      (pp_before_taps(pool, x_view, o, t) && a == 0) ||
      \exists pp_cell last, integer so_far; pp_last_tap(pool, x_view, o, last, t) &&
        PP_NAME(pp_sum_of_taps)(pool, x_view, x, o, last, so_far) &&
        a == pp_plus_integer(pool->input_zero_point, so_far, x[pp_offset(x_view, last)]);

    predicate PP_NAME(pp_can_average)(pp_pool *pool, pp_view *x) =
      pp_can_average_integers(pool, x, PP_NAME(pp_lowest), PP_NAME(pp_highest));

    // y is the sum of all the taps of output cell o, over its divisor.
    predicate PP_NAME(pp_average_value)(pp_pool *pool, pp_view *x_view, PP_T *x, pp_cell o,
                                        PP_T y) =
      \exists pp_cell end, integer a, pp_divisor by; pp_after_taps(pool, x_view, o, end) &&
        PP_NAME(pp_sum_of_taps)(pool, x_view, x, o, end, a) && pp_is_divisor(pool, x_view, o, by) &&
        pp_integer_mean(pool, a, by, PP_NAME(pp_lowest), PP_NAME(pp_highest), y); */
