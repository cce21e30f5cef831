/* What a run left out: as sentences for programs, and as a table for people. */
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "dialects/registry.h"
#include "report/names.h"
#include "report/report.h"

static bool was_tested(const Tally *tally, const Operator *each)
{
    const OperatorCounts *row = tally_operator(tally, each->dialect, each->name);
    return row && tested_dtypes(row);
}

static bool was_dialect_tested(const Tally *tally, const char *dialect)
{
    for (int i = 0; operator_at(i); i++)
        if (strcmp(operator_at(i)->dialect, dialect) == 0 && was_tested(tally, operator_at(i)))
            return true;
    return false;
}

static char *untested_dialects(const Tally *tally)
{
    GString *names = g_string_new(NULL);
    g_autofree const char **known = registry_names(NULL);
    for (const char **dialect = known; *dialect; dialect++)
        if (!was_dialect_tested(tally, *dialect))
            append_item(names, *dialect);
    return g_string_free(names, FALSE);
}

static char *untested_features(const Tally *tally)
{
    GString *names = g_string_new(NULL);
    for (const char *const *name = case_feature_names; *name; name++)
        if (!((tally->features | CASE_BLANKS) & case_feature_named(*name)))
            append_item(names, *name);
    return g_string_free(names, FALSE);
}

/* The types that had cases of a tested operator, none of which was judged. */
static unsigned untested_dtypes(const OperatorCounts *row)
{
    unsigned offered = 0;
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        offered |= counts_total(&row->by_dtype[dtype]) ? DTYPE_BIT(dtype) : 0;
    return tested_dtypes(row) ? offered & ~tested_dtypes(row) : 0;
}

static void add_untested_checks(GStrvBuilder *items, const Report *report)
{
    if (!counts_judged(&report->tally->shape_only))
        g_strv_builder_add(items, "shape inference without data");
    if (!tally_reach(report->tally, TIER_LENIENCY))
        g_strv_builder_add(items, "the refusal of invalid input");
    if (!(report->tally->features & CASE_BLANKS))
        g_strv_builder_add(items, "tensors past 2^31 cells");
    if (report->kernel_only && !report->has_shape_function)
        g_strv_builder_add(items, "output sizes and automatic pads, which a plugin is given");
}

char **report_not_tested(const Report *report)
{
    const Tally *tally = report->tally;
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    add_untested_checks(items, report);
    g_autofree char *features = untested_features(tally);
    if (*features)
        add_taken(items, g_strconcat("features ", features, NULL));
    g_autofree const char **known = registry_names(NULL);
    for (const char **dialect = known; *dialect; dialect++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (int i = 0; operator_at(i); i++)
            if (strcmp(operator_at(i)->dialect, *dialect) == 0 &&
                !was_tested(tally, operator_at(i)))
                append_item(names, operator_at(i)->name);
        if (names->len && was_dialect_tested(tally, *dialect))
            add_taken(items, g_strconcat(*dialect, " ", names->str, NULL));
    }
    FOR_EACH_NODE (node, tally->operators) {
        const OperatorCounts *row = g_tree_node_value(node);
        g_autofree char *names = dtypes_text(untested_dtypes(row));
        if (*names)
            add_taken(items, g_strdup_printf("%s %s in %s", row->dialect, row->op, names));
    }
    g_autofree char *dialects = untested_dialects(tally);
    if (*dialects)
        add_taken(items, g_strconcat("dialects ", dialects, NULL));
    return g_strv_builder_end(items);
}

static void add_row(GStrvBuilder *rows, const char *label, char *text)
{
    if (*text)
        add_pair(rows, label, text);
    else
        g_free(text);
}

static void add_operator_rows(GStrvBuilder *rows, const Tally *tally, int most)
{
    g_autoptr(GTree) refused = operator_set_new(), others = operator_set_new();
    for (int i = 0; operator_at(i); i++) {
        const Operator *each = operator_at(i);
        const OperatorCounts *row = tally_operator(tally, each->dialect, each->name);
        if (row && is_not_implemented(row))
            operator_set_add(refused, each->dialect, each->name);
        else if (!was_tested(tally, each) && was_dialect_tested(tally, each->dialect))
            operator_set_add(others, each->dialect, each->name);
    }
    add_row(rows, "not implemented", operator_set_text(refused, most));
    add_row(rows, "operators", operator_set_text(others, most));
}

/* The operators that a type is missing from; "" for none. */
static char *operators_without(const Tally *tally, Dtype dtype, int most)
{
    g_autoptr(GTree) lacking = operator_set_new();
    bool tested = false;
    FOR_EACH_NODE (node, tally->operators) {
        const OperatorCounts *row = g_tree_node_value(node);
        tested |= (tested_dtypes(row) & DTYPE_BIT(dtype)) != 0;
        if (untested_dtypes(row) & DTYPE_BIT(dtype))
            operator_set_add(lacking, row->dialect, row->op);
    }
    if (g_tree_nnodes(lacking) == 0)
        return g_strdup("");
    g_autofree char *names = operator_set_text(lacking, most);
    return g_strconcat("in ", tested ? names : "any operator", NULL);
}

/* Types that are missing from the same operators share a row. From row `most` on, all do. */
static void add_dtype_rows(GStrvBuilder *rows, const Tally *tally, int most)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        g_ptr_array_add(lists, operators_without(tally, dtype, G_MAXINT));
    unsigned shown = 0, others = 0;
    int count = 0;
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        unsigned alike = 0;
        for (Dtype other = 0; other < DTYPE_COUNT; other++)
            alike |= g_str_equal(lists->pdata[dtype], lists->pdata[other]) ? DTYPE_BIT(other) : 0;
        g_autofree char *names = dtypes_text(alike);
        if (shown & alike || !*(const char *)lists->pdata[dtype])
            continue;
        if (++count < most)
            add_row(rows, names, operators_without(tally, dtype, most));
        else
            others |= alike;
        shown |= alike;
    }
    g_autofree char *names = dtypes_text(others);
    if (others)
        add_row(rows, "more types",
                g_strconcat(names, ", in operators that --verbose lists", NULL));
}

char **report_gaps(const Report *report, int most)
{
    g_autoptr(GStrvBuilder) rows = g_strv_builder_new(), checks = g_strv_builder_new();
    add_operator_rows(rows, report->tally, most);
    add_dtype_rows(rows, report->tally, most);
    add_untested_checks(checks, report);
    g_auto(GStrv) names = g_strv_builder_end(checks);
    add_row(rows, "checks", g_strjoinv("; ", names));
    add_row(rows, "features", untested_features(report->tally));
    add_row(rows, "dialects", untested_dialects(report->tally));
    return g_strv_builder_end(rows);
}
