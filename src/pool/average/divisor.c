#ifndef PP_T
#include "pool/average/divisor.h"

#include "pool/shape/span.h"

/*@ requires \valid_read(pool);
    assigns \nothing;
    ensures \result == pp_counted(pool, span); */
static PPI_IN_PLACE int64_t counted(const pp_pool *pool, const pp_span span)
{
    if (!pool->count_padding)
        return span.count;
    return pool->policy.padded_divisor == PP_DIVISOR_KERNEL ? span.taps : span.padded;
}

typedef struct {
    int64_t taps, count;
} axis_counts;

/*@ requires \valid_read(pool) && ppi_line_ok(line) && 0 <= o < line.output;
    assigns \nothing;
    ensures \forall pp_view *x, integer a; ppi_line_of(line, pool, x, a) ==>
      pp_axis_counts(pool, x, a, o, \result.taps, \result.count); */
static axis_counts counts_on(const pp_pool *pool, const ppi_line line, int64_t o)
{
    const pp_span span = ppi_span_at(line, o);
    /*@ assert span: \forall pp_view *x, integer a;
          ppi_line_of(line, pool, x, a) ==> pp_is_span_of(pool, x, a, o, span); */
    return (axis_counts){span.count, counted(pool, span)};
}

PPI_IN_PLACE pp_divisor ppi_divisor_at(const pp_pool *pool, const ppi_pool_plan plan,
                                       const pp_cell o)
{
    axis_counts d = counts_on(pool, plan.d, o.d);
    axis_counts h = counts_on(pool, plan.h, o.h);
    axis_counts w = counts_on(pool, plan.w, o.w);
    bool empty = d.taps == 0 || h.taps == 0 || w.taps == 0;
    bool gives_zero = empty && pool->policy.empty_average == PP_EMPTY_AVERAGE_ZERO;
    if (pool->divisor_override != 0)
        return (pp_divisor){1, 1, pool->divisor_override, false, gives_zero};
    bool per_axis = pool->policy.division == PP_DIVISION_PER_AXIS;
    return (pp_divisor){d.count, h.count, w.count, per_axis, gives_zero};
}

#define PP_TEMPLATE "pool/average/divisor.c"
#define PP_TYPES (PP_F32 | PP_F64)
#include "poolproof/typed/for_each_type.h"

#else

PP_T PP_NAME(ppi_divide)(PP_T sum, pp_divisor divisor)
{
    if (divisor.gives_zero)
        return 0;
    if (divisor.per_axis)
        return sum / (PP_T)divisor.d / (PP_T)divisor.h / (PP_T)divisor.w;
    /* Adding +0 turns the -0 of a zero count times a negative one into the integer's +0. */
    return sum / (PP_T)((double)divisor.d * (double)divisor.h * (double)divisor.w + 0.0);
}

#endif
