/* Which code computes a call. An entry point refuses what ppi_check_fast and the reference refuse,
 * chooses a path and a kernel, and computes if ppi_record says so. */
#ifndef POOLPROOF_FAST_COMMON_DISPATCH_H
#define POOLPROOF_FAST_COMMON_DISPATCH_H

#include "core/status.h"
#include "fast/vector/isa.h"

enum ppi_kernel {
#define PPI_KERNEL(id, name, exact) PPI_KERNEL_##id,
#include "fast/common/kernels.def"
#undef PPI_KERNEL
    PPI_KERNELS
};

/* CALL-CHOICE. */
/*@ requires \valid_read(fast);
    assigns \nothing; */
pp_status ppi_check_fast(const pp_fast *fast);

/* A pp_path that this processor has. The reference cannot read a channel-blocked tensor, so for
 * one of those it gives way to portable. */
/*@ requires \valid_read(fast);
    assigns \nothing; */
int32_t ppi_choose_path(const pp_fast *fast, bool blocked);

/* Records a call that is not refused. False in a dry run, which must write nothing more. */
/*@ requires \valid(fast);
    assigns fast->taken, fast->kernel, fast->workspace_needed; */
bool ppi_record(pp_fast *fast, int32_t path, int32_t kernel, int64_t workspace_needed);

#endif
