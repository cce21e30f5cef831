#include <stddef.h>

#include "fast/common/dispatch.h"

_Static_assert(sizeof(pp_fast) == 64, "pp_fast keeps its size");

static const struct {
    const char *name;
    bool exact;
} kernels[PPI_KERNELS] = {
#define PPI_KERNEL(id, name, exact) {name, exact},
#include "fast/common/kernels.def"
#undef PPI_KERNEL
};

const char *pp_path_name(int32_t path)
{
    static const char *const names[] = {"reference", "portable", "avx2", "avx512", "neon"};
    return PP_PATH_REFERENCE <= path && path <= PP_PATH_NEON ? names[path] : NULL;
}

const char *pp_fast_kernel_name(int32_t kernel)
{
    return 0 <= kernel && kernel < PPI_KERNELS ? kernels[kernel].name : NULL;
}

bool pp_fast_kernel_is_exact(int32_t kernel)
{
    return 0 <= kernel && kernel < PPI_KERNELS && kernels[kernel].exact;
}
