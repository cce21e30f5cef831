/* Errors, as GLib passes them. */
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

#endif
