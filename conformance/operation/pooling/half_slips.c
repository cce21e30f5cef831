/* Steps of a 16-bit average that are rounded where they should be held in float32. */
#include <math.h>

#include "operation/pooling/window.h"

static bool is_half(const Rewrite *rewrite)
{
    Dtype dtype = rewrite->operation->inputs[0]->dtype;
    return dtype == DTYPE_FLOAT16 || dtype == DTYPE_BFLOAT16;
}

static double narrowed(const Window *window, double value)
{
    return dtype_round(window->input->dtype, value);
}

static double toward_zero(const Window *window, double value)
{
    const DtypeInfo *type = dtype_info(window->input->dtype);
    if (!isfinite(value))
        return value;
    double unit = ldexp(1, ilogb(fmax(fabs(value), type->smallest_normal)) + 1 - type->precision);
    return trunc(value / unit) * unit;
}

/* Defines the `rewrite` NAME, whose value is an expression in the window's `sum` and `divisor`. */
#define HALF_SLIP(name, expression)                                                                \
    WINDOW_SLIP_IF(name, OF_AVERAGE, is_half(rewrite))                                             \
    {                                                                                              \
        window_gather(window);                                                                     \
        float sum = 0, divisor = (float)window->divisor;                                           \
        for (int64_t i = 0; i < window->count; i++)                                                \
            sum += (float)window->taps[i].value;                                                   \
        if (divisor != 0)                                                                          \
            window->value = (expression);                                                          \
    }

HALF_SLIP(narrow_sum, narrowed(window, sum) / divisor)
HALF_SLIP(narrow_reciprocal, narrowed(window, 1 / divisor) * sum)
HALF_SLIP(narrow_both, narrowed(window, sum) * narrowed(window, 1 / narrowed(window, divisor)))
HALF_SLIP(truncate_result, toward_zero(window, sum / divisor))

const Slip half_slips[] = {
    {"sum-narrowed", "rounds an average's sum to 16 bits before it divides", .rewrite = narrow_sum,
     .of_precision = true},
    {"reciprocal-narrowed",
     "multiplies an average's sum by a reciprocal that is rounded to 16 bits",
     .rewrite = narrow_reciprocal, .of_precision = true},
    {"sum-and-reciprocal-narrowed",
     "rounds an average's sum to 16 bits, and multiplies it by a reciprocal of 16 bits",
     .rewrite = narrow_both, .of_precision = true},
    {"result-truncated", "truncates an average to 16 bits, where it must round it",
     .rewrite = truncate_result, .of_precision = true},
    {0},
};
