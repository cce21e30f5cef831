/* What every rendering says of the run: what it tested, and what it left out. */
#include <inttypes.h>
#include <string.h>

#include "base/containers.h"
#include "base/json.h"
#include "base/text.h"
#include "dialects/registry.h"
#include "report/report.h"
#include "suite/suite.h"

static bool was_tested(const Tally *tally, const char *dialect, const char *op)
{
    const OperatorCounts *row = tally_operator(tally, dialect, op);
    return row && tested_dtypes(row);
}

/* Adds an item for the operators of a dialect that were not tested. False if that is all of them. */
static bool add_untested_operators(GStrvBuilder *items, const Tally *tally, const char *dialect)
{
    g_autoptr(GString) untested = g_string_new(NULL);
    bool any = false;
    for (int i = 0; operator_at(i); i++) {
        const Operator *row = operator_at(i);
        if (strcmp(row->dialect, dialect) != 0)
            continue;
        if (was_tested(tally, dialect, row->name))
            any = true;
        else
            append_item(untested, row->name);
    }
    if (any && untested->len)
        add_taken(items, g_strconcat(dialect, " ", untested->str, NULL));
    return any;
}

/* The types that had cases of a tested operator, none of which was judged. */
static void add_untested_dtypes(GStrvBuilder *items, const Tally *tally)
{
    FOR_EACH_NODE (node, tally->operators) {
        const OperatorCounts *row = g_tree_node_value(node);
        unsigned offered = 0;
        for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
            if (counts_total(&row->by_dtype[dtype]))
                offered |= DTYPE_BIT(dtype);
        g_autofree char *names = dtypes_text(offered & ~tested_dtypes(row));
        if (*names && tested_dtypes(row))
            add_taken(items, g_strdup_printf("%s %s in %s", row->dialect, row->op, names));
    }
}

char **report_not_tested(const Report *report)
{
    const Tally *tally = report->tally;
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    if (!counts_judged(&tally->shape_only))
        g_strv_builder_add(items, "shape inference without data");
    if (!counts_judged(&tally->invalid))
        g_strv_builder_add(items, "the refusal of invalid input");
    if (report->kernel_only)
        g_strv_builder_add(items, "output sizes and automatic pads, which a plugin is given");

    g_autoptr(GString) dialects = g_string_new(NULL);
    g_autofree const char **known = registry_names(NULL);
    for (const char **dialect = known; *dialect; dialect++)
        if (!add_untested_operators(items, tally, *dialect))
            append_item(dialects, *dialect);
    add_untested_dtypes(items, tally);
    if (dialects->len)
        add_taken(items, g_strconcat("dialects ", dialects->str, NULL));
    return g_strv_builder_end(items);
}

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
    g_autofree char *digest = digest_text(&report->tally->digest);
    add_pair(pairs, "suite",
             g_strdup_printf("poolproof %s, suite %d, digest %s", PACKAGE_VERSION, SUITE_VERSION,
                             digest));
    add_pair(pairs, "selection",
             g_strconcat(report->selection, report->strict ? "; strict" : "", NULL));
    if (report->profile)
        add_pair(pairs, "profile", g_strdup(line_text(report->profile->source)));
    g_autofree char *counts = counts_text(&report->tally->all);
    add_pair(pairs, "cases",
             g_strdup_printf("%" PRIu64 "%s%s", counts_total(&report->tally->all),
                             *counts ? ": " : "", counts));
    add_pair(pairs, "tested", tested_text(report->tally));
    g_auto(GStrv) not_tested = report_not_tested(report);
    if (*not_tested)
        add_pair(pairs, "not tested", g_strjoinv("; ", not_tested));
    add_reservations(pairs, report);
    if (report->abandoned)
        add_pair(pairs, "cut short", g_strdup(report->abandoned));
    return g_strv_builder_end(pairs);
}
