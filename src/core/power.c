#include "core/power.h"

int64_t ppi_two_to(int32_t exponent)
{
    int64_t power = 1;
    /*@ loop invariant 0 <= i && (i == 0 || i <= exponent);
        loop invariant 1 <= power == pp_two_to(i) <= PPI_LAST_POWER;
        loop assigns i, power;
        loop variant exponent - i; */
    for (int32_t i = 0; i < exponent; i++)
        power = 2 * power < PPI_LAST_POWER ? 2 * power : PPI_LAST_POWER;
    return power;
}
