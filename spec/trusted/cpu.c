#include "spec/trusted/cpu.h"

/* The compiler's probe also asks whether the operating system saves the registers. */
#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
#else
#define HAS(feature) false
#endif

bool ppi_cpu_has_avx2(void)
{
    return HAS("avx2");
}

bool ppi_cpu_has_avx512(void)
{
    return HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl");
}
