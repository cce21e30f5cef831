#include "base/json_syntax.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/caps.h"

enum {
    /* json-c spends about 100 bytes on a value, and ten times that on an object. To bound that
     * memory, a text may hold one value for every BYTES_PER_VALUE of the longest line. */
    BYTES_PER_VALUE = 16,
    CONTAINER_WEIGHT = 10,
    FEWEST_VALUES_ALLOWED = 1 << 16,
};

static bool has_at(Text text, size_t at, const char *prefix)
{
    return text.length - at >= strlen(prefix) && !memcmp(text.text + at, prefix, strlen(prefix));
}

static size_t end_of(Text text, size_t from, const char *closer)
{
    const char *found = memmem(text.text + from, text.length - from, closer, strlen(closer));
    return found ? (size_t)(found - text.text) + strlen(closer) : text.length;
}

static size_t string_end(Text text, size_t start)
{
    for (size_t end = start + 1;;) {
        end = end_of(text, end, (char[]){text.text[start], '\0'});
        size_t backslashes = 0;
        while (end < text.length && text.text[end - 2 - backslashes] == '\\')
            backslashes++;
        if (backslashes % 2 == 0)
            return end;
    }
}

static bool starts_number(char first)
{
    return first == '-' || g_ascii_isdigit(first);
}

static bool starts_string(Text text, size_t at)
{
    return text.text[at] == '"' || (text.lenient && text.text[at] == '\'');
}

static bool starts_comment(Text text, size_t at)
{
    return text.lenient && (has_at(text, at, "//") || has_at(text, at, "/*"));
}

size_t text_token_end(Text text, size_t start)
{
    if (starts_string(text, start))
        return string_end(text, start);
    if (starts_comment(text, start))
        return end_of(text, start + 2, text.text[start + 1] == '/' ? "\n" : "*/");
    size_t end = start + 1;
    while (starts_number(text.text[start]) && end < text.length &&
           (g_ascii_isalnum(text.text[end]) || text.text[end] == '.' || text.text[end] == '-' ||
            text.text[end] == '+'))
        end++;
    return end;
}

size_t text_skip_space(Text text, size_t start)
{
    while (start < text.length) {
        if (g_ascii_isspace(text.text[start]) || starts_comment(text, start))
            start = text_token_end(text, start);
        else if (has_at(text, start, BYTE_ORDER_MARK))
            start += strlen(BYTE_ORDER_MARK);
        else
            break;
    }
    return start;
}

static int depth_change(char first)
{
    return (first == '{' || first == '[') - (first == '}' || first == ']');
}

size_t text_close_brackets(Text text, size_t start, int64_t *depth)
{
    while (start < text.length) {
        *depth += depth_change(text.text[start]);
        start = text_token_end(text, start);
        if (*depth <= 0)
            break;
    }
    return start;
}

Position text_position(Text text, Position start, size_t offset)
{
    for (size_t at = 0; at < MIN(offset, text.length); at++)
        start = text.text[at] == '\n' ? (Position){start.line + 1, 1}
                                      : (Position){start.line, start.column + 1};
    return start;
}

void text_refuse_length(const char *what, GError **error)
{
    g_autofree char *limit = cap_text(CAP_LINE);
    g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_LIMIT, "the %s is longer than the limit of %s",
                what, limit);
}

/* What is known of a text so far, token by token. */
typedef struct {
    Text text;
    size_t start, end;  /* of the token */
    GArray *open;       /* of size_t: where each open bracket is */
    GHashTable *keys;   /* each as "WHERE ITS OBJECT OPENS:KEY" */
    int64_t value_room; /* what may still come */
} Survey;

/* Each of these returns what is wrong with the token, or NULL. */

static char *survey_number(const Survey *survey)
{
    const char *token = survey->text.text + survey->start;
    size_t length = survey->end - survey->start;
    if (!g_ascii_isdigit(token[length - 1]) ||
        (length < DBL_MAX_10_EXP && !memchr(token, 'e', length) && !memchr(token, 'E', length)))
        return NULL;
    g_autofree char *number = g_strndup(token, length);
    return isinf(g_ascii_strtod(number, NULL))
               ? g_strdup_printf("the number %.40s is out of range", number)
               : NULL;
}

/* Of two equal keys, json-c would keep the last without a word. */
static char *survey_string(Survey *survey)
{
    Text text = survey->text;
    if (survey->open->len == 0 || !has_at(text, text_skip_space(text, survey->end), ":"))
        return NULL;
    g_autofree char *key = g_strndup(text.text + survey->start, survey->end - survey->start);
    size_t object = g_array_index(survey->open, size_t, survey->open->len - 1);
    if (strstr(key, "\\u0000"))
        return g_strdup("a key holds a NUL");
    return g_hash_table_add(survey->keys, g_strdup_printf("%zu:%s", object, key))
               ? NULL
               : g_strdup_printf("the key %.60s is given twice", key);
}

/* What other languages allow, and json-c calls an unexpected character. */
static const char *foreign_habit(Text text, size_t at)
{
    switch (text.text[at]) {
    case '\'':
        return "JSON's strings take double quotes; in Python, write with json.dumps";
    case '`':
        return "this is Markdown; take the fence away";
    case '#':
        return text.lenient ? "a comment starts with //" : "JSON has no comments";
    case '/':
        return !text.lenient && (has_at(text, at, "//") || has_at(text, at, "/*"))
                   ? "JSON has no comments"
                   : NULL;
    case ',':
        at = text_skip_space(text, at + 1);
        return !text.lenient && at < text.length && depth_change(text.text[at]) < 0
                   ? "JSON has no comma before a closing bracket"
                   : NULL;
    default:
        return NULL;
    }
}

static char *survey_token(Survey *survey)
{
    char first = survey->text.text[survey->start];
    if (starts_string(survey->text, survey->start))
        return survey_string(survey);
    if (starts_number(first))
        return survey_number(survey);
    const char *habit = foreign_habit(survey->text, survey->start);
    if (habit)
        return g_strdup(habit);
    if (depth_change(first) > 0)
        g_array_append_val(survey->open, survey->start);
    if (depth_change(first) < 0 && survey->open->len > 0)
        g_array_set_size(survey->open, survey->open->len - 1);
    survey->value_room -= depth_change(first) > 0 ? CONTAINER_WEIGHT : first == ',';
    if (survey->value_room >= 0 && survey->open->len <= cap(CAP_NESTING))
        return NULL;
    g_autofree char *limit = cap_text(survey->value_room < 0 ? CAP_LINE : CAP_NESTING);
    return survey->value_room < 0
               ? g_strdup_printf("there are too many values for a line of at most %s; give large "
                                 "tensors as bytes",
                                 limit)
               : g_strdup_printf("the nesting is deeper than the limit of %s", limit);
}

static char *survey_text(Text text, size_t *stop)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {.text = text, .open = open, .keys = keys};
    survey.value_room = MAX(cap(CAP_LINE) / BYTES_PER_VALUE, FEWEST_VALUES_ALLOWED);
    char *fault = NULL;
    while (!fault && survey.end < text.length) {
        *stop = survey.start = survey.end;
        survey.end = text_token_end(text, survey.start);
        fault = survey_token(&survey);
    }
    return fault;
}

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

/* Hands the text to json-c, with ".0" after each integer that it would misread. */
static json_object *feed(json_tokener *tokener, Text text, size_t *stop)
{
    for (size_t fed = 0, end = 0;;) {
        bool mend = false;
        while (end < text.length && !mend) {
            size_t start = end;
            end = text_token_end(text, start);
            mend = starts_number(text.text[start]) && is_misread(text.text + start, end - start);
        }
        json_object *object = json_tokener_parse_ex(tokener, text.text + fed, (int)(end - fed));
        *stop = fed + json_tokener_get_parse_end(tokener);
        if (!mend || json_tokener_get_error(tokener) != json_tokener_continue)
            return object;
        json_tokener_parse_ex(tokener, ".0", 2);
        fed = end;
    }
}

/* `fault` is set unless the text is a whole value, or the start of one. */
static json_object *parse(Text text, size_t *stop, char **fault, bool *whole)
{
    json_tokener *tokener = json_tokener_new_ex((int)cap(CAP_NESTING) + 1);
    json_tokener_set_flags(tokener,
                           text.lenient ? 0 : JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *value = feed(tokener, text, stop);
    enum json_tokener_error cause = json_tokener_get_error(tokener);
    json_tokener_free(tokener);
    *whole = cause == json_tokener_success;
    if (!*whole && cause != json_tokener_continue)
        *fault = g_strdup(json_tokener_error_desc(cause));
    return value;
}

bool text_check_encoding(Text head, GError **error)
{
    static const char *const signatures[][2] = {
        {"\xff\xfe", "UTF-16; save it as UTF-8"},
        {"\xfe\xff", "UTF-16; save it as UTF-8"},
        {"\x1f\x8b", "compressed with gzip; unpack it with gunzip"},
        {"PK\x03\x04", "a zip archive; unpack it with unzip"},
        {"\3757zXZ", "compressed with xz; unpack it with unxz"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it with unzstd"},
        {"BZh", "compressed with bzip2; unpack it with bunzip2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (has_at(head, 0, signatures[i][0])) {
            g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_ENCODING, "the file is %s",
                        signatures[i][1]);
            return false;
        }
    }
    return true;
}

json_object *text_parse(Text text, Position *position, GError **error)
{
    if (text.length > (size_t)cap(CAP_LINE)) {
        text_refuse_length("line", error);
        return NULL;
    }
    if (memchr(text.text, '\0', text.length)) {
        fail_malformed(error,
                       "the line holds a NUL byte; the text must be UTF-8, not UTF-16 or binary");
        return NULL;
    }
    size_t stop = 0;
    bool whole = false;
    g_autofree char *fault = survey_text(text, &stop);
    json_object *value = fault ? NULL : parse(text, &stop, &fault, &whole);
    if (json_object_is_type(value, json_type_object))
        return value;
    json_object_put(value);

    if (fault) {
        *position = text_position(text, *position, stop);
        fail_malformed(error, "bad JSON at column %" PRId64 ": %s", position->column, fault);
    } else {
        g_set_error_literal(error, FORMAT_ERROR, FORMAT_ERROR_MALFORMED,
                            whole || !has_at(text, text_skip_space(text, 0), "{")
                                ? "this is not a JSON object"
                                : "the JSON is incomplete: the object is never closed");
    }
    return NULL;
}
