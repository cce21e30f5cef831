#include "report/wording.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/json_lines.h"
#include "base/resource.h"

static bool is_printable(gunichar character)
{
    if (character == '\n' || character == '\t')
        return true;
    /* Format characters can reorder a line, and XML forbids U+FFFE and U+FFFF. */
    GUnicodeType type = g_unichar_type(character);
    return type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT && (character & 0xfffe) != 0xfffe;
}

char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (is_printable(character))
            g_string_append_unichar(shown, character);
        else if (!g_str_has_prefix(at, "\r\n"))
            g_string_append_printf(shown, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
    }
    return g_string_free(shown, FALSE);
}

void warn_user(const char *format, ...)
{
    enum {
        WARNINGS_SHOWN = 20
    };
    static gint count;
    int number = g_atomic_int_get(&count) > WARNINGS_SHOWN ? G_MAXINT : g_atomic_int_add(&count, 1);
    if (number == WARNINGS_SHOWN)
        fputs("poolproof: further warnings are left out\n", stderr);
    if (number >= WARNINGS_SHOWN)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(text);
    fprintf(stderr, "poolproof: %s\n", safe);
}

void append_markup(GString *markup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);

    /* GLib writes a control character as "&#x1b;", which XML 1.0 forbids. */
    g_autofree char *shown = printable(escaped);
    g_auto(GStrv) pieces = g_strsplit(shown, "&#x", -1);
    for (char **piece = pieces; *piece; piece++) {
        char *rest = *piece;
        if (piece != pieces)
            g_string_append_printf(markup, "\\x%02x", (unsigned)g_ascii_strtoull(rest, &rest, 16));
        g_string_append(markup, piece != pieces ? rest + 1 : rest);
    }
}

void append_word(GString *command, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_";
    g_autofree char *quoted =
        *word && word[strspn(word, plain)] == '\0' ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
}

void append_item(GString *list, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? ", " : "", item);
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

char *case_text(const Case *test)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %s", test->dialect, test->op);
    if (test->opset)
        g_string_append_printf(text, "-%d", test->opset);
    json_object_object_foreach (test->attributes, name, value) {
        g_string_append_printf(text, " %s=%s", name, line_text(value));
    }
    if (test->output_count != 1)
        g_string_append_printf(text, ", %d outputs", test->output_count);
    return g_string_free(text, FALSE);
}

char *tensor_text(const Tensor *tensor, int64_t focus, int64_t limit)
{
    g_autofree char *shape = shape_text(&tensor->shape);
    GString *text = g_string_new(dtype_name(tensor->dtype));
    g_string_append(text, shape);
    if (tensor->quantised)
        g_string_append_printf(text, " (scale %g, zero point %" PRId64 ")", tensor->scale,
                               tensor->zero_point);
    if (!tensor->data)
        return g_string_free(text, FALSE);

    int64_t first = focus < limit ? 0 : MAX(0, MIN(focus - limit / 2, tensor->cells - limit));
    int64_t end = MIN(first + limit, tensor->cells);
    if (first > 0)
        g_string_append_printf(text, " (from cell %" PRId64 ") ...", first);
    char value[TENSOR_CELL_TEXT_SIZE];
    for (int64_t cell = first; cell < end; cell++)
        g_string_append_printf(text, " %s", tensor_cell_text(tensor, cell, value));
    if (end < tensor->cells)
        g_string_append(text, " ...");
    return g_string_free(text, FALSE);
}

char *cell_text(const Tensor *tensor, int64_t cell)
{
    pp_shape coordinates = {.rank = tensor->shape.rank};
    shape_coordinates(&tensor->shape, cell, coordinates.size);
    return shape_text(&coordinates);
}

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
