/* The plainest C reproducer: one call on static arrays, or one question to the shape function. */
#include <string.h>

#include "reproduce/c_program.h"

enum {
    ALIGNMENT = 64,
    MARGIN = 32, /* bytes that are poisoned on each side of an input, as on a device */
};

static bool has_skew(const Program *program)
{
    for (int i = 0; i < program->resolved.slot_count; i++)
        if (program->resolved.slots[i].skew)
            return true;
    return false;
}

/* The host's tensors end at a page, start at their offsets, or start at an odd multiple of a
 * profile's alignment. A vector kernel's answer may hang on that. */
static size_t cells_skipped(const Program *program, const Slot *slot)
{
    size_t step = MAX(program->alignment, slot_cell_bytes(slot));
    size_t bytes = has_skew(program) ? slot->skew : -slot_span_bytes(slot) % ALIGNMENT;
    bytes = program->alignment ? (MARGIN / step | 1) * step
                               : bytes + (program->may_read_past ? ALIGNMENT : 0);
    return bytes / slot_cell_bytes(slot);
}

/* The cells after a tensor that a kernel may read unseen. */
static size_t cells_after(const Program *program, const Slot *slot)
{
    size_t bytes = program->may_read_past + MAX(program->alignment, MARGIN);
    return program->alignment || program->may_read_past ? bytes / slot_cell_bytes(slot) : 0;
}

static void append_data(GString *code, const Program *program, const Slot *slot)
{
    g_string_append_printf(code, "%s + %zu", slot_name(slot), cells_skipped(program, slot));
}

static void append_scratch(GString *code, const Program *program)
{
    size_t alignment = program->alignment ? program->alignment : CALL_SCRATCH_ALIGNMENT;
    g_string_append_printf(
        code,
        "    size_t size = (size_t)(call.scratch_size = poolproof_plugin.scratch_size(&call));\n"
        "    char *room = memset(malloc(size + %zu), %#x, size + %zu);\n"
        "    call.scratch = size ? room + ((%zu - (uintptr_t)room) & %zu) : NULL;\n",
        3 * alignment, CALL_POISON, 3 * alignment, alignment, 2 * alignment - 1);
}

/* A byte that no cell of a right 8-bit output holds, if either of the host's is one. */
static int fill_for(const Program *program)
{
    const Result *expected = program->subject->finding->expected;
    const Tensor *output = expected ? expected->outputs[0] : NULL;
    return output && program->subject->finding->verdict.symptom == SYMPTOM_MISSING_WRITE &&
                   dtype_info(output->dtype)->size == 1 &&
                   memchr(output->data, SLOT_FILL, (size_t)output->cells)
               ? SLOT_OTHER_FILL
               : SLOT_FILL;
}

static void append_filling(GString *code, const Program *program, const Slot *slot)
{
    const char *name = slot_name(slot);
    size_t skipped = cells_skipped(program, slot), width = slot_cell_bytes(slot);
    if (!slot->values)
        g_string_append_printf(code, "    memset(%s, %#x, sizeof %s);\n", name, fill_for(program),
                               name);
    else if (cells_after(program, slot))
        g_string_append_printf(code, "    memset(&%s[0], %#x, %zu), memset(%s + %zu, %#x, %zu);\n",
                               name, CALL_POISON, skipped * width, name, skipped + slot_span(slot),
                               CALL_POISON, cells_after(program, slot) * width);
}

/* NULL for no slot. */
static char *cell_of(const Program *program, const Slot *slot)
{
    return slot ? g_strdup_printf("%s[%zu + cell]", slot_name(slot), cells_skipped(program, slot))
                : NULL;
}

static void append_main(GString *code, const Program *program, const char *parameters)
{
    g_string_append(code, "\nint main(void) {\n");
    g_string_append(code, program->asks_shape ? "    if (shape()) return 1;\n" : "");
    c_call_append(code, program, parameters, NULL, append_data);
    if (program->has_scratch)
        append_scratch(code, program);
    for (int i = 0; i < program->resolved.slot_count; i++)
        append_filling(code, program, &program->resolved.slots[i]);
    g_string_append_printf(code,
                           "    int status = poolproof_plugin.run(&call);\n"
                           "    printf(\"Rule %s\\nstatus: expected 0, actual %%d\\n\", status);\n"
                           "    if (status) return %s;\n",
                           program->subject->rule.id,
                           program->subject->allowance.may_refuse ? "status != PP_PLUGIN_REJECTED"
                                                                  : "1");
    g_autofree char *value = cell_of(program, program->output);
    g_autofree char *index = cell_of(program, program->indices);
    c_check_append(code, program, value, index);
}

void c_single_call_write(const Program *program, GString *values, GString *body)
{
    if (!program->output) {
        c_shape_append(body, program);
        g_string_append(body, "\nint main(void) {\n");
        c_alarm_append(body, program);
        g_string_append_printf(body, "    puts(\"Rule %s\");\n    return shape();\n}\n",
                               program->subject->rule.id);
        return;
    }
    const char *parameters = c_parameters_append(values, program);
    g_string_append(values,
                    "/* With offsets, so that no tensor is aligned better than it need be. */\n");
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        g_string_append_printf(values, "static _Alignas(%zu) ",
                               MAX(2 * program->alignment, ALIGNMENT));
        c_array_append(values, program, slot, cells_skipped(program, slot),
                       cells_after(program, slot));
    }
    c_allowed_append(values, program);
    if (program->asks_shape)
        c_shape_append(values, program);
    append_main(body, program, parameters);
}
