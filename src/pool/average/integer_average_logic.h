/* From an integer sum a and a divisor c to an average: AVG-ROUNDING and AVG-ZERO-POINT. */
#ifndef POOLPROOF_POOL_AVERAGE_INTEGER_AVERAGE_LOGIC_H
#define POOLPROOF_POOL_AVERAGE_INTEGER_AVERAGE_LOGIC_H

#include "core/arithmetic.h"
#include "core/sealed.h"
#include "pool/average/integer_average.h"
#include "spec/trusted/libm.h"

/*@ predicate ppi_float_even(integer a, integer c, integer q) = PPI_SEALED(
      pp_truncates_f32(pp_rintf(\div_float((float)a, (float)c)), INT32_MIN, INT32_MAX, q));
    predicate ppi_reciprocal_even(integer a, integer c, integer q) = PPI_SEALED(
      pp_truncates_f32(pp_rintf(\mul_float((float)a, \div_float((float)1, (float)c))),
                       INT32_MIN, INT32_MAX, q));

    // The first of p, 2p, 4p, ... that is at least c. From 1, it is the table's 2^j.
    logic integer ppi_doubled_to(integer p, integer c) = 0 < p < c ? ppi_doubled_to(2 * p, c) : p;
    logic integer ppi_fixed_point(integer a, integer c) =
      \let power = ppi_doubled_to(1, c);
      \let M = pp_div_floor(0x40000001 * power, c);
      pp_div_floor(a * M + 0x20000000 * power, 0x40000000 * power);

    predicate ppi_rounds(integer rounding, integer a, integer c, integer q) =
      rounding == PP_ROUND_FLOAT_EVEN ? ppi_float_even(a, c, q)
      : rounding == PP_ROUND_RECIPROCAL_EVEN ? ppi_reciprocal_even(a, c, q)
      : rounding == PP_ROUND_FIXED_POINT ? q == ppi_fixed_point(a, c)
      : rounding == PP_ROUND_HALF_AWAY
        ? q == (a > 0 ? pp_div_floor(a + c / 2, c) : pp_div_ceil(a - c / 2, c))
      : q == (a > 0 ? pp_div_floor(a, c) : pp_div_ceil(a, c));

    // The size of c, or 0 where there is no quotient. A factor d or h is negative only if a is 0.
    logic integer ppi_size_times(integer a, integer b) =
      0 <= a && 0 <= b && a * b <= INT64_MAX ? a * b : -1;
    logic integer ppi_divisor_size(ppi_divisor v) =
      \let c = ppi_size_times(ppi_size_times(v.d, v.h), INT64_MIN < v.w < 0 ? -v.w : v.w);
      1 <= c <= PP_MAX_INTEGER_TAPS ? c : 0;
    predicate ppi_integer_quotient(integer rounding, integer a, ppi_divisor v, integer q) =
      ppi_divisor_size(v) == 0 ? q == 0
                               : ppi_rounds(rounding, v.w < 0 ? -a : a, ppi_divisor_size(v), q);

    predicate ppi_integer_averages(pp_pool *pool, integer a, ppi_divisor v, integer lowest,
                                   integer highest, integer y) =
      \exists integer q; ppi_integer_quotient(pool->policy.integer_rounding, a, v, q) &&
        y == pp_limited(q + pool->output_zero_point, lowest, highest); */

/* NOLINTBEGIN(readability-redundant-declaration): it adds to a contract. */

/*@ ensures AVG_ROUNDING: ppi_integer_averages(pool, sum, divisor, lowest, highest, \result); */
int32_t ppi_integer_average(const pp_pool *pool, int32_t sum, ppi_divisor divisor, int32_t lowest,
                            int32_t highest);

/* NOLINTEND(readability-redundant-declaration) */

#endif
