#include "backend/archive.h"

#include <errno.h>
#include <string.h>

#include "report/fields.h"
#include "report/wording.h"

enum {
    WARNINGS_SHOWN = 10
};

struct Archive {
    FILE *spool;
    GHashTable *offsets; /* id -> where its line starts in the spool */
    json_object *hello;
    Identity identity;
    unsigned long results; /* lines that were one */
    unsigned warnings;
};

static json_object *spooled(Archive *archive, gpointer offset)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    if (fseeko(archive->spool, (off_t)GPOINTER_TO_SIZE(offset), SEEK_SET) != 0 ||
        getline(&line, &capacity, archive->spool) < 0)
        return NULL;
    fseeko(archive->spool, 0, SEEK_END);
    return protocol_parse(line, NULL);
}

static bool add_hello(Archive *archive, json_object *hello, GError **error)
{
    if (archive->hello)
        return json_object_equal(archive->hello, hello) ||
               fail(error, "these results are from another backend, version or profile than the "
                           "earlier ones");
    archive->hello = json_object_get(hello);
    return identity_from_json(hello, &archive->identity, error);
}

static bool add_line(Archive *archive, const char *line, const char *place, GError **error)
{
    g_autoptr(GError) damage = NULL;
    g_autoptr(json_object) object = protocol_parse(line, &damage);
    const char *id = object ? get_text(object, "id") : NULL;
    if (!id) {
        if ((object || damage) && ++archive->warnings <= WARNINGS_SHOWN) {
            g_autofree char *cause = printable(damage ? damage->message : "it has no id");
            fprintf(stderr, "poolproof: %s: this result is passed over: %s\n", place, cause);
        }
        return true;
    }
    archive->results++;
    if (strcmp(id, HELLO) == 0)
        return add_hello(archive, object, error);

    /* A device that was reset gives the same results again. */
    gpointer offset = NULL;
    if (g_hash_table_lookup_extended(archive->offsets, id, NULL, &offset)) {
        g_autoptr(json_object) earlier = spooled(archive, offset);
        return (earlier && strcmp(line_text(earlier), line_text(object)) == 0) ||
               fail(error, "there is a different result for '%s' already", id);
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to keep a number in a table
    g_hash_table_insert(archive->offsets, g_strdup(id), GSIZE_TO_POINTER(ftello(archive->spool)));
    return fprintf(archive->spool, "%s\n", line) >= 0 ||
           fail(error, "cannot write a temporary file: %s", g_strerror(errno));
}

static bool add_lines(Archive *archive, FILE *file, const char *path, GError **error)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    unsigned long earlier = archive->results;
    for (unsigned long number = 1; getline(&line, &capacity, file) >= 0; number++) {
        if (g_str_has_prefix(line, "\xff\xfe") || g_str_has_prefix(line, "\xfe\xff"))
            return fail(error, "%s is UTF-16; save it as UTF-8", path);
        g_autofree char *place = g_strdup_printf("%s:%lu", path, number);
        if (!add_line(archive, g_strchomp(line), place, error)) {
            g_prefix_error(error, "%s: ", place);
            return false;
        }
    }
    if (!feof(file))
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    if (archive->results == earlier)
        fprintf(stderr, "poolproof: %s holds no result; each is a JSON object on one line\n", path);
    return true;
}

static bool add_file(Archive *archive, const char *path, GError **error)
{
    if (strcmp(path, "-") == 0)
        return add_lines(archive, stdin, "standard input", error);
    FILE *file = fopen(path, "re");
    if (!file)
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    bool added = add_lines(archive, file, path, error);
    fclose(file);
    return added;
}

static bool add_files(Archive *archive, char **paths, GError **error)
{
    for (char **path = paths; archive->spool && *path; path++)
        if (!add_file(archive, *path, error))
            return false;
    return (archive->spool && fflush(archive->spool) == 0) ||
           fail(error, "cannot write a temporary file: %s", g_strerror(errno));
}

Archive *archive_read(char **paths, GError **error)
{
    Archive *archive = g_new0(Archive, 1);
    archive->offsets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    archive->spool = tmpfile();
    if (!add_files(archive, paths, error)) {
        archive_free(archive);
        return NULL;
    }
    if (!archive->identity.name)
        archive->identity.name = g_strconcat("unnamed, in ", paths[0], NULL);
    return archive;
}

void archive_free(Archive *archive)
{
    if (!archive)
        return;
    if (archive->spool)
        fclose(archive->spool);
    g_hash_table_unref(archive->offsets);
    json_object_put(archive->hello);
    identity_clear(&archive->identity);
    g_free(archive);
}

const Identity *archive_identity(const Archive *archive)
{
    return &archive->identity;
}

bool archive_take(Archive *archive, const char *id, Answer *answer)
{
    gpointer offset = NULL;
    if (!g_hash_table_lookup_extended(archive->offsets, id, NULL, &offset))
        return false;
    g_hash_table_remove(archive->offsets, id);
    g_autoptr(json_object) object = spooled(archive, offset);
    if (object)
        *answer = answer_from_json(object);
    return object;
}

unsigned archive_left(const Archive *archive)
{
    return g_hash_table_size(archive->offsets);
}
