/* A C program that calls a plugin as its host did. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "backend/guarded.h"
#include "base/error.h"
#include "base/resource.h"
#include "base/text.h"
#include "judge/survey.h"
#include "reproduce/c_program.h"

enum {
    ALIGNMENT = 64,
    MARGIN = 32,         /* bytes that are poisoned on each side of an input, as on a device */
    DEVICE_TIMEOUT = 30, /* seconds, for a hang that was seen elsewhere */
    CELLS_PRINTED = 16,
    WIDE_COLUMNS = 120,
    WIDEST_COLUMNS = 160,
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

static void append_number(GString *code, Dtype dtype, double value)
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

static const pp_view *view_of(Program *program, const Slot *slot)
{
    return &slot_tensor(slot, &program->call)->view;
}

static bool is_stale(const Program *program)
{
    return program->subject->finding->verdict.symptom == SYMPTOM_STALE_READ;
}

static size_t alignment_of(const Program *program, const Slot *slot)
{
    return MAX(program->alignment, slot_cell_bytes(slot));
}

/* The host's tensors end at a page, or start at an odd multiple of a profile's alignment. A vector
 * kernel's answer may hang on that. */
static size_t cells_skipped(const Program *program, const Slot *slot)
{
    size_t step = alignment_of(program, slot);
    bool poisoned = program->may_read_past || is_stale(program);
    size_t bytes = program->alignment ? (MARGIN / step | 1) * step
                                      : (ALIGNMENT - slot_bytes(slot) % ALIGNMENT) % ALIGNMENT +
                                            (poisoned ? ALIGNMENT : 0);
    return program->guarded ? 0 : bytes / slot_cell_bytes(slot);
}

/* The cells after a tensor that a kernel may read unseen. */
static size_t cells_after(const Program *program, const Slot *slot)
{
    bool any = program->alignment || program->may_read_past || is_stale(program);
    size_t bytes = program->may_read_past + MAX(program->alignment, MARGIN);
    return any && !program->guarded ? bytes / slot_cell_bytes(slot) : 0;
}

static void append_array(GString *code, Program *program, const Slot *slot)
{
    size_t skipped = cells_skipped(program, slot), cells = slot_cells(slot);
    g_string_append(code, "static ");
    if (!program->guarded)
        g_string_append_printf(code, "_Alignas(%zu) ", MAX(2 * program->alignment, ALIGNMENT));
    g_string_append_printf(code, "%s %s[", types[slot->type].name, slot_name(slot));
    if (skipped)
        g_string_append_printf(code, "%zu + ", skipped);
    g_string_append_printf(code, "%zu", MAX(cells, 1));
    if (cells_after(program, slot))
        g_string_append_printf(code, " + %zu", cells_after(program, slot));
    g_string_append_c(code, ']');
    if (slot->values && cells) {
        g_autoptr(Tensor) held = tensor_new(types[slot->type].held_as, SHAPE((int64_t)cells));
        slot_load(slot, &(pp_plugin_tensor){held->data, .view = *view_of(program, slot)}, 0);
        g_string_append(code, " = {");
        if (skipped)
            g_string_append_printf(code, "[%zu] = ", skipped);
        for (int64_t cell = 0; cell < held->cells; cell++) {
            append_number(code, held->dtype, tensor_get(held, cell));
            g_string_append(code, cell + 1 < held->cells ? ", " : "}");
        }
    }
    g_string_append(code, ";\n");
}

static size_t place_of(Program *program, int64_t cell)
{
    return slot_offset(program->output, view_of(program, program->output), (size_t)cell) /
           slot_cell_bytes(program->output);
}

/* NULL if a kernel, which is told the shapes, cannot follow it. */
static const Stance *stance_at(const Program *program, guint number)
{
    const Stance *stance = &g_array_index(program->subject->allowance.stances, Stance, number);
    int output = 0;
    return outputs_differ(program->subject->operation, stance->expected, &output) ? NULL : stance;
}

static void append_row(GString *code, Program *program, Choice choice, double usual, int convention)
{
    Span span = choice.of[0], index = choice.of[1];
    g_string_append_printf(code, "%s{%zu", code->str[code->len - 1] == '{' ? "" : ", ",
                           place_of(program, choice.cell));
    const double numbers[] = {span.low < span.high ? usual : span.low, span.low, span.high,
                              span_is_anything(index) ? (double)NAN : index.low};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers) - !program->indices; i++) {
        g_string_append(code, ", ");
        append_number(code, DTYPE_FLOAT64, numbers[i]);
    }
    if (program->stances > 1)
        g_string_append_printf(code, ", %d", convention);
    g_string_append_c(code, '}');
}

static void append_allowed(GString *code, Program *program)
{
    g_string_append_printf(
        code, "static const struct { int cell; double value, low, high%s;%s } allowed[] = {",
        program->indices ? ", index" : "", program->stances > 1 ? " int convention;" : "");
    int convention = 0;
    for (guint number = 0; number < program->subject->allowance.stances->len; number++) {
        const Stance *stance = stance_at(program, number);
        for (guint i = 0; stance && i < stance->choices->len; i++) {
            Choice choice = g_array_index(stance->choices, Choice, i);
            double usual = tensor_get(stance->expected->outputs[0], choice.cell);
            append_row(code, program, choice, usual, convention);
            if (!span_is_anything(choice.of[0]))
                continue;
            choice.of[0] = (Span){NAN, NAN};
            append_row(code, program, choice, usual, convention);
        }
        convention += stance != NULL;
    }
    g_string_append(code, "};\n");
}

static void append_call(GString *code, Program *program, const char *parameters)
{
    const char *indent = program->guarded ? "        " : "    ";
    g_string_append_printf(
        code,
        "%spp_plugin_call call = {.kind = PP_PLUGIN_%s, .%s = &%s, .quantization = &quantization",
        indent, c_kind_name(program->resolved.kind), parameters, parameters);
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        const pp_view *view = view_of(program, slot);
        const char *name = slot_name(slot);
        g_string_append_printf(code, ",\n%s    .%s = {", indent, name);
        if (program->guarded)
            g_string_append_printf(code, "guarded(%s, %zu, %zu, %zu, edge, %s)", name,
                                   slot_bytes(slot), alignment_of(program, slot),
                                   slot->is_output ? 0 : program->may_read_past,
                                   slot->is_output ? "PROT_WRITE" : "0");
        else
            g_string_append_printf(code, "%s + %zu", name, cells_skipped(program, slot));
        g_string_append_printf(code, ", PP_PLUGIN_%s, .view = {{%d, ", types[slot->type].constant,
                               slot->rank);
        c_integers_append(code, view->shape.size, slot->rank);
        g_string_append(code, "}, ");
        c_integers_append(code, view->stride, slot->rank);
        g_string_append_printf(code, ", %" PRId64 "}}", view->length);
    }
    g_string_append(code, "};\n");
}

/* `poison` is C's for the byte that it starts with. */
static void append_scratch(GString *code, const Program *program, const char *poison)
{
    if (!program->has_scratch)
        return;
    size_t alignment = program->alignment ? program->alignment : CALL_SCRATCH_ALIGNMENT;
    if (program->guarded) {
        g_string_append_printf(
            code,
            "        if ((call.scratch_size = poolproof_plugin.scratch_size(&call)))\n"
            "            call.scratch = guarded(NULL, (size_t)call.scratch_size, %zu, 0, edge, "
            "PROT_WRITE);\n",
            alignment);
        return;
    }
    g_string_append_printf(
        code,
        "    size_t size = (size_t)(call.scratch_size = poolproof_plugin.scratch_size(&call));\n"
        "    char *room = memset(malloc(size + %zu), %s, size + %zu);\n"
        "    call.scratch = size ? room + ((%zu - (uintptr_t)room) & %zu) : NULL;\n",
        3 * alignment, poison, 3 * alignment, alignment, 2 * alignment - 1);
}

static const char *failing_status(const Program *program)
{
    return program->subject->allowance.may_refuse ? "status != 0 && status != PP_PLUGIN_REJECTED"
                                                  : "status != 0";
}

/* Whether a buffer may end short of its guard, so that a write there must be looked for. */
static bool has_gaps(const Program *program)
{
    return program->alignment || program->has_scratch;
}

static void append_guarding(GString *code, const Program *program)
{
    if (has_gaps(program))
        g_string_append(code, "\nstatic char *gaps[8][2];\nstatic int gap_count;");
    g_string_append(
        code,
        "\n/* A copy that starts (edge 0) or ends (1) against memory that cannot be touched. */\n"
        "static void *guarded(void *data, size_t size, size_t align, size_t past, int edge, int "
        "write) {\n"
        "    size_t guard = 16 << 20, room = (align + size + past + 0xffff) / 0x10000 * 0x10000;\n"
        "    char *all = mmap(NULL, room + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);\n"
        "    mprotect(all += guard, room, PROT_READ | PROT_WRITE);\n"
        "    char *copy = memset(all, edge ? 127 : -1, room);\n"
        "    copy += align * (edge == 1 ? (room - size - past) / align : edge == 2);\n"
        "    if (data) memcpy(copy, data, size);\n");
    if (has_gaps(program))
        g_string_append(
            code, "    gaps[gap_count][0] = copy + size, gaps[gap_count++][1] = all + room;\n");
    g_string_append(code, "    return mprotect(all, room, PROT_READ | write) ? NULL : copy;\n}\n");
}

static void append_alarm(GString *code, const Program *program)
{
    const Launch *launch = program->subject->target->launch;
    g_string_append_printf(code, "    alarm(%.0f);\n",
                           launch ? ceil(launch->timeout) : DEVICE_TIMEOUT);
}

static void append_guarded_main(GString *code, Program *program, const char *parameters)
{
    g_string_append_printf(code,
                           "\nint main(void) {\n"
                           "    fprintf(stderr, \"Rule %s\\nexpected: it returns 0, each time\\n"
                           "actual:   \");\n",
                           program->subject->rule.id);
    if (program->subject->finding->verdict.symptom == SYMPTOM_TIMEOUT)
        append_alarm(code, program);
    g_string_append_printf(code,
                           "    int status = %s;\n"
                           "    for (int edge = %d; edge >= 0 && status == 0; edge--) {\n",
                           program->asks_shape ? "-shape()" : "0",
                           program->alignment ? GUARDED_ASKEW : GUARDED_END);
    append_call(code, program, parameters);
    append_scratch(code, program, NULL);
    g_string_append(
        code,
        "        fprintf(stderr, \"it returns %d\\n\", status = poolproof_plugin.run(&call));\n");
    if (has_gaps(program))
        g_string_append(
            code, "        for (; gap_count > 0; gap_count--)\n"
                  "            for (char **gap = gaps[gap_count - 1]; gap[0] < gap[1];)\n"
                  "                if (*gap[0]++ != (char)(edge ? 127 : -1))\n"
                  "                    return fputs(\"and wrote past a buffer\\n\", stderr), 1;\n");
    g_string_append_printf(code, "    }\n    return %s;\n}\n", failing_status(program));
}

static void append_reading(GString *code, const Program *program, size_t skipped)
{
    Dtype dtype = program->subject->operation->outputs[0]->dtype;
    const DtypeInfo *type = dtype_info(dtype);
    if (!dtype_is_float(dtype) || type->size > 2) {
        g_string_append_printf(code, "        double y = output[%zu + cell]", skipped);
        return;
    }
    int sign = 8 * type->size - 1, bits = type->precision - 1, top = ((1 << sign) - 1) >> bits;
    g_string_append_printf(
        code,
        "        int bits = output[%zu + cell], e = bits >> %d & %d, m = bits & %d;\n"
        "        double y = (bits >> %d ? -1 : 1) * (e == %d %s"
        " : ldexp(m + !!e * %d, e + !e - %d))",
        skipped, bits, top, (1 << bits) - 1, sign, top,
        dtype == DTYPE_FLOAT8_E4M3 ? "&& m == 7 ? NAN" : "? (m ? NAN : INFINITY)", 1 << bits,
        top / 2 + bits);
}

static void append_printing(GString *code, Program *program, const char *index)
{
    size_t cells = slot_cells(program->output);
    int digits =
        slot_cell_bytes(program->output) < 4 || program->output->type == PP_PLUGIN_FLOAT32 ? 9 : 17;
    g_string_append_printf(code,
                           "        if (!shown[cell]++%s)\n            printf(\"output[%%d]: "
                           "expected %%.%dg%s, actual %%.%dg%s\\n\", cell, allowed[i].value, ",
                           cells > CELLS_PRINTED ? " && !fits && wrong++ < 16" : "", digits,
                           index ? " at %.0f" : "", digits, index ? " at %.0f" : "");
    if (index)
        g_string_append_printf(code, "allowed[i].index, y, (double)%s);\n", index);
    else
        g_string_append(code, "y);\n");
}

static void append_check(GString *code, Program *program)
{
    size_t cells = slot_cells(program->output);
    bool several = program->stances > 1;
    g_autofree char *index =
        program->indices
            ? g_strdup_printf("indices[%zu + cell]", cells_skipped(program, program->indices))
            : NULL;
    g_string_append_printf(code,
                           "    %sunsigned right[%zu] = {0}, shown[%zu] = {0}, all = ~0U%s;\n"
                           "    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++) {\n"
                           "        int cell = allowed[i].cell;\n",
                           is_stale(program) ? "" : "static ", cells, cells,
                           cells > CELLS_PRINTED ? ", wrong = 0" : "");
    append_reading(code, program, cells_skipped(program, program->output));
    g_string_append(code, ", low = allowed[i].low, high = allowed[i].high;\n"
                          "        int fits = isnan(low) ? isnan(y) != 0 : low <= y && y <= high"
                          " && (low < high || !signbit(y) == !signbit(low));\n");
    if (index)
        g_string_append_printf(
            code, "        fits &= isnan(allowed[i].index) || allowed[i].index == %s;\n", index);
    g_string_append_printf(code, "        right[cell] |= fits%s;\n",
                           several ? " << allowed[i].convention" : "");
    append_printing(code, program, index);
    g_string_append_printf(code,
                           "    }\n    for (int cell = 0; cell < %zu; cell++) all &= right[cell];\n"
                           "    return !all;\n}\n",
                           cells);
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

static void append_poisoning(GString *code, const Program *program, const char *poison)
{
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        size_t skipped = cells_skipped(program, slot), width = slot_cell_bytes(slot);
        if (slot->values && cells_after(program, slot))
            g_string_append_printf(
                code, "    memset(&%s[0], %s, %zu), memset(%s + %zu, %s, %zu);\n", slot_name(slot),
                poison, skipped * width, slot_name(slot), skipped + slot_cells(slot), poison,
                cells_after(program, slot) * width);
    }
}

static void append_checking_main(GString *code, Program *program, const char *parameters)
{
    const char *poison = is_stale(program) ? "poison" : G_STRINGIFY(CALL_POISON);
    g_string_append(code, is_stale(program) ? "\nstatic int check(int poison) {\n"
                                            : "\nint main(void) {\n");
    g_string_append(code, program->asks_shape ? "    if (shape()) return 1;\n" : "");
    append_call(code, program, parameters);
    append_scratch(code, program, poison);
    append_poisoning(code, program, poison);
    const Slot *const outputs[] = {program->output, program->indices};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        if (outputs[i] && !outputs[i]->values)
            g_string_append_printf(code, "    memset(%s, 0x%x, sizeof %s);\n",
                                   slot_name(outputs[i]), fill_for(program), slot_name(outputs[i]));
    g_string_append_printf(code,
                           "    int status = poolproof_plugin.run(&call);\n"
                           "    printf(\"Rule %s\\nstatus: expected 0, actual %%d\\n\", status);\n"
                           "    if (status) return %s;\n",
                           program->subject->rule.id,
                           program->subject->allowance.may_refuse ? "status != PP_PLUGIN_REJECTED"
                                                                  : "1");
    append_check(code, program);
    if (is_stale(program))
        g_string_append_printf(code, "\nint main(void) { return check(%#x) | check(%#x); }\n",
                               CALL_POISON, CALL_OTHER_POISON);
}

/* Breaks each long line after its last `gap` that fits and is outside a string. */
static void append_wrapped(GString *code, const char *text, size_t columns, const char *gap,
                           const char *hang)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && (**line || line[1]); line++) {
        size_t indent = strspn(*line, " "), start = code->len, last_gap = 0;
        bool quoted = false;
        for (const char *at = *line; *at; at++) {
            quoted ^= *at == '"' && *gap == ',';
            g_string_append_c(code, *at);
            if (code->len - start > columns && last_gap) {
                g_autofree char *turn = g_strdup_printf("\n%*s%s", (int)indent, "", hang);
                g_string_insert(g_string_erase(code, (gssize)last_gap, 1), (gssize)last_gap, turn);
                start = last_gap + 1;
                last_gap = 0;
            }
            if (!quoted &&
                g_str_has_suffix(code->str + MAX(start, code->len - MIN(code->len, 2)), gap))
                last_gap = code->len - 1;
        }
        g_string_append_c(code, '\n');
    }
}

static void append_heading(GString *code, const Subject *subject, const char *rule, size_t columns)
{
    g_autofree char *headers = resource_path("include", "harness");
    g_autofree char *include = g_canonicalize_filename(headers, NULL);
    const char *plugin = subject->target->plugin;
    g_autofree char *library =
        plugin ? g_canonicalize_filename(plugin, NULL) : g_strdup("KERNEL.c");
    g_autoptr(GString) command = g_string_new("cc -I");
    append_word(command, include);
    g_string_append_printf(command, " %s.c", subject->stem);
    append_word(command, library);
    /* A path with a star is in quotes, so these mean the same to a shell. */
    g_string_replace(command, "*/", "*''/", 0);
    g_string_replace(command, "/*", "/''*", 0);
    g_string_replace(command, "\\\n", "\\''\n", 0);

    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "%s. %s", subject->title, rule);
    g_string_replace(words, "*/", "* /", 0);
    g_string_replace(words, "/*", "/ *", 0);
    g_string_replace(words, "?/", "? /", 0); /* or it may end a trigraph */
    g_string_append_printf(code, "/* %s.c" REPRODUCER_MARK ".\n", subject->stem);
    append_wrapped(code, g_string_prepend(words, " * ")->str, columns, " ", "* ");
    g_string_append_printf(code, " * %s -lm -o repro && ./repro */\n", command->str);
}

static void append_includes(GString *code, const Program *program)
{
    g_string_append(code, program->guarded ? "#define _DEFAULT_SOURCE\n" : "");
    g_string_append(code, "#include <math.h>\n#include <stdio.h>\n#include <string.h>\n");
    g_string_append(code, program->has_scratch && !program->guarded ? "#include <stdlib.h>\n" : "");
    g_string_append(code, program->guarded ? "#include <sys/mman.h>\n" : "");
    if (program->subject->finding->verdict.symptom == SYMPTOM_TIMEOUT)
        g_string_append(code, "#include <unistd.h>\n");
    g_string_append(code, "#include <poolproof/plugin.h>\n");
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* From the most readable to the shortest. */
static const struct {
    bool whole_rule, airy, values_apart;
    size_t columns;
} layouts[] = {
    {true, true, false, SCRIPT_COLUMNS},  {false, false, false, SCRIPT_COLUMNS},
    {false, false, false, WIDE_COLUMNS},  {false, false, true, WIDE_COLUMNS},
    {false, false, true, WIDEST_COLUMNS},
};

static void lay_out(const Program *program, const char *values, const char *body,
                    Reproducer *reproducer)
{
    const Subject *subject = program->subject;
    g_autoptr(GString) code = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        size_t columns = layouts[i].columns;
        append_heading(g_string_truncate(code, 0), subject,
                       layouts[i].whole_rule ? subject->rule.whole : subject->rule.brief, columns);
        append_includes(code, program);
        if (layouts[i].values_apart) {
            GString *header = g_string_new(NULL);
            g_string_printf(header, "/* %s.h" REPRODUCER_MARK ". */\n", subject->stem);
            append_wrapped(header, values, SCRIPT_COLUMNS, ", ", "    ");
            reproducer->data =
                (NamedText){g_strconcat(subject->stem, ".h", NULL), g_string_free(header, FALSE)};
            g_string_append_printf(code, "#include \"%s\"\n", reproducer->data.name);
        } else {
            append_wrapped(g_string_append_c(code, '\n'), values, columns, ", ", "    ");
        }
        append_wrapped(code, body, columns, ", ", "    ");
        if (!layouts[i].airy)
            g_string_replace(code, "\n\n", "\n", 0);
        if (count_lines(code->str) <= SCRIPT_LINES)
            break;
    }
    reproducer->script = (NamedText){g_strconcat(subject->stem, ".c", NULL), g_strdup(code->str)};
}

static bool write_call(Program *program, GString *values, GString *body, GError **error)
{
    const Subject *subject = program->subject;
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        slot_describe(slot, subject->target->identity->layout, slot_tensor(slot, &program->call));
        if (slot->is_output)
            *(slot->place == SLOT_OUTPUT ? &program->output : &program->indices) = slot;
    }
    for (guint number = 0; number < subject->allowance.stances->len; number++)
        program->stances += stance_at(program, number) != NULL;
    if (!program->output || program->stances == 0)
        return fail(error, "poolproof cannot compute the case");
    Symptom symptom = subject->finding->verdict.symptom;
    program->guarded = (SYMPTOM_CRASH <= symptom && symptom <= SYMPTOM_STRAY_WRITE) ||
                       slot_cells(program->output) == 0;

    const char *parameters = c_parameters_append(values, program);
    if (!program->guarded)
        g_string_append(
            values, "/* With offsets, so that no tensor is aligned better than it need be. */\n");
    for (int i = 0; i < program->resolved.slot_count; i++)
        append_array(values, program, &program->resolved.slots[i]);
    if (!program->guarded)
        append_allowed(values, program);
    if (program->asks_shape)
        c_shape_append(values, program);
    if (program->guarded) {
        append_guarding(has_gaps(program) ? values : body, program);
        append_guarded_main(body, program, parameters);
    } else {
        append_checking_main(body, program, parameters);
    }
    return true;
}

static void write_question(const Program *program, GString *body)
{
    c_shape_append(body, program);
    g_string_append(body, "\nint main(void) {\n");
    if (program->subject->finding->verdict.symptom == SYMPTOM_TIMEOUT)
        append_alarm(body, program);
    g_string_append_printf(body, "    puts(\"Rule %s\");\n    return shape();\n}\n",
                           program->subject->rule.id);
}

bool c_file_write(const Subject *subject, Reproducer *reproducer, GError **error)
{
    const Identity *identity = subject->target->identity;
    Program program = {
        .subject = subject,
        .has_scratch = identity->has_scratch,
        .alignment = subject->profile ? (size_t)subject->profile->alignment : 0,
        .may_read_past = subject->profile ? (size_t)subject->profile->may_read_past : 0,
    };
    program.asks_shape =
        identity->has_shape_function && resolve_query(subject->operation, &program.query);
    bool computes = resolve(subject->operation, &program.resolved);
    g_autoptr(GString) values = g_string_new(NULL), body = g_string_new(NULL);
    if (program.asks_shape &&
        (!computes || subject->finding->verdict.symptom == SYMPTOM_WRONG_SHAPE))
        write_question(&program, body);
    else if (!computes)
        return fail(error, "the case calls no kernel");
    else if (!write_call(&program, values, body, error))
        return false;
    lay_out(&program, values->str, body->str, reproducer);
    return true;
}
