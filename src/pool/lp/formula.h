/* The steps of Lp pooling, which its gradient needs too, in float and in double. */
#ifndef POOLPROOF_POOL_LP_FORMULA_H
#define POOLPROOF_POOL_LP_FORMULA_H

#include "pool/average/divisor.h"

/*@ assigns \nothing;
    ensures LP_EXPONENT: \result.rule == PP_OK <==> pp_legal_exponent(exponent); */
pp_status ppi_check_exponent(double exponent);

/* The formula of output cell `o`. The exponent is read before anything is written: for all that the
 * prover knows, an output overlaps the pp_pool. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing;
    ensures \forall pp_view *x;
      ppi_lines_of(plan, pool, x) ==> pp_is_lp_formula(pool, x, o, exponent, \result); */
pp_lp_formula ppi_lp_at(const pp_pool *pool, double exponent, ppi_pool_plan plan, pp_cell o);

#define PP_TEMPLATE "pool/lp/formula.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#elif defined PP_T

/*@ assigns \nothing;
    ensures pp_same_f64(\result.sum, (double)0) && \result.chosen.n == -1; */
PP_NAME(pp_lp_state) PP_NAME(ppi_lp_start)(void);

/*@ assigns \nothing;
    ensures PP_NAME(pp_lp_takes)(f, state, t, value, \result); */
PP_NAME(pp_lp_state)
PP_NAME(ppi_lp_take)(pp_lp_formula f, PP_NAME(pp_lp_state) state, pp_cell t, PP_T value);

/*@ assigns \nothing;
    ensures PP_NAME(pp_same)(\result, PP_NAME(pp_lp_result)(f, state)); */
PP_T PP_NAME(ppi_lp_result)(pp_lp_formula f, PP_NAME(pp_lp_state) state);

/* What a cell of dx holds once it has its part of `delta`. `x` is its tap, and `y` the result. */
/*@ assigns \nothing;
    ensures PP_NAME(pp_lp_gains)(f, y, delta, x, before, \result); */
PP_T PP_NAME(ppi_lp_gain)(pp_lp_formula f, PP_T y, PP_T delta, PP_T x, PP_T before);

#endif
