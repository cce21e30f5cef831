/* Buffers that lie against a page which faults when it is touched. */
#ifndef TESTS_FAST_GUARDED_H
#define TESTS_FAST_GUARDED_H

#include <stdbool.h>
#include <stddef.h>

typedef enum placement {
    GUARD_AFTER,  /* so its size decides its alignment */
    GUARD_BEFORE, /* and so aligned to a page */
    MISALIGNED,   /* by a drawn number of elements, and near the guard after it */
    PLACEMENTS,
} placement;

/* `bytes` of UNWRITTEN, which last until free_guarded. */
void *new_guarded(size_t bytes, size_t element_bytes, placement where);

/* Frees them all. False if a byte next to one of them was written. */
bool free_guarded(void);

bool all_unwritten(const void *start, size_t bytes);

#endif
