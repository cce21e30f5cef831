/* The report to paste into an issue tracker. */
#include <string.h>

#include "base/containers.h"
#include "base/text.h"
#include "case/case_json.h"
#include "reproduce/subject.h"

enum {
    LONGEST_CASE_SHOWN = 2000
};

static void append_paragraph(GString *page, const char *prefix, const char *text)
{
    g_autofree char *shown = g_strdelimit(printable(text), "\n\t", ' ');
    g_string_append(page, prefix);
    for (const char *at = shown; *at; at++) {
        bool inside_word = at > shown && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*<[&#~$", *at) || (*at == '_' && !inside_word))
            g_string_append_c(page, '\\');
        g_string_append_c(page, *at);
    }
    g_string_append(page, "\n\n");
}

/* The fence is longer than any inside the text. */
static void append_block(GString *page, const char *language, const char *text)
{
    g_autofree char *shown = g_strchomp(printable(text));
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(shown, fence->str))
        g_string_append(fence, fence->str + fence->len / 2);
    g_string_append_printf(page, "%s%s\n%s\n%s\n\n", fence->str, language, shown, fence->str);
}

static void append_details(GString *page, const Subject *subject, const Report *report)
{
    /* These are for whoever runs poolproof. */
    static const char *const left_out[] = {"repeat", "to allow it", "reproducer", NULL};
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    if (subject->target->adapter_options)
        add_pair(kept, "options", g_strjoinv(" ", subject->target->adapter_options));
    g_auto(GStrv) details = finding_details(report, subject->finding);
    for (char **pair = details; *pair; pair += 2)
        if (!g_strv_contains(left_out, pair[0]))
            add_pair(kept, pair[0], g_strdup(pair[1]));
    if (subject->reading->status == RESULT_OK)
        add_pair(kept, "geometry", g_strchomp(operation_describe(subject->reading)));
    g_auto(GStrv) pairs = g_strv_builder_end(kept);
    g_autoptr(GString) text = g_string_new(NULL);
    append_labelled(text, pairs, "");
    append_block(page, "text", text->str);
}

/* A line for each earlier case, and then for the finding's own. */
static char *case_lines(const Finding *finding)
{
    GString *lines = g_string_new(NULL);
    guint earlier = finding->earlier ? finding->earlier->len : 0;
    for (guint i = 0; i <= earlier; i++) {
        g_autoptr(json_object) test =
            case_to_json(i < earlier ? finding->earlier->pdata[i] : finding->test, ENCODING_DATA);
        g_string_append_printf(lines, "%s\n", line_text(test));
    }
    return g_string_free(lines, FALSE);
}

static void append_case(GString *page, const Subject *subject, const char *obstacle,
                        Reproducer *reproducer)
{
    g_autofree char *apology = g_strdup_printf("There is no script, since %s.", obstacle);
    append_paragraph(page, "", apology);
    g_autofree char *lines = case_lines(subject->finding);
    const char *what = subject->finding->earlier ? "sequence of cases" : "case";
    if (strlen(lines) <= LONGEST_CASE_SHOWN) {
        g_string_append_printf(page, "The %s, with its values in row-major order:\n\n", what);
        append_block(page, "json", lines);
        return;
    }
    char *name = g_strconcat(subject->stem, ".json", NULL);
    reproducer->data = (NamedText){
        name, g_strdup_printf("{\"about\":\"%s" REPRODUCER_MARK "\",%s", name, lines + 1)};
    g_string_append_printf(page, "The %s is in `%s`.\n\n", what, name);
}

void markdown_write(const Subject *subject, const Report *report, const char *obstacle,
                    Reproducer *reproducer)
{
    char *name = g_strconcat(subject->stem, ".md", NULL);
    GString *page = g_string_new(NULL);
    g_string_printf(page, "<!-- %s" REPRODUCER_MARK " -->\n", name);
    append_paragraph(page, "# ", subject->title);
    append_details(page, subject, report);
    append_paragraph(page, "", subject->rule.whole);
    if (obstacle) {
        append_case(page, subject, obstacle, reproducer);
    } else {
        g_string_append(page, "This exits with 0 once the answer is right");
        if (reproducer->data.name)
            g_string_append_printf(page, ". It needs `%s` beside it", reproducer->data.name);
        g_string_append(page, ":\n\n");
        append_block(page, g_str_has_suffix(reproducer->script.name, ".c") ? "c" : "python",
                     reproducer->script.text);
    }
    g_string_append(page, "Found by poolproof " PACKAGE_VERSION ", a conformance suite for pooling "
                          "operators. The rule is from its statement of the definition.\n");
    reproducer->markdown = (NamedText){name, g_string_free(page, FALSE)};
}
