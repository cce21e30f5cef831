/* Lp pooling: spec/lp-pool.md. */
#ifndef PP_T

#include "pool/clamp.h"
#include "pool/lp/formula.h"
#include "pool/shape/tap_walk.h"
#include "spec/trusted/float_modes.h"

#define APART PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length)

#define PP_TEMPLATE "pool/lp/lp_pool.c"
#define PP_TYPES PP_FLOATS
#include "poolproof/typed/for_each_type.h"

#else

/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_distinct(plan.y);
    requires ppi_plan_shows(plan, pool, x_view, y_view) && ppi_lines_of(plan, pool, x_view);
    requires plan.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR;
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1];
    ensures APART ==> \forall pp_cell o; ppi_inside(plan.y, o) ==>
      PP_NAME(pp_lp_value){Pre}(pool, x_view, x, o, y[ppi_offset(plan.y, o)]);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y); */
static void PP_NAME(norm_cells)(const pp_pool *pool, const ppi_pool_plan plan, const PP_T *x,
                                PP_T *y) /*@ ghost (const pp_view *x_view, const pp_view *y_view) */
{
    const double exponent = pool->exponent;
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant normed: APART ==>
          \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
            PP_NAME(pp_lp_value){Pre}(pool, x_view, x, u, y[ppi_offset(plan.y, u)]);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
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
        PP_T value = PP_NAME(ppi_narrow)(PPI_REAL(ppi_lp_result)(f, state));
        //@ assert norm: APART ==> PP_NAME(pp_lp_value){Pre}(pool, x_view, x, o, value);
        PP_NAME(ppi_store)(y, plan.y, o, value);
    }
}

pp_status PP_NAME(pp_lp_pool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                              const pp_view *y_view, PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_plan plan = ppi_plan_exactly(pool, x_view, y_view);
    pp_status status = ppi_first_refusal(plan.status, ppi_check_exponent(pool->exponent));
    if (status.rule != PP_OK)
        return status;
    const ppi_limits limits = ppi_limits_of(pool);
    PP_NAME(norm_cells)(pool, plan, x, y) /*@ ghost (x_view, y_view) */;
    PP_NAME(ppi_clamp_cells)(limits, y, plan.y);
    return status;
}

#endif
