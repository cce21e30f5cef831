/* Reads the rules from the pages of spec/. */
#include "base/resource.h"
#include "report/report.h"

/* A rule is a bullet, "- **ID** text", whose further lines are indented. */
static void read_page(const char *page, GHashTable *rules)
{
    g_autoptr(GRegex) bullet =
        g_regex_new("^- \\*\\*([A-Z0-9-]+)\\*\\* (.*(?:\n +.*)*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) line_break = g_regex_new("\n +", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(bullet, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *lines = g_match_info_fetch(match, 2);
        g_hash_table_insert(rules, g_match_info_fetch(match, 1),
                            g_regex_replace_literal(line_break, lines, -1, 0, " ", 0, NULL));
    }
}

GHashTable *requirements_read(void)
{
    GHashTable *rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *folder = resource_path("spec", "spec");
    g_autoptr(GDir) pages = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; pages && (name = g_dir_read_name(pages));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *page = NULL;
        if (g_str_has_suffix(name, ".md") && g_file_get_contents(path, &page, NULL, NULL))
            read_page(page, rules);
    }
    return rules;
}
