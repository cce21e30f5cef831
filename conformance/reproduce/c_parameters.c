/* A plugin call's parameters as a C initialiser. What is zero is left out. */
#include <inttypes.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/text.h"
#include "poolproof/text.h"
#include "reproduce/c_program.h"

G_GNUC_PRINTF(2, 3)
static void add(GString *fields, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *field = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append_item(fields, field);
}

static void add_integer(GString *fields, const char *name, int64_t value)
{
    if (value)
        add(fields, ".%s = %" PRId64, name, value);
}

static void add_real(GString *fields, const char *name, Dtype dtype, double value)
{
    char text[TENSOR_CELL_TEXT_SIZE];
    if (isinf(value))
        add(fields, ".%s = %sINFINITY", name, value < 0 ? "-" : "");
    else if (value != 0)
        add(fields, ".%s = %s", name, number_text(dtype, value, text));
}

/* Takes over `inner`. */
static void add_struct(GString *fields, const char *designator, GString *inner)
{
    if (inner->len)
        add(fields, "%s{%s}", designator, inner->str);
    g_string_free(inner, TRUE);
}

#define INTEGER(fields, owner, name) add_integer(fields, #name, (owner)->name)
#define PAIR(fields, owner, name)                                                                  \
    add(fields, "." #name " = {%" PRId64 ", %" PRId64 "}", (owner)->name[0], (owner)->name[1])
#define WINDOW(fields, axis)                                                                       \
    (INTEGER(fields, axis, kernel), INTEGER(fields, axis, stride),                                 \
     INTEGER(fields, axis, dilation), INTEGER(fields, axis, pad_begin),                            \
     INTEGER(fields, axis, pad_end))

static void add_pool(GString *fields, pp_pool *pool, int64_t axes)
{
    GString *all = g_string_new(NULL), *policy = g_string_new(NULL);
    for (const pp_pool_axis *axis = pool->axis; axis < pool->axis + axes; axis++) {
        GString *one = g_string_new(NULL);
        WINDOW(one, axis);
        INTEGER(one, axis, output);
        add_struct(all, "", one->len ? one : g_string_append_c(one, '0'));
    }
    add_struct(fields, ".axis = ", all);
    if (pool->windows == PP_WINDOWS_ADAPTIVE)
        add(fields, ".windows = PP_WINDOWS_ADAPTIVE");
    else
        INTEGER(fields, pool, windows);
    INTEGER(fields, pool, padding);
    INTEGER(fields, pool, ceil_mode);
    INTEGER(fields, pool, count_padding);
    INTEGER(fields, pool, divisor_override);
    INTEGER(fields, pool, input_zero_point);
    INTEGER(fields, pool, output_zero_point);
    add_real(fields, "exponent", DTYPE_FLOAT64, pool->exponent);
    INTEGER(fields, pool, clamp);
    add_real(fields, "clamp_low", DTYPE_FLOAT32, (double)pool->clamp_low);
    add_real(fields, "clamp_high", DTYPE_FLOAT32, (double)pool->clamp_high);
    for (int32_t i = 0; pp_pool_axis_name(i); i++)
        add_integer(policy, pp_pool_axis_name(i), *pp_pool_axis_field(&pool->policy, i));
    add_struct(fields, ".policy = ", policy);
}

static void add_roi(GString *fields, pp_roi *roi)
{
    static const char *const methods[] = {"MAX", "AVERAGE", "BILINEAR", "ALIGN_AVERAGE",
                                          "ALIGN_MAX"};
    add(fields, ".method = PP_ROI_%s", methods[roi->method]);
    INTEGER(fields, roi, channels);
    PAIR(fields, roi, pooled);
    PAIR(fields, roi, group);
    if (roi->margin[0] || roi->margin[1])
        PAIR(fields, roi, margin);
    add_real(fields, "scale", DTYPE_FLOAT64, roi->scale);
    INTEGER(fields, roi, sampling_ratio);
    INTEGER(fields, roi, aligned);
    INTEGER(fields, roi, zero_point);
    add_real(fields, "quantum", DTYPE_FLOAT32, (double)roi->quantum);
    GString *policy = g_string_new(NULL);
    for (int32_t i = 0; pp_roi_axis_name(i); i++)
        add_integer(policy, pp_roi_axis_name(i), *pp_roi_axis_field(&roi->policy, i));
    add_struct(fields, ".policy = ", policy);
}

static void add_columns(GString *fields, const pp_columns *columns, int64_t axes)
{
    GString *all = g_string_new(NULL), *policy = g_string_new(NULL);
    for (const pp_columns_axis *axis = columns->axis; axis < columns->axis + axes; axis++) {
        GString *one = g_string_new(NULL);
        WINDOW(one, axis);
        add_struct(all, "", one);
    }
    add_struct(fields, ".axis = ", all);
    INTEGER(policy, &columns->policy, count);
    INTEGER(policy, &columns->policy, pad);
    INTEGER(policy, &columns->policy, destination);
    INTEGER(policy, &columns->policy, partial_sum);
    add_struct(fields, ".policy = ", policy);
}

static void append_quantization(GString *code, const pp_plugin_quantization *quantization)
{
    g_autoptr(GString) fields = g_string_new(NULL);
    add_real(fields, "input_scale", DTYPE_FLOAT32, (double)quantization->input_scale);
    add_real(fields, "output_scale", DTYPE_FLOAT32, (double)quantization->output_scale);
    INTEGER(fields, quantization, input_zero_point);
    INTEGER(fields, quantization, output_zero_point);
    INTEGER(fields, quantization, multiplier);
    INTEGER(fields, quantization, shift);
    INTEGER(fields, quantization, activation_min);
    INTEGER(fields, quantization, activation_max);
    g_string_append_printf(code, "static const pp_plugin_quantization quantization = {%s};\n",
                           fields->len ? fields->str : "0");
}

const char *c_parameters_append(GString *code, const Program *program)
{
    const pp_plugin_call *call = &program->call;
    CallOperation operation = program->resolved.parameters.operation;
    int64_t axes = MAX(call->input.view.shape.rank, call->output.view.shape.rank) - 2;
    g_autoptr(GString) fields = g_string_new(NULL);
    const char *name = "pool";
    if (call_is_columns(program->resolved.kind)) {
        name = "columns";
        add_columns(fields, &operation.columns, axes);
    } else if (call_is_roi(program->resolved.kind)) {
        name = "roi";
        add_roi(fields, &operation.roi);
    } else {
        add_pool(fields, &operation.pool, axes);
    }
    g_string_append_printf(code, "static %spp_%s %s = {%s};\n", program->asks_shape ? "" : "const ",
                           name, name, fields->str);
    append_quantization(code, &program->resolved.parameters.quantization);
    return name;
}

void c_question_parameters_append(GString *code, const Program *program)
{
    CallParameters parameters = program->query.parameters;
    g_autoptr(GString) fields = g_string_new(NULL);
    add_pool(fields, &parameters.operation.pool, parameters.input.rank - 2);
    g_string_append_printf(code, "static const pp_pool stated = {%s};\n", fields->str);
    if (!program->output)
        append_quantization(code, &parameters.quantization);
}
