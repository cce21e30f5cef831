#include "repeat/faults.h"

#include "dialects/registry.h"

enum {
    TRIES_FOR_LUCK = 120,
    SUSPECTS_FOR_LUCK = 2,
    MOST_PIECES_TRIED = 64,
    SUSPECTS_FOR_STATE = 6,
    RESTARTS_FOR_STATE = 32, /* half as many if they are slow */
    MOST_THOROUGH_SEARCHES = 3,
    MOST_SEARCHES_IN_VAIN = 2, /* of pieces that look alike */
    MOST_SEARCHES = 12,
};

/* The failures of one kind and operator that stood alike in their processes. */
typedef struct {
    GPtrArray *suspects; /* the best example first */
    bool has_instance, follows_its_like;
    bool wavers; /* within one process */
    bool searched, came_back;
    UnsteadyFault *fault;
} Piece;

static const Suspect *first_of(const Piece *piece)
{
    return piece->suspects->pdata[0];
}

static void piece_free(void *piece)
{
    g_ptr_array_unref(((Piece *)piece)->suspects);
    g_free(piece);
}

static void fault_free(void *data)
{
    UnsteadyFault *fault = data;
    g_ptr_array_unref(fault->suspects);
    showing_clear(&fault->showing);
    g_free(fault);
}

static int compare_examples(const void *left, const void *right)
{
    const Suspect *a = *(const Suspect *const *)left, *b = *(const Suspect *const *)right;
    if (a->presumed != b->presumed)
        return a->presumed ? 1 : -1;
    if (a->tier != b->tier)
        return a->tier < b->tier ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static int compare_pieces(const void *left, const void *right)
{
    const Piece *a = *(const Piece *const *)left, *b = *(const Piece *const *)right;
    if (first_of(a)->tier != first_of(b)->tier)
        return first_of(a)->tier < first_of(b)->tier ? -1 : 1;
    if (a->suspects->len != b->suspects->len)
        return a->suspects->len > b->suspects->len ? -1 : 1;
    return compare_examples(a->suspects->pdata, b->suspects->pdata);
}

static GPtrArray *pieces_of(const Prober *prober, GArray *suspects)
{
    GPtrArray *pieces = g_ptr_array_new_with_free_func(piece_free);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < suspects->len; i++) {
        Suspect *suspect = &g_array_index(suspects, Suspect, i);
        if (!suspect->unsteady)
            continue;
        Past past = journal_before(prober->left.journal, suspect->order);
        g_autofree char *name =
            g_strdup_printf("%d %s %s %d %d", kind_of(suspect->symptom), suspect->dialect,
                            suspect->op, past_follows_its_like(&past), past_has_instance(&past));
        Piece *piece = g_hash_table_lookup(named, name);
        if (!piece) {
            piece = g_new(Piece, 1);
            *piece = (Piece){g_ptr_array_new(), past_has_instance(&past),
                             .follows_its_like = past_follows_its_like(&past)};
            g_ptr_array_add(pieces, piece);
            g_hash_table_insert(named, g_steal_pointer(&name), piece);
        }
        g_ptr_array_add(piece->suspects, suspect);
    }
    for (guint i = 0; i < pieces->len; i++)
        g_ptr_array_sort(((Piece *)pieces->pdata[i])->suspects, compare_examples);
    g_ptr_array_sort(pieces, compare_pieces);
    return pieces;
}

static bool wavers(Prober *prober, const Piece *piece)
{
    const GPtrArray *suspects = piece->suspects;
    bool found = false;
    int tries = (int)MIN(prober_questions(prober) / 16, TRIES_FOR_LUCK);
    for (guint i = 0; !found && i < MIN(suspects->len, SUSPECTS_FOR_LUCK); i++) {
        const Suspect *suspect = suspects->pdata[i == 0 ? 0 : suspects->len - 1];
        g_autoptr(Case) test = suspect_case(prober, suspect);
        found = test && script_wavers(prober, &(Script){test, .symptom = suspect->symptom}, tries);
    }
    return found;
}

/* Makes such a suspect the piece's example, if there is one. */
static bool has_state_beside_luck(Prober *prober, Piece *piece, int *restarts)
{
    GPtrArray *suspects = piece->suspects;
    guint count = piece->follows_its_like ? MIN(suspects->len, SUSPECTS_FOR_STATE) : 0;
    for (guint i = 0; i<count && * restarts> 0; i++) {
        guint place = i * suspects->len / count;
        int before = prober->restarts;
        bool found = search_for_its_like(prober, suspects->pdata[place]);
        *restarts -= prober->restarts - before;
        if (found) {
            g_ptr_array_insert(suspects, 0, g_ptr_array_steal_index(suspects, place));
            return true;
        }
    }
    return false;
}

static bool share_an_operator(const UnsteadyFault *fault, const Suspect *suspect)
{
    for (guint i = 0; i < fault->suspects->len; i++) {
        const Suspect *own = fault->suspects->pdata[i];
        if (own->op == suspect->op && own->dialect == suspect->dialect)
            return true;
    }
    return false;
}

/* A stale size may give a wrong value on one case and a stray write on the next. */
static bool is_near(const UnsteadyFault *fault, const Piece *piece)
{
    return kind_of(fault->showing.suspect->symptom) == kind_of(first_of(piece)->symptom) ||
           share_an_operator(fault, first_of(piece));
}

/* The fault of an earlier piece that nothing tells from this one, short of a search. */
static UnsteadyFault *fault_of_like(const GPtrArray *pieces, guint place)
{
    const Piece *piece = pieces->pdata[place];
    int in_vain = 0;
    for (guint i = 0; i < place; i++) {
        const Piece *other = pieces->pdata[i];
        bool stood_alike = other->has_instance == piece->has_instance &&
                           other->follows_its_like == piece->follows_its_like;
        if (other->searched && other->wavers == piece->wavers && (stood_alike || piece->wavers) &&
            kind_of(first_of(other)->symptom) == kind_of(first_of(piece)->symptom) &&
            (other->came_back || ++in_vain == MOST_SEARCHES_IN_VAIN))
            return other->fault;
    }
    return NULL;
}

static bool needs_instance(const Showing *showing)
{
    return showing->recurrence == RECURS_STATEFUL && showing->seat == SEAT_INSTANCE;
}

static bool are_of_one_sort(const Showing *a, const Showing *b)
{
    return a->recurrence == b->recurrence && (needs_instance(a) == needs_instance(b) ||
                                              a->seat == SEAT_UNKNOWN || b->seat == SEAT_UNKNOWN);
}

static UnsteadyFault *fault_with(const GPtrArray *faults, const Piece *piece,
                                 const Showing *showing)
{
    for (guint i = 0; i < faults->len; i++) {
        UnsteadyFault *fault = faults->pdata[i];
        const Showing *known = &fault->showing;
        bool unknown =
            known->recurrence == RECURS_UNREPEATED || showing->recurrence == RECURS_UNREPEATED;
        if (is_near(fault, piece) && (unknown || are_of_one_sort(known, showing)))
            return fault;
    }
    return NULL;
}

/* Takes over the showing. */
static UnsteadyFault *settle(GPtrArray *faults, const Piece *piece, Showing showing)
{
    UnsteadyFault *fault = fault_with(faults, piece, &showing);
    if (!fault) {
        fault = g_new(UnsteadyFault, 1);
        *fault = (UnsteadyFault){g_ptr_array_new(), showing};
        g_ptr_array_add(faults, fault);
    } else if (fault->showing.recurrence == RECURS_UNREPEATED &&
               showing.recurrence != RECURS_UNREPEATED) {
        showing_clear(&fault->showing);
        fault->showing = showing;
    } else {
        showing_clear(&showing);
    }
    return fault;
}

static bool is_explained_nearby(const GPtrArray *faults, const Piece *piece)
{
    for (guint i = 0; i < faults->len; i++) {
        const UnsteadyFault *fault = faults->pdata[i];
        if (is_near(fault, piece) && fault->showing.recurrence != RECURS_UNREPEATED &&
            (piece->has_instance || !needs_instance(&fault->showing)) &&
            share_an_operator(fault, first_of(piece)))
            return true;
    }
    return false;
}

/* Pieces come by harm, so one that links two faults may come after both. */
static void join_linked(GPtrArray *faults)
{
    for (guint i = faults->len; i-- > 0;) {
        const UnsteadyFault *later = faults->pdata[i];
        for (guint j = 0; j < i; j++) {
            UnsteadyFault *fault = faults->pdata[j];
            bool linked = false;
            for (guint k = 0; !linked && k < later->suspects->len; k += 1 + k / 16)
                linked = share_an_operator(fault, later->suspects->pdata[k]);
            if (!linked || !are_of_one_sort(&fault->showing, &later->showing))
                continue;
            g_ptr_array_extend(fault->suspects, later->suspects, NULL, NULL);
            g_ptr_array_remove_index(faults, i);
            break;
        }
    }
}

GPtrArray *unsteady_faults(Prober *prober, GArray *suspects)
{
    g_autoptr(GPtrArray) pieces = pieces_of(prober, suspects);
    GPtrArray *faults = g_ptr_array_new_with_free_func(fault_free);
    int searches = 0, thorough_ones = 0;
    /* Many steady findings must not leave a slow backend none for these. */
    prober_renew_restarts(prober);
    int for_state = RESTARTS_FOR_STATE / (prober_restarts_cheaply(prober) ? 1 : 2);
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = pieces->pdata[i];
        const Piece *first = pieces->pdata[0];
        piece->wavers = (i < MOST_PIECES_TRIED ? wavers(prober, piece) : first->wavers) &&
                        !has_state_beside_luck(prober, piece, &for_state);
        piece->fault = fault_of_like(pieces, i);
        if (!piece->fault) {
            int64_t kept = prober->kept_questions;
            if (searches++ >= MOST_SEARCHES)
                prober->kept_questions = INT64_MAX;
            bool thorough =
                thorough_ones < MOST_THOROUGH_SEARCHES && !is_explained_nearby(faults, piece);
            Showing showing = search_for(prober, piece->suspects, thorough);
            prober->kept_questions = kept;
            piece->searched = true;
            piece->came_back = showing.recurrence != RECURS_UNREPEATED;
            thorough_ones += thorough && !piece->came_back;
            piece->wavers |= showing.recurrence == RECURS_INTERMITTENT && !showing.rate.anew &&
                             showing.earlier->len == 0;
            piece->fault = settle(faults, piece, showing);
        }
        g_ptr_array_extend(piece->fault->suspects, piece->suspects, NULL, NULL);
    }
    join_linked(faults);
    return faults;
}
