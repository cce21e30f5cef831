/* Errors, as GLib passes them, and warnings. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

/* Of input that cannot be read as what it should be. */
#define FORMAT_ERROR format_error_quark()
GQuark format_error_quark(void);

typedef enum {
    FORMAT_ERROR_MALFORMED,
    FORMAT_ERROR_LIMIT,
    FORMAT_ERROR_ENCODING,
} FormatError;

/* Sets `error`, and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same, for FORMAT_ERROR_MALFORMED. */
bool fail_malformed(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A line on standard error. After the first few, they are only said to be left out. */
void warn_user(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
