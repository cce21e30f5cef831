/* JSON text. json-c parses it; this finds where a value ends, and what json-c would misread. */
#ifndef BASE_JSON_SYNTAX_H
#define BASE_JSON_SYNTAX_H

#include "base/json.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *text;
    size_t length;
    bool lenient; /* comments, trailing commas and single quotes pass, as in a file kept by hand */
} Text;

/* Where the string, number, comment or single character at `start` ends. */
size_t text_token_end(Text text, size_t start);

/* The first place from `start` on that is not white space, a byte order mark or a comment. */
size_t text_skip_space(Text text, size_t start);

/* Moves from `start` over tokens, counting brackets in `depth`, until that is 0 or the text ends. */
size_t text_close_brackets(Text text, size_t start, int64_t *depth);

/* Both count from 1, the column in bytes. */
typedef struct {
    int64_t line, column;
} Position;

/* The position of `offset`, in a text that begins at `start`. */
Position text_position(Text text, Position start, size_t offset);

/* Parses a text that holds exactly one JSON object and begins at `position`. On an error, that
 * moves to the fault. */
json_object *text_parse(Text text, Position *position, GError **error);

/* False, with the cause, if a file that starts with this text is compressed or is UTF-16. */
bool text_check_encoding(Text head, GError **error);

/* Sets the error of a text past CAP_LINE. */
void text_refuse_length(const char *what, GError **error);

#endif
