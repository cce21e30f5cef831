/* The gradient of Lp pooling: GRAD-LP. */
#ifndef PP_T

#include "core/offsets.h"
#include "pool/gradient/lp_plan.h"
#include "pool/gradient/staging.h"
#include "pool/lp/formula.h"
#include "pool/shape/tap_walk.h"
#include "spec/trusted/float_modes.h"

#define APART (PPI_CLEAR_OF_SUMS(x, plan.x.length) && PPI_CLEAR_OF_SUMS(dy, plan.y.length))

/* For contracts: what cell u of the sums holds, once the taps that are `reached` have gained. */
#define GAINED(reached)                                                                            \
    (\let i = ppi_offset(to, u);                                                                   \
        (reached) && (f.extreme == 0 || u == chosen)                                               \
            ? PPI_REAL(pp_lp_gains)(f, y, delta,                                                   \
                                    PP_NAME(pp_widened)(\at(x[ppi_offset(g, u)], Pre)),  \
                                 \at(sums[i], Pre), sums[i])                                      \
            : PPI_REAL(pp_same)(sums[i], \at(sums[i], Pre)))

/*@ assigns \nothing;
    ensures \result <==> a == b; */
static bool is_same_cell(pp_cell a, pp_cell b)
{
    return (a.n != b.n) + (a.c != b.c) + (a.d != b.d) + (a.h != b.h) + (a.w != b.w) == 0;
}

#define PP_TEMPLATE "pool/gradient/lp_gradient.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires ppi_fits(g) && ppi_fits(to) && ppi_distinct(to) && ppi_congruent(g, to);
    requires ppi_window_in(w, g);
    requires \valid_read(x + (0 .. g.length - 1)) && \valid(sums + (0 .. to.length - 1));
    assigns sums[0 .. to.length - 1];
    ensures spread: PPI_CLEAR_OF_SUMS(x, g.length) ==>
      \forall pp_cell u; ppi_inside(to, u) ==> GAINED(ppi_is_tap(w, u));
    ensures gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Post}(to, sums); */
static void PP_NAME(spread)(pp_lp_formula f, pp_cell chosen, PPI_SUM y, PPI_SUM delta, ppi_window w,
                            const PP_T *x, ppi_grid g, PPI_SUM *sums, ppi_grid to)
{
    /*@ loop invariant ppi_scanning(w, t);
        loop invariant spread: PPI_CLEAR_OF_SUMS(x, g.length) ==> \forall pp_cell u;
          ppi_inside(to, u) ==> GAINED(ppi_is_tap(w, u) && ppi_scanned_before(w, u, t));
        loop invariant gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Here}(to, sums);
        loop assigns t, sums[0 .. to.length - 1];
        loop variant ppi_taps_left(w, t); */
    for (pp_cell t = ppi_first_tap(w); ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
        if (f.extreme != 0 && !is_same_cell(t, chosen))
            continue;
        int64_t tap = ppi_locate(g, t);
        /*@ assert x_kept: PPI_CLEAR_OF_SUMS(x, g.length) ==>
              \let i = tap; PP_NAME(pp_same)(x[i], \at(x[i], Pre)); */
        PPI_SUM sum =
            PPI_REAL(ppi_lp_gain)(f, y, delta, PP_NAME(ppi_widen)(x[tap]), sums[ppi_locate(to, t)]);
        PPI_REAL(ppi_store)(sums, to, t, sum);
    }
}

/* `plan` is that of the forward pass. Its sum is not a function of its own: a callee cannot speak of x
 * as it was before the stores. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan);
    requires ppi_plan_shows(plan, pool, x_view, dy_view) && ppi_lines_of(plan, pool, x_view);
    requires plan.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR;
    requires ppi_fits(to) && ppi_distinct(to) && ppi_congruent(to, plan.x);
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid_read(dy + (0 .. plan.y.length - 1));
    requires \valid(sums + (0 .. to.length - 1));
    assigns sums[0 .. to.length - 1];
    ensures APART ==> \forall pp_cell t; ppi_inside(to, t) ==>
      PP_NAME(pp_lp_gradient){Pre}(pool, x_view, x, dy_view, dy, t, sums[ppi_offset(to, t)]);
    ensures gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Post}(to, sums); */
static void PP_NAME(pass_back)(const pp_pool *pool, ppi_pool_plan plan, const PP_T *x,
                               const PP_T *dy, PPI_SUM *sums, ppi_grid to)
/*@ ghost (const pp_view *x_view, const pp_view *dy_view) */
{
    const double exponent = pool->exponent;
    PPI_REAL(ppi_zero)(sums, to);
    pp_cell o = ppi_fold_start() /*@ ghost (plan.y, dy_view) */;
    /*@ loop invariant ppi_folding(plan.y, dy_view, o);
        loop invariant passed: APART ==> \forall pp_cell u; ppi_inside(to, u) ==>
          PP_NAME(pp_lp_deltas){Pre}(pool, x_view, x, dy_view, dy, u, o, sums[ppi_offset(to, u)]);
        loop invariant gaps_kept: PPI_REAL(ppi_keeps_gaps){Pre, Here}(to, sums);
        loop assigns o, sums[0 .. to.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (; ppi_holds(plan.y, o); o = ppi_fold_next(plan.y, o) /*@ ghost (dy_view) */) {
        const pp_lp_formula f = ppi_lp_at(pool, exponent, plan, o);
        const ppi_window w = ppi_plan_window(plan, o);
        pp_cell t = ppi_first_addend(w) /*@ ghost (pool, x_view, o) */;
        PPI_REAL(pp_lp_state) state = PPI_REAL(ppi_lp_start)();
        /*@ loop invariant ppi_summing(w, pool, x_view, o, t);
            loop invariant taken: APART ==> PP_NAME(pp_lp_taps){Pre}(pool, x_view, x, o, f, t, state);
            loop assigns t, state;
            loop variant ppi_taps_left(w, t); */
        for (; ppi_more_taps(w, t); t = ppi_next_addend(w, t) /*@ ghost (pool, x_view, o) */) {
            int64_t tap = ppi_locate(plan.x, t);
            //@ assert x_kept: APART ==> \let i = tap; PP_NAME(pp_same)(x[i], \at(x[i], Pre));
            state = PPI_REAL(ppi_lp_take)(f, state, t, PP_NAME(ppi_widen)(x[tap]));
        }
        //@ assert all: pp_after_taps(pool, x_view, o, t);
        //@ assert window: APART ==> PP_NAME(pp_lp_window){Pre}(pool, x_view, x, o, f, state);
        PPI_SUM delta = PP_NAME(ppi_widen)(dy[ppi_locate(plan.y, o)]);
        //@ assert APART ==> PPI_REAL(pp_same)(delta, PP_NAME(pp_delta){Pre}(dy_view, dy, o));
        /*@ assert taps_kept: APART ==> \forall pp_cell u; ppi_is_tap(w, u) ==>
              \let i = ppi_offset(plan.x, u); PP_NAME(pp_same)(x[i], \at(x[i], Pre)); */
        PPI_SUM y = PPI_REAL(ppi_lp_result)(f, state);
        PP_NAME(spread)(f, state.chosen, y, delta, w, x, plan.x, sums, to);
        /*@ assert gained: APART ==> \forall pp_cell u; ppi_inside(to, u) ==>
              \let i = ppi_offset(to, u); PP_NAME(pp_lp_delta){Pre}(pool, x_view, x, o, delta, u,
                                                                    \at(sums[i], LoopCurrent), sums[i]); */
    }
}

#if PP_TYPE & PP_HALVES
pp_status PP_NAME(pp_lp_pool_backward)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                       const pp_view *dy_view, const PP_T *dy,
                                       const pp_view *dx_view, PP_T *dx, float *workspace,
                                       int64_t workspace_length)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_lp_plan plan = ppi_plan_lp_backward(pool, x_view, dy_view, dx_view);
    ppi_tensor sums = ppi_stage(plan.status, plan.dx, workspace_length);
    if (sums.status.rule != PP_OK)
        return sums.status;
    PP_NAME(pass_back)
    (pool, plan.forward, x, dy, workspace, sums.grid) /*@ ghost (x_view, dy_view) */;
    PP_NAME(ppi_narrow_cells)(workspace, sums.grid, dx, plan.dx);
    return sums.status;
}
#else
pp_status PP_NAME(pp_lp_pool_backward)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                       const pp_view *dy_view, const PP_T *dy,
                                       const pp_view *dx_view, PP_T *dx)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_lp_plan plan = ppi_plan_lp_backward(pool, x_view, dy_view, dx_view);
    if (plan.status.rule == PP_OK)
        PP_NAME(pass_back)(pool, plan.forward, x, dy, dx, plan.dx) /*@ ghost (x_view, dy_view) */;
    return plan.status;
}
#endif

#endif
