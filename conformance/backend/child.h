/* A child process that is sent one line and answers in lines, against a deadline. */
#ifndef BACKEND_CHILD_H
#define BACKEND_CHILD_H

#include <glib.h>
#include <stdbool.h>

/* Where the chatter of all children goes. */
typedef struct {
    int descriptor; /* -1 for nowhere */
    gint error;     /* the errno of a write that failed, or 0 */
} Log;

typedef struct Child Child;

typedef enum {
    CHILD_LINE,
    CHILD_ENDED,
    CHILD_TIMED_OUT,
    CHILD_LINE_TOO_LONG,
    CHILD_INTERRUPTED,
} ChildEvent;

/* Starts `argv` under a keeper, which ends it and all that it starts when the calling thread ends,
 * if not before. Whatever the child writes to standard error is copied to the log. */
Child *child_start(char **argv, char **environment, Log *log, GError **error);

/* Queues a line, and forgets the output so far. */
void child_send(Child *child, const char *line);

/* Waits until a monotonic time for a line of standard output, which lasts until the next call. */
ChildEvent child_read(Child *child, gint64 deadline, const char **line);

/* Counts a line of standard output among the child's chatter. */
void child_log_line(Child *child, const char *line);

/* The chatter since the last child_send, as UTF-8. Of much, only the start and the end. */
char *child_last_output(const Child *child);

/* After CHILD_ENDED: "exited with status 3" or "was killed by signal 11 (...)". */
char *child_describe_end(Child *child);

/* Closes the child's input, gives it `grace` microseconds to exit, kills what is left and frees it. */
void child_stop(Child *child, gint64 grace);

/* The keeper: runs a command in a process group of its own. Once that ends, or this process gets
 * SIGTERM, it kills all that the command started, however detached, and ends as it did. */
G_GNUC_NORETURN void keep(char **command);

/* From here on, Ctrl-C, SIGTERM and SIGHUP are a request to stop and report: the first of them only
 * sets the flag. Another, a second or more later, is fatal. */
void interrupt_catch(void);
bool interrupted(void);

#endif
