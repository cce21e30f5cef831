#include "ref/divisor.h"

/*@ requires \valid_read(pool);
    assigns \nothing; */
static int64_t counted_taps(const pp_pool *pool, pp_span span)
{
    if (!pool->count_padding)
        return span.count;
    return pool->policy.padded_divisor == PP_DIVISOR_KERNEL ? span.taps : span.padded;
}

ppi_divisor ppi_divisor_at(const pp_pool *pool, ppi_pool_plan plan, ppi_cell o)
{
    pp_span d = ppi_line_span(plan.d, o.d);
    pp_span h = ppi_line_span(plan.h, o.h);
    pp_span w = ppi_line_span(plan.w, o.w);
    bool empty = d.count == 0 || h.count == 0 || w.count == 0;
    bool gives_zero = empty && pool->policy.empty_average == PP_EMPTY_AVERAGE_ZERO;
    if (pool->divisor_override != 0)
        return (ppi_divisor){1, 1, pool->divisor_override, false, gives_zero};
    return (ppi_divisor){counted_taps(pool, d), counted_taps(pool, h), counted_taps(pool, w),
                         pool->policy.division == PP_DIVISION_PER_AXIS, gives_zero};
}

double ppi_kernel_taps(ppi_pool_plan plan, ppi_cell o)
{
    return (double)ppi_line_span(plan.d, o.d).taps * (double)ppi_line_span(plan.h, o.h).taps *
           (double)ppi_line_span(plan.w, o.w).taps;
}

/* Adding +0 turns the -0 of a zero count times a negative one into the integer's +0. */
/*@ assigns \nothing; */
static double product(ppi_divisor divisor)
{
    return (double)divisor.d * (double)divisor.h * (double)divisor.w + 0.0;
}

float ppi_divide_f32(float sum, ppi_divisor divisor)
{
    if (divisor.gives_zero)
        return 0;
    if (divisor.per_axis)
        return sum / (float)divisor.d / (float)divisor.h / (float)divisor.w;
    return sum / (float)product(divisor);
}

double ppi_divide_f64(double sum, ppi_divisor divisor)
{
    if (divisor.gives_zero)
        return 0;
    if (divisor.per_axis)
        return sum / (double)divisor.d / (double)divisor.h / (double)divisor.w;
    return sum / product(divisor);
}
