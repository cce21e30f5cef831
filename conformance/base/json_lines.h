/* Files of JSON objects. We write one a line, and read them however they are laid out. */
#ifndef BASE_JSON_LINES_H
#define BASE_JSON_LINES_H

#include <stdio.h>

#include "base/json_syntax.h"

/* Parses text that holds exactly one JSON object. */
json_object *line_parse(const char *text, size_t length, GError **error);

/* Writes the object and a newline, without flushing. False, with errno set, if that fails. */
bool line_write(FILE *file, json_object *object);

/* Objects may span lines, share one, or stand in an array; a byte order mark, CRLF, blank lines and
 * a last line without a newline are accepted. The reader never reads past the line on which a whole
 * object ends, so it can answer a pipe. */
typedef struct LineReader LineReader;

/* "-" is standard input. */
LineReader *line_reader_open(const char *path, GError **error);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

/* Returns NULL at the end of the file, or NULL with an error "FILE:LINE: cause". After
 * FORMAT_ERROR_MALFORMED the next call goes on behind the fault. */
json_object *line_reader_next(LineReader *reader, GError **error);

/* The text that the last call took, whole or not. It lasts until the next. */
Text line_reader_taken(const LineReader *reader);

/* "FILE:LINE" where that text starts; the caller frees it. */
char *line_reader_place(const LineReader *reader);

/* Puts that place before an error's message. */
void line_reader_locate(const LineReader *reader, GError **error);

#endif
