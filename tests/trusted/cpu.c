/* spec/trusted/cpu.h. */
#include "spec/trusted/cpu.h"

#include "tests/support/suite.h"
#include "tests/trusted/watch.h"

#ifdef __x86_64__
#include <cpuid.h>

/* Leaf 7 lists the features, and XCR0 the registers that the operating system saves. */
static bool has(unsigned features, unsigned registers)
{
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & registers) == registers && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
           (b & features) == features;
}
#else
#define has(features, registers) false
#endif

TEST(the_probes_agree_with_the_processor)
{
    ck_assert(ppi_cpu_has_avx2() == has(bit_AVX2, 0x06));
    ck_assert(ppi_cpu_has_avx512() ==
              has(bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL, 0xe6));
}

/* The very first call is watched, since a probe might remember its answer. */
static void probe(bool in_earnest)
{
    if (in_earnest) {
        (void)ppi_cpu_has_avx2();
        (void)ppi_cpu_has_avx512();
    }
}

TEST(the_probes_write_nothing)
{
    ck_assert(!writes_memory(probe));
}
