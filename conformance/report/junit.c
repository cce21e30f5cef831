/* A test for each operator, not for each case: CI systems choke on a million tests. */
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "report/report.h"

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

static void append_operator(Testsuite *suite, const Report *report, const OperatorCounts *row)
{
    g_autofree char *counts = counts_text(&row->all);
    g_autofree char *findings = findings_text(report, row);
    suite->tests++;
    append_markup(suite->xml, "    <testcase classname=\"%s\" name=\"%s\">", row->dialect, row->op);
    if (row->all.of[OUTCOME_FAIL]) {
        suite->failures++;
        append_markup(suite->xml, "<failure message=\"%s\">%s</failure>", counts, findings);
    } else if (row->all.of[OUTCOME_CRASH] || row->all.of[OUTCOME_MISSING]) {
        suite->errors++;
        append_markup(suite->xml, "<error message=\"%s\">%s</error>", counts, findings);
    } else if (!row->all.of[OUTCOME_PASS] ||
               (!tested_dtypes(row) && row->all.of[OUTCOME_UNSUPPORTED])) {
        suite->skipped++;
        append_markup(suite->xml, "<skipped message=\"%s\"/>", counts);
    }
    append_markup(suite->xml, "<system-out>%s</system-out></testcase>\n", counts);
}

char *report_junit(const Report *report)
{
    g_autoptr(GString) tests = g_string_new(NULL);
    Testsuite suite = {.xml = tests};
    FOR_EACH_NODE (node, report->tally->operators)
        append_operator(&suite, report, g_tree_node_value(node));
    /* Passed and skipped tests alone would read as success. */
    if (report->partial ||
        (report->conclusion != CONCLUSION_CONFORMS && suite.failures + suite.errors == 0)) {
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
    g_auto(GStrv) scope = report_scope(report);
    for (char **pair = scope; *pair; pair += 2)
        append_markup(xml, "      <property name=\"%s\" value=\"%s\"/>\n", pair[0], pair[1]);
    g_string_append_printf(xml, "    </properties>\n%s", tests->str);
    g_autofree char *summary = report_terminal(report, false);
    append_markup(xml, "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n", summary);
    return g_string_free(xml, FALSE);
}
