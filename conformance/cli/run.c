#include <string.h>

#include "backend/child.h"
#include "cli/launch.h"
#include "cli/output.h"
#include "cli/session.h"
#include "dialects/registry.h"

/* A backend that has answered nothing but hello is given up after this many mishaps. Time-outs are
 * slow, so each counts as several. */
enum {
    PATIENCE = 500,
    TIMEOUT_WEIGHT = 25,
};

enum {
    MAX_JOBS = 256
};

typedef struct {
    Session session;
    Output results;
    const LaunchOptions *launch;

    /* Under the session's lock. */
    GError *error;
    bool any_answer;
    int mishaps;
} Run;

typedef struct {
    Run *run;
    Backend *backend;
} Worker;

/* Takes over `error`. */
static void stop_run(Run *run, GError *error)
{
    g_mutex_lock(&run->session.lock);
    if (run->error)
        g_error_free(error);
    else
        run->error = error;
    g_mutex_unlock(&run->session.lock);
}

/* `failure` says why the backend could not be started again, if it could not. */
static void note_answer(Run *run, const Case *test, const Answer *answer, const GError *failure)
{
    g_autoptr(json_object) line = run->results.file && !failure && !run->session.rechecks
                                      ? answer_to_json(test->id, answer)
                                      : NULL;
    Session *session = &run->session;
    g_mutex_lock(&session->lock);
    if (line && !run->error && !line_write(run->results.file, line))
        output_fail(&run->results, &run->error);
    if (!run->error)
        launch_check_log(run->launch, &run->error);
    run->any_answer |= !failure && (answer->result || answer->mishap > SYMPTOM_MALFORMED);
    if (!run->any_answer)
        run->mishaps += answer->mishap == SYMPTOM_TIMEOUT ? TIMEOUT_WEIGHT : 1;
    if (!session->abandoned && failure)
        session->abandoned = g_strconcat("on being started again, ", failure->message, NULL);
    if (!session->abandoned && !run->any_answer && run->mishaps >= PATIENCE)
        session->abandoned = g_strdup("the backend answered no case, so the rest were not sent");
    g_mutex_unlock(&session->lock);
}

static void put_case(Worker *worker, const Case *test, bool ask)
{
    Session *session = &worker->run->session;
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = {0};
    bool answered = false;
    if (ask && session_wants(session, operation)) {
        g_autoptr(GError) failure = NULL;
        answered = backend_ask(worker->backend, test, operation, &answer, &failure);
        if (!answered && interrupted()) {
            session_break_off(session);
            return;
        }
        note_answer(worker->run, test, &answer, failure);
    }
    session_record(session, test, operation, answered ? &answer : NULL);
}

static void work(Worker *worker)
{
    Run *run = worker->run;
    GError *error = NULL;
    while (!error) {
        g_mutex_lock(&run->session.lock);
        bool stopped = run->error, abandoned = run->session.abandoned;
        g_mutex_unlock(&run->session.lock);
        g_autoptr(Case) test = stopped ? NULL : session_next(&run->session, &error);
        if (!test)
            break;
        put_case(worker, test, !abandoned);
    }
    if (error)
        stop_run(run, error);
}

static void *work_with_own_backend(void *run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Backend) backend = backend_open(&((Run *)run)->launch->launch, &error);
    if (backend)
        work(&(Worker){run, backend});
    else if (!interrupted())
        stop_run(run, g_steal_pointer(&error));
    return NULL;
}

/* The first worker is this thread, with the backend that is already open. */
static bool put_all_cases(Worker *first, int jobs, GError **error)
{
    GThread *others[MAX_JOBS];
    for (int i = 1; i < jobs; i++)
        others[i] = g_thread_new("job", work_with_own_backend, first->run);
    work(first);
    for (int i = 1; i < jobs; i++)
        g_thread_join(others[i]);
    if (!first->run->error)
        return true;
    g_propagate_error(error, first->run->error);
    return false;
}

static Answer ask_again(void *data, const Case *test)
{
    Worker *worker = data;
    Session *session = &worker->run->session;
    g_autoptr(Operation) operation = operation_from_case(test);
    Answer answer = {0};
    if (interrupted() || !session_wants(session, operation) ||
        !backend_ask(worker->backend, test, operation, &answer, NULL))
        answer.result = result_new(test->id, RESULT_UNSUPPORTED, NULL);
    return answer;
}

typedef struct {
    SelectOptions select;
    ReportOptions report;
    LaunchOptions launch;
    int jobs; /* 0 for the default */
} RunOptions;

static bool read_options(RunOptions *options, char **argv, GError **error)
{
    g_auto(GStrv) own = g_strdupv(argv);
    for (size_t i = 0; own[i] && !options->launch.command; i++) {
        if (strcmp(own[i], "--") != 0)
            continue;
        options->launch.command = argv + i + 1;
        for (size_t j = i; argv[j]; j++)
            g_clear_pointer(&own[j], g_free);
    }

    g_autofree char *jobs = NULL;
    const GOptionEntry entries[] = {
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, &jobs,
         "Backends side by side (default: 1; one a core for fast and ref)", "N"},
        {"results", 0, 0, G_OPTION_ARG_FILENAME, &options->report.results,
         "Keep the backend's answers, for verify", "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) context = options_new(
        "[-- COMMAND...]", "Generates cases, puts them to a backend, and judges it.", NULL);
    launch_options_add(&options->launch, context);
    g_option_context_add_main_entries(context, entries, NULL);
    select_options_add(&options->select, context);
    report_options_add(&options->report, context);
    g_auto(GStrv) rest = parse_options(context, own, error);
    if (!rest)
        return false;
    if (*rest)
        return fail(error, "unexpected argument '%s'; a backend's command follows --", *rest);
    if (g_strcmp0(options->report.results, "-") == 0)
        return fail(error, "--results needs a file: the summary goes to standard output");

    guint64 count = 0;
    if (jobs && !g_ascii_string_to_unsigned(jobs, 10, 1, MAX_JOBS, &count, NULL))
        return fail(error, "--jobs is '%s'; it must be from 1 to %d", jobs, MAX_JOBS);
    options->jobs = (int)count;
    return true;
}

static ExitStatus finish(Worker *worker, const LaunchOptions *launch, GError **error)
{
    Session *session = &worker->run->session;
    g_autoptr(GString) before = session_command(session, "run");
    g_autofree char *environment = launch_environment_words(launch);
    g_autofree char *after = launch_words(launch);
    g_autofree char *cases =
        select_repeat_words(session->select, source_selection(session->source));
    Repeat repeat = {g_string_prepend(before, environment)->str, after, cases};
    return session_finish(session, repeat, session->abandoned ? NULL : ask_again, worker, error);
}

static ExitStatus run_with(Run *run, RunOptions *options, GError **error)
{
    const char *plugin[] = {options->launch.plugin, NULL}, *results = options->report.results;
    const char *const *others =
        options->launch.command ? (const char *const *)options->launch.command : plugin;
    if (!session_open(&run->session, &options->select, &options->report, others, error) ||
        !launch_prepare(&options->launch, error) ||
        (results && !output_open(&run->results, results, error)))
        return EXIT_COULD_NOT_RUN;
    if (options->jobs == 0)
        options->jobs =
            run->launch->launch.command ? 1 : (int)MIN(g_get_num_processors(), MAX_JOBS);

    progress_say(&run->session.progress, "starting the backend");
    g_autoptr(Backend) backend = backend_open(&run->launch->launch, error);
    if (!backend || !session_begin(&run->session, backend_identity(backend), error))
        return EXIT_COULD_NOT_RUN;
    if (results) {
        /* With the profile in force, so that verify judges alike. */
        Identity identity = *backend_identity(backend);
        identity.profile = run->session.profile ? run->session.profile->source : NULL;
        g_autoptr(json_object) hello = identity_to_json(&identity);
        line_write(run->results.file, hello);
    }

    source_scatter(run->session.source);
    Worker first = {run, backend};
    if (!put_all_cases(&first, options->jobs, error))
        return EXIT_COULD_NOT_RUN;
    if (run->session.partial)
        output_leave_part(&run->results);
    else if (results && !output_commit(&run->results, error))
        return EXIT_COULD_NOT_RUN;
    if (session_begin_rechecks(&run->session) && !put_all_cases(&first, options->jobs, error))
        return EXIT_COULD_NOT_RUN;
    return finish(&first, &options->launch, error);
}

ExitStatus command_run(char **argv, GError **error)
{
    RunOptions options = {0};
    Run run = {.launch = &options.launch};
    bool understood = read_options(&options, argv, error);
    report_files_withdraw(argv);
    ExitStatus status = understood ? run_with(&run, &options, error) : EXIT_COULD_NOT_RUN;
    output_clear(&run.results);
    session_clear(&run.session);
    select_options_clear(&options.select);
    report_options_clear(&options.report);
    launch_options_clear(&options.launch);
    return status;
}
