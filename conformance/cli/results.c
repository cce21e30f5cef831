#include "cli/results.h"

#include <sys/stat.h>

#include "backend/archive.h"
#include "backend/child.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"

static const char digest_key[] = "case_digest";

bool results_open(Results *results, const ReportOptions *options, GError **error)
{
    const char *path = options->results;
    if (!options->resume)
        return !path || output_open(&results->output, path, error);
    if (!path)
        return fail(error, "--resume needs --results FILE, as the earlier run had it");
    if (output_is_direct(path) || !*path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "--resume needs --results to name a regular file, and '%s' is none",
                    path);
    return true;
}

static char *case_digest(const Case *test)
{
    Digest digest = {0};
    digest_add_case(&digest, test);
    return digest_text(&digest);
}

json_object *results_line(const Case *test, const Answer *answer)
{
    json_object *line = answer_to_json(test->id, answer);
    g_autofree char *digest = case_digest(test);
    put_text(line, digest_key, digest);
    return line;
}

bool results_write(Results *results, json_object *line, GError **error)
{
    /* A run that is killed keeps every answer that it had. */
    return (line_write(results->output.file, line) && fflush(results->output.file) == 0) ||
           output_fail(&results->output, error);
}

/* With the profile in force, so that verify judges alike. */
static json_object *hello_of(const Session *session, const LaunchOptions *launch)
{
    Identity identity = *session->identity;
    identity.profile = session->profile ? session->profile->source : NULL;
    json_object *hello = identity_to_json(&identity);
    json_object *run = put(hello, RUN_KEY, json_object_new_object());
    g_autofree char *words = launch_backend_words(launch);
    put_count(run, "suite", SUITE_VERSION);
    put_text(run, "backend", words);
    return hello;
}

static bool check_same(json_object *then, json_object *now, const char *key, const char *noun,
                       GError **error)
{
    json_object *stored = json_object_object_get(then, key),
                *own = json_object_object_get(now, key);
    if (json_same(stored, own))
        return true;
    return fail(error, "its answers are for the %s %.300s, and this run has %.300s", noun,
                stored ? line_text(stored) : "(none)", own ? line_text(own) : "none");
}

static bool check_hello(json_object *stored, json_object *hello, GError **error)
{
    json_object *then = json_object_object_get(stored, RUN_KEY);
    json_object *now = json_object_object_get(hello, RUN_KEY);
    if (!json_object_is_type(then, json_type_object))
        return fail(error, "it does not name one run of this version of poolproof that wrote it");
    return check_same(then, now, "suite", "suite version", error) &&
           check_same(stored, hello, "name", "backend", error) &&
           check_same(stored, hello, "version", "backend version", error) &&
           check_same(then, now, "backend", "backend options", error) &&
           check_same(stored, hello, "profile", "profile", error);
}

static bool judge_stored(Results *results, Session *session, json_object *line, GError **error)
{
    const char *id = get_text(line, "id");
    g_autoptr(Case) test = source_case_named(session->source, id);
    if (!test)
        return true;
    g_autofree char *digest = case_digest(test);
    if (g_strcmp0(get_text(line, digest_key), digest) != 0)
        return fail(error, "its answer to '%.200s' is for another case of that id", id);
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = answer_from_json(line);
    /* The file does not say which process gave an answer, so all stand in its order. */
    if (session->backend.journal)
        journal_note(session->backend.journal, 0, test);
    session_record(session, test, operation, &answer);
    source_note(session->source, test, UPTAKE_UNKNOWN); /* the rest is told at the case's turn */
    Uptake uptake = uptake_of(operation, &answer);
    g_hash_table_insert(results->resumed, g_strdup(id), g_memdup2(&uptake, sizeof uptake));
    return true;
}

/* Judges the answers and copies them, so that a torn line is left behind. */
static bool take_over(Results *results, Session *session, Archive *archive, Output *copy,
                      GError **error)
{
    guint count = archive_count(archive);
    for (guint i = 0; i < count; i++) {
        g_autoptr(json_object) line = archive_line(archive, i, error);
        if (!line || !judge_stored(results, session, line, error))
            return false;
        if (interrupted())
            return fail(error, "interrupted");
        if (!line_write(copy->file, line))
            return output_fail(copy, error);
    }
    guint used = g_hash_table_size(results->resumed);
    progress_say(&session->progress, "");
    if (used < count)
        warn_user("%u of the %u stored answers are outside this selection; they are kept, and not "
                  "judged",
                  count - used, count);
    return true;
}

static bool holds_something(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

/* FILE stays until the run is over, and FILE.part is only ever replaced by one that holds more. */
static bool resume(Results *results, Session *session, json_object *hello, GError **error)
{
    const char *path = session->options->results;
    g_autofree char *part = output_part_of(path);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    if (holds_something(path))
        g_strv_builder_add(found, path);
    if (holds_something(part))
        g_strv_builder_add(found, part);
    g_auto(GStrv) paths = g_strv_builder_end(found);
    if (!*paths)
        warn_user("neither %s nor %s holds answers, so the run starts at its first case", path,
                  part);

    g_autoptr(Archive) archive = *paths ? archive_read_unfinished(paths, error) : NULL;
    if (*paths && (!archive || !check_hello(archive_hello(archive), hello, error)))
        return false;
    g_auto(Output) copy = {0};
    if (!output_open(&copy, part, error))
        return false;
    line_write(copy.file, hello);
    results->resumed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return (!archive || take_over(results, session, archive, &copy, error)) &&
           output_commit(&copy, error) && output_continue(&results->output, path, error);
}

bool results_begin(Results *results, Session *session, const LaunchOptions *launch, GError **error)
{
    if (!session->options->results)
        return true;
    g_autoptr(json_object) hello = hello_of(session, launch);
    if (!session->options->resume)
        return results_write(results, hello, error);
    if (!source_hold(session->source, error))
        return false;
    if (resume(results, session, hello, error))
        return true;
    g_prefix_error(error,
                   "cannot resume from %s, which stays as it is: ", session->options->results);
    return false;
}

bool results_resumed(const Results *results, const Case *test, Uptake *uptake)
{
    const Uptake *stored =
        results->resumed ? g_hash_table_lookup(results->resumed, test->id) : NULL;
    if (stored)
        *uptake = *stored;
    return stored;
}

void results_clear(Results *results)
{
    output_clear(&results->output);
    g_clear_pointer(&results->resumed, g_hash_table_unref);
}
