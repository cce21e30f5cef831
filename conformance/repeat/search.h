/* Looks for what brings an unsteady failure back: luck, earlier cases, or both. */
#ifndef REPEAT_SEARCH_H
#define REPEAT_SEARCH_H

#include "repeat/rate.h"
#include "repeat/recurrence.h"
#include "repeat/sift.h"

typedef struct {
    Recurrence recurrence;
    const Suspect *suspect; /* whose case it started from */
    GPtrArray *earlier;     /* of Case; never NULL. It is empty where `rate` counts the calls */
    Case *test;             /* NULL if none of the suspects' cases was kept */
    bool edited;            /* these are not all cases of the run */
    Seat seat;
    Rate rate;
    Retry shown; /* unless it is unrepeated */

    /* Of the cases that its process had before. */
    guint history, replayed;
    guint too_many; /* so many of them bring it back, which is more than can be kept; or 0 */
} Showing;

void showing_clear(Showing *showing);

Script showing_script(const Showing *showing);

/* Where luck can fail any case, it hides state. Sets `needs_its_like` if the like cases just before
 * make this one fail every time, and luck alone seldom does. */
bool search_for_its_like(Prober *prober, Suspect *suspect);

/* `suspects` seem to have one fault, and the best example comes first. Unless it is `thorough`, it
 * leaves out what takes long. */
Showing search_for(Prober *prober, const GPtrArray *suspects, bool thorough);

#endif
