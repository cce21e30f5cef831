#ifndef PP_T

#include "pool/lp/formula.h"

#include "core/maximum.h"
#include "pool/shape/span.h"
#include "spec/trusted/libm.h"

pp_status ppi_check_exponent(double exponent)
{
    if (exponent > 0.0 || exponent < 0.0)
        return ppi_ok();
    return ppi_refuse(PP_RULE_EXPONENT, PPI_NO_AXIS, 0, 0);
}

/*@ requires ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing;
    ensures \forall pp_pool *pool, pp_view *x;
      ppi_lines_of(plan, pool, x) ==> pp_is_kernel_size(pool, x, o, \result); */
static double kernel_size(ppi_pool_plan plan, pp_cell o)
{
    pp_span d = ppi_span_at(plan.d, o.d);
    pp_span h = ppi_span_at(plan.h, o.h);
    pp_span w = ppi_span_at(plan.w, o.w);
    /*@ assert spans: \forall pp_pool *pool, pp_view *x; ppi_lines_of(plan, pool, x) ==>
          pp_is_span_of(pool, x, PP_D, o.d, d) && pp_is_span_of(pool, x, PP_H, o.h, h) &&
          pp_is_span_of(pool, x, PP_W, o.w, w); */
    return (double)d.taps * (double)h.taps * (double)w.taps;
}

/*@ assigns \nothing;
    ensures pp_is_extreme(p, \result); */
static int32_t extreme_of(double p)
{
    return p > -ppi_lowest_f64 ? 1 : p < ppi_lowest_f64 ? -1 : 0;
}

pp_lp_formula ppi_lp_at(const pp_pool *pool, double exponent, ppi_pool_plan plan, pp_cell o)
{
    bool is_scaled = pool->policy.lp == PP_LP_SCALED_MEAN;
    pp_divisor divisor = {1, 1, 1, false, false};
    if (pool->policy.lp != PP_LP_NORM)
        divisor = ppi_divisor_at(pool, plan, o);
    double scale = is_scaled ? kernel_size(plan, o) : 1;
    bool is_long = ppi_has_long_sums(plan);
    return (pp_lp_formula){exponent,         scale,           divisor,
                           !is_scaled,       is_long,         extreme_of(exponent),
                           pool->policy.nan, pool->policy.tie};
}

#define abs_f32 fabsf
#define abs_f64 fabs
#define pow_f32 ppi_powf
#define pow_f64 ppi_pow
#define sqrt_f32 ppi_sqrtf
#define sqrt_f64 ppi_sqrt

/* Double comes first, since float's long sums call it. */
#define PP_TEMPLATE "pool/lp/formula.c"
#define PP_TYPES PP_F64
#include "poolproof/typed/for_each_type.h"

#define PP_TEMPLATE "pool/lp/formula.c"
#define PP_TYPES PP_F32
#include "poolproof/typed/for_each_type.h"

#else

/* The common exponents avoid pow, so that their results are the same with every libm. */
/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_raised)(base, exponent)); */
static PP_T PP_NAME(raised)(PP_T base, double exponent)
{
    if (exponent == 1.0)
        return base;
    if (exponent == 2.0)
        return base * base;
    return exponent == 0.5 ? PP_NAME(sqrt)(base) : PP_NAME(pow)(base, (PP_T)exponent);
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_weighted)(f, value)); */
static PP_T PP_NAME(weighted)(pp_lp_formula f, PP_T value)
{
    return PP_NAME(ppi_divide)(value, f.divisor) * (PP_T)f.scale;
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_lp_power)(f, x)); */
static PP_T PP_NAME(power)(pp_lp_formula f, PP_T x)
{
    return PP_NAME(raised)(f.absolute ? PP_NAME(abs)(x) : x, f.p);
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_lp_root)(f, sum)); */
static PP_T PP_NAME(root)(pp_lp_formula f, PP_T sum)
{
    return PP_NAME(raised)(PP_NAME(weighted)(f, sum), 1.0 / f.p);
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_lp_rank)(f, x)); */
static PP_T PP_NAME(rank)(pp_lp_formula f, PP_T x)
{
    return (PP_T)f.extreme * PP_NAME(abs)(x);
}

PP_NAME(pp_lp_state) PP_NAME(ppi_lp_start)(void)
{
    PP_NAME(pp_lp_state) state = {0, 0, {-1, 0, 0, 0, 0}};
    return state;
}

PP_NAME(pp_lp_state)
PP_NAME(ppi_lp_take)(pp_lp_formula f, PP_NAME(pp_lp_state) state, pp_cell t, PP_T value)
{
    ppi_max_rule rule = {f.nan, f.tie, PP_START_FIRST_TAP};
    if (f.extreme == 0) {
        state.sum = f.is_long ? state.sum + power_f64(f, value)
                              : (PP_T)state.sum + PP_NAME(power)(f, value);
    } else if (state.chosen.n < 0 ||
               PP_NAME(ppi_replaces)(rule, PP_NAME(rank)(f, value), PP_NAME(rank)(f, state.tap))) {
        state.tap = value;
        state.chosen = t;
    }
    return state;
}

PP_T PP_NAME(ppi_lp_result)(pp_lp_formula f, PP_NAME(pp_lp_state) state)
{
    if (f.extreme == 0)
        return f.is_long ? (PP_T)root_f64(f, state.sum) : PP_NAME(root)(f, (PP_T)state.sum);
    if (state.chosen.n >= 0)
        return PP_NAME(abs)(state.tap);
    return f.extreme > 0 ? 0 : (PP_T)-ppi_bottom_f32;
}

/*@ assigns \nothing;
    ensures PP_NAME(pp_lp_slope)(f, x, y, \result); */
static PP_T PP_NAME(slope)(pp_lp_formula f, PP_T x, PP_T y)
{
    if (f.extreme != 0)
        return x > 0 ? (PP_T)1 : x < 0 ? (PP_T)-1 : (PP_T)0;
    if (y == 0 || (f.absolute && x == 0))
        return 0;
    if (f.absolute && x < 0)
        return -PP_NAME(weighted)(f, PP_NAME(raised)(-x / y, f.p - 1.0));
    return PP_NAME(weighted)(f, PP_NAME(raised)(x / y, f.p - 1.0));
}

PP_T PP_NAME(ppi_lp_gain)(pp_lp_formula f, PP_T y, PP_T delta, PP_T x, PP_T before)
{
    return before + delta * PP_NAME(slope)(f, x, y);
}

#endif
