#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

enum {
    REDRAW_MICROSECONDS = 200000
};

void progress_start(Progress *progress)
{
    *progress = (Progress){
        .shown = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .started = g_get_monotonic_time(),
    };
}

void progress_say(const Progress *progress, const char *text)
{
    if (progress->shown)
        fprintf(stderr, "\r%s\033[K", text);
}

void progress_update(Progress *progress, double fraction, guint64 cases, guint64 failures)
{
    gint64 now = progress->shown ? g_get_monotonic_time() : 0;
    if (now - progress->drawn < REDRAW_MICROSECONDS)
        return;
    progress->drawn = now;

    g_autoptr(GString) line = g_string_new(NULL);
    if (fraction >= 0)
        g_string_append_printf(line, "%3.0f%%  ", 100 * fraction);
    g_string_append_printf(line, "%" G_GUINT64_FORMAT " cases, %" G_GUINT64_FORMAT " failing, %d s",
                           cases, failures, (int)((now - progress->started) / G_USEC_PER_SEC));
    progress_say(progress, line->str);
}
