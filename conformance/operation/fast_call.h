/* Calls the library's fast path as a careful user would. */
#ifndef OPERATION_FAST_CALL_H
#define OPERATION_FAST_CALL_H

#include <glib.h>

#include "poolproof/fast.h"

typedef pp_status FastCall(pp_fast *fast, const void *arguments);

/* Asks for the workspace's size, and calls again with one. Without it the result is the same. */
static inline pp_status fast_call(FastCall *call, const void *arguments)
{
    pp_fast fast;
    pp_fast_init(&fast);
    fast.dry_run = 1;
    pp_status status = call(&fast, arguments);
    if (status.rule != PP_OK)
        return status;
    fast.dry_run = 0;
    fast.workspace_bytes = MIN(fast.workspace_needed, G_MAXSSIZE);
    fast.workspace = g_try_malloc((gsize)fast.workspace_bytes);
    status = call(&fast, arguments);
    g_free(fast.workspace);
    return status;
}

#endif
