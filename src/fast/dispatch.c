#include "fast/dispatch.h"

#include "spec/trusted/cpu.h"

#define RESERVED_FIELDS ((int32_t)(sizeof(fast->reserved) / sizeof(int32_t)))

void pp_fast_init(pp_fast *fast)
{
    *fast = (pp_fast){.wanted = ppi_cpu_has_avx2() ? PP_PATH_AVX2 : PP_PATH_PORTABLE};
}

pp_status ppi_check_fast(const pp_fast *fast)
{
    if (fast->wanted < PP_PATH_REFERENCE || fast->wanted > PP_PATH_AVX2)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, fast->wanted, PP_PATH_AVX2);
    /*@ loop invariant 0 <= i <= RESERVED_FIELDS;
        loop assigns i;
        loop variant RESERVED_FIELDS - i; */
    for (int32_t i = 0; i < RESERVED_FIELDS; i++)
        if (fast->reserved[i] != 0)
            return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, fast->reserved[i], 0);
    return ppi_ok();
}

int32_t ppi_choose_path(int32_t wanted, ppi_pool_plan plan)
{
    if (plan.status.rule != PP_OK || plan.y.c.size == 0)
        return PP_PATH_REFERENCE;
    if (plan.x.c.stride != 1 || plan.y.c.stride != 1)
        return PP_PATH_REFERENCE;
    return wanted == PP_PATH_AVX2 && !ppi_cpu_has_avx2() ? PP_PATH_PORTABLE : wanted;
}

ppi_grid ppi_pixels(ppi_grid g)
{
    g.c.size = 1;
    return g;
}
