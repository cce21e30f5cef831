#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "case/case_text.h"
#include "cli/commands.h"
#include "dialects/registry.h"
#include "operation/graph.h"
#include "report/report.h"
#include "source/source.h"

/* How much is shown without --verbose. */
enum {
    VALUES_SHOWN = 32,
    WINDOWS_SHOWN = 8,
    TAPS_SHOWN = 9,
};

typedef struct {
    GString *text;
    bool verbose;
} Page;

static int64_t shown(const Page *page, int64_t limit)
{
    return page->verbose ? INT32_MAX : limit;
}

/* Takes over `text`. */
static void add(Page *page, const char *label, char *text)
{
    append_labelled(page->text, (char *[]){(char *)label, text, NULL}, "");
    g_free(text);
}

static void add_result(Page *page, const char *label, const Result *result)
{
    add(page, label, result_text(result, 0, shown(page, VALUES_SHOWN)));
}

static char *window_text(const Page *page, const Tensor *input, const Tensor *output, int64_t cell,
                         const GArray *taps)
{
    char value[TENSOR_CELL_TEXT_SIZE];
    g_autofree char *place = cell_text(output, cell);
    GString *text = g_string_new(place);
    g_string_append_printf(text, " is %s, from", tensor_cell_text(output, cell, value));
    for (guint i = 0; i < MIN(taps->len, shown(page, TAPS_SHOWN)); i++) {
        int64_t tap = g_array_index(taps, Tap, i).cell;
        g_autofree char *tap_place = cell_text(input, tap);
        g_string_append_printf(text, " %s=%s", tap_place, tensor_cell_text(input, tap, value));
    }
    if (taps->len > shown(page, TAPS_SHOWN))
        g_string_append_printf(text, " ... (%u cells)", taps->len);
    return g_string_free(text, FALSE);
}

static void add_windows(Page *page, const Operation *operation, const Result *result)
{
    if (result->status != RESULT_OK || operation->shape_only)
        return;
    const Tensor *output = result->outputs[0];
    const char *label = "windows";
    for (int64_t cell = 0; cell < MIN(output->cells, shown(page, WINDOWS_SHOWN)); cell++) {
        g_autoptr(GArray) taps = operation_taps(operation, cell);
        if (taps->len == 0)
            continue;
        add(page, label, window_text(page, operation->inputs[0], output, cell, taps));
        label = "";
    }
    if (!*label && output->cells > shown(page, WINDOWS_SHOWN))
        add(page, "", g_strdup_printf("... --verbose shows all %" PRId64, output->cells));
}

static void add_steps(Page *page, const Case *test, const Graph *graph)
{
    for (int i = 0; graph && i < graph->count; i++) {
        g_autofree char *output =
            tensors_text(&graph->nodes[i].output, 1, 0, shown(page, VALUES_SHOWN));
        add(page, i ? "" : "steps", g_strdup_printf("%s gives %s", case_step(test, i).op, output));
    }
}

static void add_questions(Page *page, const Operation *operation)
{
    for (int q = 0; q < operation->question_count; q++) {
        const Question *question = operation->questions[q];
        add(page, "open", g_strdup_printf("%s: %s", question->name, question->summary));
        for (const Convention *each = question->conventions; each->name; each++) {
            add(page, "", g_strdup_printf("%s: the backend %s", each->name, each->summary));
            if (each == question->conventions)
                continue;
            g_autoptr(Operation) reading =
                operation_reading_named(operation, (const char *[]){each->name, NULL});
            g_autoptr(Result) result = operation_run(reading, PATH_REF);
            add_result(page, "  then", result);
        }
    }
}

static void add_requirements(Page *page, const Operation *operation)
{
    g_autoptr(GHashTable) rules = requirements_read();
    for (int i = 0; i < operation->requirement_count; i++) {
        const char *id = operation->requirements[i];
        add(page, i ? "" : "rules", g_strjoin(": ", id, g_hash_table_lookup(rules, id), NULL));
    }
}

static void print_explanation(const Case *test, bool verbose)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    g_autoptr(GString) text = g_string_new(NULL);
    Page page = {text, verbose};
    add(&page, "id", g_strdup(test->id));
    add(&page, "case", case_text(test));
    add(&page, "class", g_strdup(case_class_name(operation->class)));
    add(&page, "input",
        tensors_text(test->inputs, test->input_count, 0, shown(&page, VALUES_SHOWN)));
    add_steps(&page, test, operation->graph);
    if (result->status == RESULT_OK)
        add(&page, "geometry", g_strchomp(operation_describe(operation)));
    add_result(&page, "expected", result);
    add_windows(&page, operation, result);
    add_questions(&page, operation);
    add_requirements(&page, operation);
    g_autofree char *safe = printable(text->str);
    fputs(safe, stdout);
}

bool command_explain(char **argv, GError **error)
{
    g_auto(SelectOptions) select = {0};
    gboolean verbose = FALSE;
    const GOptionEntry entries[] = {
        {"cases", 0, 0, G_OPTION_ARG_FILENAME, &select.cases,
         "Look for the case in a file, not in the suite", "FILE"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "Show every value and window", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = options_new(
        "ID", "Shows a case: its attributes, windows, expected values and rules.", entries);
    select.ids = parse_options(context, argv, error);
    if (!select.ids)
        return false;
    if (g_strv_length(select.ids) != 1)
        return fail(error, "explain takes the id of one case");
    g_autoptr(Source) source = source_open(&select, NULL, NULL, CASE_ALL_FEATURES, error);
    g_autoptr(Case) test = source ? source_next(source, error) : NULL;
    if (test)
        print_explanation(test, verbose);
    return test;
}
