/* Requantised max and average pooling: spec/requantise.md. One walk serves both. */
#ifndef PP_T
#include "core/arithmetic.h"
#include "core/cells.h"
#include "pool/average/divisor.h"
#include "pool/clamp.h"
#include "pool/requantise/rescale.h"
#include "pool/shape/tap_walk.h"
#include "spec/trusted/float_modes.h"

#define MOST PPI_MOST_TOTAL

/*@ requires -MOST <= total <= MOST && -MOST <= tap <= MOST;
    assigns \nothing;
    ensures -MOST <= \result == pp_with_tap(is_max != 0, total, tap) <= MOST; */
static int64_t with_tap(bool is_max, int64_t total, int64_t tap)
{
    int64_t greater = tap > total ? tap : total;
    return ppi_clamp(is_max ? greater : total + tap, -MOST, MOST);
}

/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    requires ppi_lines_of(plan, pool, x);
    assigns \nothing;
    ensures pp_divides_total(is_max != 0, pool, x, o, \result); */
static pp_divisor divisor_of(bool is_max, const pp_pool *pool, ppi_pool_plan plan, pp_cell o)
/*@ ghost (const pp_view *x) */
{
    pp_divisor one = {1, 1, 1, false, false};
    return is_max ? one : ppi_divisor_at(pool, plan, o);
}

/*@ requires \valid_read(pool) && \valid_read(scales);
    requires ppi_is_narrow(lowest, highest) && (plan.status.rule == PP_OK ==> ppi_plan_ok(plan));
    assigns \nothing;
    ensures \result.rule == PP_OK ==> plan.status.rule == PP_OK;
    ensures accepts: \forall pp_view *x; plan.status.rule == PP_OK && ppi_lines_of(plan, pool, x) ==>
      (\result.rule == PP_OK <==> pp_can_requantise(is_max != 0, pool, scales, x, lowest, highest)); */
static pp_status check(bool is_max, const pp_pool *pool, const pp_requantisation *scales,
                       ppi_pool_plan plan, int32_t lowest, int32_t highest)
{
    pp_status status =
        ppi_first_refusal(plan.status, ppi_check_requantisation(pool, scales, lowest, highest));
    if (status.rule != PP_OK || is_max)
        return status;
    return ppi_check_requantised_taps(pool, scales->rounding, plan, lowest, highest);
}

#define PP_TEMPLATE "pool/requantise/requantised_pool.c"
#define PP_TYPES PP_REQUANTISED_TYPES
#include "poolproof/typed/for_each_type.h"

#undef MOST

#else

#define APART PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length)

/*@ requires \valid_read(pool) && \valid_read(scales) && ppi_plan_ok(plan) && ppi_distinct(plan.y);
    requires ppi_plan_shows(plan, pool, x_view, y_view) && ppi_lines_of(plan, pool, x_view);
    requires plan.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR;
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1];
    ensures APART ==> \forall pp_cell o; ppi_inside(plan.y, o) ==>
      PP_NAME(pp_requantised_value){Pre}(is_max != 0, pool, scales, x_view, x, o,
                                         y[ppi_offset(plan.y, o)]);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y); */
static void PP_NAME(requantise_cells)(bool is_max, const pp_pool *pool,
                                      const pp_requantisation *scales, ppi_pool_plan plan,
                                      const PP_T *x, PP_T *y)
/*@ ghost (const pp_view *x_view, const pp_view *y_view) */
{
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant pooled: APART ==>
          \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
            PP_NAME(pp_requantised_value){Pre}(is_max != 0, pool, scales, x_view, x, u,
                                               y[ppi_offset(plan.y, u)]);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        ppi_window w = ppi_plan_window(plan, o);
        pp_cell t = ppi_first_addend(w) /*@ ghost (pool, x_view, o) */;
        int64_t total = is_max ? (int64_t)PP_LOWEST - pool->input_zero_point : 0;
        /*@ loop invariant ppi_summing(w, pool, x_view, o, t) && -MOST <= total <= MOST;
            loop invariant totalled: APART ==>
              PP_NAME(pp_total_of_taps){Pre}(is_max != 0, PP_LOWEST, pool, x_view, x, o, t, total);
            loop assigns t, total;
            loop variant ppi_taps_left(w, t); */
        for (; ppi_more_taps(w, t); t = ppi_next_addend(w, t) /*@ ghost (pool, x_view, o) */) {
            int64_t tap = ppi_locate(plan.x, t);
            //@ assert x_kept: APART ==> \let i = tap; x[i] == \at(x[i], Pre);
            total = with_tap(is_max, total, (int64_t)x[tap] - pool->input_zero_point);
        }
        //@ assert all: pp_after_taps(pool, x_view, o, t);
        pp_divisor divisor = divisor_of(is_max, pool, plan, o) /*@ ghost (x_view) */;
        PP_T value = (PP_T)ppi_requantise(*scales, pool->output_zero_point, total, divisor,
                                          PP_LOWEST, PP_HIGHEST);
        /*@ assert requantised: APART ==>
              PP_NAME(pp_requantised_value){Pre}(is_max != 0, pool, scales, x_view, x, o, value); */
        PP_NAME(ppi_store)(y, plan.y, o, value);
    }
}

#undef APART

/*@ requires \valid_read(pool) && \valid_read(scales);
    requires PP_NAME(pp_input)(x_view, x) && PP_NAME(pp_output)(y_view, y);
    assigns y[0 .. y_view->length - 1];
    ensures accepts: \result.rule == PP_OK <==>
      PP_NAME(pp_requantise_allowed){Pre}(is_max != 0, pool, scales, x_view, y_view);
    ensures refusal_keeps_y: \result.rule != PP_OK ==>
      PP_NAME(pp_unchanged){Pre, Post}(y, \old(y_view->length));
    ensures shape: \result.rule == PP_OK ==> pp_pooled_shape{Pre}(pool, x_view, y_view);
    ensures pooled: \result.rule == PP_OK &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \forall pp_cell o; pp_inside{Pre}(y_view, o) ==> \exists PP_T q;
        (value: PP_NAME(pp_requantised_value){Pre}(is_max != 0, pool, scales, x_view, x, o, q)) &&
        (clamp: PP_NAME(pp_clamps_to){Pre}(pool, q, y[pp_offset{Pre}(y_view, o)]));
    ensures gaps: PP_NAME(pp_keeps_gaps){Pre, Post}(y_view, y); */
static pp_status PP_NAME(requantised_pool)(bool is_max, const pp_pool *pool,
                                           const pp_requantisation *scales, const pp_view *x_view,
                                           const PP_T *x, const pp_view *y_view, PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_plan plan = ppi_plan_exactly(pool, x_view, y_view);
    //@ assert plan.status.rule == PP_OK ==> ppi_lines_of(plan, pool, x_view);
    pp_status status = check(is_max, pool, scales, plan, PP_LOWEST, PP_HIGHEST);
    if (status.rule != PP_OK)
        return status;
    PP_NAME(requantise_cells)(is_max, pool, scales, plan, x, y) /*@ ghost (x_view, y_view) */;
    PP_NAME(ppi_clamp_cells)(ppi_limits_of(pool), y, plan.y);
    return status;
}

pp_status PP_NAME(pp_requantised_max_pool)(const pp_pool *pool, const pp_requantisation *scales,
                                           const pp_view *x_view, const PP_T *x,
                                           const pp_view *y_view, PP_T *y)
{
    return PP_NAME(requantised_pool)(true, pool, scales, x_view, x, y_view, y);
}

pp_status PP_NAME(pp_requantised_average_pool)(const pp_pool *pool, const pp_requantisation *scales,
                                               const pp_view *x_view, const PP_T *x,
                                               const pp_view *y_view, PP_T *y)
{
    return PP_NAME(requantised_pool)(false, pool, scales, x_view, x, y_view, y);
}

#endif
