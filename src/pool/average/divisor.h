/* What an average divides by, and how. */
#ifndef POOLPROOF_POOL_AVERAGE_DIVISOR_H
#define POOLPROOF_POOL_AVERAGE_DIVISOR_H

#include "pool/shape/taps.h"

/* The divisor of output cell `o`. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing;
    ensures AVG_DIVISOR: \forall pp_view *x;
      ppi_lines_of(plan, pool, x) ==> pp_is_divisor(pool, x, o, \result); */
pp_divisor ppi_divisor_at(const pp_pool *pool, ppi_pool_plan plan, pp_cell o);

/*@ assigns \nothing;
    ensures AVG_DIVISION: pp_same_f32(\result, pp_divided_f32(sum, divisor)); */
float ppi_divide_f32(float sum, pp_divisor divisor);

/*@ assigns \nothing;
    ensures AVG_DIVISION: pp_same_f64(\result, pp_divided_f64(sum, divisor)); */
double ppi_divide_f64(double sum, pp_divisor divisor);

#define ppi_divide_f16 ppi_divide_f32
#define ppi_divide_bf16 ppi_divide_f32
#define ppi_divide_f8e4m3 ppi_divide_f32
#define ppi_divide_f8e5m2 ppi_divide_f32

#endif
