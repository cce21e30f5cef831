#include "backend/resolve.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "case/case_json.h"
#include "case/placement.h"
#include "operation/outline.h"

G_STATIC_ASSERT(SLOT_SKEW_PERIOD == PLACEMENT_ALIGNMENT);

/* An operation's outputs have no values. */
static bool add_slot(Resolved *resolved, enum slot_place place, const PluginTensor *given,
                     enum slot_order order)
{
    const Tensor *tensor = given->tensor;
    if (!tensor)
        return true;
    int type = dtype_info(tensor->dtype)->plugin_type;
    Slot *slot = &resolved->slots[resolved->slot_count++];
    *slot = (Slot){.place = place,
                   .type = (uint8_t)type,
                   .order = given->is_image ? order : SLOT_NOT_AN_IMAGE,
                   .is_output = !tensor->data,
                   .rank = (uint8_t)given->shape.rank,
                   .values = tensor->data};
    if (slot->rank > SLOT_MAX_RANK || !tensor_fits(tensor->dtype, &tensor->shape))
        return false;
    for (int axis = 0; axis < slot->rank; axis++) {
        if (given->shape.size[axis] > INT32_MAX)
            return false;
        slot->size[axis] = (int32_t)given->shape.size[axis];
    }
    if (tensor->placement.given && tensor->cells > 0) {
        slot->strides = tensor->placement.strides;
        slot->is_unbatched = tensor->shape.rank < slot->rank;
        slot->skew = (uint8_t)(tensor->placement.offset * dtype_info(tensor->dtype)->size %
                               SLOT_SKEW_PERIOD);
    }
    bool counts = type == PP_PLUGIN_INT32 || type == PP_PLUGIN_INT64;
    return type != NO_PLUGIN_TYPE && (counts || (place != SLOT_INDICES && place != SLOT_IMAGES));
}

/* A kind of its own, so that a plugin which knows no scales cannot take it for a plain pooling. */
static int32_t kind_for(const Operation *operation, int32_t plain)
{
    if (!(operation->features & CASE_OUTPUT_QUANTIZATION))
        return plain;
    return plain == PP_PLUGIN_MAX_POOL ? PP_PLUGIN_REQUANTIZED_MAX_POOL
                                       : PP_PLUGIN_REQUANTIZED_AVERAGE_POOL;
}

/* As TFLite's QuantizeMultiplier. */
static void set_multiplier(pp_plugin_quantization *quantization, double real)
{
    int shift = 0;
    int64_t multiplier = isfinite(real) ? llround(ldexp(frexp(real, &shift), 31)) : 0;
    if (multiplier > INT32_MAX) {
        multiplier /= 2;
        shift++;
    }
    quantization->multiplier = shift < -31 ? 0 : (int32_t)multiplier;
    quantization->shift = shift < -31 ? 0 : shift;
}

/* `pool` is NULL for an operation that has none. */
static pp_plugin_quantization quantization_of(const Operation *operation, const pp_pool *pool)
{
    const Tensor *x = operation->inputs[0], *y = operation->outputs[0];
    if (dtype_is_float(x->dtype) || operation->status != RESULT_OK)
        return (pp_plugin_quantization){0};
    bool clamps = pool && pool->clamp;
    double low = clamps ? (double)pool->clamp_low : -HUGE_VAL;
    double high = clamps ? (double)pool->clamp_high : HUGE_VAL;
    pp_plugin_quantization quantization = {
        .input_scale = x->quantised ? (float)x->scale : 1,
        .output_scale = y->quantised ? (float)y->scale : 1,
        .input_zero_point = (int32_t)x->zero_point,
        .output_zero_point = (int32_t)y->zero_point,
        .activation_min = (int32_t)dtype_round(DTYPE_INT32, dtype_round(x->dtype, low)),
        .activation_max = (int32_t)dtype_round(DTYPE_INT32, dtype_round(x->dtype, high)),
    };
    set_multiplier(&quantization,
                   (double)quantization.input_scale / (double)quantization.output_scale);
    return quantization;
}

bool resolve(const Operation *operation, Resolved *resolved)
{
    PluginCall call;
    memset(resolved, 0, sizeof *resolved);
    if (!operation_plugin_call(operation, &call))
        return false;
    resolved->kind = kind_for(operation, call.kind);
    G_STATIC_ASSERT(sizeof(CallOperation) == sizeof call.parameters);
    memcpy(&resolved->parameters.operation, &call.parameters, sizeof call.parameters);
    bool pools = !call_is_roi(call.kind) && !call_is_columns(call.kind);
    resolved->parameters.quantization =
        quantization_of(operation, pools ? &call.parameters.pool : NULL);
    const PluginTensor *tensors[SLOT_PLACES] = {&call.input, &call.output, &call.indices,
                                                &call.boxes, &call.images};
    enum slot_order order =
        operation_outline(operation).channels_last ? SLOT_CHANNELS_LAST : SLOT_ROW_MAJOR;
    for (enum slot_place place = 0; place < SLOT_PLACES; place++)
        if (!add_slot(resolved, place, tensors[place], order))
            return false;
    if (call.start)
        resolved->slots[SLOT_OUTPUT].values = call.start->data;
    return true;
}

bool can_resolve(const Operation *operation)
{
    Resolved resolved;
    return resolve(operation, &resolved);
}

static bool differ_only_in_size(const Tensor *a, const Tensor *b)
{
    if (!a || !b)
        return a == b;
    return a->dtype == b->dtype && a->shape.rank == b->shape.rank && a->quantised == b->quantised &&
           a->scale == b->scale && a->zero_point == b->zero_point;
}

bool continues_instance(const Case *before, const Case *test)
{
    if (!before || !test->instance || g_strcmp0(before->instance, test->instance) != 0)
        return false;
    const Quantisation *one = &before->output_quantisation, *other = &test->output_quantisation;
    bool same = g_str_equal(before->dialect, test->dialect) && g_str_equal(before->op, test->op) &&
                before->opset == test->opset && before->output_count == test->output_count &&
                before->input_count == test->input_count && one->given == other->given &&
                one->scale == other->scale && one->zero_point == other->zero_point &&
                json_same(before->attributes, test->attributes);
    for (int i = 0; same && i < test->input_count; i++)
        same = differ_only_in_size(before->inputs[i], test->inputs[i]);
    return same;
}

bool resolve_query(const Operation *operation, Query *query)
{
    ShapeQuestion question;
    memset(query, 0, sizeof *query);
    bool answerable = operation_is_answerable(operation);
    if ((!answerable && operation->class != CLASS_INVALID) ||
        !operation_shape_question(operation, &question) ||
        (operation->status == RESULT_OK && !operation->shape_only && !can_resolve(operation)))
        return false;
    query->kind = kind_for(operation, question.kind);
    query->type = dtype_info(operation->inputs[0]->dtype)->plugin_type;
    query->parameters.operation.pool = question.pool;
    query->parameters.quantization = quantization_of(operation, &question.pool);
    query->parameters.input = question.input;
    return query->type != NO_PLUGIN_TYPE;
}

Answer answer_of_sizes(const Operation *operation, const pp_shape *sizes)
{
    ShapeQuestion question;
    if (!operation_shape_question(operation, &question) || sizes->rank != question.input.rank)
        return answer_mishap(SYMPTOM_MALFORMED, "gave sizes that do not fit the case");
    int64_t lowest = operation->features & CASE_UNKNOWN_SIZES ? SIZE_UNKNOWN : 0;
    for (int axis = 0; axis < sizes->rank; axis++)
        if (sizes->size[axis] < lowest && operation->class != CLASS_INVALID)
            return answer_mishap(SYMPTOM_MALFORMED, "its shape function gave a size of %" PRId64,
                                 sizes->size[axis]);

    /* Any sizes for an invalid case say only that it was accepted. */
    pp_shape shape =
        stored_shape(question.order, operation->class == CLASS_INVALID ? &question.input : sizes);
    bool one_window = true;
    for (int axis = 2; axis < sizes->rank; axis++)
        one_window &= sizes->size[axis] == 1;
    if (question.drops_pooled_axes && one_window)
        shape = *SHAPE(sizes->size[0], sizes->size[1]);
    Result *result = result_new(operation->id, RESULT_OK, NULL);
    for (int output = 0; output < MIN(operation->output_count, 2); output++) {
        Dtype dtype = output ? question.index_dtype : operation->inputs[0]->dtype;
        result_add_output(result, tensor_new_shape_only(dtype, &shape));
    }
    return (Answer){.result = result};
}

bool answer_has_other_sizes(const Operation *operation, const Answer *answer)
{
    const Result *result = answer->result;
    const Tensor *given = result && result->output_count > 0 ? result->outputs[0] : NULL;
    if (operation->shape_only || !given || given->data || given->cells == 0)
        return false;
    for (int number = 0; number < operation_reading_count(operation); number++) {
        g_autoptr(Operation) reading = operation_reading(operation, number);
        if (reading->status == RESULT_OK && shape_equal(&reading->outputs[0]->shape, &given->shape))
            return number > 0;
    }
    return false;
}

unsigned char *plugin_unjudged_cells(const Operation *operation, int output)
{
    if (!operation->has_unjudged)
        return NULL;
    size_t cells = (size_t)operation->outputs[output]->cells;
    g_autofree Element *elements = operation_elements(operation, output);
    unsigned char *set = NULL;
    for (size_t cell = 0; cell < cells; cell++) {
        if (elements[cell].kind != ELEMENT_UNJUDGED)
            continue;
        if (!set)
            set = g_new0(unsigned char, (cells + 7) / 8);
        cell_set_add(set, cell);
    }
    return set;
}
