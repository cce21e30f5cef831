/* Loads a plugin and puts cases to it. This runs in a child process, which the plugin may ruin. */
#ifndef CONFORMANCE_BACKEND_PLUGIN_H
#define CONFORMANCE_BACKEND_PLUGIN_H

#include "backend/protocol.h"
#include "operation/operation.h"
#include "poolproof/plugin.h"

/* The library stays loaded. Fills `identity`, which the caller clears. */
const pp_plugin *plugin_load(const char *path, Identity *identity, GError **error);

/* Calls the kernel twice, with each tensor against one guard and then against the other. */
Answer plugin_answer(const pp_plugin *plugin, const Case *test);

/* The cells of an output that a kernel need not write, as slots.h's set. The caller frees it. */
unsigned char *plugin_unjudged_cells(const Operation *operation, int output);

#endif
