/* POOL-CLAMP, as a second pass over a result. */
#ifndef POOLPROOF_POOL_CLAMP_H
#define POOLPROOF_POOL_CLAMP_H

#include "core/grid.h"
#include "poolproof/pool.h"

#define PP_TEMPLATE "pool/clamp.h"
#define PP_TYPES (PP_MAX_TYPES | PP_REQUANTISED_TYPES)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ requires \valid_read(pool) && ppi_fits(g) && \valid(y + (0 .. g.length - 1));
    assigns y[0 .. g.length - 1]; */
void PP_NAME(ppi_clamp_cells)(const pp_pool *pool, PP_T *y, ppi_grid g);

#endif
