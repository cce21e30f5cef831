/* What `run` and `verify` share: the way from the options through each case to the reports. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "backend/protocol.h"
#include "cli/budget.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/report_files.h"
#include "reproduce/reproduce.h"
#include "source/source.h"

typedef struct {
    const SelectOptions *select;
    const ReportOptions *options;
    const Identity *identity;
    Target target;    /* what reproducers call; `run` sets it */
    Profile *profile; /* or NULL */
    unsigned spared;  /* the tiers below the gate */
    Waivers *waivers;
    Source *source;
    Exam *exam;
    GPtrArray *rechecks; /* ids; NULL until the source has ended */
    uint64_t strays;
    Inquest backend; /* `run` sets all of it but the limits; verify has none to ask */

    GMutex lock;    /* over what follows */
    Budget *budget; /* NULL for verify */
    guint next_recheck;
    Progress progress;
    char *abandoned;    /* why no more cases are put to the backend */
    bool partial;       /* a signal came before the last case */
    uint64_t held_back; /* cases that were not asked, since they use `unlisted` features */
    unsigned unlisted;
    uint64_t adapter_faults;
    char *first_adapter_fault;
    char **huge; /* what became of each kind's huge case; NULL without --huge */
    unsigned huge_left_out;
} Session;

/* Starts to catch signals, checks the report's files, and reads the profile and the waivers.
 * `others` ends in NULL, and lists further files that are read. */
bool session_open(Session *session, const SelectOptions *select, const ReportOptions *options,
                  const char *const *others, GError **error);

/* Opens the source, now that the backend has said what it is. */
bool session_begin(Session *session, const Identity *identity, GError **error);
void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* NULL at the end, with an error, or after Ctrl-C. */
Case *session_next(Session *session, GError **error);

/* Once the source has ended, goes on to the cases that waivers need to see pass again. False if
 * there are none. */
bool session_begin_rechecks(Session *session);

/* Notes that Ctrl-C keeps a case from being judged. */
void session_break_off(Session *session);

/* False for a case on which nothing is demanded of this backend. It is not asked. */
bool session_wants(const Session *session, const Operation *operation);

/* False for an answer that neither passes nor fails: see answer_has_other_sizes. */
bool session_can_judge(const Session *session, const Operation *operation, const Answer *answer);

/* What an answer shows of the backend's support for the case's operator and type. */
Uptake uptake_of(const Operation *operation, const Answer *answer);

/* Judges and counts a case. `answer` is NULL if there is none. Threads may share a session. */
void session_record(Session *session, const Case *test, const Operation *operation,
                    const Answer *answer);

/* The start of a command that judges as this one does: the program, `verb` and options. */
GString *session_command(const Session *session, const char *verb);

/* Counts the failures that were held for the waivers' sake, once they have been asked again. */
bool session_release_held(Session *session, GError **error);

/* Concludes the findings, asking the backend again if there is one, and writes the reports. */
ExitStatus session_finish(Session *session, Repeat repeat, GError **error);

#endif
