/* An operation's plugin call, with its tensors as the harness's slots. */
#ifndef CONFORMANCE_BACKEND_RESOLVE_H
#define CONFORMANCE_BACKEND_RESOLVE_H

#include "export/harness/slots.h"
#include "operation/plugin_call.h"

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
