/* Reads waivers: {"waivers": [...]} as we write them, a bare array, or one after another. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "case/caps.h"
#include "case/lines.h"
#include "case/spelling.h"
#include "dialects/registry.h"
#include "generate/recipe.h"
#include "report/fields.h"
#include "report/waivers.h"

static bool read_required(json_object *source, const char *key, const char **text, GError **error)
{
    *text = get_text(source, key);
    if (*text && (*text)[strspn(*text, " \t\r\n")] != '\0')
        return true;
    return fail(error, "\"%s\" must be a string that is not empty", key);
}

static bool check_name(const char *kind, const char *name, const char *const *names, GError **error)
{
    if (g_strv_contains(names, name))
        return true;
    g_autofree char *hint = spelling_hint(name, names);
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return fail(error, "there is no %s \"%.60s\";%s there are %s", kind, name, hint, list);
}

static bool check_names(const Waiver *waiver, GError **error)
{
    const char *dtypes[DTYPE_COUNT + 1] = {0};
    for (Dtype dtype = 0; dtype < DTYPE_COUNT; dtype++)
        dtypes[dtype] = dtype_name(dtype);
    for (char **name = waiver->dtypes; name && *name; name++)
        if (!check_name("type", *name, dtypes, error))
            return false;
    g_autofree const char **dialects = registry_names(NULL);
    g_autofree const char **operators = registry_names(waiver->dialect);
    return check_name("dialect", waiver->dialect, dialects, error) &&
           check_name("operator", waiver->op, operators, error);
}

/* A misspelt attribute would match no case or, with the value null, every one. */
static bool check_attributes(const Waiver *waiver, GError **error)
{
    if (!waiver->attributes)
        return true;
    if (!json_object_is_type(waiver->attributes, json_type_object))
        return fail(error, "\"attributes\" must be an object");
    g_autofree const char **known = operator_attributes(waiver->op);
    json_object_object_foreach (waiver->attributes, name, value) {
        (void)value;
        if (spelling_nearest(name, known) && !check_name("attribute", name, known, error))
            return false;
    }
    return true;
}

static bool read_waiver(json_object *source, Waiver *waiver, GError **error)
{
    static const char *const keys[] = {"dialect",    "op",     "cause", "reason",
                                       "attributes", "dtypes", "owner", NULL};
    /* A misspelt key would widen the waiver without a word. */
    json_object_object_foreach (source, key, value) {
        (void)value;
        if (!check_name("key", key, keys, error))
            return false;
    }
    waiver->source = json_object_get(source);
    waiver->attributes = json_object_object_get(source, "attributes");
    return get_texts(source, "dtypes", &waiver->dtypes, error) &&
           read_required(source, "dialect", &waiver->dialect, error) &&
           read_required(source, "op", &waiver->op, error) &&
           read_required(source, "cause", &waiver->cause, error) &&
           read_required(source, "reason", &waiver->reason, error) && check_names(waiver, error) &&
           check_attributes(waiver, error);
}

/* Values are taken from the text one by one, so that each has its line. */
typedef struct {
    Text text;
    size_t at;
    Position position; /* of `at`, or of a fault */
    GArray *list;
} Cursor;

/* Moves to `offset`, and on over space and commas. Returns the character there; NUL at the end. */
static char move_to(Cursor *cursor, size_t offset)
{
    Text text = cursor->text;
    while (text.text[offset = text_skip_space(text, offset)] == ',')
        offset++;
    Text passed = {text.text + cursor->at, offset - cursor->at, true};
    cursor->position = text_position(passed, cursor->position, passed.length);
    cursor->at = offset;
    return text.text[offset];
}

static size_t value_end(const Cursor *cursor)
{
    return text_close_brackets(cursor->text, cursor->at, &(int64_t){0});
}

static json_object *parse_object(Cursor *cursor, GError **error)
{
    Text text = {cursor->text.text + cursor->at, value_end(cursor) - cursor->at, true};
    return text_parse(text, &cursor->position, error);
}

static bool add_waiver(Cursor *cursor, json_object *source, GError **error)
{
    guint number = cursor->list->len;
    g_array_set_size(cursor->list, number + 1);
    if (read_waiver(source, &g_array_index(cursor->list, Waiver, number), error))
        return true;
    g_prefix_error(error, "waivers[%u]: ", number);
    return false;
}

/* Starts on the opening bracket, and ends on the closing one. */
static bool read_array(Cursor *cursor, GError **error)
{
    for (size_t end = cursor->at + 1; move_to(cursor, end) != ']'; end = value_end(cursor)) {
        if (cursor->at == cursor->text.length)
            return fail(error, "the JSON is incomplete: the array is never closed");
        g_autoptr(json_object) source = parse_object(cursor, error);
        if (!source || !add_waiver(cursor, source, error))
            return false;
    }
    return true;
}

static bool read_document(Cursor *cursor, json_object *document, GError **error)
{
    json_object *version = json_object_object_get(document, "version");
    if (version && json_object_get_double(version) != WAIVERS_VERSION)
        return fail(error, "\"version\" is %.60s; this poolproof reads version %d",
                    line_text(version), WAIVERS_VERSION);
    bool after_key = false;
    size_t end = value_end(cursor);
    for (move_to(cursor, cursor->at + 1); cursor->at < end; move_to(cursor, value_end(cursor))) {
        const char *token = cursor->text.text + cursor->at;
        if (after_key && *token == '[')
            return read_array(cursor, error);
        if (*token != ':')
            after_key = !strncmp(token, "\"waivers\"", 9) || !strncmp(token, "'waivers'", 9);
    }
    return fail(error, "\"waivers\" must be a list");
}

static bool read_object(Cursor *cursor, GError **error)
{
    g_autoptr(json_object) object = parse_object(cursor, error);
    if (!object)
        return false;
    bool is_document = json_object_object_get_ex(object, "waivers", NULL) ||
                       json_object_object_get_ex(object, "version", NULL);
    return is_document ? read_document(cursor, object, error) : add_waiver(cursor, object, error);
}

static bool read_values(Cursor *cursor, GError **error)
{
    if (memchr(cursor->text.text, '\0', cursor->text.length))
        return fail(error, "the file holds a NUL byte; it must be UTF-8, not UTF-16 or binary");
    char first = move_to(cursor, 0);
    if (!first)
        return fail(error, "the file is empty; for no waivers, write []");
    for (size_t end; first; first = move_to(cursor, MAX(end, cursor->at))) {
        end = value_end(cursor);
        if (!(first == '[' ? read_array : read_object)(cursor, error))
            return false;
    }
    return true;
}

static GString *read_file(const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FILE *file = fopen(path, "re");
    char chunk[BUFSIZ];
    for (size_t length; file && text->len <= (size_t)cap(CAP_LINE) &&
                        (length = fread(chunk, 1, sizeof chunk, file)) > 0;)
        g_string_append_len(text, chunk, (gssize)length);
    bool read = (file && !ferror(file)) || fail(error, "%s", g_strerror(errno));
    if (file)
        fclose(file);
    if (read && text->len > (size_t)cap(CAP_LINE))
        text_refuse_length("file", error);
    else if (read)
        return g_steal_pointer(&text);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

bool waiver_file_read(const char *path, GArray *list, GError **error)
{
    g_autoptr(GString) text = read_file(path, error);
    if (!text)
        return false;
    Cursor cursor = {{text->str, text->len, true}, 0, {1, 1}, list};
    if (read_values(&cursor, error))
        return true;
    g_prefix_error(error, "%s:%" PRId64 ": ", path, cursor.position.line);
    return false;
}
