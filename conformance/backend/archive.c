#include "backend/archive.h"

#include <errno.h>
#include <string.h>

#include "backend/resolve.h"
#include "backend/stops.h"
#include "base/error.h"
#include "case/case_json.h"
#include "harness/harness.h"

typedef struct {
    char *id, *place; /* "FILE:LINE" */
    off_t offset;     /* of its text in the spool */
    size_t length;
    bool taken;
    bool is_stop; /* a device says that it stopped in the case */
    int vector;   /* a device's digest of the case, or -1 */
} Entry;

struct Archive {
    FILE *spool;
    GPtrArray *entries; /* in the order read */
    GHashTable *by_id;
    GHashTable *other_calls; /* id -> an Entry of its own, for the line of HARNESS_OTHER_CALL */
    Stops *stops;
    bool any_begun; /* on a device */
    json_object *hello;
    Identity identity;
};

static void free_entry(void *data)
{
    Entry *entry = data;
    g_free(entry->id);
    g_free(entry->place);
    g_free(entry);
}

static bool cannot_spool(GError **error)
{
    return fail(error, "cannot write a temporary file: %s", g_strerror(errno));
}

static json_object *spooled(Archive *archive, const Entry *entry)
{
    g_autoptr(GString) text = g_string_sized_new(entry->length);
    bool read = fseeko(archive->spool, entry->offset, SEEK_SET) == 0 &&
                fread(text->str, entry->length, 1, archive->spool) == 1;
    fseeko(archive->spool, 0, SEEK_END);
    return read ? line_parse(text->str, entry->length, NULL) : NULL;
}

static bool is_hello(json_object *object)
{
    return strcmp(get_text(object, "id"), HELLO) == 0;
}

static bool add_hello(Archive *archive, json_object *hello, GError **error)
{
    if (archive->hello && !json_same(json_object_object_get(archive->hello, RUN_KEY),
                                     json_object_object_get(hello, RUN_KEY))) {
        json_object_object_del(archive->hello, RUN_KEY);
        json_object_object_del(hello, RUN_KEY);
    }
    if (archive->hello)
        return json_same(archive->hello, hello) ||
               fail(error, "these results are from another backend, version or profile than the "
                           "earlier ones");
    archive->hello = json_object_get(hello);
    return identity_from_json(hello, &archive->identity, error);
}

static bool add_result(Archive *archive, const LineReader *reader, json_object *object,
                       GError **error)
{
    const char *id = get_text(object, "id");
    if (is_hello(object))
        return add_hello(archive, object, error);

    /* A device that was reset gives the same results again, but need not stop alike. */
    Entry *entry = g_hash_table_lookup(archive->by_id, id);
    bool is_stop = json_object_get_boolean(json_object_object_get(object, "stopped"));
    if (entry && entry->is_stop)
        return true;
    if (entry && !is_stop) {
        if (fflush(archive->spool) != 0)
            return cannot_spool(error);
        g_autoptr(json_object) earlier = spooled(archive, entry);
        return json_same(earlier, object) ||
               fail(error, "there is a different result for '%s' already, at %s", id, entry->place);
    }
    Text text = line_reader_taken(reader);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->id = g_strdup(id);
        g_ptr_array_add(archive->entries, entry);
        g_hash_table_insert(archive->by_id, entry->id, entry);
    }
    g_free(entry->place);
    json_object *vector = json_object_object_get(object, "vector");
    *entry = (Entry){
        .id = entry->id,
        .place = line_reader_place(reader),
        .offset = ftello(archive->spool),
        .length = text.length,
        .is_stop = is_stop,
        .vector = json_object_is_type(vector, json_type_int) ? json_object_get_int(vector) : -1};
    return fwrite(text.text, text.length, 1, archive->spool) == 1 || cannot_spool(error);
}

static bool note_other_call(Archive *archive, const LineReader *reader, json_object *object,
                            GError **error)
{
    const char *id = get_text(json_object_object_get(object, HARNESS_OTHER_CALL), "id");
    if (!id)
        return true;
    Text text = line_reader_taken(reader);
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.id = g_strdup(id), .offset = ftello(archive->spool), .length = text.length};
    g_hash_table_replace(archive->other_calls, entry->id, entry);
    return fwrite(text.text, text.length, 1, archive->spool) == 1 || cannot_spool(error);
}

/* Passes over all else. NULL at the end of the file, or with an error. */
static json_object *next_result(Archive *archive, LineReader *reader, GError **error)
{
    for (;;) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(json_object) object = line_reader_next(reader, &cause);
        if (!object && !cause)
            return NULL;
        if (json_object_object_get(object, HARNESS_OTHER_CALL) && !get_text(object, "id")) {
            if (!note_other_call(archive, reader, object, error))
                return NULL;
            continue;
        }
        stops_read(archive->stops, reader, object);
        archive->any_begun |= object && get_text(object, "running");
        if (object && get_text(object, "id"))
            return g_steal_pointer(&object);
        if (object && protocol_is_result(object)) {
            g_autofree char *place = line_reader_place(reader);
            warn_user("%s: this result is passed over: it needs an id, as a string", place);
        }
        if (object)
            continue;
        if (!g_error_matches(cause, FORMAT_ERROR, FORMAT_ERROR_MALFORMED)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (protocol_means_result(line_reader_taken(reader)))
            warn_user("%s; this result is passed over", cause->message);
    }
}

/* That is the wrong file, or a run that never began, and says nothing about the backend. */
static bool refuse_empty(const char *path, GError **error)
{
    return fail(error,
                "%s:1: the file holds no result; each is a JSON object with an id and a status",
                g_strcmp0(path, "-") == 0 ? "<stdin>" : path);
}

static bool add_file(Archive *archive, const char *path, GError **error)
{
    g_autoptr(LineReader) reader = line_reader_open(path, error);
    for (bool any = false; reader;) {
        GError *cause = NULL;
        g_autoptr(json_object) object = next_result(archive, reader, &cause);
        if (object && !add_result(archive, reader, object, &cause))
            line_reader_locate(reader, &cause);
        if (cause) {
            g_propagate_error(error, cause);
            break;
        }
        if (!object) {
            stops_end_file(archive->stops);
            return any || refuse_empty(path, error);
        }
        any |= json_object_object_get_ex(object, "status", NULL) || is_hello(object);
    }
    return false;
}

static bool add_files(Archive *archive, char **paths, GError **error)
{
    for (char **path = paths; archive->spool && *path; path++)
        if (!add_file(archive, *path, error))
            return false;
    return (archive->spool && fflush(archive->spool) == 0) || cannot_spool(error);
}

Archive *archive_read_unfinished(char **paths, GError **error)
{
    Archive *archive = g_new0(Archive, 1);
    archive->entries = g_ptr_array_new_with_free_func(free_entry);
    archive->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    archive->other_calls = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
    archive->stops = stops_new();
    archive->spool = tmpfile();
    if (!add_files(archive, paths, error)) {
        archive_free(archive);
        return NULL;
    }
    if (!archive->identity.name)
        archive->identity.name = g_strconcat("unnamed, in ", paths[0], NULL);
    return archive;
}

Archive *archive_read(char **paths, GError **error)
{
    Archive *archive = archive_read_unfinished(paths, error);
    if (!archive || archive->entries->len > 0 || archive->any_begun)
        return archive;
    archive_free(archive);
    refuse_empty(paths[0], error);
    return NULL;
}

void archive_free(Archive *archive)
{
    if (archive->spool)
        fclose(archive->spool);
    g_hash_table_unref(archive->by_id);
    g_hash_table_unref(archive->other_calls);
    g_ptr_array_unref(archive->entries);
    stops_free(archive->stops);
    json_object_put(archive->hello);
    identity_clear(&archive->identity);
    g_free(archive);
}

const Identity *archive_identity(const Archive *archive)
{
    return &archive->identity;
}

json_object *archive_hello(const Archive *archive)
{
    return archive->hello;
}

guint archive_count(const Archive *archive)
{
    return archive->entries->len;
}

json_object *archive_line(Archive *archive, guint number, GError **error)
{
    json_object *line = spooled(archive, archive->entries->pdata[number]);
    if (!line)
        fail(error, "cannot read a temporary file: %s", g_strerror(errno));
    return line;
}

/* The harness passes on what a shape function gave, as [N, C, spatial...]. */
static Answer answer_in(json_object *object, const Operation *operation)
{
    json_object *sizes = json_object_object_get(object, "sizes");
    if (!sizes || json_object_object_get(object, "outputs"))
        return answer_from_json(object);
    pp_shape shape = {.rank = list_length(sizes) <= PP_MAX_RANK ? (int64_t)list_length(sizes) : 0};
    for (int64_t axis = 0; axis < shape.rank; axis++)
        if (!integer_from_json(json_object_array_get_idx(sizes, (size_t)axis), &shape.size[axis]))
            shape.rank = 0;
    return answer_of_sizes(operation, &shape);
}

bool archive_stopped_in(const Archive *archive, const char *id)
{
    const Entry *entry = g_hash_table_lookup(archive->by_id, id);
    return entry ? entry->is_stop : stops_place(archive->stops, id) != NULL;
}

bool archive_check_vector(const Archive *archive, const char *id, int digest, GError **error)
{
    const Entry *entry = g_hash_table_lookup(archive->by_id, id);
    return !entry || entry->vector < 0 || entry->vector == digest ||
           fail(error,
                "%s: the device ran another case under the id '%.200s'; build and load the "
                "vectors that were generated with these cases",
                entry->place, id);
}

bool archive_take(Archive *archive, const Operation *operation, Answer *answer)
{
    const char *id = operation->id, *stop = stops_place(archive->stops, id);
    Entry *entry = g_hash_table_lookup(archive->by_id, id);
    g_autoptr(json_object) object = entry ? spooled(archive, entry) : NULL;
    if (!object && !stop)
        return false;
    *answer = object ? answer_in(object, operation) : stops_answer(archive->stops, id);
    if (entry)
        entry->taken = true;
    if (!answer->result && archive_stopped_in(archive, id))
        stops_add_output(archive->stops, id, answer);
    else if (stop)
        warn_user("%s: the device stopped in '%.200s', but answered it in another boot", stop, id);
    if (entry && answer->mishap == SYMPTOM_MALFORMED &&
        !json_object_object_get_ex(object, "symptom", NULL))
        warn_user("%s: %s", entry->place, answer->detail);
    return true;
}

Result *archive_other_call(Archive *archive, const char *id)
{
    const Entry *entry = g_hash_table_lookup(archive->other_calls, id);
    g_autoptr(json_object) line = entry ? spooled(archive, entry) : NULL;
    return line ? result_from_json(json_object_object_get(line, HARNESS_OTHER_CALL), NULL) : NULL;
}

uint64_t archive_warn_of_strays(const Archive *archive)
{
    uint64_t strays = 0;
    for (guint i = 0; i < archive->entries->len; i++) {
        const Entry *entry = archive->entries->pdata[i];
        strays += !entry->taken;
        if (!entry->taken)
            warn_user("%s: no case has the id '%.200s'", entry->place, entry->id);
    }
    return strays;
}
