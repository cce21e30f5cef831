/* The backend's side of the protocol, for `eval` and for the process that holds a plugin. */
#ifndef CONFORMANCE_BACKEND_SERVE_H
#define CONFORMANCE_BACKEND_SERVE_H

#include "backend/protocol.h"

typedef struct {
    Identity identity;
    json_object *(*answer)(const Case *test, void *context);
    void *context;
} Server;

/* Answers each line of a file with a flushed line. A malformed case is reported on standard error
 * and passed over, and makes the call fail at the end. */
bool serve(const Server *server, const char *path, FILE *answers, GError **error);

#endif
