/* An operation in the terms of the plugin interface. */
#ifndef CONFORMANCE_BACKEND_RESOLVE_H
#define CONFORMANCE_BACKEND_RESOLVE_H

#include "export/harness/slots.h"
#include "operation/operation.h"

typedef struct {
    int32_t kind; /* a pp_plugin_kind, which says what `parameters` holds */
    union {
        pp_pool pool;
        pp_roi roi;
        pp_columns columns;
    } parameters;
    int slot_count;
    Slot slots[SLOT_PLACES]; /* outputs in the case's order; values are the operation's */
} Resolved;

/* False if a plugin has no part in the case: it is shape-only or refused, or the interface has no
 * such kind or type. An open case is resolved by its first conventions. */
bool resolve(const Operation *operation, Resolved *resolved);
bool can_resolve(const Operation *operation);

/* A call with no tensors yet. It points into `resolved`. */
pp_plugin_call resolved_call(const Resolved *resolved);

#endif
