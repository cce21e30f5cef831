/* Trusted: the probe of the processor terminates and writes no memory that we read. */
#ifndef POOLPROOF_TRUSTED_CPU_H
#define POOLPROOF_TRUSTED_CPU_H

#include <stdbool.h>

/*@ assigns \nothing; */
bool ppi_cpu_has_avx2(void);

/*@ assigns \nothing; */
bool ppi_cpu_has_avx512(void);

#endif
