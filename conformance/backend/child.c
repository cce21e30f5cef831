#include "backend/child.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHATTER_KEPT = 2000,
    CHUNK = 65536,
    /* A grandchild can hold the pipes open, so silence is interrupted to see if the child lives. */
    LIVENESS_MS = 200,
};

struct Child {
    GPid pid;
    int slot;
    int input, output, errors, log;
    GString *queued;
    size_t sent;
    GString *received;
    size_t consumed, scanned;
    GString *chatter;
};

/* The groups that a signal handler must take down with this program. */
static gint live_groups[CHILD_MAX_PROCESSES];

static void kill_groups_and_die(int signal_number)
{
    for (int i = 0; i < CHILD_MAX_PROCESSES; i++)
        if (live_groups[i] > 0)
            kill(-live_groups[i], SIGKILL);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static gpointer handle_signals(G_GNUC_UNUSED gpointer unused)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        if (signal(fatal[i], kill_groups_and_die) == SIG_IGN)
            signal(fatal[i], SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    return NULL;
}

static void lead_a_group(G_GNUC_UNUSED gpointer unused)
{
    setpgid(0, 0);
}

Child *child_start(char **argv, char **environment, int log, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, handle_signals, NULL);

    Child child = {.log = log};
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES;
    if (!g_spawn_async_with_pipes(NULL, argv, environment, flags, lead_a_group, NULL, &child.pid,
                                  &child.input, &child.output, &child.errors, error))
        return NULL;
    while (!g_atomic_int_compare_and_exchange(&live_groups[child.slot], 0, child.pid)) {
        child.slot++;
        g_assert(child.slot < CHILD_MAX_PROCESSES);
    }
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

static void log_bytes(Child *child, const char *bytes, size_t length)
{
    if (child->log >= 0 && write(child->log, bytes, length) < 0)
        child->log = -1;
    g_string_append_len(child->chatter, bytes, (gssize)length);
    if (child->chatter->len > CHATTER_KEPT)
        g_string_erase(child->chatter, 0, (gssize)(child->chatter->len - CHATTER_KEPT));
}

void child_log_line(Child *child, const char *line)
{
    g_autofree char *ended = g_strconcat(line, "\n", NULL);
    log_bytes(child, ended, strlen(ended));
}

char *child_last_output(const Child *child)
{
    return g_strstrip(g_utf8_make_valid(child->chatter->str, (gssize)child->chatter->len));
}

void child_send(Child *child, const char *line)
{
    g_string_erase(child->queued, 0, (gssize)child->sent);
    child->sent = 0;
    g_string_append_c(g_string_append(child->queued, line), '\n');
    g_string_truncate(child->chatter, 0);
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

/* Leaves the child unreaped, so that its id cannot be reused before its group is killed. */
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
        if (child->received->len > (size_t)CHILD_MAX_LINE_MIB << 20)
            return CHILD_LINE_TOO_LONG;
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
    if (!await_exit(child, G_USEC_PER_SEC, &how))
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
    kill(-child->pid, SIGKILL);
    g_atomic_int_set(&live_groups[child->slot], 0);
    waitpid(child->pid, NULL, 0);
    close_pipe(&child->errors);
    g_string_free(child->queued, TRUE);
    g_string_free(child->received, TRUE);
    g_string_free(child->chatter, TRUE);
    g_free(child);
}
