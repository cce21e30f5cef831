#include "cli/session.h"

#include <string.h>

#include "backend/interrupt.h"
#include "backend/resolve.h"
#include "case/caps.h"
#include "cli/output.h"
#include "judge/conventions.h"
#include "report/wording.h"

void report_options_add(ReportOptions *options, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"strict", 0, 0, G_OPTION_ARG_NONE, &options->strict,
         "Demand the first convention of each open question", NULL},
        {"waivers", 0, 0, G_OPTION_ARG_FILENAME, &options->waivers, "Known failures to let pass",
         "FILE"},
        {"write-waivers", 0, 0, G_OPTION_ARG_FILENAME, &options->write_waivers,
         "Write waivers for this run's failures", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_FILENAME, &options->json, "Write the report as JSON", "FILE"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &options->junit, "... as JUnit XML", "FILE"},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &options->html, "... as one HTML page", "FILE"},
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
    g_free(options->waivers);
    g_free(options->write_waivers);
}

static bool check_reports(const Session *session, const char *const *others, GError **error)
{
    enum {
        WAIVERS_WRITTEN = 3,
        REPORTS
    };
    const ReportOptions *options = session->options;
    const SelectOptions *select = session->select;
    const char *files[] = {options->json,    options->junit, options->html, options->write_waivers,
                           options->waivers, select->cases,  select->model, select->profile};
    for (size_t i = 0; i < REPORTS; i++) {
        if (!files[i])
            continue;
        bool clash = false;
        /* Waivers are meant to be brought up to date in place. */
        for (size_t j = i + 1 + (i == WAIVERS_WRITTEN); j < G_N_ELEMENTS(files); j++)
            clash |= same_file(files[i], files[j]);
        for (const char *const *other = others; *other; other++)
            clash |= same_file(files[i], *other);
        if (clash)
            return fail(error, "%s is named twice, and a report would replace it", files[i]);
        if (!output_check(files[i], error))
            return false;
    }
    return true;
}

bool session_open(Session *session, const SelectOptions *select, const ReportOptions *options,
                  const char *const *others, GError **error)
{
    *session = (Session){.select = select, .options = options, .tally = tally_new()};
    g_mutex_init(&session->lock);
    progress_start(&session->progress);
    if (!check_reports(session, others, error))
        return false;
    session->waivers = waivers_read(options->waivers, error);
    if (session->waivers && select->profile)
        session->profile = profile_read_file(select->profile, error);
    return session->waivers && (session->profile || !select->profile);
}

bool session_begin(Session *session, const Identity *identity, GError **error)
{
    session->identity = identity;
    if (!session->profile && identity->profile) {
        session->profile = profile_from_json(identity->profile, error);
        if (!session->profile) {
            g_prefix_error(error, "the backend's profile: ");
            return false;
        }
    }
    session->findings = findings_new(session->profile, session->options->strict);
    session->source = source_open(session->select, session->profile, identity->dialects, error);
    interrupt_catch();
    return session->source;
}

void session_break_off(Session *session)
{
    g_mutex_lock(&session->lock);
    session->partial = true;
    g_mutex_unlock(&session->lock);
}

Case *session_next(Session *session, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Case) test = interrupted() ? NULL : source_next(session->source, &cause);
    /* Ctrl-C also ends the writer of a pipe, so neither its end nor a torn line says anything. */
    if (interrupted()) {
        session_break_off(session);
        return NULL;
    }
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return g_steal_pointer(&test);
}

void session_clear(Session *session)
{
    if (!session->tally)
        return;
    progress_say(&session->progress, "");
    source_free(session->source);
    g_clear_pointer(&session->findings, findings_free);
    g_clear_pointer(&session->profile, profile_free);
    waivers_free(session->waivers);
    tally_free(session->tally);
    g_free(session->abandoned);
    g_mutex_clear(&session->lock);
}

bool session_wants(const Session *session, const Operation *operation)
{
    if (session->identity->kernel_only)
        return can_resolve(operation);
    if (operation->class == CLASS_INVALID)
        return !session->profile || session->profile->validates;
    return operation->class == CLASS_VALID || operation->class == CLASS_OPEN;
}

void session_record(Session *session, const Case *test, const Operation *operation,
                    const Answer *answer)
{
    Digest digest = {0};
    digest_add_case(&digest, test);
    Fate fate = !session_wants(session, operation) ? FATE_UNJUDGED : FATE_MISSING;
    Verdict verdict = {0};
    g_autoptr(Diagnosis) diagnosis = NULL;
    if (answer && fate == FATE_MISSING) {
        Terms terms = terms_for(session->profile, session->options->strict, test);
        verdict = judge(operation, answer, &terms);
        fate = fate_of(&verdict);
        if (fate == FATE_PASS || verdict_failed(&verdict))
            diagnosis = diagnose(test, operation, answer, &verdict, &terms);
    }
    double fraction = source_fraction(session->source);

    g_mutex_lock(&session->lock);
    Tally *tally = session->tally;
    if (diagnosis) {
        habits_add(tally->habits, &verdict);
        if (waivers_apply(session->waivers, test, &verdict, diagnosis))
            fate = FATE_WAIVED;
        else
            findings_add(session->findings, test, answer, diagnosis);
    }
    tally_add(tally, test, operation, fate);
    digest_merge(&tally->digest, &digest);
    progress_update(&session->progress, fraction, counts_total(&tally->all),
                    counts_failing(&tally->all));
    g_mutex_unlock(&session->lock);
}

GString *session_command(const Session *session, const char *verb)
{
    GString *command = g_string_new(NULL);
    append_word(command, program_as_typed);
    append_word(command, verb);
    if (session->options->strict)
        append_word(command, "--strict");
    g_auto(GStrv) limits = caps_words();
    for (char **word = limits; *word; word++)
        append_word(command, *word);
    if (session->select->profile) {
        append_word(command, "--profile");
        append_word(command, session->select->profile);
    }
    return command;
}

static char *report_waivers(const Report *report)
{
    return waivers_render(report->waivers, report->findings);
}

static bool write_reports(const ReportOptions *options, const Report *report, GError **error)
{
    const struct {
        const char *path;
        char *(*render)(const Report *report);
    } files[] = {
        {options->json, report_json},
        {options->junit, report_junit},
        {options->html, report_html},
        /* A partial run would drop waivers as stale whose cases it never reached. */
        {report->partial ? NULL : options->write_waivers, report_waivers},
    };
    FILE *terminal = stdout;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (g_strcmp0(files[i].path, "-") == 0 || g_strcmp0(files[i].path, "/dev/stdout") == 0)
            terminal = stderr;
    g_autofree char *summary = report_terminal(report, options->verbose);
    fputs(summary, terminal);

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = files[i].path ? files[i].render(report) : NULL;
        if (text && !output_write(files[i].path, text, error))
            return false;
    }
    return true;
}

/* A case that corrupts memory can bring the backend down on a later, innocent one. */
static void check_that_crash_repeats(Finding *finding, Ask ask, void *backend)
{
    if (finding->answer.mishap != SYMPTOM_CRASH || finding->shrunk)
        return;
    g_auto(Answer) again = ask(backend, finding->test);
    if (!again.result || again.result->status == RESULT_UNSUPPORTED)
        return;
    g_autofree char *detail = finding->answer.detail;
    finding->answer.detail =
        g_strconcat(text_or(detail, "crashed"),
                    "\nAsked again, it answered this case: an earlier one may be the cause.", NULL);
}

ExitStatus session_finish(Session *session, Repeat repeat, Ask ask, void *backend, GError **error)
{
    progress_say(&session->progress, "looking for causes and minimal cases");
    g_autoptr(GPtrArray) findings = findings_conclude(session->findings, ask, backend);
    for (guint i = 0; ask && i < findings->len; i++)
        check_that_crash_repeats(findings->pdata[i], ask, backend);
    progress_say(&session->progress, "");

    g_autofree char *selection = source_describe(session->source);
    Report report = {
        .backend = session->identity->name,
        .backend_version = session->identity->version,
        .kernel_only = session->identity->kernel_only,
        .selection = selection,
        .profile = session->profile,
        .strict = session->options->strict,
        .abandoned = session->partial ? "interrupted; the other cases were not run or counted"
                                      : session->abandoned,
        .partial = session->partial,
        .tally = session->tally,
        .findings = findings,
        .waivers = session->waivers,
        .repeat = repeat,
    };
    if (!write_reports(session->options, &report, error) || report.partial)
        return EXIT_COULD_NOT_RUN;
    static const ExitStatus statuses[] = {
        [CONCLUSION_CONFORMS] = EXIT_CONFORMS,
        [CONCLUSION_DOES_NOT_CONFORM] = EXIT_DOES_NOT_CONFORM,
        [CONCLUSION_INCONCLUSIVE] = EXIT_COULD_NOT_RUN,
    };
    return statuses[report_conclusion(&report)];
}
