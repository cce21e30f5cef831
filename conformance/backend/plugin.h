/* Loads a plugin and puts cases to it. This runs in a child process, which the plugin may ruin. */
#ifndef BACKEND_PLUGIN_H
#define BACKEND_PLUGIN_H

#include "backend/protocol.h"
#include "harness/slots.h"
#include "operation/plugin_call.h"

/* The library stays loaded. Fills `identity`, which the caller clears. */
const pp_plugin *plugin_load(const char *path, Identity *identity, GError **error);

/* Calls the kernel twice, with each tensor against one guard and then against the other. */
Answer plugin_answer(const pp_plugin *plugin, const Case *test);

/* The cells of an output that a kernel need not write, as slots.h's set. The caller frees it. */
unsigned char *plugin_unjudged_cells(const Operation *operation, int output);

/* An operation's plugin call, with its tensors as the harness's slots. */
typedef struct {
    int32_t kind; /* a pp_plugin_kind */
    PluginParameters parameters;
    int slot_count;
    Slot slots[SLOT_PLACES]; /* outputs in the case's order; values are the operation's */
} Resolved;

/* False where operation_plugin_call is, or if the interface has no such type or size. */
bool resolve(const Operation *operation, Resolved *resolved);
bool can_resolve(const Operation *operation);

/* A call with no tensors yet. It points into `resolved`. */
pp_plugin_call resolved_call(const Resolved *resolved);

#endif
