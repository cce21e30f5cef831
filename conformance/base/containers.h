/* What GLib's containers lack. */
#ifndef BASE_CONTAINERS_H
#define BASE_CONTAINERS_H

#include <glib.h>

#define FOR_EACH_NODE(node, tree)                                                                  \
    for (GTreeNode * (node) = g_tree_node_first(tree); node; (node) = g_tree_node_next(node))

/* For a tree whose keys are strings. */
static inline int compare_texts(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return g_strcmp0(a, b);
}

/* Takes over `text`. */
static inline void add_taken(GStrvBuilder *builder, char *text)
{
    g_strv_builder_add(builder, text);
    g_free(text);
}

/* To a list of alternating labels and texts. Takes over `text`. */
static inline void add_pair(GStrvBuilder *pairs, const char *label, char *text)
{
    g_strv_builder_add(pairs, label);
    add_taken(pairs, text);
}

#endif
