/* Buffers between inaccessible pages, which notice a kernel's stray reads and writes. A stray
 * access is recorded and then allowed, so the kernel runs to its end. For one caller at a time. */
#ifndef BACKEND_GUARDED_H
#define BACKEND_GUARDED_H

#include <stdbool.h>
#include <stddef.h>

#define GUARDED_MAX_BUFFERS 8

/* A buffer can touch only one of its two guards, so a kernel is run once for each. */
typedef enum {
    GUARDED_END,
    GUARDED_START,
} GuardedEdge;

/* `name` is for the message, and must outlive the buffer. */
void *guarded_new(const char *name, size_t size, GuardedEdge edge);

/* Makes a write to the newest buffer a stray one. */
void guarded_make_read_only(void);

/* Frees every buffer. Returns a description of a stray access, or NULL if there was none. */
char *guarded_release_all(bool *wrote);

#endif
