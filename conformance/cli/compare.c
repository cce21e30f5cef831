#include <stdio.h>

#include "base/text.h"
#include "cli/commands.h"
#include "report/changes.h"
#include "report/names.h"

static const char *const change_names[CHANGE_KINDS] = {
    "new", "worse", "perhaps new", "fixed", "partly fixed", "not retested", "unchanged"};

static void append_report(GString *text, const char *label, const StoredReport *report)
{
    g_autofree char *backend =
        g_strjoin(" ", text_or(report->backend, "unnamed"), report->backend_version, NULL);
    g_autofree char *counts = counts_text(&report->counts);
    g_autofree char *line = g_strdup_printf("%s; %s; %s", backend, report->selection, counts);
    append_labelled(text, (char *[]){(char *)label, line, NULL}, "");
}

static void append_change(GString *text, const Change *change)
{
    const StoredFinding *finding = change->finding;
    g_autofree char *heading = parts_heading(finding->tier, finding->kind, finding->parts);
    g_autofree char *causes = parts_causes(finding->parts);
    g_autofree char *summary = g_strdelimit(g_strdup(finding->summary), "\n", ' ');
    g_string_append_printf(text, "  %s\n    %s%s [%s]\n", heading,
                           finding->diagnosed && !finding->confirmed ? "probably " : "", summary,
                           causes);
    if (finding->unsteady && finding->shows)
        g_string_append_printf(text, "    %s\n", finding->shows);
    if (finding->contrast)
        g_string_append_printf(text, "    The last two cases differ: %s\n", finding->contrast);
    if (change->note)
        g_string_append_printf(text, "    (%s)\n", change->note);
}

/* Returns how many there are. */
static unsigned append_changes(GString *text, const GArray *changes, ChangeKind kind)
{
    unsigned count = 0;
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->kind != kind)
            continue;
        if (count++ == 0)
            g_string_append_printf(text, "\n%s:\n", change_names[kind]);
        append_change(text, change);
    }
    return count;
}

static ExitStatus print_comparison(const StoredReport *older, const StoredReport *newer)
{
    g_autoptr(GArray) changes = changes_between(older, newer);
    g_autoptr(GString) text = g_string_new(NULL), totals = g_string_new(NULL);
    append_report(text, "old", older);
    append_report(text, "new", newer);
    unsigned counts[CHANGE_KINDS];
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++) {
        counts[kind] = append_changes(text, changes, kind);
        g_autofree char *total = g_strdup_printf("%u %s", counts[kind], change_names[kind]);
        if (counts[kind] || kind == CHANGE_NEW || kind == CHANGE_FIXED || kind == CHANGE_NONE)
            append_item(totals, total);
    }

    const char *doubt = changes_doubt(older, newer);
    ExitStatus status = counts[CHANGE_NEW] || counts[CHANGE_WORSE] ? EXIT_DOES_NOT_CONFORM
                        : counts[CHANGE_PERHAPS_NEW] || doubt      ? EXIT_COULD_NOT_RUN
                                                                   : EXIT_CONFORMS;
    static const char *const verdicts[] = {[EXIT_CONFORMS] = "NOTHING NEW",
                                           [EXIT_DOES_NOT_CONFORM] = "SOMETHING NEW",
                                           [EXIT_COULD_NOT_RUN] = "CANNOT TELL"};
    g_string_append_printf(text, "\n%s: %s.", verdicts[status], totals->str);
    if (doubt)
        g_string_append_printf(text, " The new run is in doubt: %s.", doubt);
    g_autofree char *shown = printable(text->str);
    puts(shown);
    return status;
}

ExitStatus command_compare(char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = options_new(
        "OLD.json NEW.json",
        "Lists the new, fixed and unchanged findings of two reports that --json wrote.\n"
        "Exit status: 0 nothing is new, 1 something is, 2 cannot tell.",
        NULL);
    g_auto(GStrv) files = parse_options(context, argv, error);
    if (!files)
        return EXIT_COULD_NOT_RUN;
    if (g_strv_length(files) != 2) {
        fail(error, "compare takes two reports: the old one, then the new one");
        return EXIT_COULD_NOT_RUN;
    }
    g_autoptr(StoredReport) older = stored_report_read(files[0], error);
    g_autoptr(StoredReport) newer = older ? stored_report_read(files[1], error) : NULL;
    return newer ? print_comparison(older, newer) : EXIT_COULD_NOT_RUN;
}
