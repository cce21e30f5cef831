/* Powers of two, without a shift, of which the provers know little. */
#ifndef POOLPROOF_CORE_POWER_H
#define POOLPROOF_CORE_POWER_H

#include "poolproof/element.h"

#define PPI_LAST_POWER INT64_C(0x2000000000000000)

/*@ assigns \nothing;
    ensures 1 <= \result == pp_two_to(exponent) <= PPI_LAST_POWER; */
int64_t ppi_two_to(int32_t exponent);

#endif
