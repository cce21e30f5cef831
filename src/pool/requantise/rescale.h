/* The type-independent parts of requantised pooling. */
#ifndef POOLPROOF_POOL_REQUANTISE_RESCALE_H
#define POOLPROOF_POOL_REQUANTISE_RESCALE_H

#include "pool/shape/taps.h"
#include "poolproof/requantise.h"

/* No total of PP_MAX_INTEGER_TAPS taps of 16 bits comes near this. */
#define PPI_MOST_TOTAL INT64_C(0x10000000000)

/*@ predicate ppi_is_narrow(integer lowest, integer highest) =
      INT16_MIN <= lowest <= highest <= UINT16_MAX; */

/* REQUANT-REFUSE, for a type whose values are `lowest` to `highest`. */
/*@ requires \valid_read(pool) && \valid_read(scales);
    assigns \nothing;
    ensures accepts: \result.rule == PP_OK <==>
      pp_legal_scales(scales) && pp_legal_zero_points(pool, lowest, highest); */
pp_status ppi_check_requantisation(const pp_pool *pool, const pp_requantisation *scales,
                                   int32_t lowest, int32_t highest);

/* REQUANT-TAPS, for the same type. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan);
    requires ppi_is_narrow(lowest, highest) && lowest <= pool->input_zero_point <= highest;
    assigns \nothing;
    ensures accepts: \forall pp_view *x; ppi_lines_of(plan, pool, x) ==> (\result.rule == PP_OK <==>
      pp_legal_taps(pool, x, pp_tap_bound(rounding, pool->input_zero_point, lowest, highest))); */
pp_status ppi_check_requantised_taps(const pp_pool *pool, int32_t rounding, ppi_pool_plan plan,
                                     int32_t lowest, int32_t highest);

/* `total` is over x - input_zero_point, and `zero_point` is the output's. */
/*@ requires -PPI_MOST_TOTAL <= total <= PPI_MOST_TOTAL && lowest <= highest;
    assigns \nothing;
    ensures lowest <= \result <= highest;
    ensures REQUANT_VALUE:
      pp_requantises(scales, zero_point, total, divisor, lowest, highest, \result); */
int32_t ppi_requantise(pp_requantisation scales, int32_t zero_point, int64_t total,
                       pp_divisor divisor, int32_t lowest, int32_t highest);

#endif
