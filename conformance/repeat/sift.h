/* Tells the failures that come back whatever went before from those that do not. A case that passes
 * once is unsteady, so one process can clear many; only a failure leaves doubt. */
#ifndef REPEAT_SIFT_H
#define REPEAT_SIFT_H

#include "diagnosis/tier.h"
#include "repeat/prober.h"

/* A case that failed in the run. */
typedef struct {
    uint64_t order;
    const char *dialect, *op; /* interned */
    Symptom symptom;
    Tier tier;
    double rank;      /* the lowest makes the best example */
    uint64_t digest;  /* of the run's answer */
    const Case *test; /* NULL if only the journal has it */
    uintptr_t cohort; /* the same for those that seem to have one fault */
    void *owner;

    /* Set by sift. */
    int asked;    /* again */
    int differed; /* failures among those whose answer was not the run's */
    bool unsteady;
    bool presumed; /* its like were sifted, and it is taken to be as they are */

    bool needs_its_like; /* see search_for_its_like */
} Suspect;

/* The caller frees it. NULL if it was not kept. */
Case *suspect_case(const Prober *prober, const Suspect *suspect);

/* Asks for a sample of each cohort, and all of it where one passes. With `every` it asks for all
 * from the start. Returns whether any is unsteady. */
bool sift(Prober *prober, GArray *suspects, bool every);

#endif
