/* Known failures, each with a reason. docs/waivers.md has the file format. */
#ifndef CONFORMANCE_REPORT_WAIVERS_H
#define CONFORMANCE_REPORT_WAIVERS_H

#include "findings/findings.h"

typedef struct {
    json_object *source; /* owns the strings */
    const char *dialect, *op, *cause, *reason;
    json_object *attributes; /* NULL for any */
    char **dtypes;           /* NULL for any */
    uint64_t judged;         /* cases in its reach that were judged */
    uint64_t waived;
} Waiver;

/* "applied"; "stale" if no case in its reach fails that way any more; or "not-tested". */
const char *waiver_state(const Waiver *waiver);

typedef struct {
    GArray *list;            /* of Waiver */
    GHashTable *unexplained; /* what the failures that nothing waives have in common */
} Waivers;

#define WAIVERS_VERSION 1

/* Appends the waivers in a file to a list. An error says "FILE:LINE: cause". */
bool waiver_file_read(const char *path, GArray *list, GError **error);

/* `path` may be NULL, for none. */
Waivers *waivers_read(const char *path, GError **error);
void waivers_free(Waivers *waivers);

/* Takes each case that passed or failed, and tells whether a failure is waived. The caller
 * serialises calls. */
bool waivers_apply(Waivers *waivers, const Case *test, const Verdict *verdict,
                   const Diagnosis *diagnosis);

/* A file with the waivers that are not stale, and a new one for each part of each finding. */
char *waivers_render(const Waivers *waivers, const GPtrArray *findings);

#endif
