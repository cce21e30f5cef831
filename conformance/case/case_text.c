#include "case/case_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/json.h"
#include "case/steps.h"

static void append_attributes(GString *text, json_object *attributes)
{
    json_object_object_foreach (attributes, name, value) {
        g_string_append_printf(text, " %s=%s", name, line_text(value));
    }
}

char *case_text(const Case *test)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s", test->dialect, test->op);
    if (test->opset)
        g_string_append_printf(text, "-%d", test->opset);
    append_attributes(text, test->attributes);
    if (test->output_count != 1)
        g_string_append_printf(text, ", %d outputs", test->output_count);
    if (test->output_quantisation.given)
        g_string_append_printf(text, ", to scale %g, zero point %" PRId64,
                               test->output_quantisation.scale,
                               test->output_quantisation.zero_point);
    if (test->blanks.given)
        g_string_append_printf(text, ", behind %" PRId64 " blanks on axis %d",
                               test->blanks.inputs[0], test->blanks.axis);
    for (int i = 0; i < case_step_count(test); i++) {
        Step step = case_step(test, i);
        g_string_append_printf(text, "%s %s", i ? " and then" : ", after", step.op);
        if (step.attributes)
            append_attributes(text, step.attributes);
    }
    return g_string_free(text, FALSE);
}

static char *tensor_text(const Tensor *tensor, int64_t focus, int64_t limit)
{
    g_autofree char *shape = shape_text(&tensor->shape);
    GString *text = g_string_new(dtype_name(tensor->dtype));
    g_string_append(text, shape);
    if (tensor->quantised)
        g_string_append_printf(text, " (scale %g, zero point %" PRId64 ")", tensor->scale,
                               tensor->zero_point);
    if (tensor->placement.given) {
        pp_shape list = {.rank = tensor->shape.rank};
        memcpy(list.size, tensor->placement.strides, sizeof list.size);
        g_autofree char *strides = shape_text(&list);
        g_string_append_printf(text, " (strides %s", strides);
        if (tensor->placement.offset > 0)
            g_string_append_printf(text, ", offset %" PRId64, tensor->placement.offset);
        g_string_append_c(text, ')');
    }
    if (!tensor->data)
        return g_string_free(text, FALSE);

    int64_t first = focus < limit ? 0 : MAX(0, MIN(focus - limit / 2, tensor->cells - limit));
    int64_t end = MIN(first + limit, tensor->cells);
    if (first > 0)
        g_string_append_printf(text, " (from cell %" PRId64 ") ...", first);
    char value[TENSOR_CELL_TEXT_SIZE];
    for (int64_t cell = first; cell < end; cell++)
        g_string_append_printf(text, " %s", tensor_cell_text(tensor, cell, value));
    if (end < tensor->cells)
        g_string_append(text, " ...");
    return g_string_free(text, FALSE);
}

char *tensors_text(Tensor *const *tensors, int count, int64_t focus, int64_t limit)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *line =
            tensors[i] ? tensor_text(tensors[i], focus, limit) : g_strdup("left out");
        g_string_append_printf(text, "%s%s", i ? "\n" : "", line);
    }
    return g_string_free(text, FALSE);
}

char *result_text(const Result *result, int64_t focus, int64_t limit)
{
    if (result->status == RESULT_OK)
        return tensors_text(result->outputs, result->output_count, focus, limit);
    return g_strjoin(": ", result_status_name(result->status), result->error, NULL);
}

char *cell_text(const Tensor *tensor, int64_t cell)
{
    pp_shape coordinates = {.rank = tensor->shape.rank};
    shape_coordinates(&tensor->shape, cell, coordinates.size);
    return shape_text(&coordinates);
}
