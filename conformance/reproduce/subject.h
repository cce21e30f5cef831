/* What the writers of one finding's files share. */
#ifndef REPRODUCE_SUBJECT_H
#define REPRODUCE_SUBJECT_H

#include "reproduce/allowance.h"
#include "reproduce/reproduce.h"
#include "reproduce/rule.h"

enum {
    SCRIPT_LINES = 40,
    SCRIPT_COLUMNS = 100,
};

/* Follows a file's own name near its start. */
#define REPRODUCER_MARK ", written by poolproof"

typedef struct {
    const Finding *finding;
    const Target *target;
    const Operation *operation, *reading; /* the reading that the expected result comes from */
    Allowance allowance;
    Rule rule;
    const char *stem;       /* of its files' names; safe in any text */
    const char *title;      /* one line, which may quote the backend */
    const Profile *profile; /* or NULL */
    bool strict;
} Subject;

/* Each sets `script` and perhaps `data`, or says why there can be no script. */
bool c_file_write(const Subject *subject, Reproducer *reproducer, GError **error);
/* `writer` is started if it is NULL, and is for the caller to stop. */
bool python_write(const Subject *subject, Child **writer, Reproducer *reproducer, GError **error);

/* `obstacle` says why there is no script. The case then takes its place, or goes in `data`. */
void markdown_write(const Subject *subject, const Report *report, const char *obstacle,
                    Reproducer *reproducer);

#endif
