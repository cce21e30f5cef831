/* The process between poolproof and a backend, which sees to it that nothing is left running. */

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backend/child.h"

enum {
    CANNOT_RUN = 127 /* as a shell says */
};

static bool is_our_child(const char *pid)
{
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
    g_autofree char *status = NULL;
    if (!g_ascii_isdigit(*pid) || !g_file_get_contents(path, &status, NULL, NULL))
        return false;
    /* "PID (NAME) STATE PARENT ...", where the name may hold anything. */
    const char *name_end = strrchr(status, ')');
    return name_end && strtol(name_end + strlen(") S "), NULL, 10) == getpid();
}

/* Their orphans become our children in turn. False once there is none that we may kill. */
static bool kill_children(void)
{
    bool any = false;
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    g_autoptr(GDir) processes = reaped == 0 ? g_dir_open("/proc", 0, NULL) : NULL;
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (is_our_child(name) && kill(pid, SIGKILL) == 0)
            any |= waitpid(pid, NULL, 0) == pid;
    }
    return any;
}

/* Reaps the orphans, but not the command: its id must last until its group is killed. */
static bool has_ended(pid_t command, siginfo_t *how)
{
    for (;;) {
        how->si_pid = 0;
        waitid(P_ALL, 0, how, WEXITED | WNOHANG | WNOWAIT);
        if (how->si_pid == 0 || how->si_pid == command)
            return how->si_pid != 0;
        waitpid(how->si_pid, NULL, 0);
    }
}

static pid_t start(char **command, const sigset_t *mask)
{
    pid_t pid = fork();
    if (pid == 0) {
        setpgid(0, 0);
        sigprocmask(SIG_SETMASK, mask, NULL);
        execvp(command[0], command);
    }
    if (pid > 0)
        return pid;
    fprintf(stderr, "cannot run %s: %s\n", command[0], strerror(errno));
    _exit(CANNOT_RUN);
}

G_GNUC_NORETURN static void end_as(const siginfo_t *how)
{
    if (how->si_pid == 0 || how->si_code == CLD_EXITED)
        exit(how->si_pid ? how->si_status : EXIT_FAILURE);
    sigset_t none;
    sigemptyset(&none);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(how->si_status, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    raise(how->si_status);
    exit(EXIT_FAILURE);
}

void keep(char **command)
{
    sigset_t awaited, inherited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    sigprocmask(SIG_BLOCK, &awaited, &inherited);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    pid_t pid = start(command, &inherited);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    siginfo_t how;
    while (!has_ended(pid, &how) && sigwaitinfo(&awaited, NULL) != SIGTERM)
        continue;
    kill(-pid, SIGKILL);
    while (kill_children())
        continue;
    end_as(&how);
}
