/* ONNX's MaxRoiPool and RoiAlign, and the questions that their text leaves open. */
#include <inttypes.h>
#include <math.h>

#include "dialects/registry.h"
#include "operation/roi/reads.h"

#define FIRST_OPSET_WITH_HALF_PIXEL 16

static pp_roi_policy *policy_of(Operation *operation)
{
    return &((Roi *)operation->parameters)->roi.policy;
}

static void round_bin_edges(Operation *operation)
{
    policy_of(operation)->bins = PP_ROI_BINS_FLOAT;
}

static void scale_corners_exactly(Operation *operation)
{
    policy_of(operation)->product = PP_ROI_PRODUCT_DOUBLE;
}

static void skip_nan(Operation *operation)
{
    policy_of(operation)->nan = PP_NAN_LOSES;
}

static void allow_any_tie(Operation *operation)
{
    operation->any_tie = true;
}

static void interpolate_first(Operation *operation)
{
    policy_of(operation)->align_max = PP_ROI_ALIGN_MAX_SAMPLES;
}

static const Question bin_edges = {
    "bin-edges",
    "rounding the size of a bin moves one of its edges",
    {{"bin-edges-exact", "finds the edges of bins exactly", NULL},
     {"bin-edges-rounded", "rounds the size of a bin, so that one can reach past its box",
      round_bin_edges}},
    BY_CASE};

static const Question corners = {
    "corner-product",
    "rounding the product of a corner and the scale moves the box",
    {{"corner-product-rounded", "scales corners in float32", NULL},
     {"corner-product-exact", "scales corners in float64", scale_corners_exactly}},
    BY_CASE};

static const Question nan_in_bin = {"bin-nan",
                                    "a bin holds NaN",
                                    {{"bin-nan-wins", "gives NaN where a bin holds one", NULL},
                                     {"bin-nan-skipped", "skips NaN in a bin", skip_nan}},
                                    BY_ELEMENT};

static const Question tie_in_bin = {
    "bin-tie",
    "a bin's maximum is both +0 and -0",
    {{"bin-tie-first", "takes the first of a bin's equal maxima", NULL},
     {"bin-tie-any", "takes any of a bin's equal maxima", allow_any_tie}},
    BY_ELEMENT};

static const Question align_max = {
    "align-max",
    "the prose and the stored tests of RoiAlign's max mode disagree",
    {{"max-of-terms", "takes the largest weighted corner, as the stored tests do", NULL},
     {"max-of-samples", "takes the largest interpolated sample, as the prose does",
      interpolate_first}},
    BY_CASE};

static const Question *const pool_questions[] = {&bin_edges, &corners, &nan_in_bin, &tie_in_bin,
                                                 NULL};
static const Question *const align_questions[] = {&align_max, NULL};

static Roi *read_common(Operation *operation, Attributes *attributes)
{
    Roi *roi = roi_begin(operation, PP_ROI_ONNX, ROI_CHECKS_ALL & ~ROI_CHECKS_SIZES);
    roi->exact_reals = true;
    roi->roi.scale = (float)attribute_double(attributes, "spatial_scale", 1);
    return roi;
}

static void read_max_roi_pool(Operation *operation, Attributes *attributes)
{
    pp_roi *roi = &read_common(operation, attributes)->roi;
    attribute_require(attributes, "pooled_shape");
    attribute_ints(attributes, "pooled_shape", 2, roi->pooled);
    if (roi->scale <= 0)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "spatial_scale is %g; ONNX gives no meaning to one that is not positive",
                         roi->scale);
}

static void read_roi_align(Operation *operation, Attributes *attributes)
{
    Roi *parameters = read_common(operation, attributes);
    parameters->separate_images = true;
    pp_roi *roi = &parameters->roi;
    roi->method = attribute_choice(attributes, "mode", CHOICES("avg", "max"), 0)
                      ? PP_ROI_ALIGN_MAX
                      : PP_ROI_ALIGN_AVERAGE;
    roi->pooled[0] = attribute_int(attributes, "output_height", 1);
    roi->pooled[1] = attribute_int(attributes, "output_width", 1);
    roi->sampling_ratio = attribute_int(attributes, "sampling_ratio", 0);
    if (attributes->test->opset >= FIRST_OPSET_WITH_HALF_PIXEL)
        roi->aligned = attribute_choice(attributes, "coordinate_transformation_mode",
                                        CHOICES("output_half_pixel", "half_pixel"), 1);
    /* ONNX gives no meaning to a negative number of samples, on which runtimes crash. */
    roi->policy.empty_grid = PP_ROI_EMPTY_GRID_REFUSE_NEGATIVE;
    if (roi->sampling_ratio < 0)
        operation_refuse(operation, CLASS_UNDEFINED,
                         "sampling_ratio is %" PRId64 "; ONNX gives no meaning to one below 0",
                         roi->sampling_ratio);
}

static bool has_values(const Operation *operation)
{
    return !operation_refused(operation) && !operation->shape_only &&
           operation->outputs[0]->cells > 0;
}

static bool same_bin(const RoiBin *a, const RoiBin *b)
{
    return a->count == b->count &&
           (a->count == 0 || g_array_index(a->inside, RoiTap, 0).tap.low ==
                                 g_array_index(b->inside, RoiTap, 0).tap.low);
}

static bool same_bins(const Operation *a, const Operation *b)
{
    bool same = true;
    int64_t boxes = roi_live_boxes(a);
    for (int64_t box = 0; same && box < boxes; box++) {
        g_auto(RoiReads) first = roi_reads(a, box, boxes);
        g_auto(RoiReads) second = roi_reads(b, box, boxes);
        for (int axis = 0; axis < 2; axis++) {
            for (int64_t bin = 0; bin < first.pooled[axis]; bin++)
                same = same && same_bin(&first.bins[axis][bin], &second.bins[axis][bin]);
        }
    }
    return same;
}

/* Asks each of the two questions that moves a bin, under either answer to the other. */
static void ask_about_bins(Operation *operation)
{
    g_autoptr(Operation) rounded = operation_copy(operation);
    round_bin_edges(rounded);
    g_autoptr(Operation) scaled = operation_copy(operation);
    scale_corners_exactly(scaled);
    g_autoptr(Operation) both = operation_copy(rounded);
    scale_corners_exactly(both);
    if (!same_bins(operation, rounded) || !same_bins(scaled, both))
        operation_ask(operation, &bin_edges);
    if (!same_bins(operation, scaled) || !same_bins(rounded, both))
        operation_ask(operation, &corners);
}

static void classify_max_roi_pool(Operation *operation, const Case *test)
{
    roi_cite(operation, test);
    if (!has_values(operation))
        return;
    bool has_nan = false, has_negative_zero = false;
    const Tensor *x = operation->inputs[0];
    for (int64_t cell = 0; cell < x->cells; cell++) {
        double value = tensor_get(x, cell);
        has_nan |= isnan(value);
        has_negative_zero |= value == 0 && signbit(value);
    }
    ask_about_bins(operation);
    if (has_nan)
        operation_ask(operation, &nan_in_bin);
    if (has_negative_zero)
        operation_ask(operation, &tie_in_bin);
    if (operation->question_count > 0)
        operation_cite(operation, "BIN-OPEN");
}

static void classify_roi_align(Operation *operation, const Case *test)
{
    roi_cite(operation, test);
    if (has_values(operation) && roi_of(operation)->roi.method == PP_ROI_ALIGN_MAX)
        operation_ask(operation, &align_max);
    if (operation->class == CLASS_OPEN)
        operation_cite(operation, "ALIGN-OPEN");
}

#define ROW(op, first, last, types)                                                                \
    .dialect = "onnx", .name = (op), .first_opset = (first), .last_opset = (last),                 \
    .dtypes = (types), .refusal_requirement = "ROI-REFUSE"
#define POOL                                                                                       \
    .read = read_max_roi_pool, .required_inputs = 2, .classify = classify_max_roi_pool,            \
    .questions = pool_questions
#define ALIGN                                                                                      \
    .read = read_roi_align, .required_inputs = 3, .classify = classify_roi_align,                  \
    .questions = align_questions

const Operator onnx_roi_operators[] = {
    {ROW("MaxRoiPool", 1, 21, DTYPES_IEEE), POOL},  {ROW("MaxRoiPool", 22, 0, DTYPES_FLOATS), POOL},
    {ROW("RoiAlign", 10, 15, DTYPES_IEEE), ALIGN},  {ROW("RoiAlign", 16, 21, DTYPES_IEEE), ALIGN},
    {ROW("RoiAlign", 22, 0, DTYPES_FLOATS), ALIGN}, {0},
};
