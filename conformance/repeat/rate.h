/* How often a failure shows when its case is asked after some others. */
#ifndef REPEAT_RATE_H
#define REPEAT_RATE_H

#include "repeat/prober.h"

/* One try: the earlier cases, and then the one that is to fail. */
typedef struct {
    const Case *test;
    Symptom symptom;

    /* The earlier cases are either at hand, or places in a past. Both may be NULL. */
    const GPtrArray *cases;
    const Past *past;
    const GArray *places; /* of guint */
} Script;

typedef struct {
    int tries, shown;
    bool anew;  /* each of those tries had a process of its own */
    int calls;  /* it shows in each process after just so many tries that pass; or 0 */
    int period; /* it shows at every so many tries of a process; or 0 */
    bool heals; /* it passed in a process in which it had failed */
} Rate;

static inline bool rate_is_certain(Rate rate)
{
    return rate.shown > 0 && rate.shown == rate.tries;
}

/* How long to go on while it has not shown. */
typedef struct {
    int processes;
    int tries; /* in each */
} Patience;

/* Whether it shows at all. `shown`, which may be NULL, then gets that answer. */
bool script_shows(Prober *prober, const Script *script, Patience patience, Retry *shown);

/* Tries it until it shows, or for so long that a failure of that rate could not have hidden. If
 * time or questions run out before either, the result has no tries. */
Rate script_rule_out(Prober *prober, const Script *script, Rate rate);

Rate script_rate(Prober *prober, const Script *script, Patience patience, Retry *shown);

/* Enough to see a failure of that rate nearly always. */
Patience patience_for(Rate rate);

/* Whether it both passes and fails in so many tries of the process in hand. */
bool script_wavers(Prober *prober, const Script *script, int tries);

#endif
