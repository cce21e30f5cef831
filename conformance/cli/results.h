/* The file that --results keeps, and that --resume goes on from. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/launch.h"
#include "cli/output.h"
#include "cli/session.h"

/* Starts as {0}. */
typedef struct {
    Output output;       /* its file is NULL if nothing is kept */
    GHashTable *resumed; /* id -> the Uptake of its stored answer; or NULL */
} Results;

/* Before the backend starts: fails if the file cannot serve. */
bool results_open(Results *results, const ReportOptions *options, GError **error);

/* Once the session has begun. With --resume, it judges the stored answers first. Their files stay
 * as they are if it fails. */
bool results_begin(Results *results, Session *session, const LaunchOptions *launch, GError **error);

/* Whether the case was judged from a stored answer. */
bool results_resumed(const Results *results, const Case *test, Uptake *uptake);

/* The line that keeps an answer, and the writing of it, which the caller serialises. */
json_object *results_line(const Case *test, const Answer *answer);
bool results_write(Results *results, json_object *line, GError **error);

void results_clear(Results *results);

#endif
