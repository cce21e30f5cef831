#include "waivers/held.h"

#include "base/json.h"
#include "repeat/faults.h"
#include "repeat/spool.h"

typedef struct {
    Ticket test, answer;
    bool recheck;
    Unsteadiness nature;
} Entry;

struct Held {
    Spool *spool;
    GArray *entries, *suspects; /* side by side */
};

Held *held_new(void)
{
    Held *held = g_new(Held, 1);
    *held = (Held){spool_new(), g_array_new(FALSE, FALSE, sizeof(Entry)),
                   g_array_new(FALSE, FALSE, sizeof(Suspect))};
    return held;
}

void held_free(Held *held)
{
    spool_free(held->spool);
    g_array_unref(held->entries);
    g_array_unref(held->suspects);
    g_free(held);
}

bool held_add(Held *held, const Case *test, const Answer *answer, const Diagnosis *diagnosis,
              bool recheck)
{
    g_autoptr(json_object) asked = case_to_json(test, ENCODING_BYTES);
    g_autoptr(json_object) given = answer_to_json(test->id, answer);
    Entry entry = {spool_put(held->spool, line_text(asked)),
                   spool_put(held->spool, line_text(given)), .recheck = recheck};
    if (!entry.test || !entry.answer)
        return false;
    Suspect suspect = {order_of(test->id),
                       g_intern_string(test->dialect),
                       g_intern_string(test->op),
                       diagnosis->symptom,
                       diagnosis->tier,
                       diagnosis->rank,
                       .digest = answer_digest(answer)};
    g_array_append_val(held->entries, entry);
    g_array_append_val(held->suspects, suspect);
    return true;
}

guint held_count(const Held *held)
{
    return held->entries->len;
}

static char *operator_of(const Suspect *suspect)
{
    return g_strjoin(" ", suspect->dialect, suspect->op, NULL);
}

/* Tells the entry of each suspect what its fault is, and how many of its operator that has. */
static void note_nature(const GPtrArray *suspects, Recurrence recurrence, Seat seat)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; i < suspects->len; i++) {
        g_autofree char *name = operator_of(suspects->pdata[i]);
        int64_t *count = g_hash_table_lookup(counts, name);
        if (!count)
            g_hash_table_insert(counts, g_steal_pointer(&name), count = g_new0(int64_t, 1));
        ++*count;
    }
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = suspects->pdata[i];
        g_autofree char *name = operator_of(suspect);
        ((Entry *)suspect->owner)->nature =
            (Unsteadiness){recurrence, seat, kind_of(suspect->symptom),
                           *(int64_t *)g_hash_table_lookup(counts, name)};
    }
}

static void find_natures(Held *held, Prober *prober)
{
    GArray *suspects = held->suspects;
    for (guint i = 0; i < suspects->len; i++)
        g_array_index(suspects, Suspect, i).owner = &g_array_index(held->entries, Entry, i);
    sift(prober, suspects, true);
    g_autoptr(GPtrArray) faults = unsteady_faults(prober, suspects);
    for (guint i = 0; i < faults->len; i++) {
        const UnsteadyFault *fault = faults->pdata[i];
        note_nature(fault->suspects, fault->showing.recurrence, fault->showing.seat);
    }

    /* What was not sifted may be anything, unless a steady fault is there to account for it. */
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    bool any_steady = false;
    for (guint i = 0; i < suspects->len; i++) {
        Suspect *suspect = &g_array_index(suspects, Suspect, i);
        any_steady |= !suspect->unsteady && !suspect->presumed;
        if (!suspect->unsteady && suspect->presumed)
            g_ptr_array_add(unknown, suspect);
    }
    if (!any_steady)
        note_nature(unknown, RECURS_UNREPEATED, SEAT_UNKNOWN);
}

static json_object *read_back(const Held *held, Ticket ticket)
{
    g_autofree char *text = spool_get(held->spool, ticket);
    return text ? json_tokener_parse(text) : NULL;
}

guint held_release(Held *held, const Waivers *waivers, Prober *prober, Release *release,
                   void *context)
{
    find_natures(held, prober);
    guint lost = 0;
    for (guint i = 0; i < held->entries->len; i++) {
        const Entry *entry = &g_array_index(held->entries, Entry, i);
        g_autoptr(json_object) asked = read_back(held, entry->test);
        g_autoptr(json_object) given = read_back(held, entry->answer);
        g_autoptr(Case) test = asked && given ? case_from_json(asked, NULL) : NULL;
        lost += !test;
        if (!test)
            continue;
        g_auto(Answer) answer = answer_from_json(given);
        release(context, test, &answer, entry->recheck,
                waivers_find_unsteady(waivers, test, entry->nature),
                !g_array_index(held->suspects, Suspect, i).presumed);
    }
    g_array_set_size(held->entries, 0);
    g_array_set_size(held->suspects, 0);
    return lost;
}
