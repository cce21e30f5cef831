/* A call's tensors and its pp_plugin_call, as C. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "reproduce/c_program.h"

enum {
    DEVICE_TIMEOUT = 30, /* seconds, for a hang that was seen elsewhere */
    LARGE_INDEX = 0x7f7f7f7f,
};

/* By pp_plugin_type. The floats of 16 and 8 bits are held as their bits. */
static const struct {
    const char *constant, *name;
    Dtype held_as;
} types[] = {
    {"FLOAT32", "float", DTYPE_FLOAT32},
    {"FLOAT64", "double", DTYPE_FLOAT64},
    {"FLOAT16", "uint16_t", DTYPE_UINT16},
    {"BFLOAT16", "uint16_t", DTYPE_UINT16},
    {"INT8", "int8_t", DTYPE_INT8},
    {"UINT8", "uint8_t", DTYPE_UINT8},
    {"INT32", "int32_t", DTYPE_INT32},
    {"INT64", "int64_t", DTYPE_INT64},
    {"INT16", "int16_t", DTYPE_INT16},
    {"UINT16", "uint16_t", DTYPE_UINT16},
    {"FLOAT8_E4M3FN", "uint8_t", DTYPE_UINT8},
    {"FLOAT8_E5M2", "uint8_t", DTYPE_UINT8},
};

const char *c_type_name(int32_t type)
{
    return types[type].constant;
}

const char *c_element_name(int32_t type)
{
    return types[type].name;
}

const char *c_kind_name(int32_t kind)
{
    static const char *const kinds[] = {
        "MAX_POOL",   "AVERAGE_POOL",         "LP_POOL",
        "MAX_UNPOOL", "MAX_POOL_BACKWARD",    "AVERAGE_POOL_BACKWARD",
        "ROI_POOL",   "ROI_POOL_BACKWARD",    "IM2COL",
        "COL2IM",     "REQUANTIZED_MAX_POOL", "REQUANTIZED_AVERAGE_POOL",
    };
    return kinds[kind];
}

void c_number_append(GString *code, Dtype dtype, double value)
{
    char text[TENSOR_CELL_TEXT_SIZE];
    if (!isfinite(value))
        g_string_append(code, isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
    else if (dtype == DTYPE_INT64 && value == -0x1p63)
        g_string_append(code, "INT64_MIN");
    else if (dtype == DTYPE_UINT16)
        g_string_append_printf(code, "0x%04x", (unsigned)value);
    else if (!dtype_is_float(dtype) || (value != 0 && value == trunc(value) && fabs(value) < 1e6))
        g_string_append_printf(code, "%.0f", value);
    else
        g_string_append(code, number_text(dtype, value, text));
}

void c_integers_append(GString *code, const int64_t *values, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        g_string_append_printf(code, "%s%" PRId64, i ? ", " : "{", values[i]);
    g_string_append_c(code, '}');
}

const pp_view *c_view_of(const Program *program, const Slot *slot)
{
    return &slot_tensor(slot, (pp_plugin_call *)&program->call)->view;
}

void c_program_init(Program *program, const Subject *subject, const Operation *operation)
{
    const Identity *identity = subject->target->identity;
    *program = (Program){
        .subject = subject,
        .has_scratch = identity->has_scratch,
        .alignment = subject->profile ? (size_t)subject->profile->alignment : 0,
        .may_read_past = subject->profile ? (size_t)subject->profile->may_read_past : 0,
    };
    program->asks_shape = identity->has_shape_function && resolve_query(operation, &program->query);
    if (!resolve(operation, &program->resolved))
        return;
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        slot_describe(slot, identity->layout, slot_tensor(slot, &program->call));
        if (slot->is_output)
            *(slot->place == SLOT_OUTPUT ? &program->output : &program->indices) = slot;
    }
}

size_t c_skew_of(const Program *program, const Slot *slot)
{
    return program->alignment < slot_cell_bytes(slot) ? slot->skew : 0;
}

/* Its gaps hold what wins a maximum, spoils a sum and is no index. */
static Tensor *as_in_memory(const Program *program, const Slot *slot)
{
    Dtype dtype = 0;
    while (dtype_info(dtype)->plugin_type != slot->type)
        dtype++;
    Tensor *held = tensor_new(dtype, SHAPE((int64_t)slot_span(slot)));
    double highest = dtype_info(dtype)->highest;
    for (int64_t cell = 0; slot->strides && cell < held->cells; cell++)
        tensor_set(held, cell, dtype_is_float(dtype) ? highest : fmin(highest, LARGE_INDEX));
    slot_load(slot, &(pp_plugin_tensor){held->data, .view = *c_view_of(program, slot)}, 0);
    held->dtype = types[slot->type].held_as;
    return held;
}

void c_array_append(GString *code, const Program *program, const Slot *slot, size_t before,
                    size_t after)
{
    size_t span = slot_span(slot);
    g_string_append_printf(code, "%s %s[", types[slot->type].name, slot_name(slot));
    if (before)
        g_string_append_printf(code, "%zu + ", before);
    g_string_append_printf(code, "%zu", MAX(span, 1));
    if (after)
        g_string_append_printf(code, " + %zu", after);
    g_string_append_c(code, ']');
    if (slot->values && span) {
        g_autoptr(Tensor) held = as_in_memory(program, slot);
        g_string_append(code, " = {");
        if (before)
            g_string_append_printf(code, "[%zu] = ", before);
        for (int64_t cell = 0; cell < held->cells; cell++) {
            c_number_append(code, held->dtype, tensor_get(held, cell));
            g_string_append(code, cell + 1 < held->cells ? ", " : "}");
        }
    }
    g_string_append(code, ";\n");
}

void c_call_append(GString *code, const Program *program, const char *parameters,
                   const char *continues,
                   void (*append_data)(GString *, const Program *, const Slot *))
{
    g_string_append_printf(
        code,
        "    pp_plugin_call call = {.kind = PP_PLUGIN_%s, .%s = &%s, .quantization = &quantization",
        c_kind_name(program->resolved.kind), parameters, parameters);
    if (continues)
        g_string_append_printf(code, ", .continues = %s", continues);
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        const pp_view *view = c_view_of(program, slot);
        g_string_append_printf(code, ",\n        .%s = {", slot_name(slot));
        append_data(code, program, slot);
        g_string_append_printf(code, ", PP_PLUGIN_%s, .view = {{%d, ", types[slot->type].constant,
                               slot->rank);
        c_integers_append(code, view->shape.size, slot->rank);
        g_string_append(code, "}, ");
        c_integers_append(code, view->stride, slot->rank);
        g_string_append_printf(code, ", %" PRId64 "}}", view->length);
    }
    g_string_append(code, "};\n");
}

void c_alarm_append(GString *code, const Program *program)
{
    const Launch *launch = program->subject->target->launch;
    if (program->subject->finding->verdict.symptom == SYMPTOM_TIMEOUT)
        g_string_append_printf(code, "    alarm(%.0f);\n",
                               launch ? ceil(launch->timeout) : DEVICE_TIMEOUT);
}
