#include "backend/child.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/caps.h"
#include "base/error.h"
#include "base/resource.h"

enum {
    /* A panic gives its reason before its backtrace, and Python after. */
    KEPT_AT_EACH_END = 1000,
    LOGGED_PER_CASE = 16 << 20, /* so that a flood does not fill the disk */
    CHUNK = 65536,
    /* Silence is broken off this often, to look for Ctrl-C and to see if the child lives. */
    LIVENESS_MS = 200,
    /* From the end of its output to its exit status, which a busy machine may be slow to give. */
    TIME_TO_DIE = 5 * G_USEC_PER_SEC,
};

struct Child {
    GPid pid; /* the keeper's */
    int input, output, errors;
    Log *log;
    size_t logged;
    GString *queued;
    size_t sent;
    GString *received;
    size_t consumed, scanned;
    GString *chatter;
    bool abridged; /* the chatter has lost its middle */
};

/* Its own group keeps the terminal's signals from it. Even our SIGKILL ends the backend. */
static void prepare_keeper(G_GNUC_UNUSED gpointer unused)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

Child *child_start(char **argv, char **environment, Log *log, GError **error)
{
    g_autofree char *found = g_find_program_in_path(argv[0]);
    if (!found) {
        fail(error, "cannot run %s: there is no such program, or it is not executable", argv[0]);
        return NULL;
    }
    g_autoptr(GStrvBuilder) words = resource_own_command("keep");
    g_strv_builder_addv(words, (const char **)argv);
    g_auto(GStrv) command = g_strv_builder_end(words);

    signal(SIGPIPE, SIG_IGN);
    Child child = {.log = log};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES;
    if (!g_spawn_async_with_pipes(NULL, command, environment, flags, prepare_keeper, NULL,
                                  &child.pid, &child.input, &child.output, &child.errors, error))
        return NULL;
    g_unix_set_fd_nonblocking(child.input, TRUE, NULL);
    child.queued = g_string_new(NULL);
    child.received = g_string_new(NULL);
    child.chatter = g_string_new(NULL);
    return g_memdup2(&child, sizeof child);
}

static void close_pipe(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void write_log(Log *log, const char *bytes, size_t length)
{
    while (length > 0 && log->descriptor >= 0 && !g_atomic_int_get(&log->error)) {
        ssize_t written = write(log->descriptor, bytes, length);
        if (written < 0 && errno != EINTR)
            g_atomic_int_set(&log->error, errno);
        bytes += MAX(written, 0);
        length -= (size_t)MAX(written, 0);
    }
}

static void log_bytes(Child *child, const char *bytes, size_t length)
{
    static const char cut[] = "\n[poolproof: the rest of this case's output is left out]\n";
    if (child->logged <= LOGGED_PER_CASE) {
        write_log(child->log, bytes, MIN(length, LOGGED_PER_CASE - child->logged));
        child->logged += length;
        write_log(child->log, cut, child->logged > LOGGED_PER_CASE ? strlen(cut) : 0);
    }
    g_string_append_len(child->chatter, bytes, (gssize)length);
    gssize excess = (gssize)child->chatter->len - KEPT_AT_EACH_END - KEPT_AT_EACH_END;
    if (excess > 0) {
        g_string_erase(child->chatter, KEPT_AT_EACH_END, excess);
        child->abridged = true;
    }
}

void child_log_line(Child *child, const char *line)
{
    g_autofree char *ended = g_strconcat(line, "\n", NULL);
    log_bytes(child, ended, strlen(ended));
}

char *child_last_output(const Child *child)
{
    g_autoptr(GString) text = g_string_new_len(child->chatter->str, (gssize)child->chatter->len);
    if (child->abridged)
        g_string_insert(text, KEPT_AT_EACH_END, "\n[...]\n");
    return g_strstrip(g_utf8_make_valid(text->str, (gssize)text->len));
}

void child_send(Child *child, const char *line)
{
    g_string_erase(child->queued, 0, (gssize)child->sent);
    child->sent = child->logged = 0;
    g_string_append_c(g_string_append(child->queued, line), '\n');
    g_string_truncate(child->chatter, 0);
    child->abridged = false;
}

static void write_some(Child *child)
{
    ssize_t written =
        write(child->input, child->queued->str + child->sent, child->queued->len - child->sent);
    if (written >= 0)
        child->sent += (size_t)written;
    else if (errno != EAGAIN && errno != EINTR)
        close_pipe(&child->input);
}

/* Closes the pipe at its end. */
static size_t read_some(int *descriptor, char *chunk)
{
    ssize_t length = read(*descriptor, chunk, CHUNK);
    if (length == 0 || (length < 0 && errno != EINTR))
        close_pipe(descriptor);
    return length > 0 ? (size_t)length : 0;
}

/* Moves bytes through whichever pipes are ready. FALSE if none became so in time. */
static gboolean pump(Child *child, int milliseconds)
{
    struct pollfd pipes[] = {
        {child->sent < child->queued->len ? child->input : -1, POLLOUT, 0},
        {child->output, POLLIN, 0},
        {child->errors, POLLIN, 0},
    };
    if (poll(pipes, G_N_ELEMENTS(pipes), milliseconds) <= 0)
        return FALSE;
    char chunk[CHUNK];
    if (pipes[0].revents)
        write_some(child);
    if (pipes[1].revents)
        g_string_append_len(child->received, chunk, (gssize)read_some(&child->output, chunk));
    if (pipes[2].revents)
        log_bytes(child, chunk, read_some(&child->errors, chunk));
    return TRUE;
}

/* Leaves the child unreaped, so that its id cannot be reused before child_stop. */
static gboolean has_exited(const Child *child, siginfo_t *how)
{
    how->si_pid = 0;
    return waitid(P_PID, (id_t)child->pid, how, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           how->si_pid != 0;
}

static gboolean await_exit(Child *child, gint64 grace, siginfo_t *how)
{
    gint64 deadline = g_get_monotonic_time() + grace;
    while (!has_exited(child, how)) {
        if (g_get_monotonic_time() >= deadline)
            return FALSE;
        pump(child, 1);
    }
    return TRUE;
}

static const char *take_line(Child *child)
{
    GString *received = child->received;
    char *end = memchr(received->str + child->scanned, '\n', received->len - child->scanned);
    if (!end) {
        g_string_erase(received, 0, (gssize)child->consumed);
        child->consumed = 0;
        child->scanned = received->len;
        return NULL;
    }
    const char *line = received->str + child->consumed;
    *end = '\0';
    child->consumed = child->scanned = (size_t)(end + 1 - received->str);
    return line;
}

ChildEvent child_read(Child *child, gint64 deadline, const char **line)
{
    while (!(*line = take_line(child))) {
        if (child->received->len > (size_t)cap(CAP_LINE))
            return CHILD_LINE_TOO_LONG;
        if (interrupted())
            return CHILD_INTERRUPTED;
        if (child->output < 0) {
            if (child->received->len == 0)
                return CHILD_ENDED;
            g_string_append_c(child->received, '\n');
            continue;
        }
        gint64 left = deadline - g_get_monotonic_time();
        if (left <= 0)
            return CHILD_TIMED_OUT;
        siginfo_t how;
        if (!pump(child, (int)MIN(left / 1000 + 1, LIVENESS_MS)) && has_exited(child, &how) &&
            !pump(child, 0))
            close_pipe(&child->output);
    }
    return CHILD_LINE;
}

char *child_describe_end(Child *child)
{
    siginfo_t how;
    if (!await_exit(child, TIME_TO_DIE, &how))
        return g_strdup("closed its standard output");
    pump(child, 0);
    if (how.si_code == CLD_EXITED)
        return g_strdup_printf("exited with status %d", how.si_status);
    return g_strdup_printf("was killed by signal %d (%s)", how.si_status,
                           g_strsignal(how.si_status));
}

void child_stop(Child *child, gint64 grace)
{
    siginfo_t how;
    close_pipe(&child->input);
    close_pipe(&child->output);
    await_exit(child, grace, &how);
    kill(child->pid, SIGTERM);
    while (waitpid(child->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    close_pipe(&child->errors);
    g_string_free(child->queued, TRUE);
    g_string_free(child->received, TRUE);
    g_string_free(child->chatter, TRUE);
    g_free(child);
}
