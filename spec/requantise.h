/* What requantised pooling computes, for each type PP_T, in the letters of requantise.md:
 * pp_requantised_value, at the end. average-pool.h has the divisor and the order of the taps. */
#ifndef POOLPROOF_SPEC_REQUANTISE_H
#define POOLPROOF_SPEC_REQUANTISE_H

/* No total of 2^23 taps of 16 bits comes near this. */
#define pp_total_limit 0x10000000000

/*@ // REQUANT-NEAREST: v to nearest, given the floor and the ceiling of 2v. At a half, the result
    // plus `offset` is even.
    logic integer pp_nearest_between(integer below, integer above, integer offset) =
      \let up = pp_div_floor(below + 1, 2);
      below == above && below % 2 != 0 && (up + offset) % 2 != 0 ? up - 1 : up;
    predicate pp_nearest_to_half(double twice, integer offset, integer q) =
      \exists integer below, above; q == pp_nearest_between(below, above, offset) &&
        pp_truncates_f64(pp_floor(twice), INT32_MIN, INT32_MAX, below) &&
        pp_truncates_f64(pp_ceil(twice), INT32_MIN, INT32_MAX, above);
    logic double pp_twice_rescaled(float from, float to, integer a, integer c) =
      \div_double(\mul_double((double)(2 * a), (double)from), \mul_double((double)c, (double)to));

    // REQUANT-MULTIPLIER: from / to is about M P / 2^62, where M has 31 bits and P is a power of two.
    logic integer pp_significand(float v) = 0x800000 + pp_bits_in(v) % 0x800000;
    logic integer pp_multiplier(float from, float to) =
      \let n = pp_significand(from); \let d = pp_significand(to);
      \let N = n < d ? n * 0x80000000 : n * 0x40000000;
      N / d + (N % d * 0x800000 >= d * 0x3fffff ? 1 : 0);
    logic integer pp_power(float from, float to) =
      pp_two_to(pp_bits_in(from) / 0x800000 - pp_bits_in(to) / 0x800000 +
                (pp_significand(from) < pp_significand(to) ? 31 : 32));

    // REQUANT-TWICE. K is 2^k: the last of 1, 2, 4, ... that is at most P and c.
    logic integer pp_in_32_bits(integer v) = pp_limited(v, INT32_MIN, INT32_MAX);
    logic integer pp_high_product(integer a, integer left, integer M) =
      pp_div_floor(pp_in_32_bits(pp_in_32_bits(a) * left) * M + 0x40000000, 0x80000000);
    logic integer pp_shifted_right(integer h, integer right) =
      h > 0 ? pp_div_floor(h + right / 2, right) : pp_div_ceil(h - right / 2, right);
    logic integer pp_shifted_twice(integer a, integer M, integer S) =
      pp_shifted_right(pp_high_product(a, \max(S / 0x80000000, 1), M),
                       \max(pp_div_floor(0x80000000, S), 1));
    logic integer pp_rounded_twice(integer M, integer P, integer a, integer c) =
      \let K = pp_doubled_to(1, \min(P, c) + 1) / 2;
      pp_shifted_twice(a, pp_div_floor(M * K, c), pp_div_floor(P, K));

    // q is a / c in steps of the output, for a positive c.
    predicate pp_rescaled(pp_requantisation s, integer zero_point, integer a, integer c, integer q) =
      s.rounding == PP_REQUANTISE_TWICE
        ? q == pp_rounded_twice(pp_multiplier(s.input_scale, s.output_scale),
                                pp_power(s.input_scale, s.output_scale), a, c)
        : pp_nearest_to_half(pp_twice_rescaled(s.input_scale, s.output_scale, a, c),
                             s.rounding == PP_REQUANTISE_EVEN_STORED ? zero_point : 0, q);

    // REQUANT-DIVISOR.
    predicate pp_rescaled_quotient(pp_requantisation s, integer zero_point, integer a,
                                   pp_divisor by, integer q) =
      \let c = pp_divisor_size(by);
      c == 0 ? q == 0 : pp_rescaled(s, zero_point, by.w < 0 ? -a : a, c, q);

    // REQUANT-VALUE: the quotient gains the output's zero point, then saturates.
    predicate pp_requantises(pp_requantisation s, integer zero_point, integer a, pp_divisor by,
                             integer lowest, integer highest, integer y) =
      \exists integer q; pp_rescaled_quotient(s, zero_point, a, by, q) &&
        y == pp_limited(q + zero_point, lowest, highest);

    predicate pp_divides_total(boolean is_max, pp_pool *pool, pp_view *x, pp_cell o, pp_divisor by) =
      is_max ? by.d == 1 && by.h == 1 && by.w == 1 : pp_is_divisor(pool, x, o, by);

    // One more tap. The limit on taps keeps a sum inside these bounds, but that is not proved.
    logic integer pp_with_tap(boolean is_max, integer a, integer v) =
      pp_limited(is_max ? \max(a, v) : a + v, -pp_total_limit, pp_total_limit);

    // REQUANT-REFUSE
    predicate pp_is_positive_normal(float scale) = 0x800000 <= pp_bits_in(scale) < 0x7f800000;
    predicate pp_legal_scales(pp_requantisation *s) =
      PP_REQUANTISE_EVEN <= s->rounding <= PP_REQUANTISE_TWICE &&
      pp_is_positive_normal(s->input_scale) && pp_is_positive_normal(s->output_scale) &&
      \forall integer i; 0 <= i < 5 ==> s->reserved[i] == 0;
    // REQUANT-TAPS: only TFLite's sum has 32 bits.
    logic integer pp_tap_bound(integer rounding, integer zero, integer lowest, integer highest) =
      rounding == PP_REQUANTISE_TWICE ? \max(highest - zero + 1, zero - lowest) : 1;
    predicate pp_can_requantise(boolean is_max, pp_pool *pool, pp_requantisation *s, pp_view *x,
                                integer lowest, integer highest) =
      pp_legal_scales(s) && pp_legal_zero_points(pool, lowest, highest) && (is_max ||
        pp_legal_taps(pool, x, pp_tap_bound(s->rounding, pool->input_zero_point, lowest, highest))); */

#endif

/*@ predicate PP_NAME(pp_requantise_allowed)(boolean is_max, pp_pool *pool, pp_requantisation *scales,
                                             pp_view *x, pp_view *y) =
      pp_forward_allowed(pool, x, y) &&
      pp_can_requantise(is_max, pool, scales, x, PP_NAME(pp_lowest), PP_NAME(pp_highest));

    // a is the maximum or the sum of the taps before t, each less the input's zero point. A maximum
    // starts at `lowest`.
    predicate PP_NAME(pp_total_of_taps)(boolean is_max, integer lowest, pp_pool *pool,
                                        pp_view *x_view, PP_T *x, pp_cell o, pp_cell t, integer a) =
      (pp_before_taps(pool, x_view, o, t) && a == (is_max ? lowest - pool->input_zero_point : 0)) ||
      \exists pp_cell last, integer so_far; pp_last_tap(pool, x_view, o, last, t) &&
        PP_NAME(pp_total_of_taps)(is_max, lowest, pool, x_view, x, o, last, so_far) &&
        a == pp_with_tap(is_max, so_far, x[pp_offset(x_view, last)] - pool->input_zero_point);

    // y is that total over all the taps of output cell o, divided if it is a sum, and requantised.
    predicate PP_NAME(pp_requantised_value)(boolean is_max, pp_pool *pool, pp_requantisation *scales,
                                            pp_view *x_view, PP_T *x, pp_cell o, PP_T y) =
      \exists pp_cell end, integer a, pp_divisor by; pp_after_taps(pool, x_view, o, end) &&
        PP_NAME(pp_total_of_taps)(is_max, PP_NAME(pp_lowest), pool, x_view, x, o, end, a) &&
        pp_divides_total(is_max, pool, x_view, o, by) &&
        pp_requantises(*scales, pool->output_zero_point, a, by, PP_NAME(pp_lowest),
                       PP_NAME(pp_highest), y); */
