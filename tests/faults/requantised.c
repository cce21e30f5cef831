/* Backends, faulty and legal, that give a pooling's output its own scale and zero point. Each has
 * arithmetic of its own, in float32 or in integers, as a real kernel would. */
#include <math.h>

#include "tests/faults/catalogue.h"

typedef struct {
    const Window *window; /* with its taps */
    int64_t total;        /* their sum or maximum, less the zero point of each */
    int64_t count;        /* that it is divided by */
    float sx, sy;
    int32_t zx, zy;
} Pooled;

/* Gives the stored value, which is then saturated. */
typedef double Requantiser(Pooled pooled);

static Pooled pooled_at(const Window *window)
{
    const Tensor *x = window->input, *y = window->rewrite->operation->outputs[0];
    bool selects = window->pooling->kind == POOLING_MAX;
    Pooled pooled = {window,
                     selects ? INT32_MIN : 0,
                     selects ? 1 : (int64_t)window->divisor,
                     (float)x->scale,
                     (float)y->scale,
                     (int32_t)x->zero_point,
                     (int32_t)y->zero_point};
    for (int64_t i = 0; i < window->count; i++) {
        int64_t tap = (int64_t)window->taps[i].value - pooled.zx;
        pooled.total = selects ? MAX(pooled.total, tap) : pooled.total + tap;
    }
    return pooled;
}

static void requantise_with(const Operation *operation, Result *result, Requantiser *requantiser)
{
    const Rewrite all = {operation, result, .end = result->outputs[0]->cells};
    g_auto(Window) window = window_walk(&all);
    for (int64_t cell = 0; cell < all.end; cell++) {
        window_visit(&window, cell);
        if (window.count > 0)
            tensor_set(result->outputs[0], cell, requantiser(pooled_at(&window)));
    }
}

/* Defines the `rewrite` NAME. The body that follows is its Requantiser. */
#define REQUANTISER(name)                                                                          \
    static Requantiser name##_of;                                                                  \
    static void name(const Operation *operation, Result *result)                                   \
    {                                                                                              \
        requantise_with(operation, result, name##_of);                                             \
    }                                                                                              \
    static double name##_of(Pooled p)

static float steps(Pooled p)
{
    return (float)p.total * (p.sx / (p.sy * (float)p.count));
}

/* value * factor, by a multiplier of so many bits and a shift that rounds halves up. */
static double multiply_and_shift(int64_t value, double factor, int bits)
{
    int exponent = 0;
    long double multiplier = round(ldexp(frexp(factor, &exponent), bits));
    return (double)floorl(ldexpl((long double)value * multiplier, exponent - bits) + 0.5L);
}

static double factor_of(Pooled p)
{
    return (double)p.sx / (double)p.sy / (double)p.count;
}

/* The same in 31 bits, rounded after the product and again after the shift. */
static double multiply_then_shift(int64_t value, double factor)
{
    int exponent = 0;
    double fraction = frexp(factor, &exponent);
    if (exponent >= 0)
        return multiply_and_shift(value, factor, 31);
    return round(ldexp(multiply_and_shift(value, fraction, 31), exponent));
}

REQUANTISER(by_one_float)
{
    return rintf(steps(p)) + (float)p.zy;
}

REQUANTISER(by_dequantising)
{
    const Window *window = p.window;
    bool selects = window->pooling->kind == POOLING_MAX;
    float pooled = selects ? -INFINITY : 0;
    for (int64_t i = 0; i < window->count; i++) {
        float tap = (float)(window->taps[i].value - p.zx) * p.sx;
        pooled = selects ? fmaxf(pooled, tap) : pooled + tap;
    }
    return rintf(pooled * (1 / (float)p.count) * (1 / p.sy) + (float)p.zy);
}

REQUANTISER(by_folded_bias)
{
    const Window *window = p.window;
    int64_t taps = window->pooling->kind == POOLING_MAX ? 1 : window->count;
    float factor = p.sx / (p.sy * (float)p.count);
    float bias = (float)p.zy - (float)(taps * p.zx) * factor;
    return roundf((float)(p.total + taps * p.zx) * factor + bias);
}

REQUANTISER(by_one_shift)
{
    return multiply_and_shift(p.total, factor_of(p), 31) + p.zy;
}

REQUANTISER(by_two_roundings)
{
    return multiply_then_shift(p.total, factor_of(p)) + p.zy;
}

REQUANTISER(keep_input_parameters)
{
    return round((double)p.total / (double)p.count) + p.zx;
}

REQUANTISER(keep_input_scale)
{
    p.sy = p.sx;
    return by_one_float_of(p);
}

REQUANTISER(add_input_zero_point)
{
    p.zy = p.zx;
    return by_one_float_of(p);
}

REQUANTISER(add_no_zero_point)
{
    return rintf(steps(p));
}

REQUANTISER(subtract_no_zero_point)
{
    p.total += p.zx * (p.window->pooling->kind == POOLING_MAX ? 1 : p.window->count);
    return by_one_shift_of(p);
}

REQUANTISER(invert_scales)
{
    float sx = p.sx;
    p.sx = p.sy;
    p.sy = sx;
    return by_one_float_of(p);
}

REQUANTISER(pad_with_code_zero)
{
    p.total -= (p.count - p.window->count) * p.zx;
    return by_one_float_of(p);
}

REQUANTISER(truncate_steps)
{
    return truncf(steps(p)) + (float)p.zy;
}

REQUANTISER(shift_without_rounding)
{
    return floor((double)p.total * factor_of(p)) + p.zy;
}

REQUANTISER(cast_stored_value)
{
    return truncf(steps(p) + (float)p.zy);
}

REQUANTISER(average_then_rescale)
{
    p.total = llround((double)p.total / (double)p.count);
    p.count = 1;
    return by_one_float_of(p);
}

REQUANTISER(divide_then_rescale)
{
    p.total /= p.count;
    p.count = 1;
    return by_one_float_of(p);
}

REQUANTISER(rescale_then_divide)
{
    return round(multiply_and_shift(p.total, (double)p.sx / (double)p.sy, 31) / (double)p.count) +
           p.zy;
}

REQUANTISER(add_rounded_bias)
{
    return multiply_then_shift(p.total + p.count * p.zx, factor_of(p)) + p.zy -
           roundf((float)p.zx * p.sx / p.sy);
}

REQUANTISER(multiply_by_a_byte)
{
    return multiply_and_shift(p.total, factor_of(p), 8) + p.zy;
}

REQUANTISER(wrap_result)
{
    const DtypeInfo *type = dtype_info(p.window->input->dtype);
    int64_t lowest = (int64_t)type->lowest, mask = (int64_t)type->highest - lowest;
    return (double)((((int64_t)by_one_float_of(p) - lowest) & mask) + lowest);
}

REQUANTISER(sum_in_16_bits)
{
    p.total = ((p.total + 0x8000) & 0xffff) - 0x8000;
    return by_one_shift_of(p);
}

REQUANTISER(forget_last_cell)
{
    if (p.window->count > 1)
        p.total -= (int64_t)p.window->taps[p.window->count - 1].value - p.zx;
    return by_one_shift_of(p);
}

static void keep_axes(Case *copy)
{
    case_set_bool(copy, "keep_dims", true);
}

/* A float32 sum of a large plane may be several steps off, which a definition that adds integers
 * does not allow. */
static bool may_sum_in_float(const Operation *operation)
{
    return !pooling_of(operation)->sums_integers ||
           operation->inputs[0]->cells <= 64 * operation->outputs[0]->cells;
}

static bool counts_padding(const Operation *operation)
{
    return pool_of(operation)->count_padding;
}

#define QDQ_AVERAGES "onnx/*AveragePool"
#define ALL_REQUANTISED "onnx/*MaxPool onnx/*AveragePool onnxruntime/* tflite/MEAN"
#define IN(operators) .scope = (operators), .from[TRAIT_REQUANTISED] = 1

const Specimen requantisation_faults[] = {
    {"maximum-keeps-input-parameters", "ignores the scale and zero point of a maximum's output",
     "Glow", IN("onnx/MaxPool"), .rewrite = keep_input_parameters,
     .cause = "output-quantization-ignored"},
    {"output-scale-unread", "takes the output's scale to be the input's", IN("onnxruntime/*"),
     .rewrite = keep_input_scale, .cause = "output-scale-ignored"},
    {"one-zero-point", "takes the output's zero point to be the input's", IN("tflite/MEAN"),
     .rewrite = add_input_zero_point, .cause = "input-zero-point-reused"},
    {"symmetric-output", "takes the output's zero point to be 0", IN("onnx/*MaxPool"),
     .rewrite = add_no_zero_point, .cause = "output-zero-point-ignored"},
    {"symmetric-input", "takes the input's zero point to be 0",
     IN("tflite/MEAN onnx/GlobalMaxPool"), .rewrite = subtract_no_zero_point,
     .cause = "input-zero-point-ignored"},
    {"scales-exchanged", "divides the scales the wrong way round", IN("tflite/MEAN"),
     .rewrite = invert_scales, .cause = "scale-ratio-inverted"},
    {"pads-with-code-zero", "fills counted padding with the stored 0",
     IN("onnxruntime/QLinearAveragePool"), .when = counts_padding, .rewrite = pad_with_code_zero,
     .cause = "pads-with-stored-zero"},
    {"steps-truncated", "casts the rescaled value before it adds the zero point", IN(QDQ_AVERAGES),
     .rewrite = truncate_steps, .cause = "rescaling-truncates"},
    {"shift-unrounded", "shifts its product without adding a half", IN("tflite/MEAN"),
     .rewrite = shift_without_rounding, .cause = "rescaling-floors"},
    {"stored-value-cast", "casts the float result to its type", IN("onnxruntime/*"), .dtypes = INT8,
     .rewrite = cast_stored_value, .cause = "rescaling-casts"},
    {"pools-then-requantises", "runs its integer average, and requantises that", IN(QDQ_AVERAGES),
     .rewrite = average_then_rescale, .cause = "rounds-before-rescaling"},
    {"integer-division-first", "divides the sum as an integer, then rescales", IN("tflite/MEAN"),
     .rewrite = divide_then_rescale, .cause = "truncates-before-rescaling"},
    {"sum-rescaled-first", "rescales the sum to an integer, then divides",
     IN("onnxruntime/QLinearAveragePool"), .rewrite = rescale_then_divide,
     .cause = "rounds-rescaled-sum"},
    {"tflite-rounding-for-onnx", "requantises an ONNX model with TFLite's two roundings",
     IN(QDQ_AVERAGES), .rewrite = by_two_roundings, .cause = "multiplier-rounds-twice"},
    {"bias-rounded", "folds both zero points into an integer bias", "LiteRT", IN("tflite/MEAN"),
     .rewrite = add_rounded_bias, .cause = "zero-point-rounded-apart"},
    {"byte-multiplier", "has a multiplier of 8 bits", IN("tflite/MEAN"),
     .rewrite = multiply_by_a_byte, .cause = "short-multiplier:8"},
    {"requantised-result-wraps", "stores the low bits of a result that is out of range",
     IN("onnx/*MaxPool onnxruntime/*"), .rewrite = wrap_result, .cause = "output-wraps"},
    {"mean-sum-in-16-bits", "holds the sum of a plane of bytes in 16 bits", IN("tflite/MEAN"),
     .dtypes = INT8, .rewrite = sum_in_16_bits, .cause = "sum-wraps:16"},
    {"mean-loses-last-cell", "leaves the last cell out of a plane of more than 256",
     IN("tflite/MEAN"), .from[TRAIT_TAPS] = 257, .rewrite = forget_last_cell,
     .cause = "last-tap-lost"},
    {"same-scale-kernel-undilated", "has a kernel for equal scales, which knows no dilation",
     "OpenCV", IN("onnx/MaxPool"), .from[TRAIT_KEPT_QUANTISATION] = 1,
     IGNORES_OR("dilations", "dilation-ignored")},
    {"rescaling-kernel-floors-size", "has a kernel for unequal scales, which knows no ceil mode",
     IN("onnx/AveragePool"), .from[TRAIT_CHANGED_QUANTISATION] = 1, IGNORES("ceil_mode")},
    {"mean-keeps-axes", "does not read keep_dims, and keeps the axes", .scope = "tflite/MEAN",
     .misread = keep_axes, .cause = "pooled-axes-kept"},
    {0},
};

const Specimen legal_requantisers[] = {
    {"requantises-by-one-float", "multiplies an integer sum by one float", IN(ALL_REQUANTISED),
     .rewrite = by_one_float},
    {"requantises-by-dequantising", "pools in float32, with reciprocals, and rounds last",
     IN(ALL_REQUANTISED), .when = may_sum_in_float, .rewrite = by_dequantising},
    {"requantises-with-a-bias", "folds both zero points into a float bias", IN(ALL_REQUANTISED),
     .rewrite = by_folded_bias},
    {"requantises-by-one-shift", "has a 31-bit multiplier, and rounds once with halves up",
     IN(ALL_REQUANTISED), .rewrite = by_one_shift},
    {0},
};
