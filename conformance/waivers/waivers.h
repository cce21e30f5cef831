/* Known failures, each with a reason. docs/waivers.md has the rules and the file format. */
#ifndef WAIVERS_WAIVERS_H
#define WAIVERS_WAIVERS_H

#include "findings/findings.h"
#include "waivers/baseline.h"

#define WAIVERS_VERSION 2

typedef struct {
    json_object *source;   /* owns the strings */
    char *comments, *text; /* as the file has them, to be written back */
    const char *dialect, *op, *cause, *reason;
    json_object *attributes; /* NULL for any */
    char **dtypes;           /* NULL for any */

    uint64_t judged; /* cases in its reach that were judged */
    uint64_t waived;
    bool matched;   /* by a failure, waived or not */
    bool too_broad; /* it alone waived a case, with nothing to show that it is the known failure */
} Waiver;

/* What a file holds. Keys are "DIALECT OP". */
typedef struct {
    GArray *list;           /* of Waiver */
    GTree *baselines;       /* key -> Baseline */
    json_object *notes;     /* the document's other keys */
    GString *last_comments; /* that no waiver follows */
} WaiverFile;

/* `path` may be NULL, for none. An error says "FILE:LINE: cause". */
WaiverFile *waiver_file_read(const char *path, GError **error);
void waiver_file_free(WaiverFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WaiverFile, waiver_file_free)

/* The baseline of an operator, or NULL. */
Baseline *waiver_file_baseline(const WaiverFile *file, const char *dialect, const char *op);

typedef struct {
    WaiverFile *applied;
    WaiverFile *replaced; /* what else the file to be written holds; NULL if none is written */

    GTree *operators;      /* key -> Standing */
    GHashTable *uncovered; /* "DIALECT OP CAUSE", of the failures that need a new waiver */
    GTree *lent;           /* text -> a new waiver, for failures that a related one covered */
    uint64_t regressions;  /* failures that a waiver would cover, but for the baseline */
    uint64_t lapsed;       /* cases that passed before, and are declined */
    uint64_t unsure;       /* failures that were taken for an unsteady fault, but not asked again */
    bool in_one_order;     /* the run gives all its cases to one backend, in the usual order */
} Waivers;

/* How an operator fared in this run. */
typedef struct {
    Outcomes *outcomes;
    bool on_trust; /* a case that its baseline does not know was waived */
    bool on_loan;  /* and by a waiver that was not written for it */
    bool unwaived; /* some failure was not waived */
    int64_t rechecked;
} Standing;

/* Takes over both files. */
Waivers *waivers_new(WaiverFile *applied, WaiverFile *replaced);
void waivers_free(Waivers *waivers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Waivers, waivers_free)

/* Takes each case that passed or failed, and tells whether a failure is waived. The caller
 * serialises calls. */
bool waivers_apply(Waivers *waivers, const Case *test, const Diagnosis *diagnosis);

/* Whether a failure must be asked again first: no other waiver covers it, and one for an unsteady
 * fault may. */
bool waivers_need_retrial(const Waivers *waivers, const Case *test, const Diagnosis *diagnosis);

/* What asking it again showed. */
typedef struct {
    Recurrence recurrence;
    Seat seat;
    FindingKind kind;
    int64_t failures; /* of its fault, in its operator */
} Unsteadiness;

/* The waiver that covers such a failure, or NULL. */
Waiver *waivers_find_unsteady(const Waivers *waivers, const Case *test, Unsteadiness nature);

/* In the place of waivers_apply. */
void waivers_apply_unsteady(Waivers *waivers, Waiver *waiver, const Case *test,
                            const Diagnosis *diagnosis, bool sure);

/* Takes each case that the backend declined. */
void waivers_note_declined(Waivers *waivers, const Case *test, const Diagnosis *diagnosis);

/* "applied"; "stale" if no case in its reach fails that way any more; or "not-tested". */
const char *waiver_state(const Waivers *waivers, const Waiver *waiver);

/* NULL if the run had no case of the operator, or needs no record of it. */
Standing *waivers_standing(const Waivers *waivers, const char *dialect, const char *op);

/* After the last case: the ids of cases that must fare as before for the waivers to hold. The
 * caller frees the array. */
GPtrArray *waivers_rechecks(const Waivers *waivers);

/* Takes each of those that was judged. False if it has to join the run, as a failure. */
bool waivers_recheck(Waivers *waivers, const Case *test, const Diagnosis *diagnosis);

/* A sentence for each operator that fails more than its waivers were written for. */
char **waivers_outgrown(const Waivers *waivers);

/* The file to be written: the waivers that were read, a new one for each part of a finding that
 * they do not cover, and the baselines. */
char *waivers_render(const Waivers *waivers, const GPtrArray *findings);

#endif
