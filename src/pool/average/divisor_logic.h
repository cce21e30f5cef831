/* What an average divides by, and how: spec/average-pool.md. */
#ifndef POOLPROOF_POOL_AVERAGE_DIVISOR_LOGIC_H
#define POOLPROOF_POOL_AVERAGE_DIVISOR_LOGIC_H

#include "core/sealed.h"
#include "pool/average/divisor.h"
#include "pool/shape/window.h"

/*@ // AVG-DIVISOR and AVG-COUNT-PADDING, on one axis.
    logic integer ppi_factor(pp_pool *pool, pp_span s) = pool->count_padding == 0 ? s.count
      : pool->policy.padded_divisor == PP_DIVISOR_KERNEL ? s.taps : s.padded;

    // AVG-EMPTY, AVG-OVERRIDE and AVG-DIVISION.
    predicate ppi_divisor_of(ppi_divisor v, pp_pool *pool, pp_span d, pp_span h, pp_span w) =
      (v.gives_zero != 0 <==> (d.count == 0 || h.count == 0 || w.count == 0) &&
                              pool->policy.empty_average == PP_EMPTY_AVERAGE_ZERO) &&
      (pool->divisor_override != 0
        ? v.d == 1 && v.h == 1 && v.w == pool->divisor_override && v.per_axis == 0
        : v.d == ppi_factor(pool, d) && v.h == ppi_factor(pool, h) && v.w == ppi_factor(pool, w) &&
          (v.per_axis != 0 <==> pool->policy.division == PP_DIVISION_PER_AXIS));

    predicate ppi_divisor_for(ppi_divisor v, pp_pool *pool, ppi_pool_plan p, pp_cell o) =
      \exists pp_span d, h, w; ppi_span_for(d, p.d, o.d) && ppi_span_for(h, p.h, o.h) &&
        ppi_span_for(w, p.w, o.w) && ppi_divisor_of(v, pool, d, h, w);

    // The whole divisor, as a double.
    logic double ppi_product(integer d, integer h, integer w) =
      \add_double(\mul_double(\mul_double((double)d, (double)h), (double)w), (double)0);

    // `q` is `sum` divided in float, and then in double.
    predicate ppi_once_f32(float sum, ppi_divisor v, float q) =
      PPI_SEALED(pp_same_f32(q, \div_float(sum, (float)ppi_product(v.d, v.h, v.w))));
    predicate ppi_in_turn_f32(float sum, ppi_divisor v, float q) = PPI_SEALED(pp_same_f32(q,
      \div_float(\div_float(\div_float(sum, (float)v.d), (float)v.h), (float)v.w)));
    predicate ppi_divides_f32(float sum, ppi_divisor v, float q) =
      v.gives_zero != 0 ? pp_same_f32(q, (float)0)
      : v.per_axis != 0 ? ppi_in_turn_f32(sum, v, q) : ppi_once_f32(sum, v, q);

    predicate ppi_once_f64(double sum, ppi_divisor v, double q) =
      PPI_SEALED(pp_same_f64(q, \div_double(sum, ppi_product(v.d, v.h, v.w))));
    predicate ppi_in_turn_f64(double sum, ppi_divisor v, double q) = PPI_SEALED(pp_same_f64(q,
      \div_double(\div_double(\div_double(sum, (double)v.d), (double)v.h), (double)v.w)));
    predicate ppi_divides_f64(double sum, ppi_divisor v, double q) =
      v.gives_zero != 0 ? pp_same_f64(q, (double)0)
      : v.per_axis != 0 ? ppi_in_turn_f64(sum, v, q) : ppi_once_f64(sum, v, q); */

#define ppi_divides_f16 ppi_divides_f32
#define ppi_divides_bf16 ppi_divides_f32

/* NOLINTBEGIN(readability-redundant-declaration): each adds to a contract. */

/*@ ensures AVG_DIVISOR: ppi_divisor_for(\result, pool, plan, o); */
ppi_divisor ppi_divisor_at(const pp_pool *pool, ppi_pool_plan plan, pp_cell o);

/*@ ensures AVG_DIVISION: ppi_divides_f32(sum, divisor, \result); */
float ppi_divide_f32(float sum, ppi_divisor divisor);

/*@ ensures AVG_DIVISION: ppi_divides_f64(sum, divisor, \result); */
double ppi_divide_f64(double sum, ppi_divisor divisor);

/* NOLINTEND(readability-redundant-declaration) */

#endif
