#include "report/names.h"

#include <string.h>

#include "base/containers.h"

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
