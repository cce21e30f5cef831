#include "pool/average/average_pool_logic.h"

/*@ assigns \nothing;
    ensures AVG_SUM: PP_NAME(ppi_adds)(zero_point, is_long, sum, tap, \result); */
static SUM PP_NAME(add)(int32_t zero_point, bool is_long, SUM sum, PP_T tap)
{
#if PP_TYPE & PP_INTEGERS
    (void)is_long;
    /* AVG-INTEGER-TAPS keeps the sum inside these limits; the proof does not count taps. */
    return (int32_t)ppi_clamp((int64_t)sum + tap - zero_point, INT32_MIN, INT32_MAX);
#else
    (void)zero_point;
    //@ assert ppi_unseals(0);
    REAL term = PP_NAME(ppi_widen)(tap);
    if (is_long)
        return sum + (double)term;
    return (REAL)sum + term;
#endif
}

#if PP_TYPE & PP_FLOATS
/*@ assigns \nothing;
    ensures PP_NAME(ppi_narrows)(quotient, \result); */
static PP_T PP_NAME(narrow)(REAL quotient)
{
    //@ assert ppi_unseals(0);
    return PP_NAME(ppi_narrow)(quotient);
}
#endif

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures PP_NAME(ppi_averages)(pool, is_long, sum, divisor, \result); */
static PP_T PP_NAME(average)(const pp_pool *pool, bool is_long, SUM sum, ppi_divisor divisor)
{
#if PP_TYPE & PP_INTEGERS
    (void)is_long;
    return (PP_T)ppi_integer_average(pool, sum, divisor, PP_LOWEST, PP_HIGHEST);
#else
    (void)pool;
    if (is_long)
        return PP_NAME(narrow)((REAL)ppi_divide_f64(sum, divisor));
    return PP_NAME(narrow)(PP_NAME(ppi_divide)((REAL)sum, divisor));
#endif
}

#define APART PP_NAME(pp_apart)(x, plan.x.length, y, plan.y.length)

/* The sum is not a function of its own: a callee cannot speak of x as it was before the stores. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_distinct(plan.y);
    requires \valid_read(x + (0 .. plan.x.length - 1)) && \valid(y + (0 .. plan.y.length - 1));
    assigns y[0 .. plan.y.length - 1];
    ensures APART ==> PP_NAME(ppi_average_pooled){Pre, Post}(pool, plan, x, y); */
static void PP_NAME(average_cells)(const pp_pool *pool, ppi_pool_plan plan, const PP_T *x, PP_T *y)
{
    int32_t zero_point = pool->input_zero_point;
    bool is_long = ppi_has_long_sums(plan);
    /*@ loop invariant ppi_walking(plan.y, o);
        loop invariant averaged: APART ==>
          \forall pp_cell u; ppi_inside(plan.y, u) && ppi_before(u, o) ==>
            PP_NAME(ppi_is_average){Pre}(pool, plan, x, u, y[ppi_offset(plan.y, u)]);
        loop assigns o, y[0 .. plan.y.length - 1];
        loop variant ppi_cells_left(plan.y, o); */
    for (pp_cell o = {0}; ppi_holds(plan.y, o); o = ppi_next_cell(plan.y, o)) {
        ppi_window w = ppi_plan_window(plan, o);
        pp_cell t = ppi_first_tap(w);
        SUM sum = 0;
        /*@ loop invariant ppi_scanning(w, t);
            loop invariant summed: APART ==>
              PP_NAME(ppi_sums_before){Pre}(zero_point, is_long, x, plan.x, w, t, sum);
            loop assigns t, sum;
            loop variant ppi_taps_left(w, t); */
        for (; ppi_more_taps(w, t); t = ppi_next_tap(w, t)) {
            int64_t tap = ppi_locate(plan.x, t);
            //@ assert x_kept: APART ==> \let i = tap; PP_NAME(pp_same)(x[i], \at(x[i], Pre));
            sum = PP_NAME(add)(zero_point, is_long, sum, x[tap]);
        }
        /*@ assert whole: APART ==>
              PP_NAME(ppi_window_sum){Pre}(zero_point, is_long, x, plan, o, sum); */
        PP_T value = PP_NAME(average)(pool, is_long, sum, ppi_divisor_at(pool, plan, o));
        //@ assert average: APART ==> PP_NAME(ppi_is_average){Pre}(pool, plan, x, o, value);
        PP_NAME(ppi_store)(y, plan.y, o, value);
    }
}

#undef APART

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures average: \result.rule == PP_OK && \old(pool->clamp) == 0 &&
      \old(PP_NAME(pp_apart)(x, x_view->length, y, y_view->length)) ==>
      \exists ppi_pool_plan plan;
        ppi_plan_for{Pre}(plan, pool, x_view, y_view) && ppi_plan_ok(plan) &&
        pp_pooled_shape{Pre}(pool, x_view, y_view) &&
        PP_NAME(ppi_average_pooled){Pre, Post}(pool, plan, x, y); */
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
    PP_NAME(average_cells)(pool, plan, x, y);
    if (pool->clamp)
        PP_NAME(ppi_clamp_cells)(pool, y, plan.y);
    return plan.status;
}
