#include "base/error.h"

#include <stdio.h>

#include "base/text.h"

G_DEFINE_QUARK(poolproof_format_error, format_error)

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_FILE_ERROR, G_FILE_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_malformed(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(FORMAT_ERROR, FORMAT_ERROR_MALFORMED, format, arguments));
    va_end(arguments);
    return false;
}

void warn_user(const char *format, ...)
{
    enum {
        WARNINGS_SHOWN = 20
    };
    static gint count;
    int number = g_atomic_int_get(&count) > WARNINGS_SHOWN ? G_MAXINT : g_atomic_int_add(&count, 1);
    if (number == WARNINGS_SHOWN)
        fputs("poolproof: further warnings are left out\n", stderr);
    if (number >= WARNINGS_SHOWN)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(text);
    fprintf(stderr, "poolproof: %s\n", safe);
}
