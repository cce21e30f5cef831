/* Average pooling, a block of channels at a time. Sums are divided by the reference's own code. */
#include "core/arithmetic.h"
#include "fast/blocked.h"
#include "fast/blocks.h"
#include "ref/clamp.h"
#include "ref/integer_average.h"

/* What every channel of an output pixel shares. */
typedef struct scaling {
    ppi_divisor divisor;
    int64_t zero_points; /* the input's, once for each tap: lanes sum the stored values */
} scaling;

#define MOST_ZERO_POINTS (INT64_C(0x80000000) * PP_MAX_INTEGER_TAPS)

/*@ requires 0 <= taps <= PP_MAX_INTEGER_TAPS;
    assigns \nothing;
    ensures -MOST_ZERO_POINTS <= \result <= MOST_ZERO_POINTS; */
static int64_t zero_points(int32_t zero_point, int64_t taps)
{
    return zero_point * taps;
}

/*@ requires \valid_read(pool) && ppi_plan_ok(plan) && ppi_inside(plan.y, o);
    assigns \nothing;
    ensures -MOST_ZERO_POINTS <= \result.zero_points <= MOST_ZERO_POINTS; */
static scaling scaling_at(const pp_pool *pool, ppi_pool_plan plan, ppi_cell o)
{
    int64_t d = ppi_line_span(plan.d, o.d).count;
    int64_t h = ppi_line_span(plan.h, o.h).count;
    int64_t w = ppi_line_span(plan.w, o.w).count;
    /* Only a float average, which has no zero point, can have more taps (AVG-INTEGER-TAPS). */
    int64_t taps = ppi_clamp(ppi_size_product(ppi_size_product(d, h), w), 0, PP_MAX_INTEGER_TAPS);
    return (scaling){ppi_divisor_at(pool, plan, o), zero_points(pool->input_zero_point, taps)};
}

#define PP_TEMPLATE "fast/blocked_average.inc"
#define PP_TYPES (PP_F32 | PP_BYTES)
#include "poolproof/typed/for_each_type.h"
