/* Loads a plugin and puts cases to it. This runs in a child process, which the plugin may ruin. */
#ifndef BACKEND_PLUGIN_H
#define BACKEND_PLUGIN_H

#include "backend/protocol.h"
#include "operation/operation.h"
#include "poolproof/plugin.h"

typedef struct {
    const pp_plugin *entry;
    size_t alignment, may_read_past; /* as its profile has them */
} Plugin;

/* The library stays loaded. Fills `identity`, which the caller clears. */
const pp_plugin *plugin_load(const char *path, Identity *identity, GError **error);

/* Asks the shape function, if there is one. Then calls the kernel with each buffer against one
 * guard, and again against the other. */
Answer plugin_answer(const Plugin *plugin, const Case *test);

/* Its part for a case with blank channels, which calls the kernel once. */
Answer plugin_answer_with_blanks(const Plugin *plugin, const Case *test,
                                 const Operation *operation);

#endif
