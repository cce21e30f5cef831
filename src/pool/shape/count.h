/* How many sliding windows an axis has, in each system's arithmetic. Counts can be below 1. */
#ifndef POOLPROOF_POOL_SHAPE_COUNT_H
#define POOLPROOF_POOL_SHAPE_COUNT_H

#include "pool/shape/line.h"

/* For contracts. */
#define ppi_room_of(l) ((l).input + (l).pad_begin + (l).pad_end - (l).span)

/* n: the room that the kernel can move in. */
/*@ requires ppi_line_bounded(line);
    assigns \nothing;
    ensures \result == line.input + line.pad_begin + line.pad_end - line.span; */
int64_t ppi_room(ppi_line line);

/* POOL-SIZE, POOL-CEIL and POOL-LAST-WINDOW. `padded` says whether any axis has a pad. */
/*@ requires ppi_line_bounded(line);
    assigns \nothing;
    ensures counted: pp_counts_padded(policy.quotient, policy.last_window, ceil_mode != 0,
      padded != 0, ppi_room_of(line), line.input + line.pad_begin, line.stride, \result); */
int64_t ppi_count_from_pads(pp_pool_policy policy, ppi_line line, bool ceil_mode, bool padded);

/* POOL-VALID and POOL-SAME, where the padding itself fixes the count. */
/*@ requires ppi_line_bounded(line);
    assigns \nothing;
    ensures counted: pp_counts_fixed(policy.quotient, policy.auto_size, padding, line.input,
                                      ppi_room_of(line), line.stride, \result); */
int64_t ppi_count_automatic(pp_pool_policy policy, ppi_line line, int32_t padding);

#endif
