#include "fast/common/dispatch.h"

#include "spec/trusted/cpu.h"

#define RESERVED_FIELDS ((int32_t)(sizeof(fast->reserved) / sizeof(int32_t)))

bool pp_fast_has_path(int32_t path)
{
#ifdef __AARCH64EL__
    if (path == PP_PATH_NEON)
        return true;
#endif
    if (path == PP_PATH_AVX512)
        return ppi_cpu_has_avx512();
    if (path == PP_PATH_AVX2)
        return ppi_cpu_has_avx2();
    return path == PP_PATH_REFERENCE || path == PP_PATH_PORTABLE;
}

void pp_fast_init(pp_fast *fast)
{
    int32_t best = PP_PATH_NEON;
    /*@ loop invariant PP_PATH_PORTABLE <= best;
        loop assigns best;
        loop variant best; */
    while (best > PP_PATH_PORTABLE && !pp_fast_has_path(best))
        best--;
    *fast = (pp_fast){.wanted = best};
}

pp_status ppi_check_fast(const pp_fast *fast)
{
    if (fast->wanted < PP_PATH_REFERENCE || fast->wanted > PP_PATH_NEON)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, fast->wanted, PP_PATH_NEON);
    if (fast->threads < 0 || fast->threads > PP_MAX_THREADS)
        return ppi_refuse(PP_RULE_THREADS, PPI_NO_AXIS, fast->threads, PP_MAX_THREADS);
    /*@ loop invariant 0 <= i <= RESERVED_FIELDS;
        loop assigns i;
        loop variant RESERVED_FIELDS - i; */
    for (int32_t i = 0; i < RESERVED_FIELDS; i++)
        if (fast->reserved[i] != 0)
            return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, fast->reserved[i], 0);
    return ppi_ok();
}

int32_t ppi_choose_path(const pp_fast *fast, bool blocked)
{
    if (blocked && fast->wanted == PP_PATH_REFERENCE)
        return PP_PATH_PORTABLE;
    return pp_fast_has_path(fast->wanted) ? fast->wanted : PP_PATH_PORTABLE;
}

bool ppi_record(pp_fast *fast, int32_t path, int32_t kernel, int64_t workspace_needed)
{
    fast->taken = kernel == PPI_KERNEL_REFERENCE ? PP_PATH_REFERENCE : path;
    fast->kernel = kernel;
    fast->workspace_needed = workspace_needed;
    return fast->dry_run == 0;
}
