/* Threads and the workspace. */
#ifndef POOLPROOF_FAST_COMMON_THREADS_H
#define POOLPROOF_FAST_COMMON_THREADS_H

#include "poolproof/fast.h"

/* Does items first to end - 1 of a job. `part` numbers the share, for its piece of a workspace. */
typedef void ppi_work(const void *job, int64_t first, int64_t end, int32_t part);

/* Into how many parts ppi_share cuts `items`: at least 1. */
int32_t ppi_parts(const pp_fast *fast, int64_t items);

/* Does items 0 to items - 1, each once, in parts that run side by side if there is OpenMP and one
 * after another if not. No item may write what another reads or writes, or depend on where its part
 * starts: threads then change no result (FAST-THREADS). */
void ppi_share(const pp_fast *fast, int64_t items, ppi_work *work, const void *job);

#define PPI_WORKSPACE_ALIGNMENT 64

/* What to record as needed, for `bytes` that start on a cache line. It is 0 if `bytes` is not
 * positive, as after an overflow. */
int64_t ppi_workspace_needed(int64_t bytes);

/* Those bytes, or NULL if the caller gave too few. */
void *ppi_workspace(const pp_fast *fast, int64_t bytes);

#endif
