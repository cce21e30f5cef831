/* Faults from public reports, held out from the catalogue. They were chosen, written and labelled
 * before diagnosis was tried on any of them. A report about a system without a dialect here is
 * restated in the nearest one. */
#include <math.h>

#include "operation/columns/columns.h"
#include "tests/faults/align.h"
#include "tests/faults/catalogue.h"

static int64_t input_size(const Pooling *pooling, int axis)
{
    return pooling->image.size[axis + 2];
}

static int64_t output_size(const Pooling *pooling, int axis)
{
    return pooling->geometry.output.size[axis + 2];
}

static int64_t extent_of(const pp_pool_axis *axis)
{
    return (axis->kernel - 1) * axis->dilation + 1;
}

/* Where windows lie. */

static bool is_dense_plane(const Operation *operation)
{
    const pp_pool_axis *axis = pool_of(operation)->axis;
    return axes_of(operation) == 2 && axis[0].dilation == 1 && axis[1].dilation == 1;
}

static void step_columns_by_row_stride(Window *window)
{
    const Pooling *pooling = window->pooling;
    const pp_pool_axis *axis = pooling->pool.axis;
    if (axis[0].stride == axis[1].stride)
        return;
    int64_t start = window->place.number[1] * axis[0].stride - pooling->geometry.pad_begin[1];
    pp_span *span = &window->place.span[1];
    span->first = MAX(start, 0);
    span->count = MIN(start + axis[1].kernel, input_size(pooling, 1)) - span->first;
    window->value = -INFINITY;
    if (span->count > 0) {
        window_gather(window);
        window_reduce(window);
    }
}

static bool has_one_output_on_dense_plane(const Operation *operation)
{
    return operation->output_count == 1 && is_dense_plane(operation);
}

static void take_stride_of_height(Operation *copy)
{
    pool_of(copy)->axis[1].stride = pool_of(copy)->axis[0].stride;
}

static bool pads_same(const Operation *operation)
{
    return pool_of(operation)->padding >= PP_PADDING_SAME_UPPER;
}

static void pad_by_half_kernel(Operation *copy)
{
    pp_pool *pool = pool_of(copy);
    bool upper = pool->padding == PP_PADDING_SAME_UPPER;
    for (int i = 0; i < axes_of(copy); i++) {
        pp_pool_axis *axis = &pool->axis[i];
        int64_t larger = axis->kernel / 2, smaller = (axis->kernel - 1) / 2;
        axis->pad_begin = upper ? larger : smaller;
        axis->pad_end = upper ? smaller : larger;
    }
    pool->padding = PP_PADDING_EXPLICIT;
    pool->ceil_mode = 0;
}

static bool rounds_explicit_size_up(const Operation *operation)
{
    return pool_of(operation)->ceil_mode && pool_of(operation)->padding == PP_PADDING_EXPLICIT;
}

/* A longer end pad adds to the numerator, and changes no maximum. */
static void round_up_twice(Operation *copy)
{
    for (int i = 0; i < axes_of(copy); i++)
        pool_of(copy)->axis[i].pad_end += pool_of(copy)->axis[i].stride - 1;
}

static bool divides_evenly(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    for (int axis = 0; axis < axes_of(operation); axis++)
        if (output_size(pooling, axis) == 0 ||
            input_size(pooling, axis) % output_size(pooling, axis) != 0)
            return false;
    return true;
}

static void interleave_windows(Window *window)
{
    for (int axis = 0; axis < window->place.axes; axis++) {
        window->place.span[axis].first = window->place.number[axis];
        window->place.span[axis].step = output_size(window->pooling, axis);
    }
    window_gather(window);
    window_reduce(window);
}

static bool is_past_64_columns(const Window *window, int64_t tap)
{
    return window->taps[tap].at[1] - row_of(window)->first >= 64;
}

static void stop_at_64_columns(Window *window)
{
    window_lose(window, is_past_64_columns);
}

static void find_edges_in_float(Window *window)
{
    bool moved = false;
    for (int axis = 0; axis < window->place.axes; axis++) {
        int64_t size = input_size(window->pooling, axis), number = window->place.number[axis];
        float windows = (float)output_size(window->pooling, axis);
        int64_t first = (int64_t)floorf((float)(number * size) / windows);
        int64_t count = (int64_t)ceilf((float)((number + 1) * size) / windows) - first;
        pp_span *span = &window->place.span[axis];
        if (count < 1 || (first == span->first && count == span->count))
            continue;
        moved = true;
        window->divisor = window->divisor / (double)span->count * (double)count;
        span->first = first;
        span->count = count;
    }
    if (moved) {
        window_gather(window);
        window_reduce(window);
    }
}

/* Sums and divisors. */

static bool leaves_padding_out(const Operation *operation)
{
    return !pool_of(operation)->count_padding;
}

static void divide_by(Window *window, double divisor)
{
    if (divisor == window->divisor)
        return;
    window->divisor = divisor;
    window_reduce(window);
}

static void clip_divisor_at_begin_pad(Window *window)
{
    const Pooling *pooling = window->pooling;
    double divisor = 1;
    for (int i = 0; i < window->place.axes; i++) {
        const pp_pool_axis *axis = &pooling->pool.axis[i];
        int64_t room =
            input_size(pooling, i) + pooling->geometry.pad_begin[i] - window_start(window, i);
        divisor *= (double)MIN(axis->kernel, (room + axis->dilation - 1) / axis->dilation);
    }
    divide_by(window, divisor);
}

static bool is_dilated(const Operation *operation)
{
    for (int axis = 0; axis < axes_of(operation); axis++)
        if (pool_of(operation)->axis[axis].dilation > 1)
            return true;
    return false;
}

static void count_undilated_window(Window *window)
{
    const Pooling *pooling = window->pooling;
    bool padded = pooling->pool.count_padding;
    double divisor = 1;
    for (int axis = 0; axis < window->place.axes; axis++) {
        int64_t start = window_start(window, axis);
        int64_t limit = input_size(pooling, axis) + (padded ? pooling->geometry.pad_end[axis] : 0);
        int64_t end = MIN(start + pooling->pool.axis[axis].kernel, limit);
        divisor *= (double)(end - (padded ? start : MAX(start, 0)));
    }
    divide_by(window, divisor);
}

static void sum_in_a_byte(Window *window)
{
    double sum = window_sum(window);
    if (sum > UINT8_MAX)
        window->value = round(fmod(sum, 256) / window->divisor);
}

static bool is_l2(const Operation *operation)
{
    return pool_of(operation)->exponent == 2;
}

static void skip_root_of_two_taps(Window *window)
{
    if (window->count == 2)
        window->value = pow(window->taps[0].value, 2) + pow(window->taps[1].value, 2);
}

static bool kernel_exceeds_only_axis(const Operation *operation)
{
    return axes_of(operation) == 1 &&
           pool_of(operation)->axis[0].kernel > input_size(pooling_of(operation), 0);
}

static void leave_zeros(const Operation *operation, Result *result)
{
    (void)operation;
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++)
        tensor_set(result->outputs[0], cell, 0);
}

/* Indices and gradients. */

static bool has_unbatched_indices(const Operation *operation)
{
    return operation->output_count == 2 && pooling_of(operation)->order == AXES_C_SPATIAL;
}

static void keep_batch_axis_of_indices(const Operation *operation, Result *result)
{
    (void)operation;
    result->outputs[1]->shape = logical_shape(AXES_C_SPATIAL, &result->outputs[1]->shape);
}

/* The report's upper bytes held stale data. Here they are 0. */
static void pack_tap_in_bytes(Window *window)
{
    for (const WindowTap *tap = window->taps; tap < window->taps + window->count; tap++) {
        if (tap->index != window->index)
            continue;
        window->index = 0;
        for (int axis = 0; axis < window->place.axes; axis++) {
            int64_t offset = tap->at[axis] - window_start(window, axis);
            window->index |= offset / window->pooling->pool.axis[axis].dilation % 256 << 8 * axis;
        }
        return;
    }
}

static void read_indices_across_planes(Operation *copy)
{
    pool_of(copy)->policy.index = PP_INDEX_TENSOR;
}

static bool has_unequal_dilations(const Operation *operation)
{
    const pp_pool_axis *axis = pool_of(operation)->axis;
    return has_values(operation) && axis[0].dilation != axis[1].dilation;
}

/* Each cell gathers from the windows that could reach its column, by the height's dilation. */
static void search_windows_by_row_dilation(Operation *copy)
{
    const Pooling *pooling = pooling_of(copy);
    const pp_pool_axis *axis = pooling->pool.axis;
    const Tensor *indices = copy->inputs[pooling->index_input];
    Tensor *gradient = own_input(copy, 0);
    int64_t reach = axis[0].dilation * axis[1].kernel - axis[1].stride;
    for (int64_t cell = 0; cell < gradient->cells; cell++) {
        int64_t column = tensor_get_int(indices, cell) % MAX(input_size(pooling, 1), 1);
        int64_t first = MAX((column + axis[1].pad_begin - reach) / axis[1].stride, 0);
        int64_t window = cell % output_size(pooling, 1);
        if (window < first || window > first + MAX(reach, 0))
            tensor_set(gradient, cell, 0);
    }
}

/* Crashes and refusals. */

static bool drops_a_window_with_indices(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    if (operation->output_count < 2 || !pooling->pool.ceil_mode || !has_values(operation))
        return false;
    for (int i = 0; i < axes_of(operation); i++) {
        const pp_pool_axis *axis = &pooling->pool.axis[i];
        int64_t room = input_size(pooling, i) + axis->pad_begin + axis->pad_end - extent_of(axis);
        if ((output_size(pooling, i) - 1) * axis->stride < room)
            return true;
    }
    return false;
}

static bool has_negative_same_total(const Operation *operation)
{
    const Pooling *pooling = pooling_of(operation);
    if (!pads_same(operation) || !has_values(operation))
        return false;
    for (int i = 0; i < axes_of(operation); i++) {
        const pp_pool_axis *axis = &pooling->pool.axis[i];
        if ((output_size(pooling, i) - 1) * axis->stride + extent_of(axis) < input_size(pooling, i))
            return true;
    }
    return false;
}

static bool enlarges(const Operation *operation)
{
    for (int axis = 0; axis < axes_of(operation); axis++)
        if (output_size(pooling_of(operation), axis) > input_size(pooling_of(operation), axis))
            return true;
    return false;
}

static bool has_given_size(const Operation *operation)
{
    return pooling_of(operation)->image_given;
}

/* Columns, of two spatial axes. */

/* The row and column under a cell of the columns, with these pads in front. Returns its plane. */
static int64_t locate_tap(const Columns *columns, const int64_t *pads, int64_t cell, int64_t at[2])
{
    const pp_columns_axis *axis = columns->columns.axis;
    for (int i = 1; i >= 0; i--) {
        at[i] = cell % columns->geometry.windows[i] * axis[i].stride - pads[i];
        cell /= columns->geometry.windows[i];
    }
    for (int i = 1; i >= 0; i--) {
        at[i] += cell % axis[i].kernel * axis[i].dilation;
        cell /= axis[i].kernel;
    }
    return cell;
}

static bool is_within(const int64_t at[2], const int64_t *size)
{
    return at[0] >= 0 && at[0] < size[0] && at[1] >= 0 && at[1] < size[1];
}

/* im2col that tests taps against `bounds`. A read outside the whole tensor gives 0. */
static void unfold_within(const Operation *operation, Result *result, const int64_t *pads,
                          const int64_t *bounds)
{
    const Columns *columns = columns_of(operation);
    const int64_t *size = columns->geometry.image.size + 2;
    const Tensor *image = operation->inputs[0];
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++) {
        int64_t at[2], plane = locate_tap(columns, pads, cell, at);
        int64_t read = is_within(at, bounds) ? (plane * size[0] + at[0]) * size[1] + at[1] : -1;
        tensor_set(result->outputs[0], cell,
                   read >= 0 && read < image->cells ? tensor_get(image, read) : 0);
    }
}

static void bound_by_output_size(const Operation *operation, Result *result)
{
    const pp_columns_geometry *geometry = &columns_of(operation)->geometry;
    unfold_within(operation, result, geometry->pad_begin, geometry->windows);
}

static void pad_width_first(const Operation *operation, Result *result)
{
    const pp_columns_geometry *geometry = &columns_of(operation)->geometry;
    const int64_t pads[] = {geometry->pad_begin[1], geometry->pad_begin[0]};
    if (pads[0] != pads[1])
        unfold_within(operation, result, pads, geometry->image.size + 2);
}

static void add_padding_to_first_cell(const Operation *operation, Result *result)
{
    const Columns *columns = columns_of(operation);
    const int64_t *size = columns->geometry.image.size + 2;
    Tensor *image = result->outputs[0];
    for (int64_t cell = 0; image->cells > 0 && cell < operation->inputs[0]->cells; cell++) {
        int64_t at[2], plane = locate_tap(columns, columns->geometry.pad_begin, cell, at);
        int64_t first = plane * size[0] * size[1];
        if (!is_within(at, size))
            tensor_set(image, first,
                       tensor_get(image, first) + tensor_get(operation->inputs[0], cell));
    }
}

static void swap_dilations(Operation *copy)
{
    pp_columns_axis *axis = columns_of(copy)->columns.axis;
    int64_t height = axis[0].dilation;
    axis[0].dilation = axis[1].dilation;
    axis[1].dilation = height;
}

static void take_dilation_of_width(Operation *copy)
{
    pp_columns_axis *axis = columns_of(copy)->columns.axis;
    axis[0].dilation = axis[1].dilation;
}

/* Boxes. */

static void double_whole_positions(const Operation *operation, Result *result)
{
    redo_align(operation, result, (AlignStyle){.doubles_whole_positions = true});
}

static void sample_once_by_default(Case *copy)
{
    if (!json_object_object_get(copy->attributes, "sampling_ratio"))
        case_set_int(copy, "sampling_ratio", 1);
}

static bool samples_bin_centres(const Operation *operation)
{
    const pp_roi *roi = &roi_of(operation)->roi;
    return has_values(operation) && roi->aligned && roi->sampling_ratio == 1;
}

/* The first row of samples is right, and the others follow at the width of a bin. */
static void space_rows_by_bin_width(Operation *copy)
{
    const int64_t *pooled = roi_of(copy)->roi.pooled;
    Tensor *boxes = own_input(copy, ROI_BOXES);
    for (int64_t box = 0; pooled[0] > 1 && box < boxes->cells; box += 5) {
        double left = tensor_get(boxes, box + 1), top = tensor_get(boxes, box + 2);
        double width = (tensor_get(boxes, box + 3) - left) / (double)pooled[1];
        double height = (tensor_get(boxes, box + 4) - top) / (double)pooled[0];
        top += (height - width) / 2;
        tensor_set(boxes, box + 2, top);
        tensor_set(boxes, box + 4, top + width * (double)pooled[0]);
    }
}

static void take_one_box_per_image(Operation *copy)
{
    Tensor *gradient = own_input(copy, 0);
    int64_t boxes = gradient->shape.size[0], images = roi_of(copy)->input.size[0];
    if (boxes <= images)
        return;
    for (int64_t cell = gradient->cells / boxes * images; cell < gradient->cells; cell++)
        tensor_set(gradient, cell, 0);
}

const Specimen reported_faults[] = {
    /* https://github.com/Maratyszcza/NNPACK/issues/16 */
    {"columns-by-row-stride", "steps along a row by the height's stride", "NNPACK",
     .scope = "onnx/MaxPool", .when = has_one_output_on_dense_plane, .dtypes = FLOAT32,
     .window = step_columns_by_row_stride, .cause = "stride-of-first-axis-in-kernel"},
    /* https://github.com/PaddlePaddle/X2Paddle/pull/674 */
    {"stride-h-for-both", "takes Caffe's stride_h for both axes", "X2Paddle",
     .scope = "caffe/Pooling", .alter = take_stride_of_height, .cause = "stride-of-first-axis"},
    /* https://github.com/root-project/root/pull/21793 */
    {"same-is-half-kernel", "pads SAME by half the kernel at any stride, the odd cell misplaced",
     "ROOT SOFIE", .scope = "onnx/MaxPool onnx/AveragePool", .when = pads_same,
     .alter = pad_by_half_kernel,
     .cause =
         "same-sides-swapped pads-swapped-in-kernel same-ignores-dilation* same_span=undilated"},
    /* https://github.com/robertknight/rten/pull/1416 */
    {"ceil-taken-twice", "adds the stride less 1 to a numerator that it also rounds up", "RTen",
     .scope = "onnx/MaxPool", .when = rounds_explicit_size_up, .alter = round_up_twice},
    /* https://github.com/riccardomusmeci/mlx-image/issues/16 */
    {"adaptive-interleaved", "reshapes in the wrong order, and so averages strided cells",
     "mlx-image", .scope = "pytorch/adaptive_avg_pool2d", .when = divides_evenly,
     .window = interleave_windows},
    /* https://github.com/flagos-ai/FlagGems/pull/4924, its known limitation */
    {"adaptive-loop-of-64", "ends the inner loop over an adaptive window at 64", "FlagGems",
     .scope = "pytorch/adaptive_avg_pool2d", .window = stop_at_64_columns,
     .cause = "tap-tail-lost:64"},
    /* https://github.com/pytorch/pytorch/pull/84010 */
    {"adaptive-edges-in-float32", "finds the edges of adaptive windows in float32", "PyTorch",
     .scope = "pytorch/adaptive_avg_pool?d pytorch/adaptive_max_pool?d",
     .window = find_edges_in_float},
    /* https://github.com/pytorch/executorch/pull/18616 */
    {"override-needs-padding-counted", "reads divisor_override only under count_include_pad",
     "ExecuTorch", .scope = "pytorch/avg_pool2d", .when = leaves_padding_out,
     .ignores = "divisor_override", .cause = "ignores:divisor_override"},
    /* https://github.com/ROCm/AMDMIGraphX/pull/5007 */
    {"divisor-clipped-at-begin-pad", "takes the begin pad for the end pad in a padded divisor",
     "MIGraphX", .scope = "onnx/AveragePool", .from = {[TRAIT_COUNT_PADDING] = 1},
     .window = clip_divisor_at_begin_pad, .cause = "pads-mirrored-in-kernel"},
    /* https://github.com/llvm/torch-mlir/pull/4671 */
    {"divisor-without-dilation", "clips an undilated window to find a dilated one's divisor",
     "torch-mlir", .scope = "onnx/AveragePool", .when = is_dilated,
     .window = count_undilated_window},
    /* https://github.com/apache/tvm/pull/5089 */
    {"sum-in-a-byte", "does not widen uint8 before it sums", "TVM",
     .scope = "tflite/AVERAGE_POOL_2D", .dtypes = UINT8, .window = sum_in_a_byte,
     .cause = "sum-wraps:8"},
    /* https://github.com/webmachinelearning/webnn-baseline/pull/125 */
    {"two-taps-without-root", "takes no root of an L2 window that holds two cells",
     "WebNN baseline", .scope = "onnx/LpPool", .when = is_l2, .window = skip_root_of_two_taps,
     .cause = "norm-without-root"},
    /* https://github.com/pulp-platform/Deeploy/pull/193, in review */
    {"returns-if-kernel-exceeds-input", "computes nothing for a 1-D kernel that only fits padded",
     "Deeploy", .scope = "onnx/AveragePool", .when = kernel_exceeds_only_axis, .dtypes = FLOAT32,
     .rewrite = leave_zeros, .cause = "output-zero"},
    /* https://github.com/pytorch/pytorch/issues/38986 */
    {"indices-keep-batch-axis", "gives the indices of an unbatched input a batch axis", "PyTorch",
     .scope = "pytorch/max_pool2d", .when = has_unbatched_indices,
     .rewrite = keep_batch_axis_of_indices},
    /* https://github.com/pytorch/pytorch/issues/1197 */
    {"index-packs-tap", "packs the winning tap's place in the kernel into an index's bytes",
     "PyTorch", .scope = "pytorch/max_pool3d", .from = {[TRAIT_SECOND_OUTPUT] = 1},
     .window = pack_tap_in_bytes, .cause = "index-in-window"},
    /* https://github.com/open-mmlab/mmagic/pull/243 */
    {"unpool-without-plane-offset", "reads PyTorch's unpool indices as ONNX's", "MMagic",
     .scope = "pytorch/max_unpool2d", .alter = read_indices_across_planes,
     .cause = "index=tensor index=sample"},
    /* https://github.com/tracel-ai/burn/pull/4466 */
    {"gradient-by-row-dilation", "looks for a column's windows with the height's dilation", "burn",
     .scope = "pytorch/max_pool2d_with_indices_backward", .when = has_unequal_dilations,
     .alter = search_windows_by_row_dilation, .cause = "dilation-of-first-axis-in-kernel"},
    /* https://github.com/pytorch/pytorch/issues/154882 */
    {"crashes-on-dropped-window", "aborts where ceil mode drops a window and indices are wanted",
     "PyTorch", .scope = "pytorch/max_pool2d", .when = drops_a_window_with_indices,
     .mishap = SYMPTOM_CRASH},
    /* https://github.com/Tencent/ncnn/issues/116 */
    {"crashes-on-negative-same", "crashes where SAME padding comes out negative", "ncnn",
     .scope = "tflite/MAX_POOL_2D tflite/AVERAGE_POOL_2D", .when = has_negative_same_total,
     .mishap = SYMPTOM_CRASH},
    /* https://github.com/brainpy/BrainPy/pull/867 */
    {"refuses-to-enlarge", "raises an error for an adaptive output larger than its input",
     "BrainPy", .scope = "pytorch/adaptive_avg_pool?d pytorch/adaptive_max_pool?d",
     .when = enlarges, .refuses = "integer modulo by zero"},
    /* https://github.com/pytorch/pytorch/issues/17004 */
    {"refuses-1d-output-size", "raises an error if a 1-D unpool is given its output size",
     "PyTorch", .scope = "pytorch/max_unpool1d", .when = has_given_size,
     .refuses = "cannot extend output_size"},
    /* https://github.com/google/XNNPACK/pull/7631 */
    {"im2col-bounded-by-output", "tests a tap against the output's size, not the input's",
     "XNNPACK", .scope = "pytorch/unfold", .rewrite = bound_by_output_size},
    /* https://github.com/meta-pytorch/opacus/pull/443 */
    {"unfold-pads-width-first", "counts windows rightly, but gives each axis the other's pad",
     "Opacus", .scope = "pytorch/unfold", .rewrite = pad_width_first,
     .cause = "pad-axes-swapped-in-kernel"},
    /* https://github.com/f-dangel/unfoldNd/issues/30 */
    {"fold-pads-into-first-cell", "adds what falls in the padding to a plane's first cell",
     "unfoldNd", .scope = "pytorch/fold", .rewrite = add_padding_to_first_cell},
    /* https://github.com/deeplearning4j/nd4j/issues/2457 */
    {"im2col-dilations-swapped", "swaps the dilations of height and width", "ND4J",
     .scope = "pytorch/unfold", .alter = swap_dilations,
     .cause = "reverses:dilation dilation-axes-swapped"},
    /* https://github.com/apache/mxnet/pull/6986 */
    {"im2col-dilation-of-width", "passes the width's dilation for both axes", "MXNet",
     .scope = "pytorch/unfold", .alter = take_dilation_of_width, .cause = "dilation-of-last-axis"},
    /* https://github.com/Ignotus/theano-roi-align/issues/2 */
    {"whole-positions-doubled", "takes a cell as both floor and ceiling of a sample that is on it",
     "theano-roi-align", .scope = "onnx/RoiAlign", .when = is_align_average,
     .rewrite = double_whole_positions},
    /* https://github.com/openvinotoolkit/openvino/issues/37826 */
    {"sampling-ratio-defaults-to-one", "takes 1 for a sampling_ratio that is left out", "OpenVINO",
     .scope = "onnx/RoiAlign", .misread = sample_once_by_default, .cause = "grid-fixed:1"},
    /* https://github.com/longcw/RoIAlign.pytorch/pull/2 */
    {"rows-spaced-by-bin-width", "spaces its rows of samples by the width of a bin",
     "RoIAlign.pytorch", .scope = "torchvision/roi_align", .when = samples_bin_centres,
     .dtypes = FLOAT32, .alter = space_rows_by_bin_width},
    /* https://github.com/neuleaf/faster-rcnn-cpu/issues/2 */
    {"gradient-of-batch-many-boxes", "loops over as many boxes as there are images",
     "faster-rcnn-cpu", .scope = "torchvision/_roi_pool_backward", .when = has_values,
     .alter = take_one_box_per_image},
    {0},
};
