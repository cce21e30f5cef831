/* Which cases of one operator passed and failed when its waivers were written. It is what tells
 * the waived fault from a new one with the same symptom. */
#ifndef WAIVERS_BASELINE_H
#define WAIVERS_BASELINE_H

#include "findings/traits.h"
#include "waivers/id_set.h"

/* The judged cases of one operator in this run. */
typedef struct {
    const char *dialect, *op, *kin; /* interned */
    IdSet *passed, *failed;
    unsigned dtypes;
    Census passing, failing;
} Outcomes;

Outcomes *outcomes_new(const Case *test, const char *kin);
void outcomes_free(Outcomes *outcomes);
void outcomes_add(Outcomes *outcomes, const Case *test, const Traits *traits, bool failed);

typedef struct {
    const char *dialect, *op, *kin; /* interned */
    int64_t suite;                  /* the version that its generated ids belong to */
    IdSet *passed, *failed;
    json_object *spared; /* the name of a slice in which no case failed -> its cases */
} Baseline;

Baseline *baseline_of(const Outcomes *outcomes);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* For `room`, see id_set_read. */
Baseline *baseline_from_json(json_object *source, int64_t *room, GError **error);
json_object *baseline_to_json(const Baseline *baseline);

/* Takes in the cases that only an earlier one knows. */
void baseline_add_earlier(Baseline *baseline, const Baseline *earlier);

/* Whether a run is about as large as the baseline, so that it can take its place. */
bool outcomes_supersede(const Outcomes *outcomes, const Baseline *baseline);

/* Whether a run has tried every case that failed then. */
bool outcomes_retry_failures(const Outcomes *outcomes, const Baseline *baseline);

typedef enum {
    HISTORY_UNKNOWN,
    HISTORY_PASSED,
    HISTORY_FAILED,
} History;

History baseline_history(const Baseline *baseline, const char *id);

/* Adds to `ids` generated cases that passed then and that this run has left out: as many as the
 * run had cases, in its types. */
void baseline_choose_rechecks(const Baseline *baseline, const Outcomes *outcomes, GPtrArray *ids);

/* Where the cases that passed then were not tried again, a new fault can show only as a larger
 * share of failures. NULL, or that share in words, which the caller frees. `rechecked` counts
 * those that were tried besides the run's own. */
char *baseline_outgrown(const Baseline *baseline, const Outcomes *outcomes, int64_t rechecked);

#endif
