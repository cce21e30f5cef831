/* The gradient of max pooling, for a call that has been planned. */
#ifndef POOLPROOF_POOL_GRADIENT_MAX_GRADIENT_H
#define POOLPROOF_POOL_GRADIENT_MAX_GRADIENT_H

#include "pool/gradient/staging.h"
#include "pool/max/scatter_plan.h"

#define PP_TEMPLATE "pool/gradient/max_gradient.h"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ requires \valid_read(pool) && ppi_scatter_ok(plan) && ppi_shows(plan.from, dy_view);
    requires ppi_shows_deltas(plan, pool, index_view, indices, dx_view);
    requires ppi_fits(to) && ppi_distinct(to) && \valid(sums + (0 .. to.length - 1));
    requires \valid_read(dy + (0 .. plan.from.length - 1));
    requires \valid_read(indices + (0 .. plan.indices.length - 1));
    assigns sums[0 .. to.length - 1];
    ensures PPI_CLEAR_OF_SUMS(dy, plan.from.length) ==>
      \forall pp_cell t; ppi_inside(to, t) ==> \let i = ppi_offset(to, t);
      PP_NAME(pp_max_gradient){Pre}(pool, dy_view, dy, index_view, indices, dx_view, t,
                                    \old(sums[i]), sums[i]);
    ensures gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Post}(to, sums); */
void PP_NAME(ppi_max_gradient)(const pp_pool *pool, ppi_scatter_plan plan, const PP_T *dy,
                               const int64_t *indices, PPI_SUM *sums, ppi_grid to)
    /*@ ghost (const pp_view *dy_view, const pp_view *index_view, const pp_view *dx_view) */;

#endif
