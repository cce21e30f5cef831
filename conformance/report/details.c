/* What every rendering says of a finding. */
#include <inttypes.h>

#include "base/containers.h"
#include "base/text.h"
#include "case/case_json.h"
#include "case/case_text.h"
#include "report/report.h"

enum {
    VALUES_SHOWN = 12
};

char *finding_heading(const Finding *finding)
{
    enum {
        OPERATORS_NAMED = 3
    };
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) operators = g_string_new(NULL);
    for (guint i = 0; i < finding->parts->len; i++) {
        const char *op = g_array_index(finding->parts, FindingPart, i).op;
        if (g_hash_table_add(seen, (char *)op) && g_hash_table_size(seen) <= OPERATORS_NAMED)
            append_item(operators, op);
    }
    if (g_hash_table_size(seen) > OPERATORS_NAMED)
        g_string_append_printf(operators, " and %u more",
                               g_hash_table_size(seen) - OPERATORS_NAMED);
    return g_strdup_printf("%s in %s %s (%" PRId64 " case%s)",
                           finding->profile_key ? "precision" : finding_kind_name(finding->kind),
                           finding->dialect, operators->str, finding->count,
                           plural((uint64_t)finding->count));
}

char *finding_repeat(const Report *report, const Finding *finding, bool whole)
{
    const Repeat *repeat = &report->repeat;
    GString *command = g_string_new(NULL);
    if (repeat->cases && !whole) {
        g_string_printf(command, "%s --case", repeat->before);
        append_word(command, finding->origin);
        g_string_append_printf(command, "%s%s", *repeat->cases ? " " : "", repeat->cases);
    } else if (repeat->after) {
        g_autoptr(json_object) test = case_to_json(finding->test, ENCODING_BYTES);
        g_string_assign(command, "printf '%s\\n'");
        append_word(command, line_text(test));
        g_string_append_printf(command, " | %s --cases -", repeat->before);
    } else {
        return g_string_free(command, TRUE);
    }
    if (repeat->after && *repeat->after)
        g_string_append_printf(command, " %s", repeat->after);
    return g_string_free(command, FALSE);
}

char **finding_details(const Report *report, const Finding *finding)
{
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    const Case *test = finding->test;
    add_pair(pairs, "cause",
             g_strdup_printf("The backend %s. [%s]", finding->summary, finding->cause));
    if (finding->profile_key) {
        add_pair(pairs, "worst error", g_strdup(finding->worst_error));
        add_pair(pairs, "to allow it",
                 g_strdup_printf("set %s in its profile", finding->profile_key));
    }
    if (finding->common)
        add_pair(pairs, "when", g_strdup(finding->common));
    add_pair(pairs, finding->shrunk ? "shrunk to" : "case", case_text(test));
    add_pair(pairs, "input", tensors_text(test->inputs, test->input_count, 0, VALUES_SHOWN));
    if (finding->expected)
        add_pair(pairs, "expected",
                 result_text(finding->expected, finding->verdict.cell, VALUES_SHOWN));
    const Answer *answer = &finding->answer;
    add_pair(pairs, "actual",
             answer->result ? result_text(answer->result, finding->verdict.cell, VALUES_SHOWN)
                            : g_strdup(text_or(answer->detail, symptom_name(answer->mishap))));
    if (answer->result && answer->result->status == RESULT_OK)
        add_pair(pairs, finding->profile_key ? "error" : "fault",
                 g_strdup(finding->verdict.message));
    char *repeat = finding_repeat(report, finding, false);
    if (repeat)
        add_pair(pairs, "repeat", repeat);
    return g_strv_builder_end(pairs);
}
