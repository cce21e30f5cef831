#include "findings/journal.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "case/case_json.h"
#include "findings/evidence.h"
#include "suite/suite.h"

enum {
    BUFFER_BYTES = 1 << 20
};

/* On disk. Cases that come after that are not kept. */
#define MOST_BYTES (UINT64_C(4) << 30)

typedef struct {
    uint64_t order; /* of the id */
    uint64_t offset;
    uint32_t length; /* 0 if it was not kept */
    uint16_t op, instance;
} Entry;

struct Journal {
    Recall recall;
    void *source;

    GMutex lock;
    GHashTable *processes; /* its number -> GArray of Entry */
    int file;              /* negative until the buffer has been full */
    uint64_t written;
    bool broken;        /* the file takes no more */
    GByteArray *buffer; /* what follows the file */
};

Journal *journal_new(void)
{
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){.processes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                                            (GDestroyNotify)g_array_unref),
                         .file = -1,
                         .buffer = g_byte_array_new()};
    g_mutex_init(&journal->lock);
    return journal;
}

void journal_free(Journal *journal)
{
    if (!journal)
        return;
    if (journal->file >= 0)
        close(journal->file);
    g_hash_table_unref(journal->processes);
    g_byte_array_unref(journal->buffer);
    g_mutex_clear(&journal->lock);
    g_free(journal);
}

void journal_recall_with(Journal *journal, Recall recall, void *source)
{
    journal->recall = recall;
    journal->source = source;
}

static void spill(Journal *journal)
{
    g_autofree char *path = NULL;
    if (journal->file < 0 && (journal->file = g_file_open_tmp(NULL, &path, NULL)) >= 0)
        g_unlink(path);
    GByteArray *buffer = journal->buffer;
    journal->broken = journal->file < 0 || journal->written + buffer->len > MOST_BYTES ||
                      write(journal->file, buffer->data, buffer->len) != (ssize_t)buffer->len;
    if (journal->broken)
        return;
    journal->written += buffer->len;
    g_byte_array_unref(buffer);
    journal->buffer = g_byte_array_new();
}

static uint16_t operator_hash(const Case *test)
{
    return (uint16_t)(order_of(test->dialect) ^ order_of(test->op) >> 16);
}

/* 0 for none. */
static uint16_t instance_hash(const Case *test)
{
    return test->instance ? (uint16_t)(order_of(test->instance) % UINT16_MAX + 1) : 0;
}

void journal_note(Journal *journal, uint64_t process, const Case *test)
{
    g_autoptr(json_object) whole =
        test->generated || journal->recall ? NULL : case_to_json(test, ENCODING_BYTES);
    const char *text = whole ? line_text(whole) : test->id;
    size_t length = strlen(text);
    Entry entry = {order_of(test->id), .op = operator_hash(test), .instance = instance_hash(test)};

    g_mutex_lock(&journal->lock);
    if (journal->buffer->len >= BUFFER_BYTES && !journal->broken)
        spill(journal);
    if (!journal->broken && length <= INT32_MAX) {
        entry.offset = journal->written + journal->buffer->len;
        entry.length = (uint32_t)length;
        g_byte_array_append(journal->buffer, (const guint8 *)text, entry.length);
    }
    GArray *entries = g_hash_table_lookup(journal->processes, &process);
    if (!entries) {
        entries = g_array_new(FALSE, FALSE, sizeof(Entry));
        g_hash_table_insert(journal->processes, g_memdup2(&process, sizeof process), entries);
    }
    g_array_append_val(entries, entry);
    g_mutex_unlock(&journal->lock);
}

Past journal_before(Journal *journal, const char *id)
{
    uint64_t order = order_of(id);
    GHashTableIter each;
    g_hash_table_iter_init(&each, journal->processes);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const GArray *entries = value;
        for (guint place = 0; place < entries->len; place++)
            if (g_array_index(entries, Entry, place).order == order)
                return (Past){journal, entries, place};
    }
    return (Past){.journal = journal};
}

static const Entry *entry_at(const Past *past, guint place)
{
    return &g_array_index(past->entries, Entry, place);
}

Case *past_case(const Past *past, guint place)
{
    const Journal *journal = past->journal;
    const Entry *entry = entry_at(past, place);
    if (entry->length == 0)
        return NULL;
    g_autofree char *text = g_malloc0(entry->length + 1);
    if (entry->offset >= journal->written)
        memcpy(text, journal->buffer->data + (entry->offset - journal->written), entry->length);
    else if (pread(journal->file, text, entry->length, (off_t)entry->offset) != entry->length)
        return NULL;
    if (order_of(text) == entry->order)
        return journal->recall ? journal->recall(journal->source, text)
                               : suite_case_by_id(text, NULL);
    g_autoptr(json_object) whole = json_tokener_parse(text);
    return whole ? case_from_json(whole, NULL) : NULL;
}

bool past_has_operator(const Past *past, guint place, const Case *test)
{
    return entry_at(past, place)->op == operator_hash(test);
}

bool past_has_instance(const Past *past, guint place, const Case *test)
{
    return test->instance && past_has_operator(past, place, test) &&
           entry_at(past, place)->instance == instance_hash(test);
}
