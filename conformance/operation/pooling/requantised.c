#include "operation/pooling/requantised.h"

#include <float.h>
#include <math.h>

#define UNIT_ROUNDOFF 0x1p-24

enum {
    /* Besides the additions: one to dequantise, six to divide as in TOL-SUM, and two to quantise. */
    TERM_ROUNDINGS = 9,
    ZERO_POINT_ROUNDINGS = 4,
};

/* Below a half, so that a result that is truncated or one step off still fails. */
#define MOST_ERROR_OF_INTEGER_SUMS 0.25

static bool is_normal_float(double scale)
{
    return scale >= FLT_MIN && scale <= FLT_MAX;
}

void pooling_requantise(Operation *operation, const Case *test,
                        enum pp_requantise_rounding rounding)
{
    Pooling *pooling = pooling_of(operation);
    const Tensor *x = operation->inputs[0];
    const Quantisation *output = &test->output_quantisation;
    if (!output->given)
        return;
    if (operation->output_count > 1)
        operation_refuse_mistake(operation, CLASS_UNSUPPORTED,
                                 "poolproof computes no indices with an output_quantization");
    /* The dequantised values, and their sums, are float32 numbers too. */
    if (!is_normal_float(x->scale) || !is_normal_float(output->scale) ||
        !is_normal_float(x->scale * 0x1p40))
        operation_refuse_mistake(operation, CLASS_UNDEFINED,
                                 "the scales are %g and %g; float32 arithmetic on them would "
                                 "overflow or underflow",
                                 x->scale, output->scale);
    if (operation_refused(operation))
        return;
    pooling->requantised.given = true;
    pooling->requantised.scale = output->scale;
    pooling->requantised.zero_point = output->zero_point;
    pooling->scales = (pp_requantisation){(float)x->scale, (float)output->scale, rounding, {0}};
    pooling->pool.input_zero_point = (int32_t)x->zero_point;
    pooling->pool.output_zero_point = (int32_t)output->zero_point;
}

double requantised_gain(const Pooling *pooling)
{
    return (double)pooling->scales.input_scale / (double)pooling->scales.output_scale;
}

static double growth(double roundings)
{
    return expm1(roundings * UNIT_ROUNDOFF);
}

double requantised_error(const Pooling *pooling, const Unrounded *unrounded)
{
    const pp_pool *pool = &pooling->pool;
    double zero_points =
        requantised_gain(pooling) * abs(pool->input_zero_point) + abs(pool->output_zero_point);
    double additions = (double)MAX(unrounded->terms - 1, 0);
    double error = growth(additions + TERM_ROUNDINGS) * unrounded->magnitude +
                   growth(ZERO_POINT_ROUNDINGS) * zero_points;
    return pooling->sums_integers ? fmin(error, MOST_ERROR_OF_INTEGER_SUMS) : error;
}

int requantised_shift(const Pooling *pooling, double divisor)
{
    return ilogb(fmax(fabs(divisor), 1)) - ilogb(requantised_gain(pooling)) - 1;
}

/* TOL-REQUANT-TWICE: the first rounding is to the places that the shift then drops. */
static double first_rounding(const Pooling *pooling, double divisor)
{
    int shift = requantised_shift(pooling, divisor);
    return pooling->scales.rounding == PP_REQUANTISE_TWICE && shift > 0 ? ldexp(0.5, -shift) : 0;
}

void requantised_range(const Pooling *pooling, const Unrounded *unrounded, double *low,
                       double *high)
{
    double value = unrounded->value, reach = 0.5 + requantised_error(pooling, unrounded);
    double outward = first_rounding(pooling, unrounded->divisor);
    *low = ceil(value - reach - (value < 0 ? outward : 0));
    *high = floor(value + reach + (value > 0 ? outward : 0));

    /* JUDGE-ROUNDING. The other rules differ only at a half, where either neighbour passes. */
    int32_t rule = pooling->pool.policy.integer_rounding;
    if (rule == PP_ROUND_FLOOR || rule == PP_ROUND_TOWARD_ZERO) {
        double (*rounding)(double) = rule == PP_ROUND_FLOOR ? floor : trunc;
        *low = fmin(*low, rounding(value - (reach - 0.5)));
        *high = fmax(*high, rounding(value + (reach - 0.5)));
    }
}
