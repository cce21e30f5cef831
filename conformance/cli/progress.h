/* A status line on standard error, drawn only if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <glib.h>

typedef struct {
    gboolean shown;
    gint64 started, drawn;
} Progress;

void progress_start(Progress *progress);

/* Redraws a few times a second at most. `fraction` is negative if the total is unknown. */
void progress_update(Progress *progress, double fraction, guint64 cases, guint64 failures);

/* Replaces the line with `text`. An empty text erases it. */
void progress_say(const Progress *progress, const char *text);

#endif
