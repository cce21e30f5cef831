/* What an average divides by. */
#ifndef POOLPROOF_POOL_AVERAGE_DIVISOR_H
#define POOLPROOF_POOL_AVERAGE_DIVISOR_H

#include "pool/shape/plan.h"

/* Three factors, since their product need not fit an integer. */
typedef struct ppi_divisor {
    int64_t d, h, w;
    bool per_axis;   /* AVG-DIVISION */
    bool gives_zero; /* AVG-EMPTY */
} ppi_divisor;

/* The divisor of output cell `o`: AVG-DIVISOR, AVG-COUNT-PADDING and AVG-OVERRIDE. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing; */
ppi_divisor ppi_divisor_at(const pp_pool *pool, ppi_pool_plan plan, pp_cell o);

/* The taps of its window, wherever they fall. */
/*@ requires ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing; */
double ppi_kernel_taps(ppi_pool_plan plan, pp_cell o);

/*@ assigns \nothing; */
float ppi_divide_f32(float sum, ppi_divisor divisor);

/*@ assigns \nothing; */
double ppi_divide_f64(double sum, ppi_divisor divisor);

#define ppi_divide_f16 ppi_divide_f32
#define ppi_divide_bf16 ppi_divide_f32

#endif
