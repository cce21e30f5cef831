/* The part of a C reproducer that asks a plugin's shape function. */
#include <inttypes.h>

#include "operation/outline.h"
#include "reproduce/c_program.h"

static const char adopt_pads[] =
    "        pool.axis[i - 2].pad_end += pool.axis[i - 2].pad_begin - given.pad_begin[i - 2];\n"
    "        pool.axis[i - 2].pad_begin = given.pad_begin[i - 2];\n";

/* Returns their number. A call of the kernel is made under the first reading only. */
static int append_right_sizes(GString *code, const Program *program)
{
    const Operation *operation = program->subject->operation;
    int readings =
        program->output || program->subject->strict ? 1 : operation_reading_count(operation);
    int count = 0;
    for (int number = 0; number < readings; number++) {
        g_autoptr(Operation) reading = operation_reading(operation, number);
        if (reading->status != RESULT_OK)
            continue;
        pp_shape sizes = operation_outline(reading).pooled;
        if (count++ == 0)
            g_string_append_printf(code, "    static const int64_t right[][%" PRId64 "] = {",
                                   sizes.rank);
        else
            g_string_append(code, ", ");
        c_integers_append(code, sizes.size, sizes.rank);
    }
    g_string_append(code, count ? "};\n" : "");
    return count;
}

static void append_question(GString *code, const Program *program)
{
    const Query *query = &program->query;
    const pp_shape *input = &query->parameters.input;
    g_string_append_printf(code,
                           "    pp_plugin_call call = {.kind = PP_PLUGIN_%s, .pool = &stated, "
                           ".quantization = &quantization, %s.input = {.type = PP_PLUGIN_%s, "
                           ".view.shape = {%" PRId64 ", ",
                           c_kind_name(query->kind), program->continues ? ".continues = 1, " : "",
                           c_type_name(query->type), input->rank);
    c_integers_append(code, input->size, input->rank);
    g_string_append_printf(code, "}}};\n    pp_pool_geometry given = {.output = {%" PRId64 ", ",
                           input->rank);
    c_integers_append(code, input->size, 2);
    g_string_append(code, "}};\n    int status = poolproof_plugin.shape(&call, &given);\n");
}

void c_shape_append(GString *code, const Program *program)
{
    int rank = (int)program->query.parameters.input.rank;
    c_question_parameters_append(code, program);
    g_string_append(code, "static int shape(void) {\n");
    int count = append_right_sizes(code, program);
    append_question(code, program);
    if (count == 0) {
        g_string_append(code, "    printf(\"shape: expected a refusal, actual status %d\\n\", "
                              "status);\n    return status == 0;\n}\n");
        return;
    }
    g_string_append_printf(
        code,
        "    printf(\"shape: expected status 0, actual %%d\\n\", status);\n"
        "    if (status) return %s;\n"
        "    for (int i = 2; i < %d; i++) {\n"
        "        printf(\"size[%%d]: expected %%lld, actual %%lld after a pad of %%lld\\n\", i, "
        "(long long)right[0][i], (long long)given.output.size[i], "
        "(long long)given.pad_begin[i - 2]);\n",
        program->output                          ? "status != PP_PLUGIN_UNSUPPORTED"
        : program->subject->allowance.may_refuse ? "status != PP_PLUGIN_REJECTED"
                                                 : "1",
        rank);
    g_string_append(code, program->output ? adopt_pads : "");
    g_string_append(code, "    }\n    return ");
    for (int i = 0; i < count; i++)
        g_string_append_printf(code, "%smemcmp(right[%d], given.output.size, sizeof *right) != 0",
                               i ? " && " : "", i);
    g_string_append(code, ";\n}\n");
}

void c_earlier_shape_append(GString *code, const Program *program)
{
    c_question_parameters_append(code, program);
    append_question(code, program);
    if (program->output)
        g_string_append_printf(
            code, "    for (int i = 2; status == 0 && i < %" PRId64 "; i++) {\n%s    }\n",
            program->query.parameters.input.rank, adopt_pads);
    else
        g_string_append(code, "    (void)status;\n");
}
