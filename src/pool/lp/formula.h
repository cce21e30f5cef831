/* The scalar steps of Lp pooling: y = (weight * sum of powers)^(1/p). */
#ifndef POOLPROOF_POOL_LP_FORMULA_H
#define POOLPROOF_POOL_LP_FORMULA_H

#include "core/numeric.h"
#include "pool/average/divisor.h"

/* The formula of one window. Its weight is scale / divisor. */
typedef struct ppi_lp {
    double exponent;
    bool absolute;
    ppi_divisor divisor;
    double scale;
    bool is_long; /* LP-LONG */
} ppi_lp;

/* LP-EXPONENT. */
/*@ requires \valid_read(pool);
    assigns \nothing; */
pp_status ppi_check_exponent(const pp_pool *pool);

/* LP-NORM, LP-SCALED-MEAN or LP-MEAN, for output cell `o`. */
/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing; */
ppi_lp ppi_lp_at(const pp_pool *pool, ppi_pool_plan plan, ppi_cell o);

#define PP_TEMPLATE "pool/lp/formula_typed.h"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#define ppi_lp_power_f16 ppi_lp_power_f32
#define ppi_lp_root_f16 ppi_lp_root_f32
#define ppi_lp_power_bf16 ppi_lp_power_f32
#define ppi_lp_root_bf16 ppi_lp_root_f32

#endif
