/* What every rendering says of the run: what it tested, and with which reservations. */
#include <inttypes.h>

#include "base/containers.h"
#include "base/json.h"
#include "base/text.h"
#include "report/layers.h"
#include "suite/suite.h"

static char *tested_text(const Tally *tally)
{
    g_autoptr(GString) dialects = g_string_new(NULL);
    const char *last_dialect = NULL;
    unsigned operators = 0, dtypes = 0;
    FOR_EACH_NODE (node, tally->operators) {
        const OperatorCounts *row = g_tree_node_value(node);
        if (!tested_dtypes(row))
            continue;
        operators++;
        dtypes |= tested_dtypes(row);
        if (g_strcmp0(last_dialect, row->dialect) != 0)
            append_item(dialects, row->dialect);
        last_dialect = row->dialect;
    }
    if (!operators)
        return g_strdup("no operator on valid input");
    g_autofree char *names = dtypes_text(dtypes);
    return g_strdup_printf("%u operator%s of %s; in %s", operators, plural(operators),
                           dialects->str, names);
}

static void add_lines(GStrvBuilder *pairs, const char *label, char **lines)
{
    if (*lines)
        add_pair(pairs, label, g_strjoinv("\n", lines));
}

static void add_reservations(GStrvBuilder *pairs, const Report *report)
{
    const Tally *tally = report->tally;
    uint64_t regressions = report->waivers->regressions;
    if (tally->too_wide)
        add_pair(pairs, "too wide",
                 g_strdup_printf("%" PRIu64 " case%s passed only within a bound too wide to tell "
                                 "much, such as %s",
                                 tally->too_wide, plural(tally->too_wide), tally->first_too_wide));
    Leeway leeway = tally->leeway;
    if (leeway.cells)
        add_pair(pairs, "tolerance",
                 g_strdup_printf("used in %" PRId64 " of the %" PRId64
                                 " cells that it covers; a bias of %+.2g steps",
                                 leeway.off, leeway.cells,
                                 (double)leeway.excess / (double)leeway.cells));
    if (regressions)
        add_pair(
            pairs, "not waived",
            g_strdup_printf("%" PRIu64
                            " failing case%s passed or went untested when the waivers were written",
                            regressions, plural(regressions)));
    if (!report->partial)
        add_lines(pairs, "outgrown", report->outgrown);
    add_lines(pairs, "in doubt", report->doubts);
}

char **report_scope(const Report *report)
{
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    add_pair(pairs, "backend", g_strjoin(" ", report->backend, report->backend_version, NULL));
    const GPtrArray *models = roster_models(report->roster);
    for (guint i = 0; i < models->len; i++)
        add_pair(pairs, "model", model_text(models->pdata[i]));
    g_autofree char *digest = digest_text(&report->tally->digest);
    add_pair(pairs, "suite",
             g_strdup_printf("poolproof %s, suite %d, digest %s", PACKAGE_VERSION, SUITE_VERSION,
                             digest));
    add_pair(pairs, "selection",
             g_strconcat(report->selection, report->strict ? "; strict" : "", NULL));
    if (report->spared)
        add_pair(
            pairs, "gate",
            g_strdup_printf("findings of tier %s or worse", tier_name(report_fail_on(report))));
    if (spending_is_limited(&report->spending))
        add_pair(pairs, "budget", spending_text(&report->spending));
    if (report->profile)
        add_pair(pairs, "profile", g_strdup(line_text(report->profile->source)));
    g_autofree char *counts = counts_text(&report->tally->all);
    add_pair(pairs, "cases",
             g_strdup_printf("%" PRIu64 "%s%s", counts_total(&report->tally->all),
                             *counts ? ": " : "", counts));
    add_pair(pairs, "tested", tested_text(report->tally));
    if (report->huge)
        add_lines(pairs, "huge", report->huge);
    add_reservations(pairs, report);
    if (report->abandoned)
        add_pair(pairs, "cut short", g_strdup(report->abandoned));
    return g_strv_builder_end(pairs);
}
