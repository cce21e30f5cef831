#include "report/names.h"

#include <inttypes.h>
#include <string.h>

#include "base/containers.h"
#include "base/text.h"

enum {
    CAUSES_NAMED = 4
};

/* A key is "DIALECT OP", and its value is the dialect. */
GTree *operator_set_new(void)
{
    return g_tree_new_full(compare_texts, NULL, g_free, g_free);
}

void operator_set_add(GTree *set, const char *dialect, const char *op)
{
    g_tree_replace(set, g_strconcat(dialect, " ", op, NULL), g_strdup(dialect));
}

char *operator_set_text(GTree *set, int most)
{
    GString *text = g_string_new(NULL);
    const char *last = NULL;
    int named = 0;
    FOR_EACH_NODE (node, set) {
        const char *name = g_tree_node_key(node), *dialect = g_tree_node_value(node);
        if (named++ == most) {
            g_string_append_printf(text, " and %d more", g_tree_nnodes(set) - most);
            break;
        }
        if (g_strcmp0(last, dialect) == 0)
            g_string_append_printf(text, ",%s", name + strlen(dialect));
        else
            g_string_append_printf(text, "%s%s", last ? "; " : "", name);
        last = dialect;
    }
    return g_string_free(text, FALSE);
}

GTree *parts_operators(const GArray *parts)
{
    GTree *operators = operator_set_new();
    for (guint i = 0; i < parts->len; i++) {
        const FindingPart *part = &g_array_index(parts, FindingPart, i);
        operator_set_add(operators, part->dialect, part->op);
    }
    return operators;
}

char *parts_heading(Tier tier, FindingKind kind, const GArray *parts)
{
    g_autoptr(GTree) operators = parts_operators(parts);
    g_autofree char *names = operator_set_text(operators, OPERATORS_IN_HEADING);
    uint64_t cases = 0;
    for (guint i = 0; i < parts->len; i++)
        cases += (uint64_t)g_array_index(parts, FindingPart, i).count;
    /* The other tiers' names say what happened. */
    bool needs_kind = tier == TIER_ORDINARY || tier == TIER_CORNER;
    return g_strdup_printf("%s%s%s in %s (%" PRIu64 " case%s)",
                           tier < TIER_COUNT ? tier_name(tier) : finding_kind_name(kind),
                           needs_kind ? " " : "", needs_kind ? finding_kind_name(kind) : "", names,
                           cases, plural(cases));
}

char *parts_causes(const GArray *parts)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++) {
        const char *cause = g_array_index(parts, FindingPart, i).cause;
        if (g_hash_table_add(seen, (char *)cause) && g_hash_table_size(seen) <= CAUSES_NAMED)
            append_item(text, cause);
    }
    if (g_hash_table_size(seen) > CAUSES_NAMED)
        g_string_append_printf(text, " and %u more", g_hash_table_size(seen) - CAUSES_NAMED);
    return g_string_free(text, FALSE);
}
