#include "repeat/spool.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

enum {
    BUFFER_BYTES = 1 << 20
};

/* Each text follows its length, and its ticket is the offset at which it starts. */
struct Spool {
    int file; /* negative until the buffer has been full */
    uint32_t written;
    bool full;
    GByteArray *buffer; /* what follows the file */
};

Spool *spool_new(void)
{
    Spool *spool = g_new(Spool, 1);
    *spool = (Spool){.file = -1, .buffer = g_byte_array_new()};
    return spool;
}

void spool_free(Spool *spool)
{
    if (spool->file >= 0)
        close(spool->file);
    g_byte_array_unref(spool->buffer);
    g_free(spool);
}

static int open_nameless(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "poolproof-XXXXXX", NULL);
    int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file >= 0)
        g_unlink(path);
    return file;
}

static bool spill(Spool *spool)
{
    GByteArray *buffer = spool->buffer;
    if (spool->file < 0)
        spool->file = open_nameless();
    if (spool->file < 0 || write(spool->file, buffer->data, buffer->len) != (ssize_t)buffer->len)
        return false;
    spool->written += buffer->len;
    g_byte_array_unref(buffer);
    spool->buffer = g_byte_array_new();
    return true;
}

Ticket spool_put(Spool *spool, const char *text)
{
    spool->full = spool->full || (spool->buffer->len >= BUFFER_BYTES && !spill(spool));
    size_t start = (size_t)spool->written + spool->buffer->len + sizeof(uint32_t);
    if (spool->full || start + strlen(text) > UINT32_MAX)
        return 0;
    uint32_t length = (uint32_t)strlen(text);
    g_byte_array_append(spool->buffer, (const guint8 *)&length, sizeof length);
    g_byte_array_append(spool->buffer, (const guint8 *)text, length);
    return (Ticket)start;
}

static bool read_at(const Spool *spool, void *to, uint32_t offset, uint32_t length)
{
    if (offset < spool->written)
        return pread(spool->file, to, length, offset) == (ssize_t)length;
    memcpy(to, spool->buffer->data + (offset - spool->written), length);
    return true;
}

char *spool_get(const Spool *spool, Ticket ticket)
{
    uint32_t length = 0;
    if (!ticket || !read_at(spool, &length, ticket - sizeof length, sizeof length))
        return NULL;
    g_autofree char *text = g_malloc0((size_t)length + 1);
    return read_at(spool, text, ticket, length) ? g_steal_pointer(&text) : NULL;
}
