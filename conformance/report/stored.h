/* What a JSON report of this or an earlier release says, as far as `compare` needs it. */
#ifndef REPORT_STORED_H
#define REPORT_STORED_H

#include "base/json.h"
#include "findings/findings.h"
#include "report/tally.h"

#define REPORT_VERSION 1

/* Reports older than tiers have none. */
#define TIER_UNKNOWN TIER_COUNT

typedef struct {
    FindingKind kind;
    Tier tier;
    bool diagnosed, confirmed;
    const char *summary, *common; /* the second may be NULL */
    const char *shows, *contrast; /* each may be NULL */
    bool unsteady, anew;
    GArray *parts; /* of FindingPart; never empty */
} StoredFinding;

/* One operator in one type. */
typedef struct {
    const char *dialect, *op, *dtype; /* interned */
    Counts counts;
    bool tested;
    const char *digest; /* of its cases, or NULL */
} StoredRow;

/* Texts that are not interned belong to `document`. */
typedef struct {
    json_object *document, *profile;
    const char *backend, *backend_version; /* each may be NULL */
    const char *release, *digest, *selection;
    bool strict, partial;
    bool shows_little; /* some tier is inconclusive */
    bool has_tiers, untested_tiers[TIER_COUNT];
    char **doubts, **outgrown; /* each may be NULL */
    Counts counts;
    GArray *findings; /* of StoredFinding */
    GArray *rows;     /* of StoredRow */
    GArray *waived;   /* of FindingPart: the waivers that applied */
} StoredReport;

/* "-" is standard input. An error names the file. */
StoredReport *stored_report_read(const char *path, GError **error);
void stored_report_free(StoredReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredReport, stored_report_free)

#endif
