/* POOL-CLAMP, for each element type PP_T: pp_clamps_to, at the end. */
#ifndef POOLPROOF_SPEC_CLAMP_H
#define POOLPROOF_SPEC_CLAMP_H

/*@ // A float is a fraction, read from its bits. The powers of two stop at 2^10 and 2^61, which
    // changes no comparison with an integer of 32 bits.
    logic integer pp_exponent(integer bits) = bits % 0x80000000 / 0x800000 - 150;
    logic integer pp_mantissa(integer bits) =
      bits % 0x800000 + (pp_exponent(bits) == -150 ? 0 : 0x800000);
    logic integer pp_numerator(integer bits) =
      \let size = pp_mantissa(bits) * \min(pp_two_to(pp_exponent(bits)), 1024);
      bits >= 0x80000000 ? -size : size;
    logic integer pp_denominator(integer bits) = pp_two_to(-pp_exponent(bits));

    // The floor of a limit plus its ceiling. It compares with twice an integer as the limit does with
    // the integer, and half of it is the limit truncated. A NaN limits nothing.
    logic integer pp_doubled(float limit, integer if_nan) =
      \let bits = pp_bits_in(limit); \let n = pp_numerator(bits); \let d = pp_denominator(bits);
      bits == 0x7fc00000 ? if_nan : pp_div_floor(n, d) + pp_div_ceil(n, d); */

#define PP_TEMPLATE "poolproof/spec/clamp.h"
#define PP_TYPES (PP_MAX_TYPES | PP_REQUANTISED_TYPES)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

#if PP_TYPE & PP_INTEGERS
/*@ // A limit that is passed is truncated, and saturates.
    predicate PP_NAME(pp_limits_to)(float low, float high, PP_T v, PP_T y) =
      y == pp_limited(pp_limited(2 * v, pp_doubled(low, -0x200000000),
                                 pp_doubled(high, 0x200000000)) / 2,
                      PP_NAME(pp_lowest), PP_NAME(pp_highest)); */
#elif PP_TYPE == PP_F64
/*@ predicate pp_limits_to_f64(float low, float high, double v, double y) =
      \lt_double(v, (double)low) ? pp_same_f64(y, (double)low)
      : \gt_double(v, (double)high) ? pp_same_f64(y, (double)high) : pp_same_f64(y, v); */
#else
/*@ predicate PP_NAME(pp_limits_to)(float low, float high, PP_T v, PP_T y) =
      \lt_float(PP_NAME(pp_widened)(v), low) ? PP_NAME(pp_same)(y, (PP_T)PP_NAME(pp_narrowed)(low))
      : \gt_float(PP_NAME(pp_widened)(v), high)
        ? PP_NAME(pp_same)(y, (PP_T)PP_NAME(pp_narrowed)(high)) : PP_NAME(pp_same)(y, v); */
#endif

/*@ // POOL-CLAMP: the pooled value v is stored as y.
    predicate PP_NAME(pp_clamps_to)(pp_pool *pool, PP_T v, PP_T y) = pool->clamp == 0
      ? PP_NAME(pp_same)(y, v) : PP_NAME(pp_limits_to)(pool->clamp_low, pool->clamp_high, v, y); */

#endif
