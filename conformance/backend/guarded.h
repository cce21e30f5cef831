/* Buffers between inaccessible pages, which notice a kernel's stray reads and writes. A stray
 * access is recorded and then allowed, so the kernel runs to its end. For one caller at a time. */
#ifndef BACKEND_GUARDED_H
#define BACKEND_GUARDED_H

#include <stdbool.h>
#include <stddef.h>

#define GUARDED_MAX_BUFFERS 8

/* A buffer can touch only one of its two guards, so a kernel is run once for each. */
typedef enum {
    GUARDED_START,
    GUARDED_END,
    GUARDED_ASKEW, /* at an odd multiple of its alignment, where it touches neither */
} GuardedEdge;

typedef struct {
    GuardedEdge edge;
    size_t alignment;     /* a power of two, up to a page */
    size_t skew;          /* at GUARDED_START, the bytes between the guard and the buffer */
    size_t slack;         /* the fewest bytes between its end and the guard */
    unsigned char poison; /* fills the buffer, and the rest of its pages; 0 touches none */
    size_t guard;         /* bytes in each guard, if more than usual: whole pages */
} Guarding;

/* `name` is for the message, and must outlive the buffer. Buffers of one `home`, which is below
 * GUARDED_MAX_BUFFERS, follow the same guard from call to call, unless one is very large. */
void *guarded_new(int home, const char *name, size_t size, Guarding placement);

/* Makes a write to the newest buffer a stray one. */
void guarded_make_read_only(void);

typedef struct {
    char *description; /* NULL if there was none; the caller frees it */
    bool wrote;
    bool past_input; /* it is a read after the end of a read-only buffer */
    size_t size;     /* of the buffer */
} Stray;

/* Frees every buffer, and returns a stray access. */
Stray guarded_release_all(void);

#endif
