#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */

#include "tests/fast/guarded.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/support/random.h"
#include "tests/support/tensors.h"

enum {
    GUARD_BYTES = 1 << 20, /* whole pages of any size, and more than a row that is one too far */
    ROOM_BYTES = 1 << 24,
    MARGIN_BYTES = 256,
    LINE_BYTES = 64,
};

/* Rooms are mapped once and used again, which keeps system calls out of the tests' loops. */
typedef struct room {
    char *start;
    char *low, *buffer, *buffer_end, *high; /* the buffer, and the margins around it */
} room;

static room rooms[16];
static int rooms_in_use;

static char *map_between_guards(void)
{
    char *pages =
        mmap(NULL, ROOM_BYTES + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(pages, MAP_FAILED);
    ck_assert_int_eq(mprotect(pages + GUARD_BYTES, ROOM_BYTES, PROT_READ | PROT_WRITE), 0);
    return pages + GUARD_BYTES;
}

void *new_guarded(size_t bytes, size_t element_bytes, placement where)
{
    if (rooms_in_use == COUNT_OF(rooms) || bytes > ROOM_BYTES - 2 * MARGIN_BYTES)
        ck_abort_msg("no room for guarded buffer %d, of %zu bytes", rooms_in_use + 1, bytes);
    room *r = &rooms[rooms_in_use++];
    if (!r->start)
        r->start = map_between_guards();
    if (where == GUARD_BEFORE) {
        r->low = r->buffer = r->start;
        r->high = r->buffer + bytes + MARGIN_BYTES;
    } else {
        int64_t spare = where == MISALIGNED ? draw(1, LINE_BYTES / (int64_t)element_bytes) : 0;
        r->high = r->start + ROOM_BYTES;
        r->buffer = r->high - (size_t)spare * element_bytes - bytes;
        r->low = r->buffer - MARGIN_BYTES;
    }
    r->buffer_end = r->buffer + bytes;
    memset(r->low, UNWRITTEN, (size_t)(r->high - r->low));
    return r->buffer;
}

bool all_unwritten(const void *start, size_t bytes)
{
    const char *first = start;
    return bytes == 0 || (*first == UNWRITTEN && memcmp(first, first + 1, bytes - 1) == 0);
}

bool free_guarded(void)
{
    bool intact = true;
    while (rooms_in_use > 0) {
        const room *r = &rooms[--rooms_in_use];
        intact = intact && all_unwritten(r->low, (size_t)(r->buffer - r->low)) &&
                 all_unwritten(r->buffer_end, (size_t)(r->high - r->buffer_end));
    }
    return intact;
}
