/* Faults in int16, int32, int64 and float8, most of them left over from a kernel for another type. */
#include <math.h>

#include "tests/faults/catalogue.h"

#define INT32 DTYPE_BIT(DTYPE_INT32)
#define E4M3 DTYPE_BIT(DTYPE_FLOAT8_E4M3)
#define INT16_AVERAGE .scope = "tflite/AVERAGE_POOL_2D tosa/AVG_POOL2D", .dtypes = DTYPES_INT16
#define INT16_MAXIMUM .scope = "tflite/MAX_POOL_2D tosa/MAX_POOL2D", .dtypes = DTYPES_INT16

static void sum_in_int16(Window *window)
{
    window->value = round((int16_t)(int64_t)window_sum(window) / window->divisor);
}

static void sum_in_24_bits(Window *window)
{
    int32_t sum = (int32_t)((uint32_t)(int64_t)window_sum(window) << 8) / 256;
    if (sum != window_sum(window))
        window->value = round(sum / window->divisor);
}

static void multiply_by_q15(Window *window)
{
    window->value = round(window_sum(window) * round(32768 / window->divisor) / 32768);
}

static double low_byte(double value)
{
    return (int8_t)(int64_t)value;
}

static void load_int8(Window *window)
{
    window_map(window, low_byte);
}

static void point_at_int8(Operation *copy)
{
    g_autoptr(Tensor) given = tensor_ref(copy->inputs[0]);
    const int8_t *bytes = given->data;
    Tensor *x = own_input(copy, 0);
    for (int64_t cell = 0; cell < x->cells; cell++)
        tensor_set_int(x, cell, bytes[cell]);
}

static void clamp_to_int8(Window *window)
{
    window->value = CLAMP(window->value, INT8_MIN, INT8_MAX);
}

static void start_at_int8_min(Window *window)
{
    window->value = MAX(window->value, INT8_MIN);
}

static double nearest_float32(double value)
{
    return (float)value;
}

static void compare_in_float32(Window *window)
{
    window_map(window, nearest_float32);
}

static void sum_in_int32(Window *window)
{
    window->value = trunc((int32_t)(int64_t)window_sum(window) / window->divisor);
}

static void sum_in_float8(Window *window)
{
    g_autoptr(Tensor) sum = tensor_new(window->input->dtype, SHAPE(1));
    for (int64_t i = 0; i < window->count; i++)
        tensor_set(sum, 0, tensor_get(sum, 0) + window->taps[i].value);
    window->value = tensor_get(sum, 0) / window->divisor;
}

static void lose_last_column(Window *window)
{
    int64_t width = row_of(window)->count;
    for (int64_t i = width - 1; width > 1 && i < window->count; i += width)
        window->taps[i].value = 0;
    window_reduce(window);
}

static double ieee_e4m3(double value)
{
    if (fabs(value) <= 240)
        return value;
    return fabs(value) == 256 ? copysign(INFINITY, value) : NAN;
}

static void decode_as_ieee(Window *window)
{
    window_map(window, ieee_e4m3);
}

static bool propagates_nan(const Operation *operation)
{
    return pool_of(operation)->policy.nan != PP_NAN_LOSES;
}

static void flush_result(Window *window)
{
    if (fabs(window->value) < dtype_info(window->input->dtype)->smallest_normal)
        window->value = 0;
}

static void count_padding(Operation *copy)
{
    pool_of(copy)->count_padding = 1;
}

const Specimen width_faults[] = {
    {"int16-sum-in-int16", "holds an int16 sum in 16 bits", INT16_AVERAGE, .window = sum_in_int16,
     .cause = "sum-wraps:16"},
    {"int16-sum-in-24-bits", "holds an int16 sum in 24 bits", INT16_AVERAGE,
     .window = sum_in_24_bits, .cause = "sum-wraps:24"},
    {"int16-q15-reciprocal", "divides an int16 sum with a reciprocal of 15 bits", INT16_AVERAGE,
     .window = multiply_by_q15, .cause = "short-reciprocal:15"},
    {"int16-clamped-as-int8", "keeps int8's bounds in an int16 average", INT16_AVERAGE,
     .window = clamp_to_int8, .cause = "result-saturates:8"},
    {"int16-cast-to-int8", "loads each int16 into an int8_t", INT16_MAXIMUM, .window = load_int8,
     .cause = "input-wraps:8"},
    {"int16-read-as-int8", "reads int16 through a pointer to int8_t", INT16_MAXIMUM,
     .when = has_values, .alter = point_at_int8, .cause = "reads-bytes"},
    {"int16-starts-at-minus-128", "starts an int16 maximum at -128", INT16_MAXIMUM,
     .window = start_at_int8_min, .cause = "starts-at:*"},
    {"int32-through-float32", "takes an int32 maximum in float32", .scope = PYTORCH_MAX,
     .dtypes = INT32, .window = compare_in_float32, .cause = "integers-through-float32"},
    {"int64-sum-in-int32", "holds an int64 sum in 32 bits", .scope = PYTORCH_AVERAGE,
     .dtypes = DTYPE_BIT(DTYPE_INT64), .window = sum_in_int32, .cause = "sum-wraps:32"},
    {"float8-sum-in-float8", "holds a float8 sum in float8", .scope = "tosa/AVG_POOL2D",
     .dtypes = DTYPES_FLOAT8, .window = sum_in_float8, .cause = "sums-in-float8"},
    {"float8-counts-padding", "counts padding in a float8 average", .scope = "tosa/AVG_POOL2D",
     .dtypes = DTYPES_FLOAT8, .alter = count_padding, .cause = "counts-padding divides-by-kernel"},
    {"float8-loses-a-column", "leaves the last column out of a float8 sum",
     .scope = "tosa/AVG_POOL2D", .dtypes = DTYPES_FLOAT8, .window = lose_last_column,
     .cause = "last-column-not-summed"},
    {"float8-flushed", "flushes a subnormal float8 maximum", .scope = "tosa/MAX_POOL2D",
     .dtypes = DTYPES_FLOAT8, .window = flush_result, .cause = "flushes-subnormals"},
    {"e4m3-has-infinity", "decodes E4M3 as an IEEE 754 format", .scope = "tosa/MAX_POOL2D",
     .dtypes = E4M3, .when = propagates_nan, .window = decode_as_ieee,
     .cause = "e4m3-top-exponent-reserved"},
    {0},
};
