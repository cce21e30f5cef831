/* The backend's side of the protocol. */

#include <errno.h>
#include <string.h>

#include "backend/protocol.h"
#include "base/error.h"
#include "base/text.h"
#include "case/case_json.h"
#include "dialects/registry.h"

typedef struct {
    const Server *server;
    LineReader *reader;
    bool greeted; /* so the cases come from poolproof, not from a person */
    GHashTable *ids;
} Conversation;

/* The answer says why a case is refused; whoever wrote it also wants to know where. */
static void point_out_mistakes(Conversation *talk, const Case *test, bool refused_by_surprise)
{
    g_autofree char *place = line_reader_place(talk->reader);
    if (!g_hash_table_add(talk->ids, g_strdup(test->id)))
        warn_user("%s: an earlier case has the id '%.200s' too", place, test->id);
    g_autoptr(Operation) operation = refused_by_surprise ? operation_from_case(test) : NULL;
    if (operation && operation->mistake != MISTAKE_NONE)
        warn_user("%s: %s", place, operation->error);
}

/* NULL at the end of the file, or with an error. */
static json_object *answer_next(Conversation *talk, GError **error)
{
    g_autoptr(json_object) request = line_reader_next(talk->reader, error);
    if (!request)
        return NULL;
    if (g_strcmp0(get_text(request, "op"), HELLO) == 0) {
        talk->greeted = true;
        return identity_to_json(&talk->server->identity);
    }
    g_autoptr(Case) test = case_read(request, error);
    if (!test) {
        line_reader_locate(talk->reader, error);
        return NULL;
    }
    json_object *answer = talk->server->answer(test, talk->server->context);
    if (!talk->greeted)
        point_out_mistakes(talk, test, get_text(answer, "error") && !case_is_classed(request));
    return answer;
}

bool serve(const Server *server, const char *path, FILE *answers, GError **error)
{
    g_autoptr(LineReader) reader = line_reader_open(path, error);
    if (!reader)
        return false;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Conversation talk = {server, reader, false, ids};
    for (unsigned malformed = 0;;) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(json_object) answer = answer_next(&talk, &cause);
        if (answer) {
            if (line_write(answers, answer) && fflush(answers) == 0)
                continue;
            return fail(error, "cannot write a result: %s", g_strerror(errno));
        }
        if (g_error_matches(cause, FORMAT_ERROR, FORMAT_ERROR_MALFORMED)) {
            g_autofree char *message = printable(cause->message);
            fprintf(stderr, "poolproof: %s\n", message);
            malformed++;
            continue;
        }
        if (cause)
            return fail(error, "%s", cause->message);
        if (!talk.greeted && malformed == 0 && g_hash_table_size(ids) == 0)
            warn_user("%s holds no case", strcmp(path, "-") == 0 ? "standard input" : path);
        return malformed == 0 || fail(error, "%u malformed %s not answered", malformed,
                                      malformed == 1 ? "case was" : "cases were");
    }
}
