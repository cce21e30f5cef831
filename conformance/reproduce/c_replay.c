/* A C reproducer that makes every call as the host did: between guards, at the same addresses, after
 * the finding's earlier cases, and as often as it takes. */
#include "backend/plugin.h"
#include "dialects/registry.h"
#include "reproduce/c_program.h"

enum {
    /* Scratch has what the tensors need, or this. */
    LEAST_ROOM = 64 << 20,
    MOST_PROCESSES = 200,
};

static void append_data(GString *code, const Program *program, const Slot *slot)
{
    g_string_append_printf(code, "guarded(%d, %s, %zu, %zu, %zu, %zu, turn, %s)", slot->place,
                           slot->values ? slot_name(slot) : "NULL", slot_span_bytes(slot),
                           MAX(program->alignment, slot_cell_bytes(slot)), c_skew_of(program, slot),
                           slot->is_output ? 0 : program->may_read_past,
                           slot->is_output ? "PROT_WRITE" : "0");
}

static size_t room_for(const Program *program, size_t room)
{
    for (int i = 0; program->output && i < program->resolved.slot_count; i++)
        room = MAX(room, 2 * slot_span_bytes(&program->resolved.slots[i]));
    return room;
}

/* Whether a buffer may end short of its guard in every call, so that a write there must be looked
 * for. */
static bool has_margins(const Program *program)
{
    return (program->alignment || program->has_scratch) && program->output &&
           !program->checks_values;
}

static void append_guarding(GString *code, const Program *program, size_t room)
{
    G_STATIC_ASSERT(TURN_AT_END == 1 && TURN_ASKEW == 2);
    g_string_append_printf(
        code,
        "\nstatic char *homes[%d]%s;\n"
        "/* A copy between memory that cannot be touched: at its end in turn 1, else at its start. "
        "*/\n"
        "static void *guarded(int home, void *data, size_t size, size_t align, size_t skew, size_t "
        "past, int turn, int write) {\n"
        "    size_t guard = 16 << 20, most = (size_t)%zu << 20, room = (4096 + size + past + "
        "0xffff) "
        "/ 0x10000 * 0x10000;\n"
        "    if (!homes[home]) homes[home] = mmap(NULL, most + 2 * guard, PROT_NONE, MAP_PRIVATE | "
        "MAP_ANON, -1, 0);\n"
        "    char *all = homes[home] + guard, *copy = all + (turn == 1 ? (room - size - past) / "
        "align * align : %s);\n"
        "    mprotect(all, most, PROT_NONE), mprotect(all, room, PROT_READ | PROT_WRITE);\n"
        "    memset(all, turn ? 127 : -1, room);\n"
        "    if (data) memcpy(copy, data, size);\n",
        SLOT_PLACES + 1, has_margins(program) ? ", *margins[6][2]" : "", (room >> 20) + 1,
        program->alignment ? "turn == 2 ? align : skew" : "skew");
    if (has_margins(program))
        g_string_append(code,
                        "    margins[home][0] = copy + size, margins[home][1] = all + room;\n");
    g_string_append(code, "    return mprotect(all, room, PROT_READ | write) ? NULL : copy;\n}\n");
}

static int turn_count(const Program *program)
{
    return !program->output ? 1 : program->alignment ? TURN_COUNT : TURN_COUNT - 1;
}

/* Declares the call's parameters, whose name it returns, and the tensors that have values. */
static const char *append_values(GString *code, const Program *program)
{
    const char *parameters = c_parameters_append(code, program);
    for (int i = 0; i < program->resolved.slot_count; i++) {
        const Slot *slot = &program->resolved.slots[i];
        if (!slot->values)
            continue;
        g_string_append(code, "static ");
        c_array_append(code, program, slot, 0, 0);
    }
    return parameters;
}

static void append_call(GString *code, const Program *program, const char *parameters,
                        const Case *test)
{
    const char *continues = program->continues ? "1" : test->instance ? "turn > 0" : NULL;
    c_call_append(code, program, parameters, continues, append_data);
    if (program->has_scratch)
        g_string_append_printf(
            code,
            "    if ((call.scratch_size = poolproof_plugin.scratch_size(&call)))\n"
            "        call.scratch = guarded(%d, NULL, (size_t)call.scratch_size, %zu, 0, 0, turn, "
            "PROT_WRITE);\n",
            SLOT_PLACES, program->alignment ? program->alignment : CALL_SCRATCH_ALIGNMENT);
}

/* Defines earlier_NUMBER(), which makes that case's calls and does not look at their outputs. */
static void append_earlier(GString *code, const Program *program, const Case *test, guint number)
{
    g_autoptr(GString) own = g_string_new(NULL);
    const char *parameters = program->output ? append_values(own, program) : NULL;
    if (program->asks_shape)
        c_earlier_shape_append(own, program);
    g_string_replace(own, "\nstatic ", "\n    static ", 0);
    g_string_append_printf(code, "\nstatic void earlier_%u(void) {\n%s%s", number,
                           own->len ? "    " : "", own->str);
    if (parameters) {
        g_string_truncate(own, 0);
        append_call(own, program, parameters, test);
        g_string_replace(own, "\n    ", "\n        ", 0);
        g_string_append_printf(code,
                               "    for (int turn = 0; turn < %d; turn++) {\n    %s"
                               "        if (poolproof_plugin.run(&call)) break;\n    }\n",
                               turn_count(program), own->str);
    }
    g_string_append(code, "}\n");
}

/* NULL for no slot. */
static char *cell_of(const Slot *slot)
{
    return slot ? g_strdup_printf("((%s *)call->%s.data)[cell]", c_element_name(slot->type),
                                  slot_name(slot))
                : NULL;
}

static void append_is_wrong(GString *code, const Program *program)
{
    g_autofree char *value = cell_of(program->output), *index = cell_of(program->indices);
    c_allowed_append(code, program);
    g_string_append(code, "static int is_wrong(const pp_plugin_call *call) {\n");
    c_check_append(code, program, value, index);
}

/* Defines fails(), which makes one call of the finding's case. */
static void append_last(GString *code, const Program *program, const char *parameters)
{
    const Subject *subject = program->subject;
    g_string_append(code, "\nstatic int fails(int turn) {\n");
    if (!program->output) {
        g_string_append(code, "    return turn == 0 && shape();\n}\n");
        return;
    }
    g_string_append(code, program->asks_shape ? "    if (turn == 0 && shape()) return 1;\n" : "");
    g_string_append(code, has_margins(program) ? "    memset(margins, 0, sizeof margins);\n" : "");
    append_call(code, program, parameters, subject->finding->test);
    g_string_append_printf(code,
                           "    int status = poolproof_plugin.run(&call);\n"
                           "    if (status) return printf(\"status: expected 0, actual %%d\\n\", "
                           "status), %s;\n",
                           subject->allowance.may_refuse ? "status != PP_PLUGIN_REJECTED" : "1");
    if (has_margins(program))
        g_string_append(code,
                        "    for (int home = 0; home < 6; home++)\n"
                        "        for (char *at = margins[home][0]; at != margins[home][1]; "
                        "at++)\n"
                        "            if (*at != (char)(turn ? 127 : -1)) return puts(\"it wrote "
                        "past a buffer\"), 1;\n");
    g_string_append_printf(code, "    return %s;\n}\n",
                           program->checks_values ? "is_wrong(&call)" : "0");
}

/* Defines earlier(), which makes the calls of the finding's earlier cases. `count` have a function. */
static void append_all_earlier(GString *code, const Finding *finding, guint count)
{
    g_string_append(code, "static void earlier(void) {\n    ");
    if (finding->copies)
        g_string_append_printf(code, "for (int i = 0; i < %u; i++) ", finding->earlier->len);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(code, "earlier_%u()%s", i + 1, i + 1 < count ? ", " : ";\n}\n");
}

/* Chance may decide once for each process, so an intermittent fault is tried in new ones too. */
static void append_main(GString *code, const Program *program)
{
    const Finding *finding = program->subject->finding;
    int tries = finding_tries_needed(finding);
    g_string_append(code, "\nstatic int try_once(void) {\n");
    c_alarm_append(code, program);
    g_string_append_printf(
        code,
        "%s    for (int turn = 0; turn < %d; turn++) if (fails(turn)) return 1;\n"
        "    return 0;\n}\n",
        finding->earlier ? "    earlier();\n" : "", turn_count(program));
    g_string_append(code, tries > 1 ? "\nint main(int argc, char **argv) {\n"
                                      "    if (argc > 1) return try_once();\n"
                                    : "\nint main(void) {\n");
    g_string_append_printf(
        code, "    fputs(\"Rule %s\\nexpected: every call returns%s\\n\", stderr);\n",
        program->subject->rule.id, program->checks_values ? ", with the right values" : " 0");
    if (tries == 1)
        g_string_append(code, "    if (try_once()) return 1;\n");
    else
        g_string_append_printf(
            code,
            "    for (int i = 0; i < %d; i++) if (try_once()) return 1; /* it showed in %d of %d "
            "*/\n"
            "    for (int i = 0, status; fflush(NULL), i < %d; i++) /* each in a new process */\n"
            "        if (!fork()) _exit(execlp(*argv, *argv, \"once\", (char *)NULL));\n"
            "        else if (wait(&status) < 0 || status) return 1;\n",
            finding->anew ? 1 : tries, finding->shown, finding->tries,
            finding->anew ? tries : MIN(tries, MOST_PROCESSES));
    g_string_append(code, "    return puts(\"actual:   so it does\"), 0;\n}\n");
}

void c_replay_write(const Program *given, GString *values, GString *body)
{
    const Finding *finding = given->subject->finding;
    guint count = !finding->earlier ? 0 : finding->copies ? 1 : finding->earlier->len;
    g_autoptr(GString) earlier = g_string_new(NULL);
    size_t room = room_for(given, LEAST_ROOM);
    bool calls_kernel = given->output;
    const Case *before = NULL;
    for (guint i = 0; i < count; i++) {
        const Case *test = finding->earlier->pdata[i];
        g_autoptr(Operation) operation = operation_from_case(test);
        Program program;
        c_program_init(&program, given->subject, operation);
        program.continues = continues_instance(before, test);
        append_earlier(earlier, &program, test, i + 1);
        room = room_for(&program, room);
        calls_kernel |= program.output != NULL;
        before = program.output ? test : NULL;
    }
    if (count > 0)
        append_all_earlier(earlier, finding, count);
    Program last = *given;
    last.continues = continues_instance(before, finding->test);

    if (calls_kernel)
        append_guarding(values, &last, room);
    g_string_append_printf(values, "%s\n", earlier->str);
    const char *parameters = last.output ? append_values(values, &last) : NULL;
    if (last.checks_values)
        append_is_wrong(values, &last);
    if (last.asks_shape)
        c_shape_append(values, &last);
    append_last(body, &last, parameters);
    append_main(body, &last);
}
