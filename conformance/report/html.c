/* One page with no script and nothing to fetch. */
#include <inttypes.h>
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "judge/conventions.h"
#include "report/layers.h"
#include "report/reproducer.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\""
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#1c1f23;background:#fff;"
    "max-width:68rem;margin:2rem auto;padding:0 1rem}\n"
    "h1{font-size:1.5rem;overflow-wrap:anywhere}h2{font-size:1.2rem;margin-top:2.2rem}"
    "h3{font-size:1rem;margin:0 0 .6rem}\n"
    "table{border-collapse:collapse}.wide{overflow-x:auto}\n"
    "th,td{border:1px solid #d5d9de;padding:.2rem .6rem;text-align:left;vertical-align:top}\n"
    "th{font-weight:600}.list th[scope=row],.matrix td{white-space:nowrap}"
    ".matrix td{text-align:right}.list td{overflow-wrap:anywhere;min-width:5rem}\n"
    ".list .whole{white-space:nowrap}.list .layer{min-width:13rem}.matrix "
    ".whole{text-align:left}.tiers "
    ".note{font-weight:400}.tiers "
    "b{display:inline-block;width:6rem}"
    ".tiers td[class]{white-space:nowrap}\n"
    "dl{display:grid;grid-template-columns:6.5rem minmax(0,1fr);gap:.2rem .8rem;margin:0}\n"
    "dt,caption,.note{color:#59616b}dd{margin:0}dd,pre{white-space:pre-wrap;"
    "overflow-wrap:anywhere}\n"
    "article{border:1px solid #d5d9de;border-radius:6px;padding:1rem;margin:1rem 0}\n"
    "code,.code,pre,.grid{font:13px/1.65 ui-monospace,monospace}"
    "li{margin:.3rem 0;overflow-wrap:anywhere}\n"
    ".verdict{padding:.7rem 1rem;border-radius:6px;font-weight:600}\n"
    ".pass{background:#dcf3e1}.fail,.missing{background:#fbdcdc}.waived{background:#fdf0cc}"
    ".not-tested,.inconclusive{background:#eef0f2;color:#59616b}\n"
    ".picture{display:flex;flex-wrap:wrap;gap:1rem 1.6rem;margin:1rem 0 .4rem}"
    "figure{margin:0;max-width:100%;overflow-x:auto}figcaption{font-weight:600}\n"
    ".grid{margin-bottom:.4rem}caption{text-align:left;white-space:nowrap}"
    ".grid td{text-align:right;min-width:1.4rem;padding:.1rem .4rem}\n"
    ".window{background:#d8e8fd;font-weight:700}.wrong{background:#fbdcdc;font-weight:700}"
    ".focus{outline:2px solid #1c1f23;outline-offset:-2px}\n"
    "@media(max-width:40rem){dl{display:block}dd{margin-bottom:.4rem}article{padding:.6rem}"
    "th,td{padding:.2rem .4rem}.tiers .note{display:block;font-size:.8rem}"
    ".list tr{display:flex;flex-wrap:wrap;border-top:1px solid #d5d9de;padding:.3rem 0}"
    ".list th,.list td{border:0;min-width:0}.list tr:first-child{display:none}}\n"
    "</style>\n";

static void append_definitions(GString *html, char **pairs)
{
    static const char *const code[] = {"profile",  "case",   "shrunk to", "input",
                                       "expected", "actual", "repeat",    NULL};
    g_string_append(html, "<dl>\n");
    for (; *pairs; pairs += 2)
        append_markup(html, "<dt>%s</dt><dd class=\"%s\">%s</dd>\n", pairs[0],
                      g_strv_contains(code, pairs[0]) ? "code" : "", pairs[1]);
    g_string_append(html, "</dl>\n");
}

static void start_table(GString *html, const char *class, const char *const *columns)
{
    append_markup(html, "<div class=\"wide\"><table class=\"%s\">\n<tr>", class);
    for (; *columns; columns++)
        append_markup(html, "<th scope=\"col\">%s</th>", *columns);
    g_string_append(html, "</tr>\n");
}

static void end_table(GString *html)
{
    g_string_append(html, "</table></div>\n");
}

static void append_tiers(GString *html, const Report *report)
{
    start_table(html, "tiers", (const char *[]){"Tier", "Verdict", "Evidence", NULL});
    guint first = 1;
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        TierStanding standing = tier_standing(report, tier);
        const char *verdict = tier_verdict_name(standing.verdict);
        g_autofree char *text = tier_standing_text(&standing);
        append_markup(html,
                      "<tr><th scope=\"row\"><b>%s</b> <span class=\"note\">%s</span></th>"
                      "<td class=\"%s\">%s</td>",
                      tier_name(tier), tier_meaning(tier), verdict, verdict);
        if (standing.findings)
            append_markup(html, "<td><a href=\"#finding-%u\">%s</a></td></tr>\n", first, text);
        else
            append_markup(html, "<td>%s</td></tr>\n", text);
        first += standing.findings;
    }
    end_table(html);
}

static void append_layer(GString *html, const LayerStanding *standing)
{
    static const char *const classes[] = {"pass", "fail", "waived", "inconclusive", "not-tested"};
    const ModelNode *node = standing->node;
    append_markup(html, "<tr><td class=\"layer\"><b>%s</b><div>%s</div></td>", node->id,
                  node->name && !g_str_has_suffix(node->id, node->name) ? node->name : "");
    append_markup(html, "<td>%s<div class=\"note\">%s</div></td><td class=\"%s whole\">%s</td><td>",
                  standing->tensors, text_or(node->parameters, node->op),
                  classes[standing->verdict], layer_verdict_name(standing->verdict));
    if (standing->findings->len > 0)
        append_markup(html, "<a href=\"#finding-%u\">%s</a>",
                      g_array_index(standing->findings, guint, 0), standing->evidence);
    else
        append_markup(html, "%s", standing->evidence);
    g_string_append(html, "</td></tr>\n");
}

static void append_layers(GString *html, const Report *report)
{
    g_autoptr(GPtrArray) standings = layer_standings(report);
    if (standings->len == 0)
        return;
    g_string_append(html, "<h2>Layers</h2>\n");
    start_table(html, "list", (const char *[]){"Layer", "Computes", "Verdict", "Evidence", NULL});
    for (guint i = 0; i < standings->len; i++)
        append_layer(html, standings->pdata[i]);
    end_table(html);
}

static void append_gaps(GString *html, const Report *report)
{
    g_auto(GStrv) rows = report_gaps(report, G_MAXINT);
    if (!*rows)
        return;
    g_string_append(html, "<h2>Not tested</h2>\n");
    start_table(html, "gaps", (const char *[]){"What", "Which", NULL});
    for (char **row = rows; *row; row += 2)
        append_markup(html, "<tr><th scope=\"row\">%s</th><td>%s</td></tr>\n", row[0], row[1]);
    end_table(html);
}

static void append_findings(GString *html, const Report *report)
{
    enum {
        LONGEST_COMMAND = 20000
    };
    if (report->findings->len == 0)
        return;
    g_string_append(html, "<h2>Findings</h2>\n<ol>\n");
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        g_autofree char *heading = finding_heading(finding);
        g_autofree char *claim = finding_claim(finding);
        append_markup(html, "<li><a href=\"#finding-%u\">%s</a>: %s</li>\n", i + 1, heading, claim);
    }
    g_string_append(html, "</ol>\n");
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        g_autofree char *heading = finding_heading(finding);
        g_auto(GStrv) details = finding_details(report, finding);
        append_markup(html, "<article id=\"finding-%u\">\n<h3>%u. %s</h3>\n", i + 1, i + 1,
                      heading);
        append_definitions(html, details);
        append_picture(html, report, finding);
        append_reproducer(html, report, finding);
        g_autofree char *whole = finding_repeat(report, finding, true);
        if (whole && strlen(whole) <= LONGEST_COMMAND)
            append_markup(html,
                          "<details><summary>A command that holds %s</summary>"
                          "<pre>%s</pre></details>\n",
                          finding->earlier ? "these cases" : "this whole case", whole);
        g_string_append(html, "</article>\n");
    }
}

static void append_matrix_cell(GString *html, const OperatorCounts *row, Dtype dtype)
{
    const Counts *counts = &row->by_dtype[dtype];
    const char *verdict = counts_verdict(counts);
    if (strcmp(verdict, "pass") == 0 && !(tested_dtypes(row) & DTYPE_BIT(dtype)))
        verdict = "not-tested";
    append_markup(html, "<td class=\"%s\">", counts_total(counts) ? verdict : "");
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (counts->of[outcome])
            append_markup(html, "<div>%" PRIu64 " %s</div>", counts->of[outcome],
                          outcome_name(outcome));
    g_string_append(html, "</td>");
}

static void append_matrix(GString *html, GTree *operators)
{
    unsigned dtypes = 0;
    FOR_EACH_NODE (node, operators)
        for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
            if (counts_total(&((OperatorCounts *)g_tree_node_value(node))->by_dtype[dtype]))
                dtypes |= DTYPE_BIT(dtype);
    const char *columns[DTYPE_COUNT + 2] = {"Operator"}, **column = columns;
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        if (dtypes & DTYPE_BIT(dtype))
            *++column = dtype_name(dtype);

    g_string_append(html, "<h2>Operators by type</h2>\n");
    start_table(html, "matrix", columns);
    FOR_EACH_NODE (node, operators) {
        const OperatorCounts *row = g_tree_node_value(node);
        append_markup(html, "<tr><th scope=\"row\">%s %s</th>", row->dialect, row->op);
        if (is_not_implemented(row))
            append_markup(html,
                          "<td class=\"not-tested whole\" colspan=\"%d\">not implemented</td>",
                          (int)(column - columns));
        for (Dtype dtype = 0; !is_not_implemented(row) && dtype < DTYPE_COUNT; dtype++)
            if (dtypes & DTYPE_BIT(dtype))
                append_matrix_cell(html, row, dtype);
        g_string_append(html, "</tr>\n");
    }
    end_table(html);
}

static char *habit_text(const Habit *habit)
{
    const Convention *convention = habit_convention(habit);
    if (convention)
        return g_strdup(convention->summary);
    GString *text = g_string_new(NULL);
    for (int c = 0; c < question_convention_count(habit->question); c++) {
        g_autofree char *item = g_strdup_printf("%" PRId64 " fit %s", habit->fitting[c],
                                                habit->question->conventions[c].name);
        append_item(text, item);
    }
    return g_string_free(text, FALSE);
}

static void append_conventions(GString *html, const GArray *habits)
{
    if (habits->len == 0)
        return;
    g_string_append(html, "<h2>Conventions</h2>\n<p class=\"note\">Where the definition leaves a "
                          "question open, each allowed answer passes.</p>\n");
    start_table(html, "list", (const char *[]){"Open question", "The backend", "Seen in", NULL});
    for (guint i = 0; i < habits->len; i++) {
        const Habit *habit = &g_array_index(habits, Habit, i);
        g_autofree char *text = habit_text(habit);
        append_markup(html,
                      "<tr><td>%s</td><td><b>%s</b>: %s</td><td>%" PRId64 " case%s</td></tr>\n",
                      habit->question->summary, habit_name(habit), text, habit->cases,
                      plural((uint64_t)habit->cases));
    }
    end_table(html);
}

static void append_waivers(GString *html, const Waivers *all)
{
    const GArray *waivers = all->applied->list;
    if (waivers->len == 0)
        return;
    g_string_append(html, "<h2>Waivers</h2>\n");
    start_table(html, "list",
                (const char *[]){"Operator", "Cause", "State", "Cases", "Reason", NULL});
    for (guint i = 0; i < waivers->len; i++) {
        const Waiver *waiver = &g_array_index(waivers, Waiver, i);
        append_markup(html,
                      "<tr><th scope=\"row\">%s %s</th><td>%s</td><td>%s</td><td>%" PRIu64
                      "</td><td>%s</td></tr>\n",
                      waiver->dialect, waiver->op, waiver->cause, waiver_state(all, waiver),
                      waiver->waived, waiver->reason);
    }
    end_table(html);
}

/* The rules are Markdown, of which they use little but code spans. */
static void append_rule(GString *html, const char *rule)
{
    g_auto(GStrv) pieces = g_strsplit(rule, "`", -1);
    for (guint i = 0; pieces[i]; i++)
        append_markup(html, i % 2 ? "<code>%s</code>" : "%s", pieces[i]);
}

static void append_requirements(GString *html, GTree *requirements)
{
    g_autoptr(GHashTable) rules = requirements_read();
    g_string_append(html, "<h2>Requirements</h2>\n<p class=\"note\">A case counts for every rule "
                          "that it cites, so one fault can mark several rules; the findings say "
                          "which was broken. No case of this run cites a rule that is not listed."
                          "</p>\n");
    start_table(html, "list", (const char *[]){"Id", "Verdict", "Cases", "Rule", NULL});
    FOR_EACH_NODE (node, requirements) {
        const char *id = g_tree_node_key(node);
        const char *verdict = counts_verdict(g_tree_node_value(node));
        g_autofree char *counts = counts_text(g_tree_node_value(node));
        append_markup(html,
                      "<tr><th scope=\"row\">%s</th><td class=\"%s\">%s</td><td>%s</td>"
                      "<td>",
                      id, verdict, verdict, counts);
        append_rule(html, text_or(g_hash_table_lookup(rules, id), ""));
        g_string_append(html, "</td></tr>\n");
    }
    end_table(html);
}

char *report_html(const Report *report)
{
    static const char *const classes[] = {"pass", "fail", "not-tested"};
    GString *html = g_string_new(head);
    g_auto(GStrv) scope = report_scope(report);
    append_markup(html, "<title>poolproof: %s</title>\n<h1>poolproof: %s</h1>\n", report->backend,
                  report->backend);
    bool spared = report->gate == CONCLUSION_CONFORMS && report->findings->len > 0;
    append_markup(html, "<p class=\"verdict %s\">%s</p>\n",
                  spared ? "waived" : classes[report->gate], report->headline);
    append_tiers(html, report);
    append_layers(html, report);
    g_string_append(html, "<h2>Scope</h2>\n");
    append_definitions(html, scope);
    append_gaps(html, report);
    append_findings(html, report);
    append_matrix(html, report->tally->operators);
    append_conventions(html, report->habits);
    append_waivers(html, report->waivers);
    g_autoptr(GTree) requirements = tally_requirements(report->tally);
    append_requirements(html, requirements);
    g_string_append(html, "</html>\n");
    return g_string_free(html, FALSE);
}
