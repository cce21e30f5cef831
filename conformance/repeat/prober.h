/* Asks a backend again and starts it anew, within what the inquest allows. */
#ifndef REPEAT_PROBER_H
#define REPEAT_PROBER_H

#include "judge/judge.h"
#include "repeat/inquest.h"

typedef struct {
    Inquest left;           /* of the whole budget */
    const Profile *profile; /* or NULL */
    bool strict;

    /* What is kept from the work in hand. */
    int64_t kept_questions;
    gint64 kept_time;

    bool fresh; /* the process has had no case */
    int restarts;
    gint64 restart_time; /* of all those */
    struct {
        int restarts;
        gint64 time;
    } forgiven; /* of those, by prober_renew_restarts */
    int unsent; /* cases in a row */
} Prober;

/* Keeps back all but one of so many equal parts of what is left. */
void prober_allot(Prober *prober, int parts);
int64_t prober_questions(const Prober *prober);
bool prober_may_ask(const Prober *prober);

/* What one takes, in microseconds. */
gint64 prober_restart_time(const Prober *prober);

/* Whether a restart takes so little time that it may be spent on a mere doubt. */
bool prober_restarts_cheaply(const Prober *prober);

/* False if the budget forbids it. The second also heeds the time that all restarts may take. */
bool prober_must_restart(Prober *prober);
bool prober_restart(Prober *prober);

/* The restarts so far no longer count towards that time. */
void prober_renew_restarts(Prober *prober);

typedef struct {
    bool asked;
    bool alone; /* it was the first case of its process */
    Answer answer;
    Verdict verdict;
} Retry;

void retry_clear(Retry *retry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Retry, retry_clear)

Retry prober_ask(Prober *prober, const Case *test, const Operation *operation);

/* The answer that a newly started backend gives more than once; a pass if it gives one. */
Retry ask_steadily(Prober *prober, const Case *test, const Operation *operation);

/* For a case whose answer does not matter. */
void prober_tell(Prober *prober, const Case *test);

/* Whether it failed with a symptom of the same kind. */
bool retry_shows(const Retry *retry, Symptom symptom);

/* Of its values and shapes, or else of how it failed. */
uint64_t answer_digest(const Answer *answer);

/* These cost the backend its process. */
static inline bool ends_process(Symptom symptom)
{
    return SYMPTOM_CRASH <= symptom && symptom <= SYMPTOM_MALFORMED;
}

#endif
