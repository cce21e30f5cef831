/* A type handled as a narrower one, as in a kernel that was adapted from that type's. */
#include <float.h>
#include <math.h>

#include "operation/pooling/window.h"

#define ANY_INTEGERS (OF_MAX | OF_AVERAGE | WITH_INTEGERS)

static const DtypeInfo *input_type(const Rewrite *rewrite)
{
    return dtype_info(rewrite->operation->inputs[0]->dtype);
}

static bool is_wider_than(const Rewrite *rewrite, double bits)
{
    return 8 * input_type(rewrite)->size > bits;
}

static double wrapped(const Window *window, double value)
{
    return wrapped_to_bits(value, window->rewrite->number, input_type(window->rewrite)->lowest < 0);
}

static double saturated(const Window *window, double value)
{
    return saturated_to_bits(value, window->rewrite->number,
                             input_type(window->rewrite)->lowest < 0);
}

static void read_taps_as(Window *window, double (*read)(const Window *window, double value))
{
    window_gather(window);
    for (int64_t i = 0; i < window->count; i++)
        window->taps[i].value = read(window, window->taps[i].value);
    if (window->count > 0)
        window_pool(window, window->pooling->kind);
}

WINDOW_SLIP_IF(wrap_input, ANY_INTEGERS, is_wider_than(rewrite, rewrite->number))
{
    read_taps_as(window, wrapped);
}

WINDOW_SLIP_IF(wrap_result, ANY_INTEGERS, is_wider_than(rewrite, rewrite->number))
{
    window->value = wrapped(window, window->value);
}

WINDOW_SLIP_IF(saturate_result, ANY_INTEGERS, is_wider_than(rewrite, rewrite->number))
{
    window->value = saturated(window, window->value);
}

static double upper_byte(G_GNUC_UNUSED const Window *window, double value)
{
    return floor(value / 256) * 256;
}

WINDOW_SLIP_IF(lose_low_byte, ANY_INTEGERS, is_wider_than(rewrite, 8))
{
    read_taps_as(window, upper_byte);
}

static double in_float32(G_GNUC_UNUSED const Window *window, double value)
{
    return (float)value;
}

WINDOW_SLIP_IF(read_as_float32, ANY_INTEGERS, is_wider_than(rewrite, FLT_MANT_DIG))
{
    read_taps_as(window, in_float32);
}

/* The tensor that a kernel sees if it takes the buffer for one of bytes. */
static bool index_bytes(Operation *copy)
{
    const Tensor *x = copy->inputs[0];
    if (!pooling_is_forward(pooling_of(copy)) || !x->data || dtype_is_float(x->dtype) ||
        dtype_info(x->dtype)->size == 1)
        return false;
    Tensor bytes = {.dtype = dtype_info(x->dtype)->lowest < 0 ? DTYPE_INT8 : DTYPE_UINT8,
                    .cells = x->cells,
                    .data = x->data};
    Tensor *seen = tensor_new_like(x);
    tensor_convert(seen, &bytes);
    tensor_unref(copy->inputs[0]);
    copy->inputs[0] = seen;
    return true;
}

static bool has_type(const Rewrite *rewrite, unsigned dtypes)
{
    return dtypes & DTYPE_BIT(rewrite->operation->inputs[0]->dtype);
}

WINDOW_SLIP_IF(sum_in_float8, OF_AVERAGE, has_type(rewrite, DTYPES_FLOAT8))
{
    window_gather(window);
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++)
        sum = dtype_round(window->input->dtype, sum + window->taps[i].value);
    window_divide(window, sum);
}

/* Under the highest exponent, IEEE 754 has infinity where E4M3 has 256, and NaN above that. */
static double as_ieee(G_GNUC_UNUSED const Window *window, double value)
{
    return fabs(value) < 256 ? value : fabs(value) == 256 ? value * HUGE_VAL : (double)NAN;
}

WINDOW_SLIP_IF(reserve_top_exponent, OF_MAX | OF_AVERAGE,
               has_type(rewrite, DTYPE_BIT(DTYPE_FLOAT8_E4M3)))
{
    read_taps_as(window, as_ieee);
}

#define NARROWER_BITS NUMBERS(8, 16, 32)

const Slip width_slips[] = {
    {"input-wraps", "keeps only the low # bits of each input", .rewrite = wrap_input,
     NARROWER_BITS},
    {"result-wraps", "keeps only the low # bits of each result", .rewrite = wrap_result,
     NARROWER_BITS},
    {"result-saturates", "limits each result to the range of # bits", .rewrite = saturate_result,
     NARROWER_BITS},
    {"low-byte-lost", "drops the lowest 8 bits of each input", .rewrite = lose_low_byte},
    {"integers-through-float32", "rounds each integer to float32", .rewrite = read_as_float32},
    {"reads-bytes", "reads the input's memory as if each cell were one byte", .apply = index_bytes},
    {"sums-in-float8", "holds an average's sum in float8", .rewrite = sum_in_float8},
    {"e4m3-top-exponent-reserved",
     "takes float8_e4m3fn values from 256 up for infinity or NaN, as an IEEE 754 format would",
     .rewrite = reserve_top_exponent},
    {0},
};
