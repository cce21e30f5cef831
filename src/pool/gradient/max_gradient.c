/* The gradient of max pooling: GRAD-MAX. */
#ifndef PP_T

#include "pool/gradient/max_gradient.h"

#include "spec/trusted/float_modes.h"

#define APART PPI_CLEAR_OF_SUMS(dy, plan.from.length)

#define PP_TEMPLATE "pool/gradient/max_gradient.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

void PP_NAME(ppi_max_gradient)(const pp_pool *pool, ppi_scatter_plan plan, const PP_T *dy,
                               const int64_t *indices, PPI_SUM *sums, ppi_grid to)
/*@ ghost (const pp_view *dy_view, const pp_view *index_view, const pp_view *dx_view) */
{
    const int32_t scatter = pool->policy.scatter;
    if (scatter != PP_SCATTER_ACCUMULATE)
        PPI_REAL(ppi_zero)(sums, to);
    pp_cell o = ppi_fold_start() /*@ ghost (plan.from, dy_view) */;
    /*@ loop invariant ppi_folding(plan.from, dy_view, o);
        loop invariant sent: APART ==> \forall pp_cell t; ppi_inside(to, t) ==>
          \let i = ppi_offset(to, t);
          PP_NAME(pp_max_deltas){Pre}(pool, dy_view, dy, index_view, indices, dx_view, t,
            scatter == PP_SCATTER_ACCUMULATE ? \at(sums[i], Pre) : (PPI_SUM)0, o, sums[i]);
        loop invariant gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Here}(to, sums);
        loop assigns o, sums[0 .. to.length - 1];
        loop variant ppi_cells_left(plan.from, o); */
    for (; ppi_holds(plan.from, o); o = ppi_fold_next(plan.from, o) /*@ ghost (dy_view) */) {
        PPI_SUM delta = PP_NAME(ppi_widen)(dy[ppi_locate(plan.from, o)]);
        //@ assert APART ==> PPI_REAL(pp_same)(delta, PP_NAME(pp_delta){Pre}(dy_view, dy, o));
        pp_cell t = ppi_numbered_cell(plan.numbering, indices[ppi_locate(plan.indices, o)], o);
        /*@ assert goes: \forall pp_cell u; ppi_inside(to, u) ==>
              (pp_delta_goes(pool, index_view, indices, dx_view, o, u) <==> u == t); */
        if (ppi_holds(to, t)) {
            PPI_SUM sum = scatter == PP_SCATTER_ASSIGN ? delta : sums[ppi_locate(to, t)] + delta;
            PPI_REAL(ppi_store)(sums, to, t, sum);
        }
    }
}

#if PP_TYPE & PP_HALVES
pp_status PP_NAME(pp_max_pool_backward)(const pp_pool *pool, const pp_view *dy_view, const PP_T *dy,
                                        const pp_view *index_view, const int64_t *indices,
                                        const pp_view *dx_view, PP_T *dx, float *workspace,
                                        int64_t workspace_length)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_scatter_plan plan = ppi_plan_max_backward(pool, dy_view, index_view, indices, dx_view);
    ppi_tensor sums = ppi_stage(plan.status, plan.to, workspace_length);
    if (sums.status.rule != PP_OK)
        return sums.status;
    if (pool->policy.scatter == PP_SCATTER_ACCUMULATE)
        PP_NAME(ppi_widen_cells)(dx, plan.to, workspace, sums.grid);
    PP_NAME(ppi_max_gradient)
    (pool, plan, dy, indices, workspace, sums.grid) /*@ ghost (dy_view, index_view, dx_view) */;
    PP_NAME(ppi_narrow_cells)(workspace, sums.grid, dx, plan.to);
    return sums.status;
}
#else
pp_status PP_NAME(pp_max_pool_backward)(const pp_pool *pool, const pp_view *dy_view, const PP_T *dy,
                                        const pp_view *index_view, const int64_t *indices,
                                        const pp_view *dx_view, PP_T *dx)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_scatter_plan plan = ppi_plan_max_backward(pool, dy_view, index_view, indices, dx_view);
    if (plan.status.rule == PP_OK)
        PP_NAME(ppi_max_gradient)
    (pool, plan, dy, indices, dx, plan.to) /*@ ghost (dy_view, index_view, dx_view) */;
    return plan.status;
}
#endif

#endif
