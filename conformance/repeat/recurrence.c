#include "repeat/recurrence.h"

#include <string.h>

const char *recurrence_name(Recurrence recurrence)
{
    static const char *const names[] = {"not-tried", "always", "stateful", "intermittent",
                                        "unrepeated"};
    return names[recurrence];
}

const char *unsteady_cause(Recurrence recurrence, FindingKind kind)
{
    g_autofree char *cause =
        g_strconcat(recurrence_name(recurrence), ":", finding_kind_name(kind), NULL);
    return g_intern_string(cause);
}

Recurrence cause_recurrence(const char *cause)
{
    for (Recurrence each = RECURS_STATEFUL; each <= RECURS_UNREPEATED; each++) {
        const char *name = recurrence_name(each);
        if (g_str_has_prefix(cause, name) && cause[strlen(name)] == ':')
            return each;
    }
    return RECURS_UNTRIED;
}

bool recurrences_agree(Recurrence a, Recurrence b)
{
    return is_unsteady(a) && is_unsteady(b) &&
           (a == b || a == RECURS_UNREPEATED || b == RECURS_UNREPEATED);
}
