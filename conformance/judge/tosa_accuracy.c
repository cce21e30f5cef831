#include "judge/tosa_accuracy.h"

#include <math.h>

#include "judge/tolerance.h"
#include "operation/outline.h"

struct TosaMeans {
    const Operation *average;
    Dtype dtype;
    double units;           /* of error that a mean may have: TOSA's ABS_BOUND */
    Tensor *centre, *scale; /* float64 */
};

Dtype tosa_accumulator(const Operation *average)
{
    bool narrow = average->sums_in_storage || DTYPES_FLOAT8 & DTYPE_BIT(average->inputs[0]->dtype);
    return narrow ? DTYPE_FLOAT16 : DTYPE_FLOAT32;
}

/* TOSA-MAX */
bool tosa_maximum_allows(Dtype dtype, double maximum, double actual)
{
    bool may_flush = !(DTYPES_FLOAT8 & DTYPE_BIT(dtype));
    return actual == 0 &&
           (maximum == 0 || (may_flush && fabs(maximum) < dtype_info(dtype)->smallest_normal));
}

/* TOSA-MEAN */
static double units_allowed(const Operation *average)
{
    Dtype dtype = average->inputs[0]->dtype;
    Outline outline = operation_outline(average);
    const pp_pool_axis *axis = outline.axis;
    int spare_bits =
        dtype_info(tosa_accumulator(average))->precision - dtype_info(dtype)->precision;
    double steps = ceil((double)axis[0].kernel * (double)axis[1].kernel / exp2(spare_bits / 2.0));
    return (dtype == DTYPE_FLOAT32 ? 6 : 2) * steps;
}

TosaMeans *tosa_means_new(const Operation *average)
{
    const Tensor *x = average->inputs[0];
    TosaMeans *means = g_new(TosaMeans, 1);
    *means = (TosaMeans){average, x->dtype, .units = units_allowed(average)};

    g_autoptr(Tensor) wide = tensor_converted(x, DTYPE_FLOAT64);
    means->centre = operation_run_wide(average, wide);

    double normal = dtype_info(x->dtype)->smallest_normal;
    for (int64_t cell = 0; cell < x->cells; cell++)
        tensor_set(wide, cell, fmax(fabs(tensor_get(x, cell)), normal));
    means->scale = operation_run_wide(average, wide);
    return means;
}

void tosa_means_free(TosaMeans *means)
{
    tensor_unref(means->centre);
    tensor_unref(means->scale);
    g_free(means);
}

/* TOSA-MEAN */
static double error_allowed(const TosaMeans *means, int64_t cell)
{
    const DtypeInfo *info = dtype_info(means->dtype);
    return means->units *
           fmax(ldexp(tensor_get(means->scale, cell), -info->precision), info->smallest_normal);
}

static bool may_round_to_infinity(const TosaMeans *means, double magnitude, Dtype dtype)
{
    double growth = 1 + ldexp(means->units, -dtype_info(means->dtype)->precision);
    return isinf(dtype_round(dtype, magnitude * growth));
}

/* TOSA-MEAN-LIMITLESS */
static bool has_no_limit(const TosaMeans *means, int64_t cell)
{
    return isfinite(tensor_get(means->centre, cell)) &&
           may_round_to_infinity(means, tensor_get(means->scale, cell), means->dtype);
}

/* TOSA-SUM-OVERFLOW: whether the window's terms of one sign can add up to that infinity. */
static bool sum_may_reach(const TosaMeans *means, int64_t cell, double infinity)
{
    g_autoptr(GArray) taps = operation_taps(means->average, cell);
    double sum = 0;
    for (guint i = 0; i < taps->len; i++) {
        double term = tensor_get(means->average->inputs[0], g_array_index(taps, Tap, i).cell);
        sum += fmax(infinity > 0 ? term : -term, 0);
    }
    return may_round_to_infinity(means, sum, tosa_accumulator(means->average));
}

bool tosa_mean_allows(const TosaMeans *means, int64_t cell, double actual)
{
    double centre = tensor_get(means->centre, cell);
    if (has_no_limit(means, cell))
        return true;
    if (isnan(actual)) {
        bool up = sum_may_reach(means, cell, INFINITY),
             down = sum_may_reach(means, cell, -INFINITY);
        /* E4M3 has no infinity, and takes one as NaN. */
        return isnan(centre) || (means->dtype == DTYPE_FLOAT8_E4M3 ? up || down : up && down);
    }
    if (!isfinite(centre)) /* TOSA-MEAN-SPECIAL */
        return actual == centre;
    if (isinf(actual))
        return sum_may_reach(means, cell, actual);
    return fabs(actual - centre) <= error_allowed(means, cell);
}

bool tosa_mean_is_loose(const TosaMeans *means, int64_t cell)
{
    int sorts = isfinite(tensor_get(means->centre, cell)) != 0;
    sorts += tosa_mean_allows(means, cell, INFINITY) + tosa_mean_allows(means, cell, -INFINITY);
    return sorts + tosa_mean_allows(means, cell, NAN) > 1;
}

/* The greatest number of the type that is at most `value`. */
static double round_down(Dtype dtype, double value)
{
    const DtypeInfo *info = dtype_info(dtype);
    int last_place = ilogb(fmax(fabs(value), info->smallest_normal)) + 1 - info->precision;
    return fmin(ldexp(floor(ldexp(value, -last_place)), last_place), info->highest);
}

void tosa_mean_widen(const TosaMeans *means, int64_t cell, double *low, double *high)
{
    double centre = tensor_get(means->centre, cell);
    if (has_no_limit(means, cell)) {
        *low = -INFINITY;
        *high = INFINITY;
    } else if (isfinite(centre)) {
        *low = fmin(*low, -round_down(means->dtype, error_allowed(means, cell) - centre));
        *high = fmax(*high, round_down(means->dtype, error_allowed(means, cell) + centre));
    }
}

bool tosa_mean_is_vague(const TosaMeans *means, int64_t cell)
{
    Element element = {.kind = ELEMENT_SUM, .magnitude = tensor_get(means->scale, cell)};
    Arithmetic arithmetic = {.storage = means->dtype, .accumulator = means->dtype, .flushes = true};
    Allowed allowed = {
        .low = INFINITY, .high = -INFINITY, .overflows = tosa_mean_allows(means, cell, NAN)};
    tosa_mean_widen(means, cell, &allowed.low, &allowed.high);
    return allowed_is_vague(&allowed, &element, &arithmetic);
}
