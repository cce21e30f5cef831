/* Faults in sums: their divisors, their integer rounding and their precision. */
#include <math.h>

#include "tests/faults/catalogue.h"

static void count_padding(Operation *copy)
{
    pool_of(copy)->count_padding = 1;
}

static void exclude_padding(Operation *copy)
{
    pool_of(copy)->count_padding = 0;
}

static bool is_unpadded(const Operation *operation)
{
    const pp_pool_geometry *geometry = &pooling_of(operation)->geometry;
    bool padded = false;
    for (int axis = 0; axis < axes_of(operation); axis++)
        padded |= geometry->pad_begin[axis] != 0 || geometry->pad_end[axis] != 0;
    return !padded;
}

static void divide_by_kernel(Operation *copy)
{
    count_padding(copy);
    pool_of(copy)->policy.padded_divisor = PP_DIVISOR_KERNEL;
}

static void divide_by(Window *window, double divisor)
{
    if (divisor == window->divisor)
        return;
    window->divisor = divisor;
    window_reduce(window);
}

static void divide_by_extent(Window *window)
{
    double divisor = 1;
    for (int axis = 0; axis < window->place.axes; axis++) {
        const pp_span *span = &window->place.span[axis];
        divisor *= (double)((span->count - 1) * span->step + 1);
    }
    if (!window->pooling->pool.count_padding)
        divide_by(window, divisor);
}

static void leave_depth_unclipped(Window *window)
{
    const pp_span *depth = &window->place.span[0];
    if (window->place.axes == 3 && !window->pooling->pool.count_padding)
        divide_by(window, window->divisor / (double)depth->count * (double)depth->taps);
}

/* Clips the last axis's counted padding at the height's end pad. */
static void clip_at_other_pad(Window *window)
{
    const Pooling *pooling = window->pooling;
    int last = window->place.axes - 1;
    const pp_span *row = row_of(window);
    bool at_end = row->first + row->count * row->step >= pooling->image.size[last + 2];
    int64_t missing = pooling->geometry.pad_end[last] - pooling->geometry.pad_end[0];
    if (at_end && row->count < row->taps && missing > 0 && row->padded - missing >= row->count)
        divide_by(window, window->divisor / (double)row->padded * (double)(row->padded - missing));
}

static void divide_by_nominal_bin(Window *window)
{
    const Pooling *pooling = window->pooling;
    double divisor = 1;
    for (int axis = 2; axis < pooling->image.rank; axis++)
        divisor *=
            ceil((double)pooling->image.size[axis] / (double)pooling->geometry.output.size[axis]);
    divide_by(window, divisor);
}

const Specimen divisor_faults[] = {
    {"overhang-in-divisor", "counts the cells that ceil mode adds beyond the padding",
     "ONNX Runtime", .scope = PYTORCH_AVERAGE,
     POLICY_OR("padded_divisor=kernel", "divides-by-kernel")},
    {"unpadded-divides-by-kernel",
     "divides a short last window by the whole kernel if there are no pads", "IREE",
     .scope = "onnx/AveragePool", .when = is_unpadded, .alter = divide_by_kernel,
     .cause = "divides-by-kernel counts-only-overhang divisor-clipped-at-start-only"},
    {"same-padding-counted", "counts SAME padding, as Caffe would", "OpenCV",
     .scope = "tflite/AVERAGE_POOL_2D", .alter = count_padding,
     .cause = "counts-padding divides-by-kernel"},
    {"backward-divides-by-kernel",
     "divides a gradient by the whole kernel where the window is clipped", "burn",
     .scope = "pytorch/avg_pool?d_backward",
     POLICY_OR("padded_divisor=kernel", "divides-by-kernel")},
    {"ignores-count-include-pad", "never counts padding", .scope = "onnx/AveragePool",
     IGNORES_OR("count_include_pad", "excludes-padding")},
    {"ignores-divisor-override", "never reads divisor_override", .scope = PYTORCH_AVERAGE,
     IGNORES("divisor_override")},
    {"openvino-clips-divisor", "leaves out an overhang that OpenVINO counts",
     .scope = "openvino/AvgPool", POLICY("padded_divisor=padded")},
    {"caffe-excludes-padding", "leaves out padding that Caffe counts", .scope = "caffe/Pooling",
     .alter = exclude_padding, .cause = "excludes-padding"},
    {"divisor-counts-holes", "divides a dilated window by its extent", .scope = "onnx/AveragePool",
     .window = divide_by_extent, .cause = "divides-by-extent"},
    {"divisor-depth-unclipped", "clips the divisor's height and width, but not its depth",
     .scope = "onnx/AveragePool", .window = leave_depth_unclipped},
    {"divisor-clipped-at-other-pad", "clips counted padding at the end pad of another axis",
     .scope = "onnx/AveragePool", .from = {[TRAIT_COUNT_PADDING] = 1}, .window = clip_at_other_pad},
    {"adaptive-nominal-divisor", "divides every adaptive window by one size",
     .scope = "pytorch/adaptive_avg_pool?d", .window = divide_by_nominal_bin,
     .cause = "adaptive-nominal-divisor"},
    {0},
};

static void round_half_up(Window *window)
{
    window->value = floor(window_sum(window) / window->divisor + 0.5);
}

static void shift_if_power_of_two(Window *window)
{
    int64_t taps = (int64_t)window->divisor;
    if ((taps & (taps - 1)) == 0)
        window->value = (double)((int64_t)window_sum(window) >> __builtin_ctzll((uint64_t)taps));
}

static void wrap_sum_at_16_bits(Window *window)
{
    window->value = round(fmod(window_sum(window), 65536) / window->divisor);
}

static void saturate_sum_at_16_bits(Window *window)
{
    window->value = round(CLAMP(window_sum(window), INT16_MIN, INT16_MAX) / window->divisor);
}

static void multiply_by_short_reciprocal(Window *window)
{
    window->value = round(window_sum(window) * round(4096 / window->divisor) / 4096);
}

static void round_each_row(Window *window)
{
    int64_t width = row_of(window)->count;
    double total = 0, row = 0;
    for (int64_t i = 0; i < window->count; i++) {
        row += window->taps[i].value;
        if ((i + 1) % width == 0) {
            total += round(row / (double)width);
            row = 0;
        }
    }
    window->value = round(total * (double)width / window->divisor);
}

static double as_signed(double value)
{
    return value > INT8_MAX ? value - 256 : value;
}

static void compare_as_signed(Window *window)
{
    window_map(window, as_signed);
    window->value += window->value < 0 ? 256 : 0;
}

static void start_at_minus_127(Window *window)
{
    window->value = fmax(window->value, -INT8_MAX);
}

static void forget_input_zero_point(Operation *copy)
{
    pool_of(copy)->input_zero_point = 0;
}

static void wrap_output(Window *window)
{
    window_reduce(window);
    window->value -= 256 * floor((window->value + 128) / 256);
}

static void clamp_at_stored_zero(Operation *copy)
{
    pp_pool *pool = pool_of(copy);
    if (pool->clamp && pool->clamp_low == (float)copy->inputs[0]->zero_point)
        pool->clamp_low = 0;
}

#define TFLITE_AVERAGE .scope = "tflite/AVERAGE_POOL_2D"

const Specimen integer_faults[] = {
    {"integer-truncation", "truncates where TFLite rounds", "TVM", TFLITE_AVERAGE, .dtypes = INT8,
     POLICY("integer_rounding=toward_zero")},
    {"integer-half-even", "rounds halves to even", TFLITE_AVERAGE, .dtypes = DTYPES_BYTES,
     POLICY("integer_rounding=float_even")},
    {"integer-half-up", "rounds negative halves upward", TFLITE_AVERAGE, .dtypes = INT8,
     .window = round_half_up, .cause = "halves-up"},
    {"shift-for-division", "divides by a power of two with a bare shift", TFLITE_AVERAGE,
     .dtypes = DTYPES_BYTES, .window = shift_if_power_of_two, .cause = "shift-floors"},
    {"onednn-half-away", "rounds halves away from zero where oneDNN rounds to even",
     .scope = "onednn/*", .dtypes = DTYPES_BYTES,
     POLICY_OR("integer_rounding=half_away", "integer_rounding=fixed_point")},
    {"sum-wraps-at-16-bits", "holds a uint8 sum in 16 bits", "TFLite", TFLITE_AVERAGE,
     .dtypes = UINT8, .window = wrap_sum_at_16_bits, .cause = "sum-wraps:16"},
    {"sum-saturates-at-16-bits", "saturates an int8 sum at 16 bits", TFLITE_AVERAGE, .dtypes = INT8,
     .window = saturate_sum_at_16_bits, .cause = "sum-saturates:16"},
    {"short-reciprocal", "multiplies by a 12-bit reciprocal", TFLITE_AVERAGE,
     .dtypes = DTYPES_BYTES, .window = multiply_by_short_reciprocal,
     .cause = "short-reciprocal:12"},
    {"rounds-each-row", "averages rows first, and rounds twice", TFLITE_AVERAGE,
     .dtypes = DTYPES_BYTES, .window = round_each_row, .cause = "rounds-each-row"},
    {"uint8-compared-signed", "compares uint8 with a signed instruction", .scope = "onnx/MaxPool",
     .dtypes = UINT8, .window = compare_as_signed, .cause = "wrong-signedness"},
    {"int8-starts-at-minus-127", "starts an int8 maximum at -127", .scope = "onnx/MaxPool",
     .dtypes = INT8, .window = start_at_minus_127, .cause = "starts-at:*"},
    {"forgets-zero-point", "does not subtract the input's zero point", .scope = "tosa/AVG_POOL2D",
     .dtypes = INT8, .alter = forget_input_zero_point,
     .cause = "input-zero-point-ignored ignores:input_zp"},
    {"output-wraps", "wraps where adding the output's zero point must saturate",
     .scope = "tosa/AVG_POOL2D", .dtypes = INT8, .window = wrap_output, .cause = "output-wraps"},
    {"relu-at-stored-zero", "clamps at the stored 0, not at the zero point", .scope = "tflite/*",
     .dtypes = DTYPES_BYTES, .alter = clamp_at_stored_zero, .cause = "clamps-at-stored-zero"},
    {0},
};

static double sum_in(const Window *window, Dtype dtype)
{
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++)
        sum = dtype_round(dtype, sum + window->taps[i].value);
    return sum;
}

static void sum_in_own_type(Window *window)
{
    window->value = sum_in(window, window->input->dtype) / window->divisor;
}

static void sum_in_float32(Window *window)
{
    window->value = (float)(sum_in(window, DTYPE_FLOAT32) / window->divisor);
}

static void narrow_before_dividing(Window *window)
{
    window->value = dtype_round(DTYPE_FLOAT16, window_sum(window)) / window->divisor;
}

static void narrow_reciprocal(Window *window)
{
    window->value = window_sum(window) * dtype_round(DTYPE_FLOAT16, 1 / window->divisor);
}

static double truncated(double value, int digits)
{
    int exponent = 0;
    double fraction = frexp(value, &exponent);
    return ldexp(trunc(ldexp(fraction, digits)), exponent - digits);
}

static void truncate_to_bfloat16(Window *window)
{
    double mean = window_sum(window) / window->divisor, least = 0x1p-133;
    window->value = fabs(mean) < 0x1p-126 ? trunc(mean / least) * least : truncated(mean, 8);
}

static void approximate_reciprocal(Window *window)
{
    window->value = window_sum(window) * truncated(1 / window->divisor, 14);
}

static void square_in_float16(Window *window)
{
    if (window->pooling->pool.exponent != 2)
        return;
    double sum = 0;
    for (int64_t i = 0; i < window->count; i++)
        sum += dtype_round(DTYPE_FLOAT16, window->taps[i].value * window->taps[i].value);
    window->value = sqrt(sum);
}

static double through_float32(double value)
{
    return (float)value;
}

static double through_ten_bits(double value)
{
    return truncated(value, 11);
}

static void read_as_float32(Window *window)
{
    window_map(window, through_float32);
}

static void read_ten_bits(Window *window)
{
    window_map(window, through_ten_bits);
}

const Specimen precision_faults[] = {
    {"float16-accumulator", "holds the sum in float16", "ncnn",
     .scope = "onnx/*AveragePool pytorch/adaptive_avg_pool?d", .dtypes = FLOAT16,
     .window = sum_in_own_type, .cause = "narrow-accumulator"},
    {"bfloat16-accumulator", "holds the sum in bfloat16", .scope = "onnx/*AveragePool",
     .dtypes = BFLOAT16, .window = sum_in_own_type, .cause = "narrow-accumulator"},
    {"float64-summed-in-float32", "holds a float64 sum in float32", .scope = "onnx/*AveragePool",
     .dtypes = FLOAT64, .window = sum_in_float32, .cause = "float32-accumulator"},
    {"narrows-before-dividing", "stores the float32 sum as float16, then divides",
     .scope = "onnx/GlobalAveragePool", .dtypes = FLOAT16, .window = narrow_before_dividing,
     .cause = "sum-narrowed narrow-accumulator"},
    {"float16-reciprocal", "multiplies by a float16 reciprocal", .scope = "onnx/AveragePool",
     .dtypes = FLOAT16, .window = narrow_reciprocal, .cause = "reciprocal-narrowed"},
    {"bfloat16-truncated", "truncates to bfloat16 instead of rounding", .scope = PYTORCH_AVERAGE,
     .dtypes = BFLOAT16, .window = truncate_to_bfloat16, .cause = "result-truncated"},
    {"approximate-reciprocal", "uses the processor's 14-bit reciprocal unrefined",
     .scope = "onnx/AveragePool", .dtypes = FLOAT32, .window = approximate_reciprocal},
    {"squares-in-float16", "squares in float16, which overflows from 256", .scope = "onnx/*LpPool",
     .dtypes = FLOAT16, .window = square_in_float16, .cause = "narrow-accumulator"},
    {"float64-maximum-in-float32", "takes a float64 maximum in float32", .scope = "onnx/MaxPool",
     .dtypes = FLOAT64, .window = read_as_float32, .cause = "reads-float32"},
    {"average-by-tensor-cores", "averages float32 as a convolution with 10-bit operands",
     .scope = "onnx/AveragePool", .dtypes = FLOAT32, .window = read_ten_bits},
    {"boxes-in-float16", "computes sample positions in float16", .scope = "onnx/RoiAlign",
     .dtypes = FLOAT16, POLICY_OR("precision=float16", "precision=element")},
    {0},
};
