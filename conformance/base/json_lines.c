#include "base/json_lines.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/caps.h"

struct LineReader {
    FILE *file;
    char *name;
    GString *lines;     /* whole ones */
    size_t start, end;  /* in `lines`, of the text last taken */
    Position position;  /* of `start` */
    int64_t line_count; /* read so far */
    int64_t array_line; /* where the array that is open began, or 0 */
};

json_object *line_parse(const char *text, size_t length, GError **error)
{
    return text_parse((Text){text, length, false}, &(Position){1, 1}, error);
}

bool line_write(FILE *file, json_object *object)
{
    return fputs(line_text(object), file) != EOF && fputc('\n', file) != EOF;
}

static void set_file_error(GError **error, const char *name, int number)
{
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(number), "%s: %s", name,
                g_strerror(number));
}

LineReader *line_reader_open(const char *path, GError **error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file) {
        set_file_error(error, path, errno);
        return NULL;
    }
    LineReader *reader = g_new0(LineReader, 1);
    reader->file = file;
    reader->name = g_strdup(file == stdin ? "<stdin>" : path);
    reader->lines = g_string_new(NULL);
    reader->position = (Position){1, 1};
    return reader;
}

void line_reader_free(LineReader *reader)
{
    if (reader->file != stdin)
        fclose(reader->file);
    g_string_free(reader->lines, TRUE);
    g_free(reader->name);
    g_free(reader);
}

static Text held(const LineReader *reader)
{
    return (Text){reader->lines->str, reader->lines->len, false};
}

Text line_reader_taken(const LineReader *reader)
{
    return (Text){reader->lines->str + reader->start, reader->end - reader->start, false};
}

/* Lets go of the text last taken, and of what follows it up to `offset`. */
static void advance(LineReader *reader, size_t offset)
{
    reader->end = offset;
    Text passed = line_reader_taken(reader);
    reader->position = text_position(passed, reader->position, passed.length);
    reader->start = offset;
}

/* Drops what lies before `start`, and appends a line. Unlike getline, this stops at the limit.
 * False at the end of the file, or with an error. */
static bool read_line(LineReader *reader, GError **error)
{
    GString *lines = g_string_erase(reader->lines, 0, (gssize)reader->start);
    reader->end -= reader->start;
    reader->start = 0;
    size_t before = lines->len, limit = (size_t)cap(CAP_LINE);
    int byte;
    while ((byte = getc_unlocked(reader->file)) != EOF && byte != '\n' && lines->len < limit)
        g_string_append_c(lines, (char)byte);
    if (ferror(reader->file)) {
        set_file_error(error, reader->name, errno);
        return false;
    }
    if (byte == EOF && lines->len == before)
        return false;

    if (++reader->line_count > 1 || text_check_encoding(held(reader), error)) {
        if ((byte == EOF || byte == '\n') && lines->len <= limit) {
            g_string_append_c(lines, '\n');
            return true;
        }
        text_refuse_length(before ? "object" : "line", error);
    }
    line_reader_locate(reader, error);
    return false;
}

/* A log's "[INFO] ready" opens no array, nor "{tuning" an object. */
static bool is_followed_by(Text text, size_t at, const char *characters)
{
    size_t next = text_skip_space(text, at + 1);
    return next == text.length || (text.text[next] && strchr(characters, text.text[next]));
}

/* Moves to the next thing that is not space, a comma or the bracket of an array of objects. */
static bool find_start(LineReader *reader, GError **error)
{
    for (;;) {
        Text text = held(reader);
        advance(reader, text_skip_space(text, reader->end));
        char first = text.text[reader->start];
        if (reader->start == text.length) {
            if (!read_line(reader, error))
                return false;
            continue;
        }
        if (first == '[' && !reader->array_line && is_followed_by(text, reader->start, "{]"))
            reader->array_line = reader->position.line;
        else if (first == ']' && reader->array_line)
            reader->array_line = 0;
        else if (first != ',')
            return true;
        reader->end++;
    }
}

/* An object that was cut off must not swallow the next one, which this line starts if it has an id
 * and is indented no further. */
static bool starts_another(const LineReader *reader)
{
    const char *line = reader->lines->str + reader->end;
    size_t indent = strspn(line, " \t\r");
    return line[indent] == '{' && (int64_t)indent < reader->position.column &&
           strstr(line, "\"id\"");
}

/* Takes an object, as far as it goes, or else the rest of the line. */
static bool find_end(LineReader *reader, GError **error)
{
    Text text = held(reader);
    if (text.text[reader->start] != '{' || !is_followed_by(text, reader->start, "\"}")) {
        reader->end = text.length;
        return true;
    }
    GError *cause = NULL;
    int64_t depth = 0;
    do
        reader->end = text_close_brackets(held(reader), reader->end, &depth);
    while (depth > 0 && read_line(reader, &cause) && !starts_another(reader));
    if (cause)
        g_propagate_error(error, cause);
    return !cause;
}

static void locate(const LineReader *reader, int64_t line, GError **error)
{
    g_prefix_error(error, "%s:%" PRId64 ": ", reader->name, line);
}

json_object *line_reader_next(LineReader *reader, GError **error)
{
    GError *cause = NULL;
    json_object *object = NULL;
    if (find_start(reader, &cause) && find_end(reader, &cause)) {
        Text text = line_reader_taken(reader);
        while (text.length > 1 && g_ascii_isspace(text.text[text.length - 1]))
            text.length--;
        Position position = reader->position;
        object = text_parse(text, &position, &cause);
        locate(reader, position.line, &cause);
    } else if (!cause && reader->array_line) {
        fail_malformed(&cause, "the JSON is incomplete: the array is never closed");
        locate(reader, reader->array_line, &cause);
        reader->array_line = 0;
    }
    if (cause)
        g_propagate_error(error, cause);
    return object;
}

char *line_reader_place(const LineReader *reader)
{
    return g_strdup_printf("%s:%" PRId64, reader->name, reader->position.line);
}

void line_reader_locate(const LineReader *reader, GError **error)
{
    locate(reader, reader->position.line, error);
}
