/* The thing under test: our own kernels in this process, or a child process. */
#ifndef BACKEND_BACKEND_H
#define BACKEND_BACKEND_H

#include "backend/child.h"
#include "backend/protocol.h"
#include "operation/operation.h"

/* How to start a backend. */
typedef struct {
    char **command; /* NULL for our own kernels on `path` */
    char **environment;
    Path path;
    double timeout, start_timeout; /* in seconds */
    Log *log;
} Launch;

/* For the thread that opens it, which must close it too. */
typedef struct Backend Backend;

/* Starts and greets a backend. `launch` must outlive it. */
Backend *backend_open(const Launch *launch, GError **error);
void backend_close(Backend *backend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Backend, backend_close)

/* Stops a child, so that the next case meets a new one. */
void backend_forget(Backend *backend);

/* A number, above 0, for the child that had the last case. No two children share one. */
uint64_t backend_process(const Backend *backend);

/* Its name is never NULL. */
const Identity *backend_identity(const Backend *backend);

/* A child that crashes, hangs or gives a malformed result is stopped, and the next call starts
 * another. False only if that fails, or on Ctrl-C. `operation` is the case's if it is at hand, or NULL. */
bool backend_ask(Backend *backend, const Case *test, const Operation *operation, Answer *answer,
                 GError **error);

#endif
