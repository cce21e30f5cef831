/* Text that the reports and `explain` share. The caller frees each string. */
#ifndef CONFORMANCE_REPORT_WORDING_H
#define CONFORMANCE_REPORT_WORDING_H

#include "case/case.h"

/* UTF-8 in which control characters, except newline and tab, are spelt out as "\x1b". */
char *printable(const char *text);

/* A line on standard error. After the first few, they are only said to be left out. */
void warn_user(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Like g_string_append_printf, for HTML and XML: the arguments stay text. */
void append_markup(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends a word to a shell command, quoted if it needs to be. */
void append_word(GString *command, const char *word);

/* Appends to a list that is separated by commas. */
void append_item(GString *list, const char *item);

/* "" or "s". */
const char *plural(uint64_t count);

/* "onnx MaxPool-22 kernel_shape=[2] strides=[2]". */
char *case_text(const Case *test);

/* "float32[1,1,3] 1 5 -inf": at most `limit` values, among them cell `focus`. */
char *tensor_text(const Tensor *tensor, int64_t focus, int64_t limit);

/* "[0,1,2]". */
char *cell_text(const Tensor *tensor, int64_t cell);

/* The rules of the specification, as id -> text. */
GHashTable *requirements_read(void);

#endif
