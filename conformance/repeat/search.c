#include "repeat/search.h"

#include "diagnosis/oddity.h"
#include "dialects/registry.h"

enum {
    SUSPECTS_TRIED = 3,
    NEAR = 64, /* cases before the failing one */
    LONG_LUCK = 2000,
    MOST_CUTS = 120,
    CUTTING_TIME = 60 * G_USEC_PER_SEC, /* or as long as so many whole replays take */
    REPLAYS_FOR_CUTTING = 4,
    MOST_CELLS_KEPT = 1 << 23,
    CELLS_OF_A_CASE = 256, /* what its other parts take */
};

static const Patience once = {1, 1}, first_look = {3, 60}, by_process = {24, 1};

typedef struct {
    Prober *prober;
    Showing showing;
    Past past;
} Search;

void showing_clear(Showing *showing)
{
    g_clear_pointer(&showing->earlier, g_ptr_array_unref);
    g_clear_pointer(&showing->test, case_free);
    retry_clear(&showing->shown);
}

Script showing_script(const Showing *showing)
{
    return (Script){showing->test, showing->suspect->symptom, .cases = showing->earlier};
}

static Search search_new(Prober *prober, const Suspect *suspect)
{
    Past past = journal_before(prober->left.journal, suspect->order);
    return (Search){prober,
                    {RECURS_UNREPEATED, suspect,
                     g_ptr_array_new_with_free_func((GDestroyNotify)case_free),
                     suspect_case(prober, suspect), .history = past.length},
                    past};
}

static Script script_of(const Search *search, const GArray *places)
{
    return (Script){search->showing.test, search->showing.suspect->symptom, .past = &search->past,
                    .places = places};
}

/* Measures the cases as they will be reported. */
static bool conclude(Search *search, Patience patience)
{
    Showing *showing = &search->showing;
    Script script = showing_script(showing);
    retry_clear(&showing->shown);
    Rate rate = script_rate(search->prober, &script, patience, &showing->shown);
    if (rate.shown == 0) {
        showing->rate.tries += showing->earlier->len == 0 ? rate.tries : 0;
        g_ptr_array_set_size(showing->earlier, 0);
        showing->edited = false;
        return false;
    }
    /* A sequence that has to be played several times is given once, with its rate. */
    if (rate.calls > 0 && showing->earlier->len > 0)
        rate = (Rate){rate.tries * (rate.calls + 1), .shown = rate.shown};
    /* The case is known to have passed, and that was a try too. */
    if (rate_is_certain(rate) && showing->earlier->len == 0 && !rate.calls && !rate.heals)
        rate = (Rate){rate.tries + 1, rate.shown, .anew = true};
    showing->rate = rate;
    showing->recurrence = rate_is_certain(rate) ? RECURS_STATEFUL : RECURS_INTERMITTENT;
    return true;
}

typedef bool Filter(const Past *past, guint place);

/* The last so many places before the failing case that pass the filter, which may be NULL. */
static GArray *last_places(const Search *search, Filter *filter, guint most)
{
    guint count = 0, start = search->past.length;
    for (; start > 0 && count < most; start--)
        count += !filter || filter(&search->past, start - 1);
    GArray *places = g_array_sized_new(FALSE, FALSE, sizeof(guint), count);
    for (guint place = start; place < search->past.length; place++)
        if (!filter || filter(&search->past, place))
            g_array_append_val(places, place);
    return places;
}

/* Takes out ever shorter stretches for as long as it still shows. */
static void cut(Search *search, GArray *places, Patience patience, gint64 time)
{
    gint64 end = g_get_monotonic_time() + MAX(CUTTING_TIME, REPLAYS_FOR_CUTTING * time);
    int cuts = MOST_CUTS;
    for (guint size = places->len; size > 1;) {
        size = (MIN(size, places->len) + 1) / 2;
        for (guint start = 0; start < places->len && size < places->len;) {
            if (cuts-- <= 0 || g_get_monotonic_time() > end || !prober_may_ask(search->prober))
                return;
            guint count = MIN(size, places->len - start);
            g_autoptr(GArray) rest = g_array_remove_range(g_array_copy(places), start, count);
            Script script = script_of(search, rest);
            if (script_shows(search->prober, &script, patience, NULL))
                g_array_remove_range(places, start, count);
            else
                start += size;
        }
    }
}

/* A file of cases may hold no id twice, and a run may have asked one case many times. */
static bool take_cases(Search *search, const GArray *places)
{
    Showing *showing = &search->showing;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(ids, showing->test->id);
    g_ptr_array_set_size(showing->earlier, 0);
    double cells = 0;
    for (guint i = 0; i < places->len && (i < 2 || cells <= MOST_CELLS_KEPT); i++) {
        Case *earlier = past_case(&search->past, g_array_index(places, guint, i));
        if (!earlier)
            continue;
        if (g_hash_table_contains(ids, earlier->id)) {
            g_autofree char *id = earlier->id;
            earlier->id = g_strdup_printf("%s.again.%u", id, i + 1);
            showing->edited = true;
        }
        g_hash_table_add(ids, earlier->id);
        g_ptr_array_add(showing->earlier, earlier);
        cells += CELLS_OF_A_CASE + (earlier->inputs[0] && earlier->inputs[0]->data
                                        ? (double)earlier->inputs[0]->cells
                                        : 0);
    }
    return cells <= MOST_CELLS_KEPT || showing->earlier->len == places->len;
}

static Patience patience_with(const GArray *places)
{
    return (Patience){first_look.processes,
                      (int)CLAMP(LONG_LUCK / (places->len + 1) / 10, 1, (guint)first_look.tries)};
}

/* Where it needs luck as well, a cut may have failed for want of that, and so may the case alone. */
static void cut_patiently(Search *search, GArray *places)
{
    Patience patience = patience_for(search->showing.rate);
    Script alone = script_of(search, NULL);
    if (script_shows(search->prober, &alone, patience, NULL))
        g_array_set_size(places, 0);
    cut(search, places, patience, 0);
    if (places->len == search->showing.earlier->len)
        return;
    Search shorter = search_new(search->prober, search->showing.suspect);
    bool shows = take_cases(&shorter, places) &&
                 conclude(&shorter, (Patience){patience.processes + 2, patience.tries});
    showing_clear(shows ? &search->showing : &shorter.showing);
    if (shows)
        search->showing = shorter.showing;
}

/* Takes over `places`. */
static bool try_after(Search *search, GArray *taken, Patience patience)
{
    g_autoptr(GArray) places = taken;
    Showing *showing = &search->showing;
    Script script = script_of(search, places);
    gint64 began = g_get_monotonic_time();
    int64_t questions = search->prober->left.questions;
    g_auto(Retry) shown = {0};
    if (places->len == 0 || !script_shows(search->prober, &script, patience, &shown)) {
        if (places->len == search->past.length && prober_may_ask(search->prober) &&
            questions - search->prober->left.questions > places->len && !search->prober->unsent)
            showing->replayed = places->len;
        return false;
    }
    gint64 time = g_get_monotonic_time() - began;
    /* It may be the number of calls that matters, and not what they are. */
    if (places->len > LONG_LUCK / 2 && conclude(search, (Patience){1, 2 * (int)places->len + 2}))
        return true;
    cut(search, places, patience, time);
    bool kept = take_cases(search, places);
    Patience longer = patience_with(places);
    longer =
        (Patience){MAX(longer.processes, patience.processes), MAX(longer.tries, patience.tries)};
    if (kept && conclude(search, longer)) {
        if (showing->recurrence == RECURS_INTERMITTENT)
            cut_patiently(search, places);
        return true;
    }
    if (kept && prober_may_ask(search->prober))
        return false;
    /* It did show after these cases, and there is no more to be learnt. */
    if (!kept || !take_cases(search, places)) {
        g_ptr_array_set_size(showing->earlier, 0);
        showing->too_many = places->len;
    }
    showing->recurrence = RECURS_STATEFUL;
    showing->rate = (Rate){1, .shown = 1};
    showing->shown = shown;
    shown = (Retry){0};
    return true;
}

static bool try_near(Search *search)
{
    guint length = search->past.length;
    return try_after(search, last_places(search, NULL, 1), once) ||
           try_after(search, last_places(search, past_shares_instance, NEAR), once) ||
           (length > 1 && try_after(search, last_places(search, NULL, NEAR), once));
}

static bool try_far(Search *search)
{
    guint length = search->past.length;
    g_autoptr(GArray) alike = last_places(search, past_shares_operator, G_MAXUINT);
    if (length > NEAR && alike->len < length / 2 && try_after(search, g_array_ref(alike), once))
        return true;
    for (uint64_t count = NEAR; count < length;) {
        count = count * 32 < length ? count * 16 : length;
        if (try_after(search, last_places(search, NULL, (guint)count), once))
            return true;
    }
    return false;
}

static bool try_with_luck(Search *search)
{
    const guint counts[] = {3, NEAR};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        Patience in_one = {1, LONG_LUCK / (int)(counts[i] + 1) / (i ? 1 : 2)};
        if ((i == 0 || search->past.length > counts[0]) &&
            (try_after(search, last_places(search, NULL, counts[i]), in_one) ||
             try_after(search, last_places(search, NULL, counts[i]), by_process)))
            return true;
    }
    GArray *alike = last_places(search, past_shares_operator, G_MAXUINT);
    Patience patience = {(int)MIN(10 * LONG_LUCK / (alike->len + 1), 8), 1};
    if (search->past.length > NEAR)
        return try_after(search, alike, patience);
    g_array_unref(alike);
    return false;
}

static Seat seat_of(Prober *prober, const Showing *showing)
{
    enum {
        FEWEST_FOR_A_RATE = 6
    };
    if (!showing->test->instance || showing->too_many > 0)
        return SEAT_PROCESS;
    if (showing->recurrence != RECURS_STATEFUL && showing->rate.shown < FEWEST_FOR_A_RATE)
        return SEAT_UNKNOWN;
    g_autoptr(Case) test = case_copy(showing->test);
    g_clear_pointer(&test->instance, g_free);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    for (guint i = 0; i < showing->earlier->len; i++) {
        Case *copy = case_copy(showing->earlier->pdata[i]);
        g_clear_pointer(&copy->instance, g_free);
        g_ptr_array_add(earlier, copy);
    }
    Script script = {test, showing->suspect->symptom, .cases = earlier};
    Rate without = script_rule_out(prober, &script, showing->rate);
    return without.shown > 0 ? SEAT_PROCESS : without.tries > 0 ? SEAT_INSTANCE : SEAT_UNKNOWN;
}

static bool try_quickly(Search *search)
{
    if (!search->showing.test)
        return false;
    /* Under a tight budget, tries by the hundred would leave nothing for the earlier cases. */
    int64_t questions = prober_questions(search->prober);
    Patience patience = {prober_restarts_cheaply(search->prober) ? first_look.processes : 1,
                         (int)CLAMP(questions / 12, 1, first_look.tries)};
    return (search->showing.suspect->needs_its_like && try_near(search)) ||
           conclude(search, patience) || try_near(search);
}

static bool try_thoroughly(Search *search, Search *earliest)
{
    int tries = MAX(LONG_LUCK, 2 * search->prober->left.tries);
    bool tight = prober_questions(search->prober) < 2 * (int64_t)tries;
    return search->showing.test && earliest->showing.test &&
           ((!tight && conclude(search, (Patience){1, tries})) || try_far(earliest) ||
            conclude(search, by_process) || try_with_luck(search) ||
            (tight && conclude(search, (Patience){1, tries})));
}

/* A long replay is cheapest for the one that failed soonest. */
static const Suspect *earliest_of(const Prober *prober, const GPtrArray *suspects)
{
    const Suspect *earliest = suspects->pdata[0];
    guint least = G_MAXUINT;
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = suspects->pdata[i];
        Past past = journal_before(prober->left.journal, suspect->order);
        if (past.length > 0 && past.length < least && !suspect->presumed) {
            earliest = suspect;
            least = past.length;
        }
    }
    return earliest;
}

bool search_for_its_like(Prober *prober, Suspect *suspect)
{
    enum {
        SURE = 6,
        MOST_LIKE = 3
    };
    Search search = search_new(prober, suspect);
    guint count = 0;
    for (Past past = search.past; count < MOST_LIKE && past_follows_its_like(&past); past.length--)
        count++;
    g_autoptr(GArray) places = last_places(&search, NULL, count);
    Script after = script_of(&search, places), alone = script_of(&search, NULL);
    int shown = 0;
    while (search.showing.test && shown < SURE && script_shows(prober, &after, once, NULL))
        shown++;
    Rate luck = shown == SURE ? script_rate(prober, &alone, first_look, NULL) : (Rate){0};
    showing_clear(&search.showing);
    return suspect->needs_its_like = 2 * luck.shown < luck.tries;
}

Showing search_for(Prober *prober, const GPtrArray *suspects, bool thorough)
{
    Search best = search_new(prober, suspects->pdata[0]);
    bool found = try_quickly(&best);
    for (guint i = 1; !found && thorough && i < MIN(suspects->len, SUSPECTS_TRIED); i++) {
        Search other = search_new(prober, suspects->pdata[i]);
        found = try_quickly(&other);
        showing_clear(found ? &best.showing : &other.showing);
        best = found ? other : best;
    }
    if (!found && thorough) {
        Search earliest = search_new(prober, earliest_of(prober, suspects));
        bool same = earliest.showing.suspect == best.showing.suspect;
        try_thoroughly(&best, same ? &best : &earliest);
        bool is_better = earliest.showing.recurrence != RECURS_UNREPEATED;
        showing_clear(is_better ? &best.showing : &earliest.showing);
        best = is_better ? earliest : best;
    }
    if (best.showing.test)
        best.showing.seat = seat_of(prober, &best.showing);
    return best.showing;
}
