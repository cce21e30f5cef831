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

/* Where the state of a stateful fault lives. */
typedef enum {
    SEAT_UNKNOWN,
    SEAT_PROCESS,
    SEAT_INSTANCE, /* the same cases pass without their `instance` */
} Seat;

/* The id of an unsteady fault, such as "stateful:wrong-answer"; interned. Only a stateful one's tells
 * its seat, since a rare race may seem to need an instance in one run and not in the next. */
const char *unsteady_cause(Recurrence recurrence, Seat seat, FindingKind kind);

/* What such an id says; RECURS_UNTRIED for any other. */
Recurrence cause_recurrence(const char *cause);
Seat cause_seat(const char *cause);

/* Whether two runs could find one fault to be of an id's sort and of this one. */
bool cause_is_of_sort(const char *cause, Recurrence recurrence, Seat seat);

#endif
