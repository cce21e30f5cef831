#include "operation/roi.h"

#include <inttypes.h>

#include "operation/roi_reads.h"
#include "poolproof/text.h"

#define MESSAGE_SIZE 256

static CaseClass class_if_unchecked(const Roi *roi, unsigned check)
{
    return roi->checks & check ? CLASS_INVALID : CLASS_UNDEFINED;
}

static CaseClass class_of(const Roi *roi, pp_status status)
{
    switch (status.rule) {
    case PP_RULE_ROI_IMAGE:
        return class_if_unchecked(roi, ROI_CHECKS_IMAGES);
    case PP_RULE_ROI_POOLED:
    case PP_RULE_ROI_GROUP:
    case PP_RULE_RANK_MISMATCH:
        return class_if_unchecked(roi, ROI_CHECKS_SIZES);
    case PP_RULE_ROI_CHANNELS:
        return class_if_unchecked(roi, ROI_CHECKS_CHANNELS);
    case PP_RULE_ROI_ONE_IMAGE:
        return CLASS_INVALID;
    default:
        return pp_status_is_unsupported(status) ? CLASS_UNSUPPORTED : CLASS_UNDEFINED;
    }
}

static bool accept(Operation *operation, pp_status status)
{
    char message[MESSAGE_SIZE];
    if (status.rule == PP_OK)
        return true;
    pp_status_message(status, message, sizeof message);
    operation_refuse(operation, class_of(roi_of(operation), status), "%s", message);
    return false;
}

static bool has_boxes(Operation *operation, const Roi *roi)
{
    const Tensor *boxes = operation->inputs[ROI_BOXES];
    int64_t count = boxes->shape.size[0], columns = roi->separate_images ? 4 : 5;
    if (!shape_equal(&boxes->shape, SHAPE(count, columns)) &&
        !(roi->padded_boxes && shape_equal(&boxes->shape, SHAPE(count, columns, 1, 1)))) {
        g_autofree char *given = shape_text(&boxes->shape);
        operation_refuse(operation, class_if_unchecked(roi, ROI_CHECKS_BOXES),
                         "inputs[1] has shape %s; the boxes must be [R,%" PRId64 "]", given,
                         columns);
        return false;
    }
    Dtype dtype = operation->inputs[0]->dtype;
    return input_has_dtype(operation, ROI_BOXES, dtype_is_float(dtype) ? dtype : DTYPE_FLOAT32) &&
           (!roi->separate_images || (input_has_dtype(operation, ROI_THIRD, DTYPE_INT64) &&
                                      input_has_shape(operation, ROI_THIRD, SHAPE(count))));
}

/* No system checks these, so a mismatch is undefined. */
static bool has_deltas(Operation *operation, const Roi *roi, const pp_shape *pooled)
{
    if (roi->indexed && !input_has_dtype(operation, ROI_THIRD, DTYPE_INT32))
        return false;
    for (int input = 0; input <= (roi->indexed ? ROI_THIRD : 0); input += ROI_THIRD) {
        if (shape_equal(&operation->inputs[input]->shape, pooled))
            continue;
        g_autofree char *given = shape_text(&operation->inputs[input]->shape);
        g_autofree char *wanted = shape_text(pooled);
        operation_refuse(operation, CLASS_UNDEFINED, "inputs[%d] has shape %s; it must be %s",
                         input, given, wanted);
    }
    return !operation_refused(operation);
}

static void plan(Operation *operation)
{
    Roi *roi = operation->parameters;
    const Tensor *first = operation->inputs[0];
    if (!roi->backward)
        roi->input = first->shape;
    pp_shape pooled = {0};
    int64_t boxes = operation->inputs[ROI_BOXES]->shape.size[0];
    if (!has_boxes(operation, roi) ||
        !accept(operation, pp_roi_shape(&roi->roi, &roi->input, boxes, &pooled)) ||
        (roi->backward && !has_deltas(operation, roi, &pooled)))
        return;

    Tensor *result =
        operation_set_output(operation, 0, first->dtype, roi->backward ? &roi->input : &pooled);
    if (!dtype_is_float(first->dtype))
        tensor_copy_quantisation(result, first);
    operation->sums_in_storage =
        first->dtype == DTYPE_FLOAT16 && roi->roi.policy.precision == PP_ROI_PRECISION_ELEMENT;
    if (operation->output_count > 1)
        operation_set_output(operation, 1, DTYPE_INT32, &pooled);
    for (int input = 1; input < operation->input_count && !operation->shape_only; input++)
        input_has_values(operation, input);
    operation->has_unjudged = accept(operation, operation_trial(operation)) &&
                              !operation_refused(operation) && !operation->shape_only &&
                              roi_leaves_unjudged(operation);
}

/* The library's arguments. Indices are int64 there. */
typedef struct {
    pp_view first, boxes, images, result, indices;
    const pp_view *image_view, *index_view;
    const int64_t *image_data;
    int64_t *index_data;
} Call;

#define FORWARD(type)                                                                              \
    pp_roi_pool_##type(roi, &call->first, inputs[0]->data, &call->boxes, inputs[ROI_BOXES]->data,  \
                       call->image_view, call->image_data, &call->result, result->data,            \
                       call->index_view, call->index_data)

#define QUANTISED(type)                                                                            \
    pp_roi_align_##type(roi, &call->first, inputs[0]->data, &call->boxes, inputs[ROI_BOXES]->data, \
                        &call->result, result->data)

static pp_status forward(const pp_roi *roi, Tensor *const *inputs, const Call *call, Tensor *result)
{
    switch (result->dtype) {
    case DTYPE_FLOAT64:
        return FORWARD(f64);
    case DTYPE_FLOAT16:
        return FORWARD(f16);
    case DTYPE_BFLOAT16:
        return FORWARD(bf16);
    case DTYPE_INT8:
        return QUANTISED(i8);
    case DTYPE_UINT8:
        return QUANTISED(u8);
    default:
        return FORWARD(f32);
    }
}

#define BACKWARD_ARGUMENTS                                                                         \
    roi, &call->first, inputs[0]->data, &call->boxes, inputs[ROI_BOXES]->data, call->image_view,   \
        call->image_data, call->index_view, call->index_data, &call->result, result->data

static pp_status backward(const pp_roi *roi, Tensor *const *inputs, const Call *call,
                          Tensor *result)
{
    if (result->dtype == DTYPE_FLOAT32)
        return pp_roi_pool_backward_f32(BACKWARD_ARGUMENTS);
    if (result->dtype == DTYPE_FLOAT64)
        return pp_roi_pool_backward_f64(BACKWARD_ARGUMENTS);
    g_autofree float *workspace = g_new(float, result->cells);
    return result->dtype == DTYPE_FLOAT16
               ? pp_roi_pool_backward_f16(BACKWARD_ARGUMENTS, workspace, result->cells)
               : pp_roi_pool_backward_bf16(BACKWARD_ARGUMENTS, workspace, result->cells);
}

static pp_status run(const Operation *operation, Path path, Tensor *const *outputs)
{
    (void)path;
    const Roi *roi = roi_of(operation);
    Tensor *const *inputs = operation->inputs;
    Call call = {.first = tensor_view(inputs[0]),
                 .boxes = tensor_view(inputs[ROI_BOXES]),
                 .result = tensor_view(outputs[0])};
    call.boxes.shape.rank = 2;
    if (roi->separate_images) {
        call.images = tensor_view(inputs[ROI_THIRD]);
        call.image_view = &call.images;
        call.image_data = inputs[ROI_THIRD]->data;
    }
    Tensor *indices = roi->indexed                  ? inputs[ROI_THIRD]
                      : operation->output_count > 1 ? outputs[1]
                                                    : NULL;
    int64_t index_count = indices ? indices->cells : 0;
    g_autofree int64_t *wide = call.index_data = g_new0(int64_t, index_count);
    if (indices) {
        call.indices = tensor_view(indices);
        call.index_view = &call.indices;
    }

    if (roi->backward) {
        for (int64_t cell = 0; cell < index_count; cell++)
            wide[cell] = tensor_get_int(indices, cell);
        return backward(&roi->roi, inputs, &call, outputs[0]);
    }
    pp_status status = forward(&roi->roi, inputs, &call, outputs[0]);
    for (int64_t cell = 0; cell < index_count; cell++)
        tensor_set_int(indices, cell, wide[cell]);
    return status;
}

static void describe(const Operation *operation, GString *text)
{
    static const char *const methods[] = {"maximum of bins", "average of bins", "bilinear pooling",
                                          "average of aligned samples",
                                          "maximum of aligned samples"};
    const Roi *parameters = roi_of(operation);
    const pp_roi *roi = &parameters->roi;
    g_string_append_printf(
        text, "%s%s: %" PRId64 " boxes, %" PRId64 "x%" PRId64 " bins, scale %.9g",
        parameters->backward ? "gradient of the " : "", methods[roi->method],
        operation->inputs[ROI_BOXES]->shape.size[0], roi->pooled[0], roi->pooled[1], roi->scale);
    if (roi->channels != PP_ROI_CHANNELS_SAME)
        g_string_append_printf(text, ", channels in groups of %" PRId64 "x%" PRId64, roi->group[0],
                               roi->group[1]);
    if (roi->method != PP_ROI_ALIGN_AVERAGE && roi->method != PP_ROI_ALIGN_MAX)
        return;
    g_string_append(text, roi->aligned ? ", shifted by half a cell" : ", not shifted");
    if (roi->sampling_ratio > 0)
        g_string_append_printf(text, ", %" PRId64 " samples a side", roi->sampling_ratio);
}

static int32_t *axis_field(void *parameters, int32_t axis)
{
    return pp_roi_axis_field(&((Roi *)parameters)->roi.policy, axis);
}

static const Family family = {
    .name = "roi",
    .parameter_size = sizeof(Roi),
    .plan = plan,
    .run = run,
    .elements = roi_elements,
    .taps = roi_taps,
    .describe = describe,
    .axis_name = pp_roi_axis_name,
    .choice_name = pp_roi_choice_name,
    .axis_field = axis_field,
};

Roi *roi_begin(Operation *operation, int32_t dialect, unsigned checks)
{
    Roi *roi = operation_set_family(operation, &family);
    roi->checks = checks;
    operation_check(operation, pp_roi_init(&roi->roi, dialect));
    return roi;
}

const Roi *roi_of(const Operation *operation)
{
    return operation->family == &family ? operation->parameters : NULL;
}

static void cite_all(Operation *operation, const char *const *ids)
{
    for (; *ids; ids++)
        operation_cite(operation, *ids);
}
#define CITE(...) cite_all(operation, (const char *const[]){__VA_ARGS__, NULL})

static void cite_method(Operation *operation, const pp_roi *roi)
{
    if (roi->method == PP_ROI_MAX || roi->method == PP_ROI_AVERAGE) {
        CITE("BIN-BOX", "BIN-EDGES", roi->method == PP_ROI_MAX ? "BIN-MAX" : "BIN-AVERAGE");
        if (roi->method == PP_ROI_MAX && operation->output_count > 1)
            CITE("BIN-INDEX");
    } else if (roi->method == PP_ROI_BILINEAR) {
        CITE("BILINEAR-POSITION", "BILINEAR-LERP");
        if (roi->pooled[0] == 1 || roi->pooled[1] == 1)
            CITE("BILINEAR-SINGLE");
        if (roi->pooled[0] > 1 || roi->pooled[1] > 1)
            CITE("BILINEAR-LAST");
        if (roi->channels == PP_ROI_CHANNELS_PER_PART)
            CITE("BILINEAR-PARTS");
    } else {
        CITE("ALIGN-BOX", "ALIGN-GRID", "ALIGN-SAMPLE", "ALIGN-WEIGHTS",
             roi->method == PP_ROI_ALIGN_MAX ? "ALIGN-MAX" : "ALIGN-AVERAGE");
    }
}

/* The rules that only some boxes reach. */
static void cite_boxes(Operation *operation, const Roi *roi)
{
    const char *outside = roi->roi.method == PP_ROI_BILINEAR ? "BILINEAR-OUTSIDE" : "ALIGN-OUTSIDE";
    int64_t live = roi_live_boxes(operation);
    if (live < operation->inputs[ROI_BOXES]->shape.size[0])
        CITE("ROI-END");
    for (int64_t box = 0; box < live; box++) {
        g_auto(RoiReads) reads = roi_reads(operation, box, live);
        for (int axis = 0; axis < 2; axis++) {
            for (int64_t number = 0; number < reads.pooled[axis]; number++) {
                const RoiBin *bin = &reads.bins[axis][number];
                if (bin->count < 1)
                    CITE(roi_has_bins(roi) ? "BIN-EMPTY" : "ALIGN-EMPTY");
                else if (bin->inside->len < bin->count)
                    CITE(outside);
            }
        }
    }
}

void roi_cite(Operation *operation, const Case *test)
{
    (void)test;
    const Roi *roi = roi_of(operation);
    if (operation_refused(operation))
        return;
    CITE("ROI-SHAPE");
    if (roi->roi.channels != PP_ROI_CHANNELS_SAME)
        CITE("ROI-CHANNELS");
    if (operation->shape_only || roi_pooled(operation)->cells == 0)
        return;
    CITE("ROI-IMAGE");
    if (roi->backward) {
        CITE(roi->roi.method == PP_ROI_MAX       ? "ROIGRAD-MAX"
             : roi->roi.method == PP_ROI_AVERAGE ? "ROIGRAD-AVERAGE"
                                                 : "ROIGRAD-ALIGN");
        return;
    }
    cite_method(operation, &roi->roi);
    if (!dtype_is_float(operation->inputs[0]->dtype))
        CITE("ALIGN-QUANTISED");
    cite_boxes(operation, roi);
}
