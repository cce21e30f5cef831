/* A test for each operator and layer, not for each case: CI systems choke on a million tests. */
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "report/layers.h"

typedef struct {
    GString *xml;
    unsigned tests, failures, errors, skipped;
} Testsuite;

static bool concerns(const Finding *finding, const OperatorCounts *row)
{
    for (guint i = 0; i < finding->parts->len; i++) {
        const FindingPart *part = &g_array_index(finding->parts, FindingPart, i);
        if (strcmp(part->dialect, row->dialect) == 0 && strcmp(part->op, row->op) == 0)
            return true;
    }
    return false;
}

static char *findings_text(const Report *report, const OperatorCounts *row)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        if (!concerns(finding, row))
            continue;
        g_autofree char *heading = finding_heading(finding);
        g_auto(GStrv) details = finding_details(report, finding);
        g_string_append_printf(text, "%u. %s\n", i + 1, heading);
        append_labelled(text, details, "   ");
    }
    return g_string_free(text, FALSE);
}

/* Whether the operator has findings, and all stand below the gate. */
static bool is_spared(const Report *report, const OperatorCounts *row)
{
    bool any = false;
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        if (concerns(finding, row) && report_gates(report, finding->tier))
            return false;
        any |= concerns(finding, row);
    }
    return any;
}

static void append_operator(Testsuite *suite, const Report *report, const OperatorCounts *row)
{
    g_autofree char *counts = counts_text(&row->all);
    g_autofree char *findings = findings_text(report, row);
    suite->tests++;
    append_markup(suite->xml, "    <testcase classname=\"%s\" name=\"%s\">", row->dialect, row->op);
    bool spared = is_spared(report, row);
    if (row->all.of[OUTCOME_FAIL] && !spared) {
        suite->failures++;
        append_markup(suite->xml, "<failure message=\"%s\">%s</failure>", counts, findings);
    } else if ((row->all.of[OUTCOME_CRASH] && !spared) || row->all.of[OUTCOME_MISSING]) {
        suite->errors++;
        append_markup(suite->xml, "<error message=\"%s\">%s</error>", counts, findings);
    } else if (spared || !row->all.of[OUTCOME_PASS] || (!tested_dtypes(row) && row->denied)) {
        suite->skipped++;
        append_markup(suite->xml, "<skipped message=\"%s%s%s\">%s</skipped>",
                      is_not_implemented(row) ? "not implemented; " : "",
                      spared ? "fails below the gate; " : "", counts, findings);
    }
    append_markup(suite->xml, "<system-out>%s</system-out></testcase>\n", counts);
}

static void append_layer(Testsuite *suite, const LayerStanding *standing)
{
    const ModelNode *node = standing->node;
    const char *verdict = layer_verdict_name(standing->verdict);
    suite->tests++;
    append_markup(suite->xml, "    <testcase classname=\"%s\" name=\"%s\">", node->model->file,
                  node->id);
    if (standing->gated) {
        bool fails = standing->verdict == LAYER_FAILS;
        ++*(fails ? &suite->failures : &suite->errors);
        append_markup(suite->xml, "<%s message=\"%s: %s\"/>", fails ? "failure" : "error", verdict,
                      standing->evidence);
    } else if (standing->verdict != LAYER_CONFORMS) {
        suite->skipped++;
        append_markup(suite->xml, "<skipped message=\"%s%s: %s\"/>", verdict,
                      standing->verdict == LAYER_FAILS ? " below the gate" : "",
                      standing->evidence);
    }
    append_markup(suite->xml, "<system-out>%s\n%s\n%s\n%s: %s</system-out></testcase>\n",
                  text_or(node->name, node->id), text_or(node->parameters, node->op),
                  standing->tensors, verdict, standing->evidence);
}

static void append_property(GString *xml, const char *name, const char *value)
{
    append_markup(xml, "      <property name=\"%s\" value=\"%s\"/>\n", name, value);
}

static void append_properties(GString *xml, const Report *report)
{
    append_property(xml, "verdict", report->headline);
    g_auto(GStrv) scope = report_scope(report), gaps = report_not_tested(report);
    for (char **pair = scope; *pair; pair += 2)
        append_property(xml, pair[0], pair[1]);
    g_autofree char *not_tested = g_strjoinv("; ", gaps);
    if (*not_tested)
        append_property(xml, "not tested", not_tested);
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        TierStanding standing = tier_standing(report, tier);
        g_autofree char *name = g_strconcat("tier ", tier_name(tier), NULL);
        g_autofree char *text = tier_standing_text(&standing);
        g_autofree char *value = g_strconcat(tier_verdict_name(standing.verdict), ": ", text, NULL);
        append_property(xml, name, value);
    }
}

char *report_junit(const Report *report)
{
    g_autoptr(GString) tests = g_string_new(NULL);
    Testsuite suite = {.xml = tests};
    FOR_EACH_NODE (node, report->tally->operators)
        append_operator(&suite, report, g_tree_node_value(node));
    g_autoptr(GPtrArray) layers = layer_standings(report);
    for (guint i = 0; i < layers->len; i++)
        append_layer(&suite, layers->pdata[i]);
    /* Passed and skipped tests alone would read as success. */
    if (report->partial ||
        (report->gate != CONCLUSION_CONFORMS && suite.failures + suite.errors == 0)) {
        suite.tests++;
        suite.errors++;
        append_markup(tests,
                      "    <testcase classname=\"poolproof\" name=\"verdict\">"
                      "<error message=\"%s\"/></testcase>\n",
                      report->headline);
    }

    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_markup(xml,
                  "  <testsuite name=\"poolproof: %s\" tests=\"%u\" failures=\"%u\" errors=\"%u\""
                  " skipped=\"%u\">\n    <properties>\n",
                  report->backend, suite.tests, suite.failures, suite.errors, suite.skipped);
    append_properties(xml, report);
    g_string_append_printf(xml, "    </properties>\n%s", tests->str);
    g_autofree char *summary = report_terminal(report, false);
    append_markup(xml, "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n", summary);
    return g_string_free(xml, FALSE);
}
