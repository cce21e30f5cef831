/* A backend that can be asked again, and how much may be asked of it. */
#ifndef REPEAT_INQUEST_H
#define REPEAT_INQUEST_H

#include "case/answer.h"
#include "repeat/journal.h"

/* Puts a case to the backend again. What may not or cannot be sent is declined without a reason. */
typedef Answer (*Ask)(void *backend, const Case *test);

typedef struct {
    Ask ask;
    void *backend;
    bool shrinks;
    int64_t questions; /* INT64_MAX for no limit */
    gint64 deadline;   /* in g_get_monotonic_time; G_MAXINT64 for none */

    /* Makes the backend forget all its cases, as a new process would. NULL if it keeps no state
     * and leaves nothing to chance: no finding is then tried again. */
    void (*restart)(void *backend);
    Journal *journal;  /* of the run's own cases; or NULL */
    gint64 start_time; /* what a new process takes to start, in microseconds */
    gint64 timeout;    /* of one case, likewise; 0 for none */
    int tries;         /* the run itself asked each case up to so often */
} Inquest;

#define INQUEST_UNLIMITED(ask, backend)                                                            \
    (&(Inquest){ask, backend, true, INT64_MAX, .deadline = G_MAXINT64})

#endif
