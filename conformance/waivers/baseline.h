/* Which cases of one operator passed and failed when its waivers were written. It is what tells
 * the waived fault from a new one with the same symptom. */
#ifndef WAIVERS_BASELINE_H
#define WAIVERS_BASELINE_H

#include "diagnosis/slices.h"
#include "waivers/id_set.h"

/* What became of a case, in the order in which a baseline is searched. */
typedef enum {
    HISTORY_FAILED,
    HISTORY_PASSED,
    HISTORY_DECLINED,
    HISTORY_UNKNOWN,
} History;

/* The cases of one operator in this run. */
typedef struct {
    const char *dialect, *op, *kin; /* interned */
    IdSet *cases[HISTORY_UNKNOWN];
    unsigned dtypes, computed; /* the types of all, and of those whose values were judged */
    Census passing, failing;
} Outcomes;

Outcomes *outcomes_new(const Case *test, const char *kin);
void outcomes_free(Outcomes *outcomes);
void outcomes_add(Outcomes *outcomes, const Case *test, const Traits *traits, History history);

typedef struct {
    const char *dialect, *op, *kin; /* interned */
    int64_t suite;                  /* the version that its generated ids belong to */
    IdSet *cases[HISTORY_UNKNOWN];
    unsigned computed;
    json_object *spared; /* the name of a slice in which no case failed -> its cases */
} Baseline;

/* `earlier` may be NULL. Its cases are kept, unless this run had them too. */
Baseline *baseline_of(const Outcomes *outcomes, const Baseline *earlier);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* For `room`, see id_set_read. */
Baseline *baseline_from_json(json_object *source, int64_t *room, GError **error);
json_object *baseline_to_json(const Baseline *baseline);

/* Takes in the cases that only an earlier one knows. */
void baseline_add_earlier(Baseline *baseline, const Baseline *earlier);

/* Whether a run has tried every case that failed then. */
bool outcomes_retry_failures(const Outcomes *outcomes, const Baseline *baseline);

History baseline_history(const Baseline *baseline, const char *id);

/* Whether the case has values of a type in which none were judged then. */
bool baseline_lacks_type(const Baseline *baseline, const Traits *traits);

/* Adds to `ids` generated cases with this history that the run has left out, in its types. There
 * are no more than about as many as it had. */
void baseline_choose_rechecks(const Baseline *baseline, const Outcomes *outcomes, History history,
                              GPtrArray *ids);

/* Where the cases that passed then were not tried again, a new fault can show only as a larger
 * share of failures. NULL, or that share in words, which the caller frees. `rechecked` counts
 * those that were tried besides the run's own. */
char *baseline_outgrown(const Baseline *baseline, const Outcomes *outcomes, int64_t rechecked);

#endif
