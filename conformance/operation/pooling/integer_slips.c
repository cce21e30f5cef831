/* Mistakes in integer pooling: rounding, range, signedness and zero points. */
#include <math.h>

#include "operation/pooling/window.h"

#define INTEGER_AVERAGE (OF_AVERAGE | WITH_INTEGERS)
#define PLAIN_AVERAGE (INTEGER_AVERAGE | WITH_ONE_SCALE)

/* Defines an average that makes `quotient` of the `sum` and the `divisor`. */
#define QUOTIENT_SLIP(name, quotient)                                                              \
    WINDOW_SLIP(name, PLAIN_AVERAGE)                                                               \
    {                                                                                              \
        window_gather(window);                                                                     \
        double sum = window_total(window), divisor = window->divisor;                              \
        if (divisor != 0)                                                                          \
            window->value = (quotient) + window->pooling->pool.output_zero_point;                  \
    }

static double reciprocal(const Window *window, double (*rounding)(double))
{
    double one = exp2(window->rewrite->number);
    return rounding(one / window->divisor) / one;
}

QUOTIENT_SLIP(round_halves_up, floor(sum / divisor + 0.5))
QUOTIENT_SLIP(round_halves_down, ceil(sum / divisor - 0.5))
QUOTIENT_SLIP(round_down, floor(sum / divisor))
QUOTIENT_SLIP(add_half_and_truncate, trunc((sum + trunc(divisor / 2)) / divisor))
QUOTIENT_SLIP(use_rounded_reciprocal, round(reciprocal(window, round) * sum))
QUOTIENT_SLIP(use_truncated_reciprocal, round(reciprocal(window, trunc) * sum))

WINDOW_SLIP(shift_down, PLAIN_AVERAGE)
{
    int exponent = 0;
    if (frexp(window->divisor, &exponent) == 0.5)
        round_down_in(window);
}

WINDOW_SLIP(round_each_row, INTEGER_AVERAGE)
{
    window_gather(window);
    int64_t width = window->place.span[window->place.axes - 1].count;
    double sum = 0, row = 0;
    for (int64_t i = 0; i < window->count; i++) {
        row += window->taps[i].value - window->pooling->pool.input_zero_point;
        if ((i + 1) % width == 0) {
            sum += round(row / (double)width) * (double)width;
            row = 0;
        }
    }
    window_divide(window, sum);
}

static bool is_signed(const Tensor *tensor)
{
    return dtype_info(tensor->dtype)->lowest < 0;
}

static double wrapped_like(double value, const Tensor *tensor, bool with_sign)
{
    return wrapped_to_bits(value, 8 * dtype_info(tensor->dtype)->size, with_sign);
}

static void wrap_sum_as(Window *window, bool with_sign)
{
    window_gather(window);
    window_divide(window,
                  wrapped_to_bits(window_total(window), window->rewrite->number, with_sign));
}

WINDOW_SLIP(wrap_sum, INTEGER_AVERAGE)
{
    wrap_sum_as(window, is_signed(window->input));
}

WINDOW_SLIP_IF(wrap_signed_sum, INTEGER_AVERAGE, !is_signed(rewrite->operation->inputs[0]))
{
    wrap_sum_as(window, true);
}

static double saturated(const Window *window, double sum)
{
    return saturated_to_bits(sum, window->rewrite->number, is_signed(window->input));
}

WINDOW_SLIP(saturate_sum, INTEGER_AVERAGE)
{
    window_gather(window);
    window_divide(window, saturated(window, window_total(window)));
}

WINDOW_SLIP(saturate_each_step, INTEGER_AVERAGE)
{
    window_gather(window);
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++)
        sum =
            saturated(window, sum + window->taps[i].value - window->pooling->pool.input_zero_point);
    window_divide(window, sum);
}

/* A plain maximum computes nothing, and knows no zero point. */
#define COMPUTES (pooling->kind == POOLING_AVERAGE || pooling->requantised.given)
#define ANY_INTEGERS (OF_MAX | OF_AVERAGE | WITH_INTEGERS)

WINDOW_SLIP_IF(wrap_output, ANY_INTEGERS, COMPUTES)
{
    window->rescaling.wraps = true;
    if (window->pooling->requantised.given)
        return;
    window_recompute(window);
    window->value = wrapped_like(window->value, window->input, is_signed(window->input));
}

WINDOW_SLIP(mistake_signedness, OF_MAX | OF_AVERAGE | WITH_INTEGERS)
{
    const Tensor *input = window->input;
    window_gather(window);
    for (int64_t i = 0; i < window->count; i++)
        window->taps[i].value = wrapped_like(window->taps[i].value, input, !is_signed(input));
    if (window->count == 0)
        return;
    window_pool(window, window->pooling->kind);
    if (!window->pooling->requantised.given || window->pooling->kind == POOLING_MAX)
        window->value = wrapped_like(window->value, input, is_signed(input));
}

/* The average where the input's zero point is subtracted so many times. */
static void subtract_zero_points(Window *window, double times)
{
    double missing = (double)window->count - times;
    window_divide(window, window_total(window) + missing * window->pooling->pool.input_zero_point);
}

WINDOW_SLIP_IF(omit_input_zero_point, ANY_INTEGERS, COMPUTES && pooling->pool.input_zero_point != 0)
{
    if (window->pooling->kind == POOLING_MAX) {
        window->rescaling.input_zero_point = 0;
        return;
    }
    window_gather(window);
    subtract_zero_points(window, 0);
}

static void take_off_output_zero_point(Window *window)
{
    if (window->pooling->requantised.given)
        window->rescaling.output_zero_point = 0;
    else
        window->value -= window->pooling->pool.output_zero_point;
}

WINDOW_SLIP_IF(omit_output_zero_point, ANY_INTEGERS,
               COMPUTES && pooling->pool.output_zero_point != 0)
{
    window_recompute(window);
    take_off_output_zero_point(window);
}

WINDOW_SLIP_IF(omit_zero_points, ANY_INTEGERS,
               COMPUTES &&
                   (pooling->pool.input_zero_point != 0 || pooling->pool.output_zero_point != 0))
{
    omit_input_zero_point_in(window);
    take_off_output_zero_point(window);
}

WINDOW_SLIP_IF(pad_with_stored_zero, INTEGER_AVERAGE | WITH_CLIPPED_WINDOWS,
               pooling->pool.input_zero_point != 0)
{
    double taps = 1;
    for (int axis = 0; axis < window->place.axes; axis++)
        taps *= (double)window->place.span[axis].taps;
    window_gather(window);
    subtract_zero_points(window, taps);
}

#define SUM_BITS NUMBERS(16, 8, 24, 32)
#define RECIPROCAL_BITS NUMBERS(7, 8, 10, 12, 14, 15, 16)

const Slip integer_slips[] = {
    {"halves-up", "rounds the halves of an integer average up", .rewrite = round_halves_up,
     .choice = "integer_rounding=half_up", .rounds_integers = true},
    {"halves-down", "rounds the halves of an integer average down", .rewrite = round_halves_down,
     .choice = "integer_rounding=half_down", .rounds_integers = true},
    {"average-floored", "rounds an integer average down", .rewrite = round_down,
     .choice = "integer_rounding=floor", .rounds_integers = true},
    {"shift-floors", "divides by a power of two with a shift, which rounds down",
     .rewrite = shift_down, .rounds_integers = true},
    {"half-added-then-truncated",
     "adds half the divisor and then truncates, which is wrong for a negative sum",
     .rewrite = add_half_and_truncate, .rounds_integers = true},
    {"rounds-each-row", "averages each row first, and so rounds twice", .rewrite = round_each_row,
     .rounds_integers = true},
    {"sum-wraps", "holds the sum in # bits, where it wraps", .rewrite = wrap_sum, SUM_BITS},
    {"signed-sum-wraps", "holds an unsigned sum in a signed integer of # bits, where it wraps",
     .rewrite = wrap_signed_sum, NUMBERS(16)},
    {"sum-saturates", "saturates the finished sum to # bits", .rewrite = saturate_sum, SUM_BITS},
    {"running-sum-saturates", "holds the sum in # bits, and saturates at each step",
     .rewrite = saturate_each_step, SUM_BITS},
    {"output-wraps", "wraps a result that must saturate", .rewrite = wrap_output},
    {"wrong-signedness", "takes unsigned integers for signed ones, or the reverse",
     .rewrite = mistake_signedness},
    {"input-zero-point-ignored", "does not subtract the input's zero point",
     .rewrite = omit_input_zero_point},
    {"output-zero-point-ignored", "does not add the output's zero point",
     .rewrite = omit_output_zero_point},
    {"zero-points-ignored", "ignores both zero points", .rewrite = omit_zero_points},
    {"pads-with-stored-zero", "adds padding to an average as the stored 0, not as the zero point",
     .rewrite = pad_with_stored_zero},
    {"short-reciprocal", "multiplies by a reciprocal that is rounded to # binary places",
     .rewrite = use_rounded_reciprocal, RECIPROCAL_BITS, .rounds_integers = true},
    {"truncated-reciprocal", "multiplies by a reciprocal that is cut to # binary places",
     .rewrite = use_truncated_reciprocal, RECIPROCAL_BITS, .rounds_integers = true},
    {0},
};
