#include "fast/common/threads.h"

#include <stddef.h>

#include "core/arithmetic.h"
#include "spec/trusted/float_modes.h"

int32_t ppi_parts(const pp_fast *fast, int64_t items)
{
    return (int32_t)ppi_clamp(items < fast->threads ? items : fast->threads, 1, PP_MAX_THREADS);
}

static int64_t first_item(int64_t items, int32_t parts, int32_t part)
{
    int64_t spare = items % parts;
    return items / parts * part + (part < spare ? part : spare);
}

static void do_part(int64_t items, int32_t parts, int32_t part, ppi_work *work, const void *job)
{
    PPI_USE_DEFAULT_FLOAT_MODES(); /* a pooled thread has modes of its own */
    work(job, first_item(items, parts, part), first_item(items, parts, part + 1), part);
}

void ppi_share(const pp_fast *fast, int64_t items, ppi_work *work, const void *job)
{
    int32_t parts = ppi_parts(fast, items);
    if (parts == 1) {
        if (items > 0)
            work(job, 0, items, 0);
        return;
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(parts) schedule(static)
#endif
    for (int32_t part = 0; part < parts; part++)
        do_part(items, parts, part, work, job);
}

int64_t ppi_workspace_needed(int64_t bytes)
{
    int64_t needed = ppi_size_sum(bytes, PPI_WORKSPACE_ALIGNMENT - 1);
    return bytes > 0 && needed > 0 ? needed : 0;
}

void *ppi_workspace(const pp_fast *fast, int64_t bytes)
{
    int64_t needed = ppi_workspace_needed(bytes);
    if (fast->workspace == NULL || needed == 0 || fast->workspace_bytes < needed)
        return NULL;
    return (char *)fast->workspace + -(uintptr_t)fast->workspace % PPI_WORKSPACE_ALIGNMENT;
}
