/* The gradient of average pooling: GRAD-AVG. */
#ifndef PP_T

#include "pool/average/divisor.h"
#include "pool/gradient/staging.h"
#include "spec/trusted/float_modes.h"

#define APART PPI_CLEAR_OF_SUMS(dy, plan.y.length)

#define PP_TEMPLATE "pool/gradient/average_gradient.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

#if !(PP_TYPE & PP_HALVES)
/* The adjoint of a window's sum. */
/*@ requires ppi_fits(g) && ppi_distinct(g) && ppi_window_in(w, g);
    requires \valid(x + (0 .. g.length - 1));
    assigns x[0 .. g.length - 1];
    ensures spread: \forall pp_cell u; ppi_inside(g, u) ==> \let i = ppi_offset(g, u);
      ppi_is_tap(w, u) ? PP_NAME(pp_same)(x[i], PP_NAME(pp_added)(\old(x[i]), share))
                       : PP_NAME(pp_same)(x[i], \old(x[i]));
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(g, x); */
static void PP_NAME(ppi_spread)(PP_T *x, ppi_grid g, ppi_window w, PP_T share)
{
    /*@ loop invariant ppi_scanning(w, t);
        loop invariant spread: \forall pp_cell u; ppi_inside(g, u) ==> \let i = ppi_offset(g, u);
          ppi_is_tap(w, u) && ppi_scanned_before(w, u, t)
            ? PP_NAME(pp_same)(x[i], PP_NAME(pp_added)(\at(x[i], Pre), share))
            : PP_NAME(pp_same)(x[i], \at(x[i], Pre));
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(g, x);
        loop assigns t, x[0 .. g.length - 1];
        loop variant ppi_taps_left(w, t); */
    for (pp_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t))
        PP_NAME(ppi_store)(x, g, t, x[ppi_locate(g, t)] + share);
}
#endif

/*@ requires \valid_read(pool) && ppi_plan_ok(plan);
    requires ppi_plan_shows(plan, pool, dx_view, dy_view) && ppi_lines_of(plan, pool, dx_view);
    requires ppi_fits(to) && ppi_distinct(to) && ppi_congruent(to, plan.x);
    requires \valid_read(dy + (0 .. plan.y.length - 1)) && \valid(sums + (0 .. to.length - 1));
    assigns sums[0 .. to.length - 1];
    ensures APART ==> \forall pp_cell t; ppi_inside(to, t) ==>
      PP_NAME(pp_average_gradient){Pre}(pool, dy_view, dy, dx_view, t, sums[ppi_offset(to, t)]);
    ensures gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Post}(to, sums); */
static void
PP_NAME(share)(const pp_pool *pool, ppi_pool_plan plan, const PP_T *dy, PPI_SUM *sums,
               ppi_grid to) /*@ ghost (const pp_view *dy_view, const pp_view *dx_view) */
{
    PPI_REAL(ppi_zero)(sums, to);
    pp_cell o = ppi_fold_start() /*@ ghost (plan.y, dy_view) */;
    /*@ loop invariant ppi_folding(plan.y, dy_view, o);
        loop invariant shared: APART ==> \forall pp_cell t; ppi_inside(to, t) ==>
          PP_NAME(pp_average_deltas){Pre}(pool, dy_view, dy, dx_view, t, o, sums[ppi_offset(to, t)]);
        loop invariant gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Here}(to, sums);
        loop assigns o, sums[0 .. to.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (; ppi_holds(plan.y, o); o = ppi_fold_next(plan.y, o) /*@ ghost (dy_view) */) {
        PPI_SUM delta = PP_NAME(ppi_widen)(dy[ppi_locate(plan.y, o)]);
        //@ assert APART ==> PPI_REAL(pp_same)(delta, PP_NAME(pp_delta){Pre}(dy_view, dy, o));
        pp_divisor divisor = ppi_divisor_at(pool, plan, o);
        //@ assert divisor: pp_is_divisor(pool, dx_view, o, divisor);
        ppi_window w = ppi_plan_window(plan, o);
        //@ assert taps: \forall pp_cell t; ppi_is_tap(w, t) <==> pp_is_tap(pool, dx_view, o, t);
        PPI_REAL(ppi_spread)(sums, to, w, PPI_REAL(ppi_divide)(delta, divisor));
        /*@ assert gained: \forall pp_cell t; ppi_inside(to, t) ==> \let i = ppi_offset(to, t);
              PP_NAME(pp_average_delta){Pre}(pool, dx_view, o, delta, t, \at(sums[i], LoopCurrent),
                                             sums[i]); */
    }
}

#if PP_TYPE & PP_HALVES
pp_status PP_NAME(pp_average_pool_backward)(const pp_pool *pool, const pp_view *dy_view,
                                            const PP_T *dy, const pp_view *dx_view, PP_T *dx,
                                            float *workspace, int64_t workspace_length)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_plan plan = ppi_plan_backward_exactly(pool, dx_view, dy_view);
    ppi_tensor sums = ppi_stage(plan.status, plan.x, workspace_length);
    if (sums.status.rule != PP_OK)
        return sums.status;
    PP_NAME(share)(pool, plan, dy, workspace, sums.grid) /*@ ghost (dy_view, dx_view) */;
    PP_NAME(ppi_narrow_cells)(workspace, sums.grid, dx, plan.x);
    return sums.status;
}
#else
pp_status PP_NAME(pp_average_pool_backward)(const pp_pool *pool, const pp_view *dy_view,
                                            const PP_T *dy, const pp_view *dx_view, PP_T *dx)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_plan plan = ppi_plan_backward_exactly(pool, dx_view, dy_view);
    if (plan.status.rule == PP_OK)
        PP_NAME(share)(pool, plan, dy, dx, plan.x) /*@ ghost (dy_view, dx_view) */;
    return plan.status;
}
#endif

#endif
