#include <inttypes.h>
#include <string.h>

#include "backend/archive.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/session.h"
#include "dialects/registry.h"

/* What the harness says of itself, or NULL if the results are not a device's log. */
static json_object *harness_of(const Archive *archive)
{
    return json_object_object_get(archive_hello(archive), "harness");
}

/* Vectors that do not keep a profile's terms would show faults that the kernel does not have. */
static bool check_harness(const Archive *archive, const Profile *profile, GError **error)
{
    json_object *harness = harness_of(archive);
    if (!harness || !profile)
        return true;
    const struct {
        const char *key;
        int64_t demanded;
    } terms[] = {{"alignment", profile->alignment}, {"may_read_past", profile->may_read_past}};
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        if (json_object_get_int64(json_object_object_get(harness, terms[i].key)) <
            terms[i].demanded)
            return fail(error,
                        "the profile has \"%s\": %" PRId64 ", and the vectors were made without "
                        "that; give the profile to generate too",
                        terms[i].key, terms[i].demanded);
    return true;
}

/* Of the first case that a device's log lacks. `stopped` is the case before, if it stopped there. */
static char *explain_gap(const char *id, uint64_t number, const char *stopped)
{
    g_autofree char *cause =
        stopped ? g_strdup_printf("the device stopped in %.200s, and never reached the next case",
                                  stopped)
                : g_strdup_printf("the log has no result for %.200s, and does not show that the "
                                  "device stopped there: it may be cut or damaged",
                                  id);
    return g_strdup_printf("%s. Go on from case %" PRIu64 ", and verify the logs together", cause,
                           number);
}

/* Every call must be right. */
static void prefer_failing_call(const Session *session, Archive *archive, const Case *test,
                                const Operation *operation, Answer *answer)
{
    g_auto(Answer) other = {.result = archive_other_call(archive, test->id)};
    if (!other.result || !answer->result)
        return;
    Terms terms = terms_for(session->profile, session->options->strict, test);
    Verdict verdict = judge(operation, answer, &terms);
    if (verdict_failed(&verdict))
        return;
    verdict = judge(operation, &other, &terms);
    if (verdict_failed(&verdict)) {
        answer_clear(answer);
        *answer = answer_copy(&other);
    }
}

static bool judge_all_cases(Session *session, Archive *archive, GError **error)
{
    g_autofree char *stopped = NULL;
    for (uint64_t number = 1;; number++) {
        GError *cause = NULL;
        g_autoptr(Case) test = session_next(session, &cause);
        if (cause)
            g_propagate_error(error, cause);
        if (!test)
            return !cause;
        if (harness_of(archive) &&
            !archive_check_vector(archive, test->id, digest_of_vector(test), error))
            return false;
        g_autoptr(Operation) operation = operation_from_case(test);
        g_auto(Answer) answer = {0};
        bool answered = archive_take(archive, operation, &answer);
        prefer_failing_call(session, archive, test, operation, &answer);
        session_record(session, test, operation, answered ? &answer : NULL);
        if (!answered && !session->abandoned && harness_of(archive) && !session->select->ids &&
            session_wants(session, operation))
            session->abandoned = explain_gap(test->id, number, stopped);
        if (answered || session_wants(session, operation)) {
            g_free(stopped);
            stopped = archive_stopped_in(archive, test->id) ? g_strdup(test->id) : NULL;
        }
    }
}

/* NULL if a file cannot be read a second time. */
static char *file_words(char **files)
{
    GString *words = g_string_new(NULL);
    for (; *files; files++) {
        if (strcmp(*files, "-") == 0 || g_str_has_prefix(*files, "/dev/"))
            return g_string_free(words, TRUE);
        append_word(words, *files);
    }
    return g_string_free(words, FALSE);
}

static char **read_options(SelectOptions *select, ReportOptions *report, char **argv,
                           GError **error)
{
    const GOptionEntry entries[] = {
        {"case", 0, 0, G_OPTION_ARG_STRING_ARRAY, &select->ids, "Only this case; may be repeated",
         "ID"},
        {"profile", 0, 0, G_OPTION_ARG_FILENAME, &select->profile, "What the backend claims",
         "FILE"},
        {0},
    };
    g_autoptr(GOptionContext) context =
        options_new("CASES RESULTS...", "Judges results that were computed elsewhere.", entries);
    report_options_add(report, context);
    g_auto(GStrv) files = parse_options(context, argv, error);
    if (!files)
        return NULL;
    if (g_strv_length(files) < 2) {
        fail(error, "verify takes a file of cases, then one or more files of results");
        return NULL;
    }
    if (strcmp(files[0], "-") == 0 && g_strv_contains((const char *const *)files + 1, "-")) {
        fail(error, "standard input cannot hold both the cases and the results");
        return NULL;
    }
    select->cases = g_strdup(files[0]);
    return g_steal_pointer(&files);
}

ExitStatus command_verify(char **argv, GError **error)
{
    g_auto(SelectOptions) select = {0};
    g_auto(ReportOptions) report = {0};
    g_auto(GStrv) files = read_options(&select, &report, argv, error);
    g_auto(Session) session = {0};
    report_files_withdraw(argv);
    if (!files || !session_open(&session, &select, &report, (const char *const *)files, error))
        return EXIT_COULD_NOT_RUN;
    g_autoptr(Archive) archive = archive_read(files + 1, error);
    if (!archive || !session_begin(&session, archive_identity(archive), error) ||
        !check_harness(archive, session.profile, error) ||
        !judge_all_cases(&session, archive, error))
        return EXIT_COULD_NOT_RUN;

    progress_say(&session.progress, "");
    if (!select.ids && !session.partial)
        session.strays = archive_warn_of_strays(archive);
    g_autoptr(GString) before = session_command(&session, "verify");
    g_autofree char *words = file_words(files);
    return session_finish(&session, (Repeat){before->str, .cases = words}, error);
}
