/* How the findings of two reports differ. docs/reports.md has the rules. */
#ifndef REPORT_CHANGES_H
#define REPORT_CHANGES_H

#include "report/stored.h"

typedef enum {
    CHANGE_NEW,
    CHANGE_WORSE, /* known, but in another operator or of a worse tier */
    CHANGE_PERHAPS_NEW,
    CHANGE_FIXED,
    CHANGE_PARTLY_FIXED,
    CHANGE_NOT_SEEN, /* gone from the report, which does not show that it is fixed */
    CHANGE_NONE,
    CHANGE_KINDS,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const StoredFinding *finding; /* of the newer report, unless only the older has it */
    char *note;                   /* why, or NULL */
} Change;

/* A GArray of Change, which points into the reports. */
GArray *changes_between(const StoredReport *older, const StoredReport *newer);

/* Why the newer report could lack a finding that is new; NULL if there is no such doubt. */
const char *changes_doubt(const StoredReport *older, const StoredReport *newer);

#endif
