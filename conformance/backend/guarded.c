#include "backend/guarded.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    /* Address space only. Wide, since a wrong row or plane lands far from the tensor. */
    GUARD_BYTES = 16 << 20,
    LEAST_ROOM = 16 << 20,
    KEPT_BYTES = 1 << 20, /* a larger body gives its pages back */
};

/* A mapping of a guard, room and a guard, all inaccessible between calls. */
typedef struct {
    unsigned char *start;
    size_t room, guard;
} Home;

/* The body starts the room, and what it leaves is more guard. It is the data and, to fill its last
 * or first page, poison. */
typedef struct {
    const char *name;
    const Home *home;
    unsigned char *body, *data;
    size_t body_size, size;
    unsigned char *volatile stray;
    volatile sig_atomic_t faults;
    unsigned char poison;
    bool read_only;
} Buffer;

static Home homes[GUARDED_MAX_BUFFERS];
static Buffer buffers[GUARDED_MAX_BUFFERS];
static int buffer_count;

static unsigned char *mapping(const Buffer *buffer)
{
    return buffer->home->start;
}

static size_t mapping_size(const Buffer *buffer)
{
    return buffer->home->room + 2 * buffer->home->guard;
}

static bool within(const void *address, const void *start, size_t size)
{
    return (uintptr_t)address - (uintptr_t)start < size;
}

/* The first fault makes the mapping readable, so a second one can only be a write. */
static void on_fault(int signal_number, siginfo_t *fault, G_GNUC_UNUSED void *context)
{
    for (Buffer *buffer = buffers; buffer < buffers + buffer_count; buffer++) {
        if (!within(fault->si_addr, mapping(buffer), mapping_size(buffer)))
            continue;
        buffer->stray = fault->si_addr;
        if (++buffer->faults > 1) {
            mprotect(mapping(buffer), mapping_size(buffer), PROT_READ | PROT_WRITE);
        } else {
            mprotect(mapping(buffer), buffer->home->guard, PROT_READ);
            mprotect(buffer->body + buffer->body_size,
                     buffer->home->room - buffer->body_size + buffer->home->guard, PROT_READ);
        }
        return;
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* Without poison, the buffer must have untouched pages. */
static bool make_room(Home *home, size_t size, Guarding placement)
{
    size_t guard = MAX(placement.guard, GUARD_BYTES);
    if (placement.poison && guard == home->guard && size <= home->room)
        return true;
    if (home->start)
        munmap(home->start, home->room + 2 * home->guard);
    home->guard = guard;
    home->room = MAX(size, LEAST_ROOM);
    home->start = mmap(NULL, home->room + 2 * home->guard, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return home->start != MAP_FAILED;
}

void *guarded_new(int home, const char *name, size_t size, Guarding placement)
{
    g_assert(buffer_count < GUARDED_MAX_BUFFERS);
    if (buffer_count == 0)
        sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO},
                  NULL);

    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    Buffer *buffer = &buffers[buffer_count];
    size_t before = placement.edge == GUARDED_ASKEW   ? placement.alignment
                    : placement.edge == GUARDED_START ? placement.skew
                                                      : 0;
    size_t used = before + size + placement.slack;
    *buffer = (Buffer){.name = name,
                       .home = &homes[home],
                       .body_size = (used + page - 1) / page * page,
                       .size = size,
                       .poison = placement.poison};
    if (placement.edge == GUARDED_END)
        before = (buffer->body_size - used) / placement.alignment * placement.alignment;
    if (!make_room(&homes[home], buffer->body_size, placement) ||
        mprotect(homes[home].start + homes[home].guard, buffer->body_size,
                 PROT_READ | PROT_WRITE) != 0)
        g_error("cannot map %zu bytes for %s: %s", size, name, g_strerror(errno));

    buffer->body = homes[home].start + homes[home].guard;
    buffer->data = buffer->body + before;
    if (buffer->poison)
        memset(buffer->body, buffer->poison, buffer->body_size);
    buffer_count++;
    return buffer->data;
}

void guarded_make_read_only(void)
{
    Buffer *buffer = &buffers[buffer_count - 1];
    buffer->read_only = true;
    mprotect(buffer->body, buffer->body_size, PROT_READ);
}

static const unsigned char *first_changed(const Buffer *buffer, const unsigned char *from,
                                          const unsigned char *to)
{
    while (from < to && *from == buffer->poison)
        from++;
    return from < to ? from : NULL;
}

static Stray stray_access(const Buffer *buffer)
{
    const unsigned char *end = buffer->data + buffer->size;
    const unsigned char *address = first_changed(buffer, buffer->body, buffer->data);
    if (!address)
        address = first_changed(buffer, end, buffer->body + buffer->body_size);
    bool wrote = address || buffer->faults > 1;
    if (!address)
        address = buffer->stray;
    if (!address)
        return (Stray){0};

    const char *where = address < buffer->data ? "before the start of"
                        : address < end        ? "to"
                                               : "past the end of";
    return (Stray){
        g_strdup_printf("%s %s %s: at offset %td, %s its %zu byte%s", wrote ? "wrote" : "read",
                        where, buffer->name, address - buffer->data,
                        within(address, buffer->data, buffer->size) ? "inside" : "outside",
                        buffer->size, buffer->size == 1 ? "" : "s"),
        wrote, !wrote && buffer->read_only && address >= end, buffer->size};
}

Stray guarded_release_all(void)
{
    Stray found = {0};
    for (int i = 0; i < buffer_count; i++) {
        Stray stray = stray_access(&buffers[i]);
        /* A read that a profile could allow must not hide a worse access. */
        if (stray.description && (!found.description || (found.past_input && !stray.past_input))) {
            g_free(found.description);
            found = stray;
        } else {
            g_free(stray.description);
        }
        mprotect(mapping(&buffers[i]), mapping_size(&buffers[i]), PROT_NONE);
        if (buffers[i].faults || buffers[i].body_size > KEPT_BYTES)
            madvise(mapping(&buffers[i]), mapping_size(&buffers[i]), MADV_DONTNEED);
    }
    buffer_count = 0;
    return found;
}
