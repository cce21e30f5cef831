/* The type-independent parts of an integer average. */
#ifndef POOLPROOF_POOL_AVERAGE_INTEGER_AVERAGE_H
#define POOLPROOF_POOL_AVERAGE_INTEGER_AVERAGE_H

#include "core/configuration.h"
#include "pool/average/divisor.h"

/* AVG-ZERO-POINT, AVG-INTEGER-TAPS and CALL-SMALL, for a type whose values are `lowest` to `highest`. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && lowest <= highest;
    assigns \nothing;
    ensures \result.rule == PP_OK ==> pp_has_rounding(pool->policy.integer_rounding);
    ensures accepts: \forall pp_view *x; ppi_lines_of(plan, pool, x) ==>
      (\result.rule == PP_OK <==> pp_can_average_integers(pool, x, lowest, highest)); */
pp_status ppi_check_integer_average(const pp_pool *pool, ppi_pool_plan plan, int32_t lowest,
                                    int32_t highest);

/*@ assigns \nothing;
    ensures \result == pp_divisor_size(divisor);
    ensures 0 <= \result <= PP_MAX_INTEGER_TAPS; */
int64_t ppi_divisor_size(pp_divisor divisor);

/* Rounds the quotient (AVG-ROUNDING), adds the output's zero point and saturates. `sum` is over
 * x - input_zero_point. */
/*@ requires \valid_read(pool) && lowest <= highest;
    assigns \nothing;
    ensures lowest <= \result <= highest;
    ensures AVG_ROUNDING: pp_has_rounding(pool->policy.integer_rounding) ==>
      pp_integer_mean(pool, sum, divisor, lowest, highest, \result); */
int32_t ppi_integer_average(const pp_pool *pool, int32_t sum, pp_divisor divisor, int32_t lowest,
                            int32_t highest);

#endif
