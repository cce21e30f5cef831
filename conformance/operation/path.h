/* Which of our own kernels compute an operation. */
#ifndef OPERATION_PATH_H
#define OPERATION_PATH_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FAST_LAYOUT_AS_GIVEN,
    FAST_LAYOUT_NCHW,
    FAST_LAYOUT_NHWC,
    FAST_LAYOUT_NCHW8C,
    FAST_LAYOUT_NCHW16C,
} FastLayout;

typedef struct {
    bool fast; /* falls back on the reference where there is no fast kernel */
    bool exact;
    bool placed; /* inputs lie as their strides say. The judge's reference reads them dense */
    int32_t isa; /* a pp_path, or 0 for the best */
    int32_t threads;
    FastLayout layout;
} Path;

#define PATH_REF ((Path){.fast = false})
#define PATH_PLACED_REF ((Path){.placed = true})
#define PATH_FAST ((Path){.fast = true, .placed = true})

/* As a report names the backend. */
#define PATH_FAST_NAME "poolproof fast"
#define PATH_REF_NAME "poolproof ref"

/* Takes a KEY=VALUE of the fast backend: see docs/commands.md. */
bool path_set_option(Path *path, const char *option, GError **error);

#endif
