/* A forward pooling, checked as the reference checks it, whatever its layout. */
#ifndef POOLPROOF_FAST_COMMON_POOL_CALL_H
#define POOLPROOF_FAST_COMMON_POOL_CALL_H

#include "fast/common/dispatch.h"
#include "pool/max/index_plan.h"

typedef struct ppi_pool_call {
    const pp_pool *pool;
    int32_t path;
    /* For blocked tensors these grids are folded (see layout.h), but the numbering is not. */
    ppi_pool_plan plan;
    ppi_index_plan index;
    int64_t blocks; /* folded images in one of the caller's; 1 if the tensors are not blocked */
} ppi_pool_call;

/* Fills `call` unless it refuses. `index_view` may be NULL. */
pp_status ppi_check_pool_call(ppi_pool_call *call, const pp_fast *fast, const pp_pool *pool,
                              const pp_view *x_view, const pp_view *y_view,
                              const pp_view *index_view);

/* The cells in one plane of the input, or -1 if they overflow, as they cannot with indices. */
int64_t ppi_plane_cells(const ppi_pool_call *call);

#endif
