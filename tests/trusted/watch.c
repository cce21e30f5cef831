#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif
#include "tests/trusted/watch.h"

#include <errno.h>
#include <link.h>
#include <stdint.h>

#include "core/arithmetic.h"
#include "tests/support/suite.h"

enum {
    MOST_SEGMENTS = 128,
    UNUSED_ERRNO = 12345,
};

typedef struct {
    int count;
    uint64_t digest[MOST_SEGMENTS];
} snapshot;

__attribute__((no_sanitize("address"))) static uint64_t digest_of(uintptr_t start, size_t size)
{
    const volatile unsigned char *bytes = (void *)start; /* NOLINT(performance-no-int-to-ptr) */
    uint64_t digest = 0;
    for (size_t i = 0; i < size; i++)
        digest = digest * 0x100000001b3U + bytes[i];
    return digest;
}

static int add_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    snapshot *taken = data;
    for (int i = 0; i < object->dlpi_phnum && taken->count < MOST_SEGMENTS; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = 0;
        if (segment->p_type == PT_TLS)
            start = (uintptr_t)object->dlpi_tls_data;
        else if (segment->p_type == PT_LOAD && segment->p_flags & PF_W)
            start = object->dlpi_addr + segment->p_vaddr;
        if (start)
            taken->digest[taken->count++] = digest_of(start, segment->p_memsz);
    }
    return 0;
}

static snapshot take_snapshot(void)
{
    snapshot taken = {0};
    dl_iterate_phdr(add_object, &taken);
    return taken;
}

bool writes_memory(void (*calls)(bool in_earnest))
{
    calls(false);
    take_snapshot();
    errno = UNUSED_ERRNO;

    /* A segment that a proved pure function changes holds the counters of a coverage tool. */
    snapshot first = take_snapshot();
    (void)ppi_size_sum(1, 1);
    snapshot before = take_snapshot();
    calls(true);
    snapshot after = take_snapshot();

    bool writes = errno != UNUSED_ERRNO;
    for (int i = 0; i < before.count; i++)
        writes |= first.digest[i] == before.digest[i] && after.digest[i] != before.digest[i];
    ck_assert(0 < before.count && before.count < MOST_SEGMENTS);
    return writes;
}

static void set_errno(bool in_earnest)
{
    errno = in_earnest ? EDOM : errno;
}

static _Thread_local volatile bool written;

static void set_variable(bool in_earnest)
{
    written = in_earnest;
}

TEST(the_watch_sees_a_write)
{
    ck_assert(writes_memory(set_errno));
    ck_assert(writes_memory(set_variable));
}
