/* The command that repeats a finding. */
#include <string.h>

#include "base/text.h"
#include "case/case_json.h"
#include "report/report.h"

enum {
    LONGEST_COMMAND = 100000, /* `sh -c` takes little more */
};

static guint earlier_count(const Finding *finding)
{
    return finding->earlier && !finding->copies ? finding->earlier->len : 0;
}

/* Each earlier case, and then its own. */
static const Case *case_at(const Finding *finding, guint place)
{
    return place < earlier_count(finding) ? finding->earlier->pdata[place] : finding->test;
}

static char *ended(GString *command, const Repeat *repeat, const char *words)
{
    const char *rest[] = {words, repeat->after};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        if (rest[i] && *rest[i])
            g_string_append_printf(command, " %s", rest[i]);
    return g_string_free(command, FALSE);
}

static void append_tries(GString *command, const Finding *finding)
{
    int tries = finding->copies ? (int)finding->earlier->len + 1 : finding_tries_needed(finding);
    if (tries > 1)
        g_string_append_printf(command, " --repeat %d%s", tries, finding->anew ? " --anew" : "");
}

static char *by_ids(const Repeat *repeat, const Finding *finding)
{
    GString *command = g_string_new(repeat->before);
    for (guint i = 0; i <= earlier_count(finding); i++) {
        append_word(command, "--case");
        append_word(command,
                    i < earlier_count(finding) ? case_at(finding, i)->id : finding->origin);
    }
    append_tries(command, finding);
    return ended(command, repeat, repeat->cases);
}

static char *spelt_out(const Repeat *repeat, const Finding *finding)
{
    GString *command = g_string_new("printf '%s\\n'");
    for (guint i = 0; i <= earlier_count(finding); i++) {
        g_autoptr(json_object) test = case_to_json(case_at(finding, i), ENCODING_BYTES);
        append_word(command, line_text(test));
    }
    g_string_append_printf(command, " | %s --cases -", repeat->before);
    append_tries(command, finding);
    return ended(command, repeat, NULL);
}

/* Only the cases that an unsteady finding shows are known to bring it back. */
static bool has_ids(const Repeat *repeat, const Finding *finding)
{
    if (earlier_count(finding) > 0)
        return repeat->cases && repeat->in_order && !finding->shrunk;
    return repeat->cases && !(is_unsteady(finding->recurrence) && finding->shrunk);
}

char *finding_repeat(const Report *report, const Finding *finding, bool whole)
{
    const Repeat *repeat = &report->repeat;
    if (finding->needs_run && repeat->run && !whole)
        return ended(g_string_new(repeat->before), repeat, repeat->run);
    g_autofree char *command = has_ids(repeat, finding) && !whole ? by_ids(repeat, finding) : NULL;
    if (!command && repeat->after)
        command = spelt_out(repeat, finding);
    if (command && strlen(command) > LONGEST_COMMAND && repeat->run && !whole)
        return ended(g_string_new(repeat->before), repeat, repeat->run);
    return g_steal_pointer(&command);
}
