#include "pool/average/divisor.h"

#include "pool/average/divisor_logic.h"

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures \result == ppi_factor(pool, span); */
static int64_t counted_taps(const pp_pool *pool, pp_span span)
{
    if (!pool->count_padding)
        return span.count;
    return pool->policy.padded_divisor == PP_DIVISOR_KERNEL ? span.taps : span.padded;
}

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures ppi_divisor_of(\result, pool, d, h, w); */
static ppi_divisor divisor_of(const pp_pool *pool, pp_span d, pp_span h, pp_span w)
{
    bool empty = d.count == 0 || h.count == 0 || w.count == 0;
    bool gives_zero = empty && pool->policy.empty_average == PP_EMPTY_AVERAGE_ZERO;
    if (pool->divisor_override != 0)
        return (ppi_divisor){1, 1, pool->divisor_override, false, gives_zero};
    return (ppi_divisor){counted_taps(pool, d), counted_taps(pool, h), counted_taps(pool, w),
                         pool->policy.division == PP_DIVISION_PER_AXIS, gives_zero};
}

ppi_divisor ppi_divisor_at(const pp_pool *pool, ppi_pool_plan plan, pp_cell o)
{
    return divisor_of(pool, ppi_line_span(plan.d, o.d), ppi_line_span(plan.h, o.h),
                      ppi_line_span(plan.w, o.w));
}

double ppi_kernel_taps(ppi_pool_plan plan, pp_cell o)
{
    return (double)ppi_line_span(plan.d, o.d).taps * (double)ppi_line_span(plan.h, o.h).taps *
           (double)ppi_line_span(plan.w, o.w).taps;
}

/* Adding +0 turns the -0 of a zero count times a negative one into the integer's +0. */
/*@ assigns \nothing;
    ensures pp_same_f64(\result, ppi_product(divisor.d, divisor.h, divisor.w)); */
static double product(ppi_divisor divisor)
{
    return (double)divisor.d * (double)divisor.h * (double)divisor.w + 0.0;
}

#define PP_TEMPLATE "pool/average/divide.inc"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"
