#include "repeat/recurrence.h"

#include <string.h>

#define STATEFUL_ON_INSTANCE "stateful-instance"

const char *recurrence_name(Recurrence recurrence)
{
    static const char *const names[] = {"not-tried", "always", "stateful", "intermittent",
                                        "unrepeated"};
    return names[recurrence];
}

const char *unsteady_cause(Recurrence recurrence, Seat seat, FindingKind kind)
{
    bool on_instance = recurrence == RECURS_STATEFUL && seat == SEAT_INSTANCE;
    const char *sort = on_instance ? STATEFUL_ON_INSTANCE : recurrence_name(recurrence);
    g_autofree char *cause = g_strconcat(sort, ":", finding_kind_name(kind), NULL);
    return g_intern_string(cause);
}

Seat cause_seat(const char *cause)
{
    return g_str_has_prefix(cause, STATEFUL_ON_INSTANCE ":") ? SEAT_INSTANCE : SEAT_PROCESS;
}

Recurrence cause_recurrence(const char *cause)
{
    if (cause_seat(cause) == SEAT_INSTANCE)
        return RECURS_STATEFUL;
    for (Recurrence each = RECURS_STATEFUL; each <= RECURS_UNREPEATED; each++) {
        const char *name = recurrence_name(each);
        if (g_str_has_prefix(cause, name) && cause[strlen(name)] == ':')
            return each;
    }
    return RECURS_UNTRIED;
}

bool cause_is_of_sort(const char *cause, Recurrence recurrence, Seat seat)
{
    Recurrence own = cause_recurrence(cause);
    if (!is_unsteady(own) || !is_unsteady(recurrence))
        return false;
    if (own != recurrence)
        return own == RECURS_UNREPEATED || recurrence == RECURS_UNREPEATED;
    return own != RECURS_STATEFUL || seat == SEAT_UNKNOWN || seat == cause_seat(cause);
}
