#include <string.h>

#include "backend/child.h"
#include "base/text.h"
#include "cli/huge.h"
#include "cli/list.h"
#include "cli/results.h"
#include "dialects/registry.h"
#include "repeat/tries.h"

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
    Results results;
    const LaunchOptions *launch;
    const Tries *tries;

    /* Held from taking a case to paying for it, so that a budget buys the first of the order. */
    GMutex turn;
    bool spent;

    /* Under the session's lock. */
    GError *error;
    bool any_answer;
    int mishaps;
} Run;

typedef struct {
    Run *run;
    Backend *backend;
    bool gone; /* it could not be started again to be asked more */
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
    g_autoptr(json_object) line = run->results.output.file && !failure && !run->session.rechecks
                                      ? results_line(test, answer)
                                      : NULL;
    Session *session = &run->session;
    g_mutex_lock(&session->lock);
    if (line && !run->error)
        results_write(&run->results, line, &run->error);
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

static bool spend(Session *session, Purpose purpose)
{
    g_mutex_lock(&session->lock);
    bool allowed = budget_spend(session->budget, purpose);
    g_mutex_unlock(&session->lock);
    return allowed;
}

/* The next sequence, less its cases that have a stored answer. */
static Case *next_new_cases(Run *run, GError **error)
{
    for (;;) {
        Case *sequence = session_next(&run->session, error);
        if (!sequence || run->session.rechecks)
            return sequence;
        for (Case **at = &sequence; *at;) {
            Uptake uptake = UPTAKE_UNKNOWN;
            if (!results_resumed(&run->results, *at, &uptake)) {
                at = &(*at)->next;
                continue;
            }
            source_note(run->session.source, *at, uptake);
            case_free(case_take_first(at));
        }
        if (sequence)
            return sequence;
    }
}

static bool pay_for(Run *run, const Case *test)
{
    Session *session = &run->session;
    g_autoptr(Operation) operation = operation_from_case(test);
    run->spent = session_wants(session, operation) &&
                 !spend(session, session->rechecks ? PURPOSE_RECHECK : PURPOSE_CASE);
    if (run->spent && session->rechecks)
        session->budget->spending.rechecks_left_out =
            session->rechecks->len - session->next_recheck + 1;
    return !run->spent;
}

/* NULL at the end, with an error, after Ctrl-C, or once the budget is spent. */
static Case *next_affordable_cases(Run *run, GError **error)
{
    if (!spending_is_limited(&run->session.budget->spending))
        return next_new_cases(run, error);
    g_mutex_lock(&run->turn);
    Case *sequence = run->spent ? NULL : next_new_cases(run, error), **unpaid = &sequence;
    while (*unpaid && pay_for(run, *unpaid))
        unpaid = &(*unpaid)->next;
    g_mutex_unlock(&run->turn);
    g_clear_pointer(unpaid, case_free);
    return sequence;
}

static bool ask_in_run(Worker *worker, const Case *test, const Operation *operation, Answer *answer,
                       GError **failure)
{
    Journal *journal = worker->run->session.backend.journal;
    bool answered = backend_ask(worker->backend, test, operation, answer, failure);
    if (answered && journal)
        journal_note(journal, backend_process(worker->backend), test);
    return answered;
}

static void record(Session *session, const Case *test, const Operation *operation,
                   const Answer *answer)
{
    session_record(session, test, operation, answer);
    if (!session->rechecks)
        source_note(session->source, test, answer ? uptake_of(operation, answer) : UPTAKE_UNKNOWN);
}

/* False after Ctrl-C. */
static bool put_case(Worker *worker, const Case *test, bool ask)
{
    Session *session = &worker->run->session;
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = {0};
    bool answered = false;
    if (ask && session_wants(session, operation)) {
        g_autoptr(GError) failure = NULL;
        answered = ask_in_run(worker, test, operation, &answer, &failure);
        if (!answered && interrupted()) {
            session_break_off(session);
            return false;
        }
        note_answer(worker->run, test, &answer, failure);
    }
    record(session, test, operation, answered ? &answer : NULL);
    return true;
}

static void restart(void *worker)
{
    backend_forget(((Worker *)worker)->backend);
}

static bool ask_for_a_try(void *data, const Case *test, bool again, Answer *answer, bool *failed)
{
    Worker *worker = data;
    Session *session = &worker->run->session;
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autoptr(GError) failure = NULL;
    if (interrupted() || !session_wants(session, operation))
        return !interrupted();
    if (again && !spend(session, PURPOSE_CASE))
        return false;
    if (!ask_in_run(worker, test, operation, answer, &failure)) {
        if (!interrupted())
            note_answer(worker->run, test, answer, failure);
        return false;
    }
    Terms terms = terms_for(session->profile, session->options->strict, test);
    Verdict verdict = judge(operation, answer, &terms);
    *failed = verdict_failed(&verdict) && !answer->adapter_fault &&
              session_can_judge(session, operation, answer);
    return true;
}

/* Cases that the user chose are one sequence here. Takes over the first of them. */
static void put_repeatedly(Worker *worker, Case *first, GError **error)
{
    Run *run = worker->run;
    Session *session = &run->session;
    g_autoptr(Case) sequence = first;
    for (Case *last = first; last && !source_is_suite(session->source); last = last->next)
        last->next = last->next ? last->next : next_affordable_cases(run, error);
    if (*error)
        return;
    g_autoptr(GArray) answers =
        tries_make(run->tries, &(Trier){worker, restart, ask_for_a_try}, sequence);
    if (interrupted())
        session_break_off(session);
    const Answer *answer = &g_array_index(answers, Answer, 0);
    for (const Case *test = sequence; test; test = test->next, answer++) {
        g_autoptr(Operation) operation = operation_from_case(test);
        bool answered = answer->result || answer->mishap;
        if (answered)
            note_answer(run, test, answer, NULL);
        if (answered || !interrupted())
            record(session, test, operation, answered ? answer : NULL);
    }
}

static void work(Worker *worker)
{
    Run *run = worker->run;
    GError *error = NULL;
    while (!error) {
        g_mutex_lock(&run->session.lock);
        bool stopped = run->error, abandoned = run->session.abandoned;
        g_mutex_unlock(&run->session.lock);
        /* What a budget might have left out is not missing. */
        stopped |= abandoned && spending_is_limited(&run->session.budget->spending);
        g_autoptr(Case) sequence = stopped ? NULL : next_affordable_cases(run, &error);
        if (!sequence)
            break;
        if (run->tries->count > 1 && !abandoned && !run->session.rechecks)
            put_repeatedly(worker, g_steal_pointer(&sequence), &error);
        const Case *test = sequence;
        while (test && put_case(worker, test, !abandoned))
            test = test->next;
    }
    if (error)
        stop_run(run, error);
}

static void *work_with_own_backend(void *run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Backend) backend = backend_open(&((Run *)run)->launch->launch, &error);
    if (backend)
        work(&(Worker){run, .backend = backend});
    else if (!interrupted())
        stop_run(run, g_steal_pointer(&error));
    return NULL;
}

/* The first worker is this thread, with the backend that is already open. */
static bool put_all_cases(Worker *first, int jobs, GError **error)
{
    GThread *others[MAX_JOBS];
    first->run->spent = false;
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
    bool sent = !worker->gone && !interrupted() && session_wants(session, operation) &&
                spend(session, PURPOSE_INQUEST);
    worker->gone |= sent && !backend_ask(worker->backend, test, operation, &answer, NULL);
    if (!sent || worker->gone || !session_can_judge(session, operation, &answer)) {
        answer_clear(&answer);
        answer.result = result_new(test->id, RESULT_UNSUPPORTED, NULL);
    }
    return answer;
}

typedef struct {
    SelectOptions select;
    ReportOptions report;
    LaunchOptions launch;
    Budget budget;
    Tries tries;
    int jobs; /* 0 for the default */
    gboolean huge, list, cases_only;
} RunOptions;

static bool read_options(RunOptions *options, char **argv, GError **error)
{
    g_auto(GStrv) own = g_strdupv(argv);
    for (size_t i = 0; own[i] && !options->launch.command; i++) {
        /* GLib does not read -j4. */
        if (g_str_has_prefix(own[i], "-j") && g_ascii_isdigit(own[i][2])) {
            g_free(own[i]);
            own[i] = g_strconcat("--jobs=", argv[i] + 2, NULL);
        }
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
         "Keep the backend's answers, for verify and --resume", "FILE"},
        {"resume", 0, 0, G_OPTION_ARG_NONE, &options->report.resume,
         "Go on from the answers that --results has kept", NULL},
        {"huge", 0, 0, G_OPTION_ARG_NONE, &options->huge,
         "Then try tensors past 2^31 cells; needs up to 18 GiB", NULL},
        {"list", 0, 0, G_OPTION_ARG_NONE, &options->list,
         "Only list each dialect, operator and type that the backend would get", NULL},
        /* For `audit`, whose coverage must owe nothing to the cases that confirm and shrink. */
        {"cases-only", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &options->cases_only, NULL,
         NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = options_new(
        "[-- COMMAND...]", "Generates cases, puts them to a backend, and judges it.", NULL);
    launch_options_add(&options->launch, context);
    g_option_context_add_main_entries(context, entries, NULL);
    budget_options_add(&options->budget, context);
    tries_options_add(&options->tries, context);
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
    return tries_read(&options->tries, error) && budget_start(&options->budget, error);
}

/* NULL if the cases cannot be had again. */
static char *run_words(const Session *session, const RunOptions *options)
{
    g_autofree char *selection = select_words(session->select, source_selection(session->source));
    if (!selection)
        return NULL;
    GString *words = g_string_new(selection);
    g_autofree char *jobs = options->jobs > 1 ? g_strdup_printf("%d", options->jobs) : NULL;
    const char *others[][2] = {{"--jobs", jobs},
                               {"--max-cases", options->budget.typed_cases},
                               {"--time", options->budget.typed_time},
                               {"--repeat", options->tries.typed}};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        for (int word = 0; others[i][1] && word < 2; word++)
            append_word(words, others[i][word]);
    if (options->tries.anew)
        append_word(words, "--anew");
    return g_string_free(words, FALSE);
}

static bool keeps_order(const RunOptions *options)
{
    return !spending_is_limited(&options->budget.spending) && options->tries.count == 1 &&
           !options->report.resume;
}

static ExitStatus finish(Session *session, const RunOptions *options, GError **error)
{
    g_autoptr(GString) before = session_command(session, "run");
    g_autofree char *environment = launch_environment_words(&options->launch);
    g_autofree char *after = launch_words(&options->launch);
    g_autofree char *cases =
        select_repeat_words(session->select, source_selection(session->source));
    g_autofree char *run = run_words(session, options);
    Repeat repeat = {g_string_prepend(before, environment)->str, after, cases,
                     (cases && !*cases) || keeps_order(options), run};
    session->target = launch_target(&options->launch);
    return session_finish(session, session->identity->transient ? (Repeat){0} : repeat, error);
}

/* Makes the first worker's backend the one that is asked again. */
static void open_inquest(Worker *first, const RunOptions *options, gint64 start_time)
{
    Session *session = &first->run->session;
    session->backend =
        (Inquest){options->cases_only ? NULL : ask_again,
                  first,
                  .restart = restart,
                  .journal = options->launch.launch.command ? journal_new() : NULL,
                  .start_time = start_time,
                  .timeout = (gint64)(options->launch.launch.timeout * G_USEC_PER_SEC),
                  .tries = options->tries.count};
    if (session->backend.journal && session->select->model)
        journal_recall_with(session->backend.journal, source_recall, session->source);
    session->waivers->in_one_order = options->jobs == 1 && keeps_order(options);
}

static void note_what_was_left_out(Run *run)
{
    Session *session = &run->session;
    Spending *spending = &session->budget->spending;
    if (!spending_is_limited(spending))
        return;
    spending->cut = run->spent;
    spending->run = counts_total(&session->exam->tally->all);
    spending->selected = source_most_cases(session->source);
    spending->selected_is_bound = source_is_suite(session->source);
    spending->of_model = session->select->model;
    spending->unreached = source_unreached(session->source);
    if (run->spent || session->abandoned)
        promises_cut_short(source_promises(session->source));
}

static ExitStatus run_with(Run *run, RunOptions *options, GError **error)
{
    const char *plugin[] = {options->launch.plugin, NULL};
    const char *const *others =
        options->launch.command ? (const char *const *)options->launch.command : plugin;
    if (!session_open(&run->session, &options->select, &options->report, others, error) ||
        !launch_prepare(&options->launch, run->session.profile, error) ||
        !results_open(&run->results, &options->report, error))
        return EXIT_COULD_NOT_RUN;
    run->session.budget = &options->budget;
    if (options->jobs == 0)
        options->jobs =
            run->launch->launch.command ? 1 : (int)MIN(g_get_num_processors(), MAX_JOBS);

    progress_say(&run->session.progress, "starting the backend");
    gint64 began = g_get_monotonic_time();
    g_autoptr(Backend) backend = backend_open(&run->launch->launch, error);
    gint64 start_time = g_get_monotonic_time() - began;
    if (!backend || !session_begin(&run->session, backend_identity(backend), error))
        return EXIT_COULD_NOT_RUN;
    if (options->list)
        return list_parts(&run->session, error) ? EXIT_CONFORMS : EXIT_COULD_NOT_RUN;
    if (options->huge && !huge_can_run(&run->session, error))
        return EXIT_COULD_NOT_RUN;
    if (options->tries.count > 1 && !source_is_suite(run->session.source))
        options->jobs = 1;
    Worker first = {run, .backend = backend};
    open_inquest(&first, options, start_time);
    source_give_sequences(run->session.source);
    if (!spending_is_limited(&options->budget.spending))
        source_scatter(run->session.source);
    else if (!source_rank(run->session.source, error))
        return EXIT_COULD_NOT_RUN;
    if (!results_begin(&run->results, &run->session, run->launch, error))
        return EXIT_COULD_NOT_RUN;

    if (!put_all_cases(&first, options->jobs, error) || !session_release_held(&run->session, error))
        return EXIT_COULD_NOT_RUN;
    note_what_was_left_out(run);
    Output *results = &run->results.output;
    if (run->session.partial)
        output_leave_part(results);
    else if (results->file && !output_commit(results, error))
        return EXIT_COULD_NOT_RUN;
    if (options->huge && !run->session.partial && !run->session.abandoned)
        huge_run(&run->session, backend);
    if (session_begin_rechecks(&run->session) && !put_all_cases(&first, options->jobs, error))
        return EXIT_COULD_NOT_RUN;
    return finish(&run->session, options, error);
}

ExitStatus command_run(char **argv, GError **error)
{
    RunOptions options = {0};
    Run run = {.launch = &options.launch, .tries = &options.tries};
    g_mutex_init(&run.turn);
    bool understood = read_options(&options, argv, error);
    report_files_withdraw(argv);
    ExitStatus status = understood ? run_with(&run, &options, error) : EXIT_COULD_NOT_RUN;
    results_clear(&run.results);
    g_mutex_clear(&run.turn);
    budget_clear(&options.budget);
    g_free(options.tries.typed);
    session_clear(&run.session);
    select_options_clear(&options.select);
    report_options_clear(&options.report);
    launch_options_clear(&options.launch);
    return status;
}
