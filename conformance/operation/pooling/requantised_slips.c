/* Mistakes in giving a maximum or an average its own scale and zero point. */
#include <math.h>

#include "operation/pooling/window.h"

#define REQUANTISED (OF_MAX | OF_AVERAGE | WITH_OWN_SCALE)
#define REQUANTISED_AVERAGE (OF_AVERAGE | WITH_OWN_SCALE)

/* Such a value may go either way, since kernels differ in that. */
static bool is_near_a_half(double value)
{
    return fabs(value - round(value)) > 0.5 - 0x1p-20;
}

static bool scales_differ(const Pooling *pooling)
{
    return pooling->requantised.given && requantised_gain(pooling) != 1;
}

static bool zero_points_differ(const Pooling *pooling)
{
    return pooling->requantised.given &&
           pooling->pool.input_zero_point != pooling->pool.output_zero_point;
}

static bool keep_input_scale(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    bool changes = scales_differ(pooling);
    pooling->scales.output_scale = pooling->scales.input_scale;
    return changes;
}

static bool keep_input_zero_point(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    bool changes = zero_points_differ(pooling);
    pooling->pool.output_zero_point = pooling->pool.input_zero_point;
    return changes;
}

static bool keep_input_quantisation(Operation *copy)
{
    bool rescales = keep_input_scale(copy);
    return keep_input_zero_point(copy) || rescales;
}

static bool invert_ratio(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    pp_requantisation given = pooling->scales;
    pooling->scales.input_scale = given.output_scale;
    pooling->scales.output_scale = given.input_scale;
    return scales_differ(pooling);
}

static bool swap_zero_points(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    int32_t input = pooling->pool.input_zero_point;
    pooling->pool.input_zero_point = pooling->pool.output_zero_point;
    pooling->pool.output_zero_point = input;
    return zero_points_differ(pooling);
}

static bool keep_pooled_axes(Operation *copy)
{
    bool changes = pooling_of(copy)->drops_pooled_axes;
    pooling_of(copy)->drops_pooled_axes = false;
    return changes;
}

WINDOW_SLIP(truncate_result, REQUANTISED)
{
    window->rescaling.rounding = trunc;
}

WINDOW_SLIP(floor_result, REQUANTISED)
{
    window->rescaling.rounding = floor;
}

/* A cast of the sum with the zero point, which rounds down where that is positive. */
WINDOW_SLIP(truncate_stored_result, REQUANTISED)
{
    Rescaling *rescaling = &window->rescaling;
    window->value += rescaling->output_zero_point / rescaling->gain;
    rescaling->output_zero_point = 0;
    rescaling->rounding = trunc;
}

WINDOW_SLIP_IF(round_average_first, REQUANTISED_AVERAGE, scales_differ(pooling))
{
    double mean = window->value, zero = window->rescaling.input_zero_point;
    window->value = round(mean - zero) + zero;
    if (is_near_a_half(mean))
        window->rescaling.or_value = trunc(mean - zero) + zero;
}

WINDOW_SLIP(truncate_average_first, REQUANTISED_AVERAGE)
{
    double zero = window->rescaling.input_zero_point;
    window->value = trunc(window->value - zero) + zero;
}

/* The window's value for a rescaled sum. The division is of integers, so a half is one exactly,
 * and goes away from zero. */
static double value_of_sum(const Window *window, double sum)
{
    const Rescaling *rescaling = &window->rescaling;
    return (sum + copysign(0.25, sum)) / (rescaling->gain * window->divisor) +
           rescaling->input_zero_point;
}

WINDOW_SLIP_IF(round_rescaled_sum, REQUANTISED_AVERAGE, scales_differ(pooling))
{
    Rescaling *rescaling = &window->rescaling;
    double sum = window_total(window) * rescaling->gain;
    if (window->divisor == 0)
        return;
    window->value = value_of_sum(window, round(sum));
    if (is_near_a_half(sum))
        rescaling->or_value = value_of_sum(window, trunc(sum));
    rescaling->rounding = round;
}

WINDOW_SLIP_IF(rescale_each_tap, REQUANTISED_AVERAGE, scales_differ(pooling))
{
    const Rescaling *rescaling = &window->rescaling;
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++) {
        double steps = (window->taps[i].value - rescaling->input_zero_point) * rescaling->gain;
        sum += dtype_round(window->input->dtype, round(steps) + rescaling->output_zero_point) -
               rescaling->output_zero_point;
    }
    window_divide(window, sum / rescaling->gain);
}

static double divisor_of(const Window *window)
{
    return window->pooling->kind == POOLING_MAX ? 1 : fmax(window->divisor, 1);
}

/* The window's value, as far from zero as a first rounding before that shift may move it. */
static double pushed_outward(const Window *window, int shift)
{
    const Rescaling *rescaling = &window->rescaling;
    double push = shift > 0 ? ldexp(0.5, -shift) / rescaling->gain : 0;
    return window->value + copysign(push, window->value - rescaling->input_zero_point);
}

/* Of a multiplier that has the divisor in it, and 31 significant bits. */
static int normal_shift(const Window *window)
{
    return -1 - ilogb(window->rescaling.gain / divisor_of(window));
}

WINDOW_SLIP(round_twice, REQUANTISED)
{
    window->rescaling.or_value =
        pushed_outward(window, requantised_shift(window->pooling, divisor_of(window)));
    window->value = pushed_outward(window, normal_shift(window));
    window->rescaling.rounding = round;
}

WINDOW_SLIP(round_zero_point_apart, REQUANTISED)
{
    Rescaling *rescaling = &window->rescaling;
    /* In float32, as LiteRT has it: a half is common, and must go the same way. */
    const pp_requantisation *scales = &window->pooling->scales;
    rescaling->output_zero_point -=
        roundf((float)rescaling->input_zero_point * scales->input_scale / scales->output_scale);
    rescaling->input_zero_point = 0;
    rescaling->or_value = pushed_outward(window, normal_shift(window));
}

WINDOW_SLIP(shorten_multiplier, REQUANTISED)
{
    int exponent = 0, bits = (int)window->rewrite->number;
    double divisor = divisor_of(window);
    double fraction = frexp(window->rescaling.gain / divisor, &exponent);
    window->rescaling.gain = ldexp(round(ldexp(fraction, bits)), exponent - bits) * divisor;
}

const Slip requantised_slips[] = {
    {"output-quantization-ignored",
     "leaves the result in the input's scale and zero point, and ignores the output's",
     .apply = keep_input_quantisation},
    {"output-scale-ignored", "moves the result to the output's zero point, but not to its scale",
     .apply = keep_input_scale},
    {"input-zero-point-reused", "adds the input's zero point in place of the output's",
     .apply = keep_input_zero_point},
    {"scale-ratio-inverted", "multiplies by the output's scale over the input's, not the reverse",
     .apply = invert_ratio},
    {"zero-points-swapped", "subtracts the output's zero point, and adds the input's",
     .apply = swap_zero_points},
    {"rescaling-truncates", "rounds a rescaled value toward zero", .rewrite = truncate_result,
     .rounds_integers = true},
    {"rescaling-floors", "rounds a rescaled value down, as a bare shift does",
     .rewrite = floor_result, .rounds_integers = true},
    {"rescaling-casts", "adds the output's zero point, and then truncates as a cast does",
     .rewrite = truncate_stored_result, .rounds_integers = true},
    {"rounds-before-rescaling",
     "rounds the average to the input's steps and then rescales it, so it rounds twice",
     .rewrite = round_average_first, .rounds_integers = true},
    {"truncates-before-rescaling",
     "divides the sum as an integer, and rescales what is left of the average",
     .rewrite = truncate_average_first, .rounds_integers = true},
    {"rounds-rescaled-sum", "rescales and rounds the sum before it divides, so it rounds twice",
     .rewrite = round_rescaled_sum, .rounds_integers = true},
    {"rescales-each-tap", "requantises each tap before it averages them",
     .rewrite = rescale_each_tap, .rounds_integers = true},
    {"multiplier-rounds-twice",
     "rounds after its 32-bit multiplier and again after its shift, as TFLite's kernels do",
     .rewrite = round_twice, .rounds_integers = true},
    {"zero-point-rounded-apart",
     "rescales and rounds the input's zero point apart from the stored values, as LiteRT's "
     "optimised MEAN does",
     .rewrite = round_zero_point_apart, .rounds_integers = true},
    {"short-multiplier", "rescales with a multiplier of only # significant bits",
     .rewrite = shorten_multiplier, NUMBERS(7, 8, 11, 15, 16), .rounds_integers = true},
    {"pooled-axes-kept", "keeps the pooled axes, with size 1, where it must drop them",
     .apply = keep_pooled_axes},
    {0},
};
