/* A ledger of all that a run is taken to have tested: what a profile claims, or the options
 * name. Whatever no judged value bears out makes the run inconclusive. */
#ifndef SUITE_PROMISES_H
#define SUITE_PROMISES_H

#include "suite/suite.h"

typedef struct Promises Promises;

/* For each case that the backend answered and that was judged, pass or fail. `values_judged` if
 * values were compared, or if the backend failed on a case that has some. One caller at a time. */
void promises_note(Promises *promises, const Case *test, bool values_judged);

/* A sorted phrase for each promise that is not met: "type int16, which the profile claims: ...".
 * The caller frees the array, which owns them. */
GPtrArray *promises_unmet(const Promises *promises);

/* Writes into a case the promises that it can meet, so that whoever judges it later is held to
 * them. */
void promises_mark(const Promises *promises, Case *test);

/* The rest is for the source of the cases. */

typedef enum {
    ORIGIN_SUITE, /* promises the selection's names and its profile's */
    ORIGIN_FILE,  /* the same, but the file narrows the profile as an option does */
    ORIGIN_MODEL, /* the selection's names; the model's nodes stand in a Roster */
    ORIGIN_IDS,   /* only the ids that are added */
} Origin;

/* The selection has only the names that the user typed. What it points to must outlive the ledger. */
Promises *promises_new(const Selection *selection, Origin origin);
void promises_free(Promises *promises);

void promises_add_id(Promises *promises, const char *id);

/* For each case that the names select, of this shard or another. One caller at a time, which may
 * run beside promises_note. The suite's other shards need not be offered. */
void promises_offer(Promises *promises, const Case *test, bool in_shard);

/* Says that the run ends before all the suite's cases were offered. */
void promises_cut_short(Promises *promises);

#endif
