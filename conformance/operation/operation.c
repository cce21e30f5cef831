/* An operation's life: made, planned, copied and run. */
#include <inttypes.h>
#include <string.h>

#include "base/caps.h"
#include "base/text.h"
#include "case/unknown.h"
#include "operation/family.h"
#include "operation/graph.h"
#include "operation/memo.h"
#include "poolproof/text.h"

#define MESSAGE_SIZE 256

const char *case_class_name(CaseClass class)
{
    static const char *const names[] = {"valid", "open", "invalid", "undefined", "unsupported"};
    return names[class];
}

Operation *operation_new(const Case *test)
{
    Operation *operation = g_new0(Operation, 1);
    operation->memo = memo_for(test);
    operation->id = g_strdup(test->id);
    operation->shape_only = case_is_shape_only(test);
    operation->input_count = test->input_count;
    for (int i = 0; i < test->input_count; i++)
        operation->inputs[i] = tensor_ref(test->inputs[i]);
    operation->output_count = test->output_count;
    operation->features = case_features(test);
    return operation;
}

void *operation_set_family(Operation *operation, const Family *family)
{
    g_free(operation->parameters);
    operation->family = family;
    operation->parameters = family ? g_malloc0(family->parameter_size) : NULL;
    return operation->parameters;
}

Operation *operation_copy(const Operation *operation)
{
    Operation *copy = g_memdup2(operation, sizeof *operation);
    if (operation->family)
        copy->parameters = g_memdup2(operation->parameters, operation->family->parameter_size);
    copy->id = g_strdup(operation->id);
    copy->error = g_strdup(operation->error);
    memo_ref(copy->memo);
    graph_ref(copy->graph);
    if (copy->refused_question)
        g_bytes_ref(copy->refused_question);
    for (int i = 0; i < CASE_MAX_INPUTS; i++)
        tensor_ref(copy->inputs[i]);
    for (int i = 0; i < CASE_MAX_OUTPUTS; i++)
        tensor_ref(copy->outputs[i]);
    return copy;
}

void operation_free(Operation *operation)
{
    if (!operation)
        return;
    for (int i = 0; i < CASE_MAX_INPUTS; i++)
        tensor_unref(operation->inputs[i]);
    for (int i = 0; i < CASE_MAX_OUTPUTS; i++)
        tensor_unref(operation->outputs[i]);
    memo_unref(operation->memo);
    graph_unref(operation->graph);
    g_bytes_unref(operation->refused_question);
    g_free(operation->parameters);
    g_free(operation->id);
    g_free(operation->error);
    g_free(operation);
}

/* A backend's answer must fit in a line too, or it would be blamed for the length. */
static void check_size(Operation *operation, int output)
{
    const Tensor *last = operation->outputs[output];
    double base64_bytes = 0;
    for (Tensor **each = operation->outputs; each <= operation->outputs + output; each++)
        base64_bytes += (double)(*each)->cells * dtype_info((*each)->dtype)->size * 4 / 3;
    bool fits = tensor_fits(last->dtype, &last->shape);
    if (fits && base64_bytes < (double)cap(CAP_LINE))
        return;
    g_autofree char *sizes = shape_text(&last->shape);
    g_autofree char *limit = cap_text(fits ? CAP_LINE : CAP_TENSOR);
    operation_refuse_mistake(operation, CLASS_UNSUPPORTED,
                             "an output of shape %s is too large: %s may take %s", sizes,
                             fits ? "a result" : "a tensor's values", limit);
}

Tensor *operation_set_output(Operation *operation, int output, Dtype dtype, const pp_shape *shape)
{
    tensor_unref(operation->outputs[output]);
    operation->outputs[output] = tensor_new_shape_only(dtype, shape);
    if (!operation->shape_only)
        check_size(operation, output);
    return operation->outputs[output];
}

bool operation_check_work(Operation *operation, double taps)
{
    if (taps > (double)cap(CAP_WORK)) {
        g_autofree char *limit = cap_text(CAP_WORK);
        operation_refuse_mistake(operation, CLASS_UNSUPPORTED,
                                 "the work comes to about %.2g taps; the limit is %s", taps, limit);
    }
    return !operation_refused(operation);
}

void operation_note_mistake(Operation *operation)
{
    if (!operation_refused(operation))
        operation->mistake = MISTAKE_LIKELY;
}

void operation_refuse(Operation *operation, CaseClass class, const char *format, ...)
{
    if (operation_refused(operation))
        return;
    va_list arguments;
    va_start(arguments, format);
    operation->error = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    operation->status = class == CLASS_UNSUPPORTED ? RESULT_UNSUPPORTED : RESULT_REJECTED;
    if (operation->class != CLASS_OPEN || class != CLASS_INVALID)
        operation->class = class;
}

bool operation_check_as(Operation *operation, pp_status status, CaseClass class)
{
    if (status.rule == PP_OK)
        return true;
    char message[MESSAGE_SIZE];
    pp_status_message(status, message, sizeof message);
    operation_refuse(operation, pp_status_is_unsupported(status) ? CLASS_UNSUPPORTED : class, "%s",
                     message);
    return false;
}

bool operation_refused(const Operation *operation)
{
    return operation->status != RESULT_OK;
}

bool operation_is_answerable(const Operation *operation)
{
    return operation->class == CLASS_VALID || operation->class == CLASS_OPEN;
}

bool operation_has_values(const Operation *operation)
{
    return operation->status == RESULT_OK && !operation->shape_only &&
           operation->outputs[0]->cells > 0;
}

bool operation_cites(const Operation *operation, const char *requirement)
{
    for (int i = 0; i < operation->requirement_count; i++) {
        if (strcmp(operation->requirements[i], requirement) == 0)
            return true;
    }
    return false;
}

void operation_cite(Operation *operation, const char *requirement)
{
    if (operation_cites(operation, requirement))
        return;
    g_assert(operation->requirement_count < OPERATION_MAX_REQUIREMENTS);
    operation->requirements[operation->requirement_count++] = requirement;
}

void operation_plan(Operation *operation)
{
    if (!operation->family)
        return;
    operation->class = operation->question_count > 0 ? CLASS_OPEN : CLASS_VALID;
    operation->status = RESULT_OK;
    operation->mistake = MISTAKE_NONE;
    g_clear_pointer(&operation->error, g_free);
    operation->family->plan(operation);
    if (operation->class == CLASS_VALID &&
        (operation->has_unjudged || (operation->graph && graph_is_open(operation->graph))))
        operation->class = CLASS_OPEN;
}

static pp_status compute(const Operation *operation, Path path, Result *result)
{
    for (int i = 0; i < operation->output_count; i++)
        result_add_output(result, operation->shape_only ? tensor_copy(operation->outputs[i])
                                                        : tensor_new_like(operation->outputs[i]));
    if (operation->shape_only)
        return (pp_status){.rule = PP_OK};
    g_autoptr(Tensor) fed =
        path.fast && operation->graph ? graph_run(operation->graph, path) : NULL;
    Operation last = *operation;
    last.inputs[0] = fed ? fed : operation->inputs[0];
    return operation->family->run(&last, path, result->outputs);
}

pp_status operation_trial(const Operation *operation)
{
    if (operation_refused(operation))
        return (pp_status){.rule = PP_OK};
    g_autoptr(Result) result = result_new(NULL, RESULT_OK, NULL);
    return compute(operation, PATH_REF, result);
}

Result *operation_run(const Operation *operation, Path path)
{
    if (operation_refused(operation))
        return result_new(operation->id, operation->status, operation->error);
    bool placed = path.placed && operation->features & CASE_STRIDES;
    Remembered *known = path.fast || placed ? NULL : memo_entry(operation);
    if (known && known->result)
        return result_duplicate(known->result);
    Result *result = result_new(operation->id, RESULT_OK, NULL);
    pp_status status = compute(operation, path, result);
    if (known && status.rule == PP_OK)
        known->result = result_duplicate(result);
    if (status.rule == PP_OK)
        return result;
    result_free(result);
    g_autoptr(Operation) refused = operation_copy(operation);
    operation_check(refused, status);
    return result_new(refused->id, refused->status, refused->error);
}

Tensor *operation_run_wide(const Operation *operation, Tensor *wide)
{
    Operation widened = *operation;
    widened.inputs[0] = wide;
    Tensor *output = tensor_new(DTYPE_FLOAT64, &operation->outputs[0]->shape);
    pp_status status = operation->family->run(&widened, PATH_REF, &output);
    /* It has the geometry of a call that succeeds. */
    g_assert(status.rule == PP_OK);
    return output;
}

bool operation_estimate(const Operation *operation, int output, int64_t cell, double *value)
{
    return operation->family->estimate &&
           operation->family->estimate(operation, output, cell, value);
}

Outline operation_outline(const Operation *operation)
{
    Outline outline = {0};
    if (operation->family)
        operation->family->outline(operation, &outline);
    return outline;
}

bool operation_plugin_call(const Operation *operation, PluginCall *call)
{
    memset(call, 0, sizeof *call);
    return !operation_refused(operation) && !operation->shape_only && !operation->graph &&
           operation->family->plugin_call && operation->family->plugin_call(operation, call);
}

bool operation_shape_question(const Operation *operation, ShapeQuestion *question)
{
    if (operation->features & CASE_BEFORE)
        return false;
    if (operation->refused_question)
        *question = *(const ShapeQuestion *)g_bytes_get_data(operation->refused_question, NULL);
    return operation->refused_question || (operation->family && operation->family->shape_question &&
                                           operation->family->shape_question(operation, question));
}

Element *operation_elements(const Operation *operation, int output)
{
    Element *elements = g_new0(Element, MAX(operation->outputs[output]->cells, 1));
    for (int64_t cell = 0; cell < operation->outputs[output]->cells; cell++)
        elements[cell].divisor = elements[cell].scale = 1;
    operation->family->elements(operation, output, elements);
    return elements;
}

GBytes *operation_elements_shared(const Operation *operation, int output)
{
    Remembered *known = output == 0 ? memo_entry(operation) : NULL;
    if (known && known->elements)
        return g_bytes_ref(known->elements);
    GBytes *elements =
        g_bytes_new_take(operation_elements(operation, output),
                         (size_t)operation->outputs[output]->cells * sizeof(Element));
    if (known)
        known->elements = g_bytes_ref(elements);
    return elements;
}

GArray *operation_taps(const Operation *operation, int64_t cell)
{
    GArray *taps = g_array_new(FALSE, FALSE, sizeof(Tap));
    operation->family->taps(operation, cell, taps);
    return taps;
}

void operation_describe_axes(const Operation *operation, const int64_t *windows, bool sliding,
                             GString *text)
{
    Outline outline = operation_outline(operation);
    for (int axis = 0; axis + 2 < outline.image.rank; axis++) {
        const pp_pool_axis *given = &outline.axis[axis];
        int64_t cells = outline.image.size[axis + 2];
        g_autofree char *size = count_text(cells), *count = count_text(windows[axis]);
        g_string_append_printf(text, "\nspatial axis %d: %s cell%s, %s window%s", axis, size,
                               plural((uint64_t)cells), count, plural((uint64_t)windows[axis]));
        if (sliding)
            g_string_append_printf(text,
                                   "; kernel %" PRId64 ", stride %" PRId64 ", dilation %" PRId64,
                                   given->kernel, given->stride, given->dilation);
        if (sliding && (cells != SIZE_UNKNOWN || outline.padding < PP_PADDING_SAME_UPPER))
            g_string_append_printf(text, ", pads %" PRId64 " and %" PRId64, outline.pad_begin[axis],
                                   outline.pad_end[axis]);
    }
}

char *operation_describe(const Operation *operation)
{
    GString *text = g_string_new(operation->error);
    if (!operation_refused(operation))
        operation->family->describe(operation, text);
    return g_string_free(text, FALSE);
}
