#include "backend/backend.h"

#include <string.h>

#include "backend/child.h"
#include "base/caps.h"
#include "case/case_json.h"
#include "dialects/registry.h"

/* For a backend that has state to save, such as coverage counts, when its input ends. */
enum {
    EXIT_GRACE = 3 * G_USEC_PER_SEC
};

enum {
    HUGE_TIMEOUTS = 20 /* that a case with blanks may take */
};

struct Backend {
    const Launch *launch;
    Identity identity;
    Child *child;        /* NULL until it is needed again */
    char *last_answered; /* an id */
    guint process;
};

/* Waits for the object that answers `id`. If none comes, says why in `mishap`. */
static json_object *await_reply(Backend *backend, const char *id, double seconds, Answer *mishap)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    const char *line = NULL;
    ChildEvent event;
    while ((event = child_read(backend->child, deadline, &line)) == CHILD_LINE) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_object) reply = protocol_parse(line, &error);
        const char *answered = reply ? get_text(reply, "id") : NULL;
        /* A backend that cannot make sense of hello may refuse it under any id. */
        if (reply && (strcmp(id, HELLO) == 0 || g_strcmp0(answered, id) == 0))
            return g_steal_pointer(&reply);

        child_log_line(backend->child, line);
        if (error) {
            *mishap = answer_mishap(SYMPTOM_MALFORMED, "wrote a result that cannot be read: %s",
                                    error->message);
            return NULL;
        }
        /* A second answer to the case before is no fault of this one. */
        if (reply && (!answered || g_strcmp0(answered, backend->last_answered) != 0)) {
            *mishap = answer_mishap(SYMPTOM_MALFORMED, "wrote a result without the case's id");
            return NULL;
        }
    }
    if (event == CHILD_ENDED) {
        g_autofree char *end = child_describe_end(backend->child);
        *mishap = answer_mishap(SYMPTOM_CRASH, "%s", end);
    } else if (event == CHILD_TIMED_OUT) {
        *mishap = answer_mishap(SYMPTOM_TIMEOUT, "gave no answer in %g s", seconds);
    } else if (event == CHILD_INTERRUPTED) {
        *mishap = answer_mishap(SYMPTOM_TIMEOUT, "was interrupted");
    } else {
        g_autofree char *limit = cap_text(CAP_LINE);
        *mishap = answer_mishap(SYMPTOM_MALFORMED, "wrote a line of more than %s", limit);
    }
    return NULL;
}

/* Stops the child, and adds its last words to the mishap. */
static void bury(Backend *backend, Answer *mishap)
{
    g_autofree char *output = child_last_output(backend->child);
    if (*output) {
        g_autofree char *cause = mishap->detail;
        mishap->detail = g_strconcat(cause, "; its last output:\n", output, NULL);
    }
    child_stop(g_steal_pointer(&backend->child), 0);
}

static json_object *start_and_greet(Backend *backend, GError **error)
{
    static gint processes;
    const Launch *launch = backend->launch;
    backend->process = (guint)g_atomic_int_add(&processes, 1) + 1;
    backend->child = child_start(launch->command, launch->environment, launch->log, error);
    if (!backend->child)
        return NULL;
    child_send(backend->child, "{\"id\":\"" HELLO "\",\"op\":\"" HELLO
                               "\",\"protocol\":" G_STRINGIFY(PROTOCOL_VERSION) "}");
    g_auto(Answer) mishap = {0};
    json_object *hello = await_reply(backend, HELLO, launch->start_timeout, &mishap);
    if (!hello) {
        bury(backend, &mishap);
        fail(error, "the backend never answered hello: it %s%s", mishap.detail,
             mishap.mishap == SYMPTOM_TIMEOUT && !interrupted()
                 ? "\nIt must answer every line, and flush. If it is slow, raise --start-timeout."
                 : "");
    }
    return hello;
}

Backend *backend_open(const Launch *launch, GError **error)
{
    Backend *backend = g_new0(Backend, 1);
    backend->launch = launch;
    if (launch->command) {
        g_autoptr(json_object) hello = start_and_greet(backend, error);
        if (!hello || !identity_from_json(hello, &backend->identity, error)) {
            backend_close(backend);
            return NULL;
        }
        if (!backend->identity.name)
            backend->identity.name = g_strjoinv(" ", launch->command);
    } else {
        backend->identity.name = g_strdup(launch->path.fast ? PATH_FAST_NAME : PATH_REF_NAME);
        backend->identity.version = g_strdup(PACKAGE_VERSION);
        backend->identity.features = CASE_ALL_FEATURES;
    }
    return backend;
}

void backend_forget(Backend *backend)
{
    if (backend->child)
        child_stop(g_steal_pointer(&backend->child), EXIT_GRACE);
}

void backend_close(Backend *backend)
{
    backend_forget(backend);
    identity_clear(&backend->identity);
    g_free(backend->last_answered);
    g_free(backend);
}

uint64_t backend_process(const Backend *backend)
{
    return backend->process;
}

const Identity *backend_identity(const Backend *backend)
{
    return &backend->identity;
}

static Answer ask_child(Backend *backend, const Case *test)
{
    g_autoptr(json_object) request = case_to_json(test, ENCODING_BYTES);
    child_send(backend->child, line_text(request));
    Answer answer = {0};
    g_autoptr(json_object) reply =
        await_reply(backend, test->id,
                    backend->launch->timeout * (test->blanks.given ? HUGE_TIMEOUTS : 1), &answer);
    if (reply)
        answer = answer_from_json(reply);
    g_free(backend->last_answered);
    backend->last_answered = g_strdup(test->id);

    /* A backend that reports a stray access has survived it. */
    if (!answer.result && answer.mishap <= SYMPTOM_MALFORMED)
        bury(backend, &answer);
    return answer;
}

/* To run out of time or memory on a huge case is no fault. The system ends a process for the latter
 * with SIGKILL. */
static void excuse_exhaustion(const Case *test, Answer *answer)
{
    bool killed = answer->mishap == SYMPTOM_CRASH && answer->detail &&
                  g_str_has_prefix(answer->detail, "was killed by signal 9 ");
    if (!test->blanks.given || answer->result || !(killed || answer->mishap == SYMPTOM_TIMEOUT))
        return;
    g_autofree char *reason = g_strconcat("it ", answer->detail, NULL);
    answer_clear(answer);
    *answer = (Answer){.result = result_new(test->id, RESULT_UNSUPPORTED, reason)};
}

bool backend_ask(Backend *backend, const Case *test, const Operation *operation, Answer *answer,
                 GError **error)
{
    if (!backend->launch->command) {
        Path path = backend->launch->path;
        *answer =
            (Answer){.result = operation && !test->blanks.given ? operation_run(operation, path)
                                                                : case_evaluate(test, path)};
        return true;
    }
    if (!backend->child) {
        g_autoptr(json_object) hello = start_and_greet(backend, error);
        if (!hello)
            return false;
    }
    *answer = ask_child(backend, test);
    if (!interrupted())
        excuse_exhaustion(test, answer);
    if (answer->result || !interrupted())
        return true;
    answer_clear(answer);
    return fail(error, "interrupted");
}
