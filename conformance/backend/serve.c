#include "backend/serve.h"

#include <errno.h>

#include "report/fields.h"
#include "report/wording.h"

/* NULL at the end of the file, or with an error. */
static json_object *answer_next(const Server *server, LineReader *reader, GError **error)
{
    g_autoptr(json_object) request = line_reader_next(reader, error);
    if (!request)
        return NULL;
    if (g_strcmp0(get_text(request, "op"), HELLO) == 0)
        return identity_to_json(&server->identity);
    g_autoptr(Case) test = case_from_json(request, error);
    if (!test) {
        line_reader_locate(reader, error);
        return NULL;
    }
    return server->answer(test, server->context);
}

bool serve(const Server *server, const char *path, FILE *answers, GError **error)
{
    g_autoptr(LineReader) reader = line_reader_open(path, error);
    if (!reader)
        return false;
    for (unsigned malformed = 0;;) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(json_object) answer = answer_next(server, reader, &cause);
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
        return malformed == 0 || fail(error, "%u malformed %s not answered", malformed,
                                      malformed == 1 ? "case was" : "cases were");
    }
}
