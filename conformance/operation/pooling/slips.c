/* Mistakes in pooling that no dialect makes on purpose, so that no policy stands for them. */
#include "operation/pooling/pooling.h"

#define FOR_EACH_AXIS(each, copy)                                                                  \
    for (pp_pool_axis *first = pooling_of(copy)->pool.axis, *(each) = first;                       \
         (each)-first < pooling_of(copy)->image.rank - 2; (each)++)

static pp_pool *sliding(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    return pooling->pool.windows == PP_WINDOWS_SLIDING ? &pooling->pool : NULL;
}

static bool change(int32_t *field, int32_t value)
{
    bool changes = *field != value;
    *field = value;
    return changes;
}

static bool round_size_up(Operation *copy)
{
    return sliding(copy) && change(&sliding(copy)->ceil_mode, 1);
}

static bool round_size_down(Operation *copy)
{
    return sliding(copy) && change(&sliding(copy)->ceil_mode, 0);
}

static bool count_padding(Operation *copy)
{
    return sliding(copy) && change(&sliding(copy)->count_padding, 1);
}

static bool exclude_padding(Operation *copy)
{
    return sliding(copy) && change(&sliding(copy)->count_padding, 0);
}

static bool divide_by_kernel(Operation *copy)
{
    pp_pool *pool = sliding(copy);
    return pool && change(&pool->count_padding, 1) &&
           change(&pool->policy.padded_divisor, PP_DIVISOR_KERNEL);
}

static bool swap_same_sides(Operation *copy)
{
    pp_pool *pool = sliding(copy);
    if (!pool || (pool->padding != PP_PADDING_SAME_UPPER && pool->padding != PP_PADDING_SAME_LOWER))
        return false;
    pool->padding = PP_PADDING_SAME_UPPER + PP_PADDING_SAME_LOWER - pool->padding;
    return true;
}

/* The pads then go through the formula for explicit ones, unclamped and in C's division. */
static bool pad_same_undilated(Operation *copy)
{
    pp_pool *pool = sliding(copy);
    if (!pool || pool->padding < PP_PADDING_SAME_UPPER)
        return false;
    bool dilated = false;
    FOR_EACH_AXIS (axis, copy)
        dilated |= axis->dilation > 1;
    pool->policy.same_span = PP_SAME_SPAN_UNDILATED;
    pool->policy.same_total = PP_SAME_TOTAL_TRUNCATED;
    pool->policy.auto_size = PP_AUTO_SIZE_FROM_PADS;
    pool->policy.quotient = PP_QUOTIENT_TRUNCATED;
    return dilated;
}

static bool stride_by_one(Operation *copy)
{
    FOR_EACH_AXIS (axis, copy)
        axis->stride = 1;
    return sliding(copy);
}

static bool stride_by_kernel(Operation *copy)
{
    FOR_EACH_AXIS (axis, copy)
        axis->stride = axis->kernel;
    return sliding(copy);
}

static bool swap_pads(Operation *copy)
{
    FOR_EACH_AXIS (axis, copy) {
        int64_t begin = axis->pad_begin;
        axis->pad_begin = axis->pad_end;
        axis->pad_end = begin;
    }
    return sliding(copy);
}

static bool mirror_pads(Operation *copy)
{
    FOR_EACH_AXIS (axis, copy)
        axis->pad_end = axis->pad_begin;
    return sliding(copy);
}

/* ONNX lists all begins and then all ends, where others list a pair for each axis. */
static bool read_pads_in_pairs(Operation *copy)
{
    pp_pool *pool = sliding(copy);
    if (!pool)
        return false;
    const pp_pool given = *pool;
    int64_t axes = pooling_of(copy)->image.rank - 2;
    for (int64_t place = 0; place < 2 * axes; place++) {
        int64_t pad = place < axes ? given.axis[place].pad_begin : given.axis[place - axes].pad_end;
        *(place % 2 ? &pool->axis[place / 2].pad_end : &pool->axis[place / 2].pad_begin) = pad;
    }
    return true;
}

static bool fix_adaptive_windows(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    if (pooling->pool.windows != PP_WINDOWS_ADAPTIVE)
        return false;
    pooling->pool.windows = PP_WINDOWS_SLIDING;
    for (int64_t i = 0; i < pooling->image.rank - 2; i++) {
        pp_pool_axis *axis = &pooling->pool.axis[i];
        int64_t size = pooling->image.size[i + 2];
        if (axis->output < 1)
            return false;
        axis->stride = MAX(size / axis->output, 1);
        axis->kernel = MAX(size - (axis->output - 1) * axis->stride, 1);
    }
    return true;
}

static double at_least_zero(double value)
{
    return value < 0 ? 0 : value;
}

static bool start_at_zero(Operation *copy)
{
    return pooling_of(copy)->kind == POOLING_MAX && slip_map_input(copy, at_least_zero);
}

/* Makes the pads part of the input, as zeros. */
static bool pad_with_zeros(Operation *copy)
{
    Pooling *pooling = pooling_of(copy);
    const Tensor *input = copy->inputs[0];
    if (!sliding(copy) || pooling->kind != POOLING_MAX || !input->data || copy->output_count > 1)
        return false;
    pp_shape wider = pooling->image;
    for (int64_t i = 0; i < wider.rank - 2; i++) {
        int64_t begin = pooling->geometry.pad_begin[i], end = pooling->geometry.pad_end[i];
        if (begin < 0 || end < 0 || begin > INT16_MAX || end > INT16_MAX)
            return false;
        wider.size[i + 2] += begin + end;
        pooling->pool.axis[i].pad_begin = pooling->pool.axis[i].pad_end = 0;
    }
    pp_shape stored = stored_shape(pooling->order, &wider);
    if (shape_equal(&wider, &pooling->image) || !tensor_fits(input->dtype, &stored))
        return false;

    Tensor *padded = tensor_new(input->dtype, &stored);
    pp_view from = logical_view(pooling->order, input), to = logical_view(pooling->order, padded);
    for (int64_t cell = 0; cell < input->cells; cell++) {
        int64_t at[PP_MAX_RANK], source = 0, target = 0;
        shape_coordinates(&from.shape, cell, at);
        for (int64_t i = 0; i < wider.rank; i++) {
            source += at[i] * from.stride[i];
            target += (at[i] + (i < 2 ? 0 : pooling->geometry.pad_begin[i - 2])) * to.stride[i];
        }
        tensor_set(padded, target, tensor_get(input, source));
    }
    pooling->pool.padding = PP_PADDING_EXPLICIT;
    tensor_unref(copy->inputs[0]);
    copy->inputs[0] = padded;
    return true;
}

const Slip pooling_slips[] = {
    {"rounds-size-up", "rounds the output size up where it must be rounded down",
     .apply = round_size_up},
    {"rounds-size-down", "rounds the output size down where it must be rounded up",
     .apply = round_size_down},
    {"counts-padding", "counts padding in an average that must leave it out",
     .apply = count_padding},
    {"excludes-padding", "leaves padding out of an average that must count it",
     .apply = exclude_padding},
    {"divides-by-kernel", "divides by the whole kernel, though padding must not be counted",
     .apply = divide_by_kernel},
    {"same-sides-swapped", "puts the odd cell of SAME padding on the wrong side",
     .apply = swap_same_sides},
    {"same-ignores-dilation",
     "computes SAME padding from the kernel without its dilation, and sizes the output from those "
     "pads",
     .apply = pad_same_undilated},
    {"pads-swapped", "swaps the begin and end pads", .apply = swap_pads},
    {"pads-mirrored", "uses the begin pad at the end too", .apply = mirror_pads},
    {"pads-in-pairs", "reads the pads as a begin and an end for each axis in turn",
     .apply = read_pads_in_pairs},
    {"stride-is-one", "strides by 1", .apply = stride_by_one},
    {"stride-is-kernel", "strides by the kernel's size", .apply = stride_by_kernel},
    {"fixed-adaptive-windows", "uses one kernel and stride in place of adaptive windows",
     .apply = fix_adaptive_windows},
    {"starts-at-zero", "starts the running maximum at zero, so it is never negative",
     .apply = start_at_zero},
    {"pads-with-zeros", "lets padding take part in a maximum, as zeros", .apply = pad_with_zeros},
    {SLIP_READS_FLOAT32},
    {0},
};
