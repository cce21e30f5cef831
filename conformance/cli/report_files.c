#include "cli/report_files.h"

#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/reproducer_files.h"

void report_options_add(ReportOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &options->strict,
         "Demand the first convention of each open question", NULL},
        {"fail-on", 0, 0, G_OPTION_ARG_STRING, &options->fail_on,
         "Fail only on this tier or worse: memory, crash, ordinary, corner, precision, refusal, "
         "leniency (default)",
         "TIER"},
        {"waivers", 0, 0, G_OPTION_ARG_FILENAME, &options->waivers, "Known failures to let pass",
         "FILE"},
        {"write-waivers", 0, 0, G_OPTION_ARG_FILENAME, &options->write_waivers,
         "Write waivers for this run's failures", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &options->json, "Write the report as JSON", "FILE"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &options->junit, "... as JUnit XML", "FILE"},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &options->html, "... as one HTML page", "FILE"},
        {"reproducers", 0, 0, G_OPTION_ARG_FILENAME, &options->reproducers,
         "Write a script and a report for each finding", "DIR"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &options->verbose, "Show every finding in full",
         NULL},
        {0},
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

void report_options_clear(ReportOptions *options)
{
    g_free(options->json);
    g_free(options->junit);
    g_free(options->html);
    g_free(options->reproducers);
    g_free(options->waivers);
    g_free(options->write_waivers);
    g_free(options->results);
    g_free(options->fail_on);
}

bool report_options_spared(const ReportOptions *options, unsigned *spared, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    *spared = 0;
    for (Tier tier = 0; options->fail_on && tier < TIER_COUNT; tier++) {
        if (g_str_equal(options->fail_on, tier_name(tier))) {
            *spared = TIER_BIT(TIER_COUNT) - TIER_BIT(tier + 1);
            return true;
        }
        append_item(names, tier_name(tier));
    }
    return !options->fail_on ||
           fail(error, "--fail-on is '%s'; it must be one of %s", options->fail_on, names->str);
}

static bool is_among(const char *path, const char *const *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (same_file(path, others[i]))
            return true;
    return false;
}

bool report_files_check(const ReportOptions *options, const char *const *inputs, size_t count,
                        GError **error)
{
    /* First, since the reports may go into the same folder. */
    if (options->reproducers && !reproducer_files_prepare(options->reproducers, error))
        return false;
    enum {
        VERDICTS = 4,
        WRITTEN,
    };
    const char *files[] = {options->json,    options->junit,         options->html,
                           options->results, options->write_waivers, options->waivers};
    g_autofree char *unfinished =
        options->results ? g_strconcat(options->results, ".part", NULL) : NULL;
    if (is_among(unfinished, files, G_N_ELEMENTS(files)))
        return fail(error, "%s is where --results keeps its answers until the run ends",
                    unfinished);
    for (size_t i = 0; i < WRITTEN; i++) {
        /* Waivers are meant to be brought up to date in place. */
        size_t later = i < VERDICTS ? G_N_ELEMENTS(files) - i - 1 : 0;
        if (is_among(files[i], inputs, count) || is_among(files[i], files + i + 1, later))
            return fail(error, "%s is named twice, and would be replaced", files[i]);
        bool resumed = options->resume && files[i] == options->results;
        if (files[i] && !resumed && !output_check(files[i], error))
            return false;
    }
    return true;
}

/* An option may name a file by mistake, so only one that looks its part is removed. */
static void withdraw_if_marked(const char *path, const char *mark)
{
    char head[4096] = {0};
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return;
    bool marked = fread(head, 1, sizeof head - 1, file) > 0 && strstr(head, mark);
    fclose(file);
    if (marked)
        output_withdraw(path);
}

static bool is_named_elsewhere(const char *path, char **argv, char **own)
{
    for (; *argv; argv++)
        if (argv != own && same_file(path, *argv))
            return true;
    return same_file(path, "/dev/stdin");
}

/* A mistyped --resume must not cost the answers either. */
static bool means_to_resume(char **argv)
{
    for (; *argv && strcmp(*argv, "--") != 0; argv++) {
        g_autofree char *name = g_strndup(*argv, strcspn(*argv, "="));
        if (*name == '-' &&
            g_strcmp0(spelling_nearest(name, (const char *[]){"--resume", "--results", NULL}),
                      "--resume") == 0)
            return true;
    }
    return false;
}

void report_files_withdraw(char **argv)
{
    static const struct {
        const char *option, *mark;
    } kinds[] = {{"--json", "\"verdict\""},
                 {"--junit", "<testsuite"},
                 {"--html", "<title>poolproof"},
                 {"--results", "{\"id\":\"hello\""}};
    /* To `verify` and to --resume, results are an input. */
    size_t count = G_N_ELEMENTS(kinds) - (strcmp(argv[0], "run") != 0 || means_to_resume(argv));
    for (char **word = argv; *word && strcmp(*word, "--") != 0; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        for (size_t i = 0; i < count; i++) {
            const char *path =
                g_strcmp0(parts[0], kinds[i].option) ? NULL : text_or(parts[1], word[1]);
            if (path && !is_named_elsewhere(path, argv, parts[1] ? word : word + 1))
                withdraw_if_marked(path, kinds[i].mark);
        }
    }
}

Waivers *report_files_waivers(const ReportOptions *options, GError **error)
{
    g_autoptr(WaiverFile) applied = waiver_file_read(options->waivers, error);
    const char *target = options->write_waivers;
    if (!applied || !target)
        return applied ? waivers_new(g_steal_pointer(&applied), NULL) : NULL;

    struct stat status;
    bool holds_others = !output_is_direct(target) && stat(target, &status) == 0 &&
                        status.st_size > 0 && !same_file(target, options->waivers);
    WaiverFile *replaced = waiver_file_read(holds_others ? target : NULL, error);
    if (replaced)
        return waivers_new(g_steal_pointer(&applied), replaced);
    g_prefix_error(error, "--write-waivers keeps what its file holds, and cannot read it: ");
    return NULL;
}

static char *report_waivers(const Report *report)
{
    return waivers_render(report->waivers, report->findings);
}

bool report_files_write(const ReportOptions *options, const Report *report, GError **error)
{
    const struct {
        const char *path;
        char *(*render)(const Report *report);
    } files[] = {
        {options->json, report_json},
        {options->junit, report_junit},
        {options->html, report_html},
        /* A partial run's baseline would leave most cases unguarded. */
        {report->partial ? NULL : options->write_waivers, report_waivers},
    };
    /* The files come first: after a hang-up, writing to the terminal may end the program. */
    FILE *terminal = stdout;
    bool written = true;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (g_strcmp0(files[i].path, "-") == 0 || g_strcmp0(files[i].path, "/dev/stdout") == 0)
            terminal = stderr;
        g_autofree char *text = files[i].path && written ? files[i].render(report) : NULL;
        written = written && (!text || output_write(files[i].path, text, error));
    }
    if (written && report->reproducers)
        written = reproducer_files_write(options->reproducers, report->reproducers, error);
    if (written && report->reproducers && report->reproducers->len)
        fprintf(terminal, "The reproducers were written to %s.\n\n", options->reproducers);
    g_autofree char *summary = report_terminal(report, options->verbose);
    if (written && options->write_waivers && !report->partial)
        fprintf(terminal, "The waivers were written to %s.\n\n", options->write_waivers);
    fputs(summary, terminal);
    return written;
}
