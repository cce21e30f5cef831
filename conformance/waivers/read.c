/* Reads waivers: {"waivers": [...]} as we write them, a bare array, or one after another. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/caps.h"
#include "base/containers.h"
#include "base/json_syntax.h"
#include "base/text.h"
#include "dialects/registry.h"
#include "suite/suite.h"
#include "waivers/waivers.h"

/* Ten times the full suite. */
#define MOST_BASELINE_CASES 12000000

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
    g_autofree const char **dtypes = dtype_names(DTYPES_ALL);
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
    WaiverFile *file;  /* whose `last_comments` are those passed since the last waiver */
    int64_t room;      /* for the cases of baselines */
} Cursor;

/* As line comments, which are sound wherever they are written back. */
static void keep_comments(Cursor *cursor, size_t start, size_t end)
{
    for (size_t next = 0; start < end; start = next) {
        next = text_token_end(cursor->text, start);
        g_autofree char *token = g_strndup(cursor->text.text + start, next - start);
        if (*token != '/')
            continue;
        if (token[1] == '*' && g_str_has_suffix(token + 2, "*/"))
            token[strlen(token) - 2] = '\0';
        g_auto(GStrv) lines = g_strsplit(g_strchomp(token + 2), "\n", -1);
        for (char **line = lines; *line; line++)
            g_string_append_printf(cursor->file->last_comments, "    //%s\n", g_strchomp(*line));
    }
}

/* Moves to `offset`, and on over space and commas. Returns the character there; NUL at the end. */
static char move_to(Cursor *cursor, size_t offset)
{
    Text text = cursor->text;
    size_t start = offset;
    while (text.text[offset = text_skip_space(text, offset)] == ',')
        offset++;
    keep_comments(cursor, start, offset);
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
    WaiverFile *file = cursor->file;
    guint number = file->list->len;
    g_array_set_size(file->list, number + 1);
    Waiver *waiver = &g_array_index(file->list, Waiver, number);
    waiver->text = g_strndup(cursor->text.text + cursor->at, value_end(cursor) - cursor->at);
    waiver->comments = g_strdup(file->last_comments->str);
    g_string_truncate(file->last_comments, 0);
    if (read_waiver(source, waiver, error))
        return true;
    g_prefix_error(error, "waivers[%u]: ", number);
    return false;
}

static bool read_baselines(Cursor *cursor, json_object *list, GError **error)
{
    if (list && !json_object_is_type(list, json_type_array))
        return fail(error, "\"baselines\" must be a list");
    for (size_t i = 0; i < list_length(list); i++) {
        Baseline *baseline =
            baseline_from_json(json_object_array_get_idx(list, i), &cursor->room, error);
        if (!baseline) {
            g_prefix_error(error, "baselines[%zu]: ", i);
            return false;
        }
        /* Files may be joined. */
        const Baseline *earlier =
            waiver_file_baseline(cursor->file, baseline->dialect, baseline->op);
        if (earlier)
            baseline_add_earlier(baseline, earlier);
        g_tree_replace(cursor->file->baselines,
                       g_strjoin(" ", baseline->dialect, baseline->op, NULL), baseline);
    }
    return true;
}

static void keep_notes(WaiverFile *file, json_object *document)
{
    static const char *const keys[] = {"version", "waivers", "baselines", NULL};
    json_object_object_foreach (document, key, value) {
        if (!g_strv_contains(keys, key))
            put(file->notes, key, json_copy(value));
    }
}

static bool check_version(json_object *document, GError **error)
{
    json_object *version = json_object_object_get(document, "version");
    int64_t number = 1;
    if (version &&
        !(integer_from_json(version, &number) && number >= 1 && number <= WAIVERS_VERSION))
        return fail(error, "\"version\" is %.60s; this poolproof reads versions 1 to %d",
                    line_text(version), WAIVERS_VERSION);
    return true;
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
    keep_notes(cursor->file, document);
    if (!check_version(document, error) ||
        !read_baselines(cursor, json_object_object_get(document, "baselines"), error))
        return false;
    bool after_key = false, found = false;
    size_t last = value_end(cursor) - 1;
    for (move_to(cursor, cursor->at + 1); cursor->at < last; move_to(cursor, value_end(cursor))) {
        const char *token = cursor->text.text + cursor->at;
        if (after_key && *token == '[') {
            found = true;
            if (!read_array(cursor, error))
                return false;
        }
        if (*token != ':')
            after_key = !strncmp(token, "\"waivers\"", 9) || !strncmp(token, "'waivers'", 9);
    }
    return found || fail(error, "\"waivers\" must be a list");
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
    if (!text_check_encoding(cursor->text, error))
        return false;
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

static bool read_into(WaiverFile *file, const char *path, GError **error)
{
    g_autoptr(GString) text = read_file(path, error);
    if (!text)
        return false;
    Cursor cursor = {{text->str, text->len, true}, 0, {1, 1}, file, MOST_BASELINE_CASES};
    if (read_values(&cursor, error))
        return true;
    g_prefix_error(error, "%s:%" PRId64 ": ", path, cursor.position.line);
    return false;
}

static void clear_waiver(void *data)
{
    Waiver *waiver = data;
    json_object_put(waiver->source);
    g_free(waiver->comments);
    g_free(waiver->text);
    g_strfreev(waiver->dtypes);
}

WaiverFile *waiver_file_read(const char *path, GError **error)
{
    WaiverFile *file = g_new(WaiverFile, 1);
    *file =
        (WaiverFile){g_array_new(FALSE, TRUE, sizeof(Waiver)),
                     g_tree_new_full(compare_texts, NULL, g_free, (GDestroyNotify)baseline_free),
                     json_object_new_object(), g_string_new(NULL)};
    g_array_set_clear_func(file->list, clear_waiver);
    if (!path || read_into(file, path, error))
        return file;
    waiver_file_free(file);
    return NULL;
}

void waiver_file_free(WaiverFile *file)
{
    if (!file)
        return;
    g_array_unref(file->list);
    g_tree_unref(file->baselines);
    json_object_put(file->notes);
    g_string_free(file->last_comments, TRUE);
    g_free(file);
}

Baseline *waiver_file_baseline(const WaiverFile *file, const char *dialect, const char *op)
{
    g_autofree char *key = g_strjoin(" ", dialect, op, NULL);
    return g_tree_lookup(file->baselines, key);
}
