/* What it takes for a failure to come back. */
#ifndef REPEAT_RECURRENCE_H
#define REPEAT_RECURRENCE_H

#include "diagnosis/kind.h"

/* The last three are `unsteady`. */
typedef enum {
    RECURS_UNTRIED,
    RECURS_ALWAYS,
    RECURS_STATEFUL,     /* it depends on what the process was asked before */
    RECURS_INTERMITTENT, /* on chance, and perhaps on that too */
    RECURS_UNREPEATED,   /* nothing brought it back */
} Recurrence;

static inline bool is_unsteady(Recurrence recurrence)
{
    return recurrence > RECURS_ALWAYS;
}

/* "not-tried", "always", "stateful", "intermittent" or "unrepeated". */
const char *recurrence_name(Recurrence recurrence);

/* The id of an unsteady fault, such as "stateful:wrong-answer"; interned. */
const char *unsteady_cause(Recurrence recurrence, FindingKind kind);

/* What such an id says; RECURS_UNTRIED for any other. */
Recurrence cause_recurrence(const char *cause);

/* Whether two runs could give one fault these two names. */
bool recurrences_agree(Recurrence a, Recurrence b);

#endif
