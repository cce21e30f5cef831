/* The part of a C reproducer that holds the outputs to what the judge allows. */
#include <math.h>

#include "judge/survey.h"
#include "reproduce/c_program.h"

enum {
    CELLS_PRINTED = 16
};

static size_t place_of(const Program *program, int64_t cell)
{
    return slot_offset(program->output, c_view_of(program, program->output), (size_t)cell) /
           slot_cell_bytes(program->output);
}

/* NULL if a kernel, which is told the shapes, cannot follow it. */
static const Stance *stance_at(const Program *program, guint number)
{
    const Stance *stance = &g_array_index(program->subject->allowance.stances, Stance, number);
    int output = 0;
    return outputs_differ(program->subject->operation, stance->expected, &output) ? NULL : stance;
}

int c_stance_count(const Program *program)
{
    int count = 0;
    for (guint i = 0; program->output && i < program->subject->allowance.stances->len; i++)
        count += stance_at(program, i) != NULL;
    return count;
}

static void append_row(GString *code, const Program *program, Choice choice, double usual,
                       int convention)
{
    Span span = choice.of[0], index = choice.of[1];
    g_string_append_printf(code, "%s{%zu", code->str[code->len - 1] == '{' ? "" : ", ",
                           place_of(program, choice.cell));
    const double numbers[] = {span.low < span.high ? usual : span.low, span.low, span.high,
                              span_is_anything(index) ? (double)NAN : index.low};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers) - !program->indices; i++) {
        g_string_append(code, ", ");
        c_number_append(code, DTYPE_FLOAT64, numbers[i]);
    }
    if (program->stances > 1)
        g_string_append_printf(code, ", %d", convention);
    g_string_append_c(code, '}');
}

void c_allowed_append(GString *code, const Program *program)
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

static void append_reading(GString *code, const Program *program, const char *value)
{
    Dtype dtype = program->subject->operation->outputs[0]->dtype;
    const DtypeInfo *type = dtype_info(dtype);
    if (!dtype_is_float(dtype) || type->size > 2) {
        g_string_append_printf(code, "        double y = %s", value);
        return;
    }
    int sign = 8 * type->size - 1, bits = type->precision - 1, top = ((1 << sign) - 1) >> bits;
    g_string_append_printf(code,
                           "        int bits = %s, e = bits >> %d & %d, m = bits & %d;\n"
                           "        double y = (bits >> %d ? -1 : 1) * (e == %d %s"
                           " : ldexp(m + !!e * %d, e + !e - %d))",
                           value, bits, top, (1 << bits) - 1, sign, top,
                           dtype == DTYPE_FLOAT8_E4M3 ? "&& m == 7 ? NAN"
                                                      : "? (m ? NAN : INFINITY)",
                           1 << bits, top / 2 + bits);
}

static bool prints_only_wrong_cells(const Program *program)
{
    return program->guarded || slot_cells(program->output) > CELLS_PRINTED;
}

static void append_printing(GString *code, const Program *program, const char *index)
{
    int digits =
        slot_cell_bytes(program->output) < 4 || program->output->type == PP_PLUGIN_FLOAT32 ? 9 : 17;
    g_string_append_printf(code,
                           "        if (!shown[cell]++%s)\n            printf(\"output[%%d]: "
                           "expected %%.%dg%s, actual %%.%dg%s\\n\", cell, allowed[i].value, ",
                           prints_only_wrong_cells(program) ? " && !fits && wrong++ < 16" : "",
                           digits, index ? " at %.0f" : "", digits, index ? " at %.0f" : "");
    if (index)
        g_string_append_printf(code, "allowed[i].index, y, (double)%s);\n", index);
    else
        g_string_append(code, "y);\n");
}

void c_check_append(GString *code, const Program *program, const char *value, const char *index)
{
    size_t cells = slot_cells(program->output);
    if (program->guarded)
        g_string_append_printf(
            code,
            "    static unsigned right[%zu], shown[%zu], all, wrong;\n"
            "    memset(right, 0, sizeof right), memset(shown, 0, sizeof shown), "
            "all = ~0U;\n",
            cells, cells);
    else
        g_string_append_printf(
            code, "    static unsigned right[%zu] = {0}, shown[%zu] = {0}, all = ~0U%s;\n", cells,
            cells, prints_only_wrong_cells(program) ? ", wrong = 0" : "");
    g_string_append(code, "    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++) {\n"
                          "        int cell = allowed[i].cell;\n");
    append_reading(code, program, value);
    g_string_append(code, ", low = allowed[i].low, high = allowed[i].high;\n"
                          "        int fits = isnan(low) ? isnan(y) != 0 : low <= y && y <= high"
                          " && (low < high || !signbit(y) == !signbit(low));\n");
    if (index)
        g_string_append_printf(
            code, "        fits &= isnan(allowed[i].index) || allowed[i].index == %s;\n", index);
    g_string_append_printf(code, "        right[cell] |= fits%s;\n",
                           program->stances > 1 ? " << allowed[i].convention" : "");
    append_printing(code, program, index);
    g_string_append_printf(code,
                           "    }\n    for (int cell = 0; cell < %zu; cell++) all &= right[cell];\n"
                           "    return !all;\n}\n",
                           cells);
}
