/* What `run` and `verify` share: the REPORT options, judging each answer, writing the reports. */
#ifndef CONFORMANCE_CLI_SESSION_H
#define CONFORMANCE_CLI_SESSION_H

#include "backend/protocol.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/source.h"
#include "report/report.h"

/* As typed. Any pointer may be NULL. */
typedef struct {
    char *json, *junit, *html;
    char *waivers, *write_waivers;
    gboolean strict, verbose;
} ReportOptions;

void report_options_add(ReportOptions *options, GOptionContext *context);
void report_options_clear(ReportOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportOptions, report_options_clear)

typedef struct {
    const SelectOptions *select;
    const ReportOptions *options;
    const Identity *identity;
    Profile *profile; /* or NULL */
    Waivers *waivers;
    Source *source;

    GMutex lock; /* over what follows, and the waivers */
    Tally *tally;
    Findings *findings;
    Progress progress;
    char *abandoned; /* why no more cases are put to the backend */
    bool partial;    /* Ctrl-C came before the last case */
} Session;

/* Reads the profile and the waivers, and makes sure that the reports can be written without
 * replacing a file that is read, or each other. `others` ends in NULL, and lists further files. */
bool session_open(Session *session, const SelectOptions *select, const ReportOptions *options,
                  const char *const *others, GError **error);

/* Opens the source, now that the backend has said what it is, and starts to catch Ctrl-C. */
bool session_begin(Session *session, const Identity *identity, GError **error);
void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* NULL at the end, with an error, or after Ctrl-C. */
Case *session_next(Session *session, GError **error);

/* Notes that Ctrl-C keeps a case from being judged. */
void session_break_off(Session *session);

/* False for a case on which nothing is demanded of this backend. It is not asked. */
bool session_wants(const Session *session, const Operation *operation);

/* Judges and counts a case. `answer` is NULL if there is none. Threads may share a session. */
void session_record(Session *session, const Case *test, const Operation *operation,
                    const Answer *answer);

/* The start of a command that judges as this one does: the program, `verb` and options. */
GString *session_command(const Session *session, const char *verb);

/* Concludes the findings, shrinking them if `ask` is not NULL, and writes the reports. */
ExitStatus session_finish(Session *session, Repeat repeat, Ask ask, void *backend, GError **error);

#endif
