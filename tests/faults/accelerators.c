/* Fixed-function hardware with a profile: its arithmetic, and faults that a tolerance could hide. */
#include "tests/faults/accelerators.h"

#include <math.h>

#include "tests/faults/catalogue.h"

static double centred_sum(const Window *window)
{
    return window_sum(window) - (double)window->count * window->pooling->pool.input_zero_point;
}

static void give(Window *window, double quotient)
{
    window->value = quotient + window->pooling->pool.output_zero_point;
}

/* What every faulty one below computes with. */
static void multiply_and_shift(Window *window)
{
    if (window->pooling->kind == POOLING_MAX) {
        window_reduce(window);
        return;
    }
    double one = window->input->dtype == DTYPE_INT16 ? 0x1p24 : 0x1p16;
    give(window, floor(centred_sum(window) * round(one / window->divisor) / one + 0.5));
}

static void cut_and_shift(Window *window)
{
    give(window, floor(centred_sum(window) * floor(0x1p14 / window->divisor) / 0x1p14));
}

static void divide_down(Window *window)
{
    give(window, floor(centred_sum(window) / window->divisor));
}

static void divide_halves_up(Window *window)
{
    give(window, floor((2 * centred_sum(window) + window->divisor) / (2 * window->divisor)));
}

static void divide_halves_even(Window *window)
{
    give(window, nearbyint(centred_sum(window) / window->divisor));
}

static void divide_twice(Window *window)
{
    double width = (double)row_of(window)->count;
    give(window, round(round(centred_sum(window) / width) / (window->divisor / width)));
}

static bool has_kernel(const Window *window, int64_t height, int64_t width)
{
    const pp_pool_axis *axis = window->pooling->pool.axis;
    return axis[0].kernel == height && axis[1].kernel == width;
}

static void garble_beyond_limits(Window *window)
{
    const Pooling *pooling = window->pooling;
    int64_t side = pooling->pool.axis[0].kernel;
    bool fits = has_kernel(window, side, side);
    for (int axis = 0; axis < 2; axis++)
        fits &= MAX(pooling->geometry.pad_begin[axis], pooling->geometry.pad_end[axis]) < side;
    multiply_and_shift(window);
    window->value = fits ? window->value : 0;
}

static void lose_last_tap(Window *window)
{
    window->count -= window->count > 1;
    multiply_and_shift(window);
}

static void lose_last_tap_of_8x8(Window *window)
{
    (has_kernel(window, 8, 8) ? lose_last_tap : multiply_and_shift)(window);
}

static void lose_last_tap_of_7x5(Window *window)
{
    (has_kernel(window, 7, 5) ? lose_last_tap : multiply_and_shift)(window);
}

static void skip_last_column(Window *window)
{
    int64_t width = row_of(window)->count, kept = 0;
    for (int64_t tap = 0; tap < window->count; tap++)
        if (tap % width < width - 1)
            window->taps[kept++] = window->taps[tap];
    window->count = kept;
}

static void sum_without_last_column(Window *window)
{
    skip_last_column(window);
    multiply_and_shift(window);
}

static void lose_last_column(Window *window)
{
    if (row_of(window)->count > 1) {
        skip_last_column(window);
        window->divisor = (double)window->count;
    }
    multiply_and_shift(window);
}

static void lose_first_row(Window *window)
{
    int64_t width = row_of(window)->count;
    if (window->count > width) {
        window->taps += width;
        window->count -= width;
    }
    window_reduce(window);
}

static void misread_table_at_49(Window *window)
{
    window->divisor -= window->divisor == 49;
    multiply_and_shift(window);
}

static void divide_by_kernel(Window *window)
{
    window->divisor = (double)(window->place.span[0].taps * window->place.span[1].taps);
    multiply_and_shift(window);
}

static void sum_in_13_bits(Window *window)
{
    double sum = centred_sum(window);
    window->taps[0].value += CLAMP(sum, -4096, 4095) - sum;
    multiply_and_shift(window);
}

static void add_a_whole_step(Window *window)
{
    multiply_and_shift(window);
    window->value++;
}

static void lose_low_bit(Window *window)
{
    window_reduce(window);
    window->value = 2 * floor(window->value / 2);
}

static void fail_at_widest_pad(Window *window)
{
    const Pooling *pooling = window->pooling;
    int64_t side = pooling->pool.axis[1].kernel;
    bool widest = side > 4 && pooling->geometry.pad_end[1] == side - 1;
    (widest ? divide_by_kernel : multiply_and_shift)(window);
}

/* One multiplier holds both scales and the divisor. `half` is added before the shift. */
static void requantise(const Operation *operation, Result *result, int bits, double half,
                       void (*lose)(Window *window))
{
    const Tensor *x = operation->inputs[0], *y = operation->outputs[0];
    const Rewrite all = {operation, result, .end = y->cells};
    g_auto(Window) window = window_walk(&all);
    for (int64_t cell = 0; cell < all.end; cell++) {
        window_visit(&window, cell);
        if (lose)
            lose(&window);
        int shift = 0;
        double multiplier = round(ldexp(frexp(x->scale / y->scale / window.divisor, &shift), bits));
        double steps = floor(ldexp(centred_sum(&window) * multiplier, shift - bits) + half);
        tensor_set(result->outputs[0], cell, steps + (double)y->zero_point);
    }
}

static void requantise_in_12_bits(const Operation *operation, Result *result)
{
    requantise(operation, result, 12, 0.5, NULL);
}

static void requantise_down(const Operation *operation, Result *result)
{
    requantise(operation, result, 31, 0, NULL);
}

static void requantise_a_column_less(const Operation *operation, Result *result)
{
    requantise(operation, result, 12, 0.5, skip_last_column);
}

static bool is_requantised(const Operation *operation)
{
    return pooling_of(operation)->requantised.given;
}

#define LIMITS                                                                                     \
    "'dialects':['tflite','tosa'],'max_kernel':8,'max_stride':3,'max_size':64,'max_channels':64,"  \
    "'ops':['MAX_POOL_2D','AVERAGE_POOL_2D','MAX_POOL2D','AVG_POOL2D'],'validates':false,"         \
    "'shape_inference':false"
#define BYTES LIMITS ",'dtypes':['int8']"
#define WORDS LIMITS ",'dtypes':['int8','int16']"
#define SQUARES BYTES ",'square_kernels':true,'pad_below_kernel':true"
#define HEADS                                                                                      \
    "'dialects':['onnx'],'ops':['GlobalAveragePool'],'dtypes':['int8'],'spatial_axes':[2],"        \
    "'max_size':16,'features':['output_quantization'],'validates':false,'shape_inference':false"
#define ONE_STEP "'integer_tolerance':1"
#define ROUNDING(rule) "'integer_rounding':'" rule "'"

#define AVERAGES .scope = "*/AVERAGE_POOL_2D */AVG_POOL2D"
#define MAXIMA .scope = "*/MAX_POOL*"

const Accelerator legal_accelerators[] = {
    {{"npu-multiplies-and-shifts", "multiplies a sum by a rounded reciprocal, and shifts", AVERAGES,
      .window = multiply_and_shift},
     WORDS,
     ONE_STEP},
    {{"npu-divides-twice", "divides by the width and then by the height", AVERAGES,
      .window = divide_twice},
     WORDS,
     ONE_STEP},
    {{"npu-cuts-and-shifts", "cuts its reciprocal to 14 bits, and shifts without rounding",
      AVERAGES, .window = cut_and_shift},
     BYTES,
     "'integer_tolerance':2"},
    {{"npu-floors", "rounds down", AVERAGES, .window = divide_down}, WORDS, ROUNDING("floor")},
    {{"npu-halves-up", "rounds halves up", AVERAGES, .window = divide_halves_up},
     WORDS,
     ROUNDING("half_up")},
    {{"npu-halves-even", "rounds halves to even", AVERAGES, .window = divide_halves_even},
     WORDS,
     ROUNDING("half_even")},
    {{"npu-short-multiplier", "requantises with a multiplier of 12 bits", .scope = "*",
      .when = is_requantised, .rewrite = requantise_in_12_bits},
     HEADS,
     ONE_STEP},
    {{"npu-requantises-down", "requantises with a shift that rounds down", .scope = "*",
      .when = is_requantised, .rewrite = requantise_down},
     HEADS,
     ROUNDING("floor")},
    {{"npu-square-kernels", "gives zeros for an oblong kernel, or a pad as large as the kernel",
      .scope = "*", .window = garble_beyond_limits},
     "'dialects':['onnx'],'ops':['MaxPool'],'dtypes':['int8'],'spatial_axes':[2],'max_outputs':1,"
     "'max_kernel':8,'validates':false",
     "'square_kernels':true,'pad_below_kernel':true"},
    {.limits = NULL},
};

const Accelerator faulty_accelerators[] = {
    {{"npu-loses-tap", "never adds a window's last tap", .cause = "last-tap-lost", AVERAGES,
      .window = lose_last_tap},
     WORDS,
     ONE_STEP},
    {{"npu-loses-tap-of-8x8", "never adds the last tap of its largest kernel",
      .cause = "last-tap-lost", AVERAGES, .window = lose_last_tap_of_8x8},
     SQUARES,
     ONE_STEP},
    {{"npu-loses-tap-of-7x5", "never adds the last tap of one oblong kernel",
      .cause = "last-tap-lost", AVERAGES, .window = lose_last_tap_of_7x5},
     BYTES,
     ONE_STEP},
    {{"npu-loses-column", "stops a column short in maxima and averages",
      .cause = "last-column-lost", .scope = "*", .window = lose_last_column},
     WORDS,
     ONE_STEP},
    {{"npu-sums-a-column-less", "sums a column less than it divides by",
      .cause = "last-column-not-summed", AVERAGES, .window = sum_without_last_column},
     SQUARES,
     "'integer_tolerance':2"},
    {{"npu-requantises-a-column-less", "sums a column less than its 12-bit multiplier divides by",
      .cause = "*last-column-not-summed", .scope = "*", .when = is_requantised,
      .rewrite = requantise_a_column_less},
     HEADS,
     ONE_STEP},
    {{"npu-loses-row", "starts a maximum at its second row", .cause = "first-row-lost", MAXIMA,
      .window = lose_first_row},
     SQUARES,
     ONE_STEP},
    {{"npu-table-entry", "has the reciprocal of 48 where that of 49 belongs",
      .cause = "divisor-one-less", AVERAGES, .window = misread_table_at_49},
     SQUARES,
     ONE_STEP},
    {{"npu-one-reciprocal", "has one reciprocal for a layer, that of the whole kernel",
      .cause = "counts-padding divides-by-kernel", AVERAGES, .window = divide_by_kernel},
     WORDS,
     ONE_STEP},
    {{"npu-widest-pad", "counts padding where the last pad is one less than a large kernel",
      .cause = "counts-padding divides-by-kernel", AVERAGES, .window = fail_at_widest_pad},
     SQUARES,
     ONE_STEP},
    {{"npu-narrow-sum", "saturates its sum to 13 bits", AVERAGES, .window = sum_in_13_bits},
     SQUARES,
     ONE_STEP},
    {{"npu-adds-a-step", "adds a step to averages that were already up to one off", AVERAGES,
      .window = add_a_whole_step},
     BYTES,
     ONE_STEP},
    {{"npu-even-maxima", "loses the lowest bit of a maximum, which no tolerance covers", MAXIMA,
      .window = lose_low_bit},
     WORDS,
     ONE_STEP},
    {{"npu-other-rounding", "rounds halves away from zero, and says that it rounds them up",
      .cause = "integer_rounding=half_away integer_rounding=fixed_point", AVERAGES,
      .window = window_reduce},
     BYTES,
     ROUNDING("half_up")},
    {.limits = NULL},
};
