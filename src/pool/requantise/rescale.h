/* The type-independent parts of requantised pooling. */
#ifndef POOLPROOF_POOL_REQUANTISE_RESCALE_H
#define POOLPROOF_POOL_REQUANTISE_RESCALE_H

#include "pool/shape/taps.h"
#include "poolproof/requantise.h"

/* REQUANT-REFUSE, for a type whose values are `lowest` to `highest`. */
/*@ requires \valid_read(pool) && \valid_read(scales);
    assigns \nothing; */
pp_status ppi_check_requantisation(const pp_pool *pool, const pp_requantisation *scales,
                                   int32_t lowest, int32_t highest);

/* REQUANT-TAPS, for the same type. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan);
    assigns \nothing; */
pp_status ppi_check_requantised_taps(const pp_pool *pool, int32_t rounding, ppi_pool_plan plan,
                                     int32_t lowest, int32_t highest);

/* `total` is over x - input_zero_point, and `zero_point` is the output's. */
/*@ requires -PP_MAX_REQUANTISED_TOTAL <= total <= PP_MAX_REQUANTISED_TOTAL && lowest <= highest;
    assigns \nothing;
    ensures lowest <= \result <= highest;
    ensures REQUANT_VALUE:
      pp_requantises(scales, zero_point, total, divisor, lowest, highest, \result); */
int32_t ppi_requantise(pp_requantisation scales, int32_t zero_point, int64_t total,
                       pp_divisor divisor, int32_t lowest, int32_t highest);

#endif
