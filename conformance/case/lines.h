/* JSON Lines: one object a line. */
#ifndef CASE_LINES_H
#define CASE_LINES_H

#include <stdio.h>

#include "case/format.h"

#define LINE_MAX_BYTES (1 << 29)

/* Parses text that holds exactly one JSON object. */
json_object *line_parse(const char *text, size_t length, GError **error);

/* The object on one line, without a newline. The object owns the text. */
const char *line_text(json_object *object);

/* Writes the object and a newline, without flushing. False, with errno set, if that fails. */
bool line_write(FILE *file, json_object *object);

/* Accepts a byte order mark, CRLF, blank lines and a last line without a newline. It never reads
 * ahead of the line that it returns, so it can answer a pipe. */
typedef struct LineReader LineReader;

/* "-" is standard input. */
LineReader *line_reader_open(const char *path, GError **error);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

/* Each returns NULL at the end of the file, or NULL with an error "FILE:LINE: cause". After
 * FORMAT_ERROR_MALFORMED the next call goes on with the next line. */
json_object *line_reader_next(LineReader *reader, GError **error);
Case *line_reader_next_case(LineReader *reader, GError **error);
Result *line_reader_next_result(LineReader *reader, GError **error);

/* Puts "FILE:LINE: " of the line last read before an error's message. */
void line_reader_locate(const LineReader *reader, GError **error);

#endif
