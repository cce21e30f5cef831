/* What every rendering says of a finding. */
#include "base/containers.h"
#include "base/text.h"
#include "case/case_text.h"
#include "report/names.h"
#include "report/report.h"

enum {
    VALUES_SHOWN = 12,
    EARLIER_SHOWN = 2,
};

char *finding_heading(const Finding *finding)
{
    return parts_heading(finding->tier, finding->kind, finding->parts);
}

static const char *hedge(const Finding *finding)
{
    return finding->diagnosed && !finding->confirmed ? "probably " : "";
}

char *finding_claim(const Finding *finding)
{
    return g_strconcat(hedge(finding), finding->summary,
                       finding->condition ? "; seen to hold where: " : NULL, finding->condition,
                       NULL);
}

static void add_if_known(GStrvBuilder *pairs, const char *label, const char *text)
{
    if (text)
        add_pair(pairs, label, g_strdup(text));
}

static void add_diagnosis(GStrvBuilder *pairs, const Finding *finding)
{
    g_autofree char *causes = parts_causes(finding->parts);
    add_pair(pairs, finding->diagnosed ? "cause" : "symptom",
             g_strdup_printf("The backend %s%s. [%s]", hedge(finding), finding->summary, causes));
    add_if_known(pairs, "holds where", finding->condition);
    if (finding->diagnosed)
        add_pair(pairs, "evidence",
                 g_strconcat(finding->confirmed ? "Confirmed" : "Not confirmed",
                             finding->evidence ? ". " : " on fresh cases.", finding->evidence,
                             NULL));
    g_autoptr(GTree) operators = parts_operators(finding->parts);
    if (g_tree_nnodes(operators) > OPERATORS_IN_HEADING)
        add_pair(pairs, "operators", operator_set_text(operators, G_MAXINT));
    add_if_known(pairs, "when", finding->common);
    add_if_known(pairs, "cells", finding->cells);
    add_if_known(pairs, "worst error", finding->worst_error);
    if (finding->profile_key)
        add_pair(pairs, "to allow it",
                 g_strdup_printf("set %s in its profile", finding->profile_key));
}

static char *earlier_text(const Finding *finding)
{
    const GPtrArray *earlier = finding->earlier;
    GString *text = g_string_new(NULL);
    guint first = earlier->len > EARLIER_SHOWN ? earlier->len - EARLIER_SHOWN + 1 : 0;
    if (first > 0)
        g_string_printf(text, "%u cases, and then:", first);
    for (guint i = first; i < earlier->len; i++) {
        const Case *test = earlier->pdata[i];
        g_autofree char *call = case_text(test);
        g_autofree char *inputs = tensors_text(test->inputs, test->input_count, 0, VALUES_SHOWN);
        g_string_append_printf(text, "%s%s\n  on %s", text->len ? "\n" : "", call,
                               g_strdelimit(inputs, "\n", ';'));
    }
    return g_string_free(text, FALSE);
}

char **finding_details(const Report *report, const Finding *finding)
{
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    const Case *test = finding->test;
    add_diagnosis(pairs, finding);
    add_if_known(pairs, "shows", finding->repeats);
    add_if_known(pairs, "they differ", finding->contrast);
    if (finding->earlier && !finding->copies)
        add_pair(pairs, "after", earlier_text(finding));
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
        add_pair(pairs, finding->tier == TIER_PRECISION ? "error" : "fault",
                 g_strdup(finding->verdict.message));
    char *repeat = finding_repeat(report, finding, false);
    if (repeat)
        add_pair(pairs, "repeat", repeat);
    return g_strv_builder_end(pairs);
}
