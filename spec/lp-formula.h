/* The arithmetic of Lp pooling, in float and in double. lp-pool.md has the rules in words, and
 * average-pool.h the divisor. lp-pool.h applies it to a window. */
#ifndef POOLPROOF_SPEC_LP_FORMULA_H
#define POOLPROOF_SPEC_LP_FORMULA_H

/* One window's formula: y = (sum of powers / divisor * scale)^(1/p). */
typedef struct pp_lp_formula {
    double p, scale;
    pp_divisor divisor;
    bool absolute, is_long;
    int32_t extreme;  /* the sign of p if it is infinite, or else 0 */
    int32_t nan, tie; /* how taps then compete */
} pp_lp_formula;

/*@ // LP-EXPONENT
    predicate pp_legal_exponent(double p) = \gt_double(p, (double)0) || \lt_double(p, (double)0);

    // The taps of window o, wherever they fall.
    predicate pp_is_kernel_size(pp_pool *pool, pp_view *x, pp_cell o, double taps) =
      \exists pp_span d, h, w; pp_is_span_of(pool, x, PP_D, o.d, d) &&
        pp_is_span_of(pool, x, PP_H, o.h, h) && pp_is_span_of(pool, x, PP_W, o.w, w) &&
        pp_same_f64(taps, \mul_double(\mul_double((double)d.taps, (double)h.taps), (double)w.taps));

    predicate pp_is_extreme(double p, integer extreme) =
      \gt_double(p, (double)-pp_lowest_f64) ? extreme == 1
      : \lt_double(p, (double)pp_lowest_f64) ? extreme == -1 : extreme == 0;

    // LP-NORM, LP-SCALED-MEAN, LP-MEAN and LP-LONG: f is the formula of window o, for an exponent p.
    predicate pp_is_lp_formula(pp_pool *pool, pp_view *x, pp_cell o, double p, pp_lp_formula f) =
      \let is_scaled = pool->policy.lp == PP_LP_SCALED_MEAN; \let by = f.divisor;
      pp_same_f64(f.p, p) && pp_is_extreme(p, f.extreme) &&
      f.nan == pool->policy.nan && f.tie == pool->policy.tie &&
      (f.absolute <==> !is_scaled) && (f.is_long <==> pp_is_long(pool, x)) &&
      (is_scaled ? pp_is_kernel_size(pool, x, o, f.scale) : pp_same_f64(f.scale, (double)1)) &&
      (pool->policy.lp == PP_LP_NORM
         ? by.d == 1 && by.h == 1 && by.w == 1 && !by.per_axis && !by.gives_zero
         : pp_is_divisor(pool, x, o, by)); */

#define pp_abs_f32 pp_fabsf
#define pp_abs_f64 pp_fabs
#define pp_root_f32 pp_sqrtf
#define pp_root_f64 pp_sqrt
#define pp_pow_f32 pp_powf
#define pp_pow_f64 pp_pow

#define PP_TEMPLATE "poolproof/spec/lp-formula.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

/* One addition, and the result. A double holds the sum, whichever precision it has. */
/*@ logic double pp_plus_power_f32(pp_lp_formula f, double sum, float v) =
      f.is_long ? \add_double(sum, pp_lp_power_f64(f, (double)v))
                : (double)\add_float((float)sum, pp_lp_power_f32(f, v));
    logic double pp_plus_power_f64(pp_lp_formula f, double sum, double v) =
      \add_double(sum, pp_lp_power_f64(f, v));
    logic float pp_norm_f32(pp_lp_formula f, double sum) =
      f.is_long ? (float)pp_lp_root_f64(f, sum) : pp_lp_root_f32(f, (float)sum);
    logic double pp_norm_f64(pp_lp_formula f, double sum) = pp_lp_root_f64(f, sum); */

#elif defined PP_T

/* What is known after some of the taps: their sum, or under an infinite exponent the one that is
 * chosen, with an n of -1 if none is. */
typedef struct PP_NAME(pp_lp_state) {
    double sum;
    PP_T tap;
    pp_cell chosen;
} PP_NAME(pp_lp_state);

/*@ // The exponents 1, 2 and 1/2 do without libm's pow.
    logic PP_T PP_NAME(pp_raised)(PP_T base, double p) =
      pp_Exact_f64(p) == pp_Exact_f64((double)1) ? base
      : pp_Exact_f64(p) == pp_Exact_f64((double)2) ? PP_JOIN(\mul, PP_T)(base, base)
      : pp_Exact_f64(p) == pp_Exact_f64((double)0.5) ? PP_NAME(pp_root)(base)
      : PP_NAME(pp_pow)(base, (PP_T)p);
    logic PP_T PP_NAME(pp_lp_power)(pp_lp_formula f, PP_T v) =
      PP_NAME(pp_raised)(f.absolute ? PP_NAME(pp_abs)(v) : v, f.p);
    logic PP_T PP_NAME(pp_weighted)(pp_lp_formula f, PP_T v) =
      PP_JOIN(\mul, PP_T)(PP_NAME(pp_divided)(v, f.divisor), (PP_T)f.scale);
    logic PP_T PP_NAME(pp_lp_root)(pp_lp_formula f, PP_T sum) =
      PP_NAME(pp_raised)(PP_NAME(pp_weighted)(f, sum), \div_double((double)1, f.p));
    // Taps compete by |v| or -|v|.
    logic PP_T PP_NAME(pp_lp_rank)(pp_lp_formula f, PP_T v) =
      PP_JOIN(\mul, PP_T)((PP_T)f.extreme, PP_NAME(pp_abs)(v)); */

#endif
