#include <string.h>

#include "backend/archive.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/session.h"
#include "dialects/registry.h"

static bool judge_all_cases(Session *session, Archive *archive, GError **error)
{
    for (;;) {
        GError *cause = NULL;
        g_autoptr(Case) test = session_next(session, &cause);
        if (cause)
            g_propagate_error(error, cause);
        if (!test)
            return !cause;
        g_autoptr(Operation) operation = operation_from_case(test);
        g_auto(Answer) answer = {0};
        bool answered = archive_take(archive, test->id, &answer);
        session_record(session, test, operation, answered ? &answer : NULL);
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
        !judge_all_cases(&session, archive, error))
        return EXIT_COULD_NOT_RUN;

    progress_say(&session.progress, "");
    if (!select.ids && !session.partial)
        session.strays = archive_warn_of_strays(archive);
    g_autoptr(GString) before = session_command(&session, "verify");
    g_autofree char *words = file_words(files);
    return session_finish(&session, (Repeat){before->str, NULL, words}, NULL, NULL, error);
}
