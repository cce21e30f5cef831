/* How many sliding windows an axis has, in each system's arithmetic. Counts can be below 1. */
#ifndef POOLPROOF_POOL_SHAPE_COUNT_H
#define POOLPROOF_POOL_SHAPE_COUNT_H

#include "core/configuration.h"
#include "poolproof/pool.h"

/* No count reaches this, in float or otherwise. */
#define PPI_COUNT_LIMIT (8 * PP_MAX_POOL_EXTENT)

/*@ predicate ppi_can_count(integer quotient, integer room, integer stride) =
      pp_has_quotient(quotient) && -PPI_COUNT_LIMIT <= room <= PPI_COUNT_LIMIT &&
      1 <= stride <= PP_MAX_POOL_EXTENT; */

/* `room` is n, in which the kernel can move. */

/* POOL-SIZE, POOL-CEIL and POOL-LAST-WINDOW. `input_end` is I + b, and `padded` says whether any
 * axis has a pad. */
/*@ requires \valid_read(policy) && ppi_can_count(policy->quotient, room, stride);
    assigns \nothing;
    ensures counted: pp_counts_padded(policy->quotient, policy->last_window, ceil_mode != 0,
                                       padded != 0, room, input_end, stride, \result); */
int64_t ppi_count_from_pads(const pp_pool_policy *policy, bool ceil_mode, bool padded, int64_t room,
                            int64_t input_end, int64_t stride);

/* POOL-VALID and POOL-SAME, where the padding itself fixes the count. */
/*@ requires \valid_read(policy) && ppi_can_count(policy->quotient, room, stride);
    assigns \nothing;
    ensures counted: pp_counts_fixed(policy->quotient, policy->auto_size, padding, input, room,
                                      stride, \result); */
int64_t ppi_count_automatic(const pp_pool_policy *policy, int32_t padding, int64_t input,
                            int64_t room, int64_t stride);

#endif
