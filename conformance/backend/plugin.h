/* Loads a plugin and puts cases to it. This runs in a child process, which the plugin may ruin. */
#ifndef BACKEND_PLUGIN_H
#define BACKEND_PLUGIN_H

#include "backend/protocol.h"
#include "operation/operation.h"
#include "poolproof/plugin.h"

typedef struct {
    const pp_plugin *entry;
    void (*const *keep_counts)(void); /* NULL unless `audit` built it; to be called after a case */
    size_t alignment, may_read_past;  /* as its profile has them */

    /* Picks which of two calls' different results to answer with. */
    bool (*is_worse)(const Operation *operation, const Result *result, const Result *than);

    Case *loaded; /* the case of the last call, if that was done and has an instance; owned */
} Plugin;

/* The library stays loaded. Fills `identity`, which the caller clears. */
bool plugin_load(Plugin *loaded, const char *path, Identity *identity, GError **error);

/* A case's calls of the kernel, in order. Each buffer is:
 * - after its first guard, where the last case left it, so that a cache keyed on it would hit;
 * - against its other guard, which also shows an address that was kept;
 * - at an odd multiple of the profile's alignment, if there is one;
 * - after its first guard again, for the next case. */
enum {
    TURN_FIRST,
    TURN_AT_END,
    TURN_ASKEW,
    TURN_LAST,
    TURN_COUNT,
};

/* Asks the shape function, if there is one, and then makes those calls. The answer is the worst.
 * If the calls gave different values, its `error` says whose it has. */
Answer plugin_answer(Plugin *plugin, const Case *test);

/* Its part for a case with blank channels, which calls the kernel once. */
Answer plugin_answer_with_blanks(const Plugin *plugin, const Case *test,
                                 const Operation *operation);

#endif
