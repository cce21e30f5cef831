/* Average pooling: spec/average-pool.md. */
#ifndef PP_T
#include "core/arithmetic.h"
#include "core/cells.h"
#include "pool/average/integer_average.h"
#include "pool/clamp.h"
#include "pool/shape/tap_walk.h"
#include "spec/trusted/float_modes.h"

/* A double holds a partial sum of either precision. */
#define SUM double
#define PP_TEMPLATE "pool/average/average_pool.c"
#define PP_TYPES (PP_AVERAGE_TYPES & ~PP_INTEGERS)
#include "poolproof/typed/for_each_type.h"
#undef SUM

#define SUM int32_t
#define PP_TEMPLATE "pool/average/average_pool.c"
#define PP_TYPES (PP_AVERAGE_TYPES & PP_INTEGERS)
#include "poolproof/typed/for_each_type.h"

#else

#if PP_TYPE & PP_INTEGERS
/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures AVG_SUM: \result == pp_plus_integer(pool->input_zero_point, sum, tap); */
static SUM PP_NAME(add)(const pp_pool *pool, bool is_long, SUM sum, PP_T tap)
{
    (void)is_long;
    /* AVG-INTEGER-TAPS keeps the sum inside these limits; the proof does not count taps. */
    return (SUM)ppi_clamp((int64_t)sum + tap - pool->input_zero_point, INT32_MIN, INT32_MAX);
}

/*@ requires \valid_read(pool) && pp_has_rounding(pool->policy.integer_rounding);
    assigns \nothing;
    ensures pp_integer_mean(pool, sum, divisor, PP_NAME(pp_lowest), PP_NAME(pp_highest), \result); */
static PP_T PP_NAME(mean)(const pp_pool *pool, bool is_long, SUM sum, pp_divisor divisor)
{
    (void)is_long;
    return (PP_T)ppi_integer_average(pool, sum, divisor, PP_LOWEST, PP_HIGHEST);
}
#else
/*@ assigns \nothing;
    ensures AVG_SUM: pp_same_f64(\result, PP_NAME(pp_plus_tap)(is_long != 0, sum, tap)); */
static SUM PP_NAME(add)(const pp_pool *pool, bool is_long, SUM sum, PP_T tap)
{
    (void)pool;
    PP_NAME(ppi_real) term = PP_NAME(ppi_widen)(tap);
    if (is_long)
        return sum + (double)term;
    return (PP_NAME(ppi_real))sum + term;
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_mean)(is_long != 0, sum, divisor)); */
static PP_T PP_NAME(mean)(const pp_pool *pool, bool is_long, SUM sum, pp_divisor divisor)
{
    (void)pool;
    if (is_long)
        return PP_NAME(ppi_narrow)((PP_NAME(ppi_real))ppi_divide_f64(sum, divisor));
    return PP_NAME(ppi_narrow)(PP_NAME(ppi_divide)((PP_NAME(ppi_real))sum, divisor));
}
#endif

#define APART PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length)

/* The sum is not a function of its own: a callee cannot speak of x as it was before the stores. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_distinct(plan.y);
    requires ppi_plan_shows(plan, pool, x_view, y_view) && ppi_lines_of(plan, pool, x_view);
    requires (PP_TYPE & PP_INTEGERS) != 0 ==> pp_has_rounding(pool->policy.integer_rounding);
    requires plan.column_major != 0 <==> pool->policy.scan == PP_SCAN_COLUMN_MAJOR;
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1];
    ensures APART ==> \forall pp_cell o; ppi_inside(plan.y, o) ==>
      PP_NAME(pp_average_value){Pre}(pool, x_view, x, o, y[ppi_offset(plan.y, o)]);
    ensures gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Post}(plan.y, y); */
static void PP_NAME(average_cells)(const pp_pool *pool, const ppi_pool_plan plan, const PP_T *x,
                                   PP_T *y)
/*@ ghost (const pp_view *x_view, const pp_view *y_view) */
{
    bool is_long = ppi_has_long_sums(plan);
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant averaged: APART ==>
          \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
            PP_NAME(pp_average_value){Pre}(pool, x_view, x, u, y[ppi_offset(plan.y, u)]);
        loop invariant gaps_kept: PP_NAME(ppi_keeps_gaps){Pre, Here}(plan.y, y);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        //@ assert AVG_LONG: (is_long != 0) == pp_is_long(pool, x_view);
        ppi_window w = ppi_plan_window(plan, o);
        pp_cell t = ppi_first_addend(w) /*@ ghost (pool, x_view, o) */;
        SUM sum = 0;
        /*@ loop invariant ppi_summing(w, pool, x_view, o, t);
            loop invariant summed: APART ==>
              PP_NAME(pp_sum_of_taps){Pre}(pool, x_view, x, o, t, sum);
            loop assigns t, sum;
            loop variant ppi_taps_left(w, t); */
        for (; ppi_more_taps(w, t); t = ppi_next_addend(w, t) /*@ ghost (pool, x_view, o) */) {
            int64_t tap = ppi_locate(plan.x, t);
            //@ assert x_kept: APART ==> \let i = tap; PP_NAME(pp_same)(x[i], \at(x[i], Pre));
            sum = PP_NAME(add)(pool, is_long, sum, x[tap]);
        }
        //@ assert all: pp_after_taps(pool, x_view, o, t);
        PP_T value = PP_NAME(mean)(pool, is_long, sum, ppi_divisor_at(pool, plan, o));
        //@ assert average: APART ==> PP_NAME(pp_average_value){Pre}(pool, x_view, x, o, value);
        PP_NAME(ppi_store)(y, plan.y, o, value);
    }
}

#undef APART

pp_status PP_NAME(pp_average_pool)(const pp_pool *pool, const pp_view *x_view, const PP_T *x,
                                   const pp_view *y_view, PP_T *y)
{
    PPI_USE_DEFAULT_FLOAT_MODES();
    ppi_pool_plan plan = ppi_plan_exactly(pool, x_view, y_view);
    if (plan.status.rule != PP_OK)
        return plan.status;
#if PP_TYPE & PP_INTEGERS
    pp_status status = ppi_check_integer_average(pool, plan, PP_LOWEST, PP_HIGHEST);
    if (status.rule != PP_OK)
        return status;
#endif
    const ppi_limits limits = ppi_limits_of(pool);
    PP_NAME(average_cells)(pool, plan, x, y) /*@ ghost (x_view, y_view) */;
    PP_NAME(ppi_clamp_cells)(limits, y, plan.y);
    return plan.status;
}

#endif
