/* Averages of floats whose sums are held in doubles (AVG-LONG), in any layout. */
#ifndef POOLPROOF_FAST_LONG_SUMS_LONG_SUMS_H
#define POOLPROOF_FAST_LONG_SUMS_LONG_SUMS_H

#include "fast/common/pool_call.h"
#include "fast/vector/isa.h"

typedef struct ppi_long_sums {
    const ppi_pool_call *call;
    const float *x;
    float *y;
    bool along_rows;  /* neighbouring taps go to different sums; otherwise the order is AVG-SUM's */
    int64_t channels; /* in an item */
} ppi_long_sums;

#define PPI_LONG_LANES 16

/* An item is one window, in up to `channels` channels. */
PPI_DECLARE(void, ppi_long_average, (const void *job, int64_t first, int64_t end, int32_t part));

/* Records and computes a call, or declines it if its sums are not long or it has no output. */
bool ppi_offer_long_average(pp_fast *fast, const ppi_pool_call *call, const float *x, float *y);

#endif
