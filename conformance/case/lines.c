#include "case/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct LineReader {
    FILE *file;
    char *name;
    int64_t number;
    GString *line;
};

/* json-c reads the integer -0 as +0, and saturates one beyond 64 bits. */
static bool is_misread(const char *number, size_t length)
{
    bool negative = number[0] == '-';
    const char *limit = negative ? "-9223372036854775808" : "9223372036854775807";
    if (length < strlen(limit))
        return length == 2 && negative && number[1] == '0';
    for (size_t i = 1; i < length; i++) {
        if (!g_ascii_isdigit(number[i]))
            return false;
    }
    return length > strlen(limit) || memcmp(number, limit, length) > 0;
}

/* Where the string, number or single character at `start` ends. */
static size_t token_end(const char *text, size_t length, size_t start)
{
    size_t end = start + 1;
    if (text[start] == '"') {
        while (end < length && text[end] != '"')
            end += text[end] == '\\' ? 2 : 1;
        return MIN(end + 1, length);
    }
    if (text[start] == '-' || g_ascii_isdigit(text[start])) {
        while (end < length && (g_ascii_isalnum(text[end]) || text[end] == '.' ||
                                text[end] == '-' || text[end] == '+'))
            end++;
    }
    return end;
}

/* Hands the text to json-c, with ".0" after each integer that it would misread. */
static json_object *feed(json_tokener *tokener, const char *text, size_t length, size_t *stop)
{
    for (size_t fed = 0, end = 0;;) {
        bool mend = false;
        while (end < length && !mend) {
            size_t start = end;
            end = token_end(text, length, start);
            mend = text[start] != '"' && is_misread(text + start, end - start);
        }
        json_object *object = json_tokener_parse_ex(tokener, text + fed, (int)(end - fed));
        *stop = fed + json_tokener_get_parse_end(tokener);
        if (!mend || json_tokener_get_error(tokener) != json_tokener_continue)
            return object;
        json_tokener_parse_ex(tokener, ".0", 2);
        fed = end;
    }
}

json_object *line_parse(const char *text, size_t length, GError **error)
{
    if (length > LINE_MAX_BYTES) {
        g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_LIMIT, "the line is longer than %d MiB",
                    LINE_MAX_BYTES >> 20);
        return NULL;
    }
    if (memchr(text, '\0', length)) {
        g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED,
                    "the line holds a NUL byte; the text must be UTF-8, not UTF-16 or binary");
        return NULL;
    }
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    size_t stop;
    json_object *object = feed(tokener, text, length, &stop);
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    json_tokener_free(tokener);

    if (json_object_is_type(object, json_type_object))
        return object;
    json_object_put(object);
    if (cause == json_tokener_success)
        g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED, "the line is not a JSON object");
    else if (cause == json_tokener_continue)
        g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED,
                    "the JSON is incomplete; each line must hold one whole object");
    else
        g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED, "bad JSON at column %zu: %s",
                    stop + 1, json_tokener_error_desc(cause));
    return NULL;
}

const char *line_text(json_object *object)
{
    return json_object_to_json_string_ext(object,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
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
    reader->line = g_string_new(NULL);
    return reader;
}

void line_reader_free(LineReader *reader)
{
    if (!reader)
        return;
    if (reader->file != stdin)
        fclose(reader->file);
    g_string_free(reader->line, TRUE);
    g_free(reader->name);
    g_free(reader);
}

/* Unlike getline, this stops just past the limit. False at the end of the file. */
static bool read_line(LineReader *reader)
{
    g_string_truncate(reader->line, 0);
    int byte;
    while ((byte = getc_unlocked(reader->file)) != EOF && byte != '\n' &&
           reader->line->len <= LINE_MAX_BYTES)
        g_string_append_c(reader->line, (char)byte);
    reader->number++;
    return !ferror(reader->file) && (byte != EOF || reader->line->len > 0);
}

json_object *line_reader_next(LineReader *reader, GError **error)
{
    while (read_line(reader)) {
        GString *line = reader->line;
        /* On any line, since files get concatenated. */
        if (g_str_has_prefix(line->str, BYTE_ORDER_MARK) && line->len <= LINE_MAX_BYTES)
            g_string_erase(line, 0, sizeof BYTE_ORDER_MARK - 1);
        if (strspn(line->str, " \t\r") == line->len && line->len <= LINE_MAX_BYTES)
            continue;
        json_object *object = line_parse(line->str, line->len, error);
        if (!object)
            line_reader_locate(reader, error);
        return object;
    }
    if (ferror(reader->file))
        set_file_error(error, reader->name, errno);
    return NULL;
}

Case *line_reader_next_case(LineReader *reader, GError **error)
{
    g_autoptr(json_object) object = line_reader_next(reader, error);
    Case *test = object ? case_from_json(object, error) : NULL;
    if (object && !test)
        line_reader_locate(reader, error);
    return test;
}

Result *line_reader_next_result(LineReader *reader, GError **error)
{
    g_autoptr(json_object) object = line_reader_next(reader, error);
    Result *result = object ? result_from_json(object, error) : NULL;
    if (object && !result)
        line_reader_locate(reader, error);
    return result;
}

void line_reader_locate(const LineReader *reader, GError **error)
{
    g_prefix_error(error, "%s:%" PRId64 ": ", reader->name, reader->number);
}
