/* Within a lane, the next case is the candidate that adds most to what its operator's cases have
 * covered: facets, and pairs of them. All arithmetic is in integers, so every machine agrees. */
#include "suite/order.h"

#include <math.h>

#include "suite/facets.h"

enum {
    /* A lane looks at so many candidates before its first turn, and so many more at each. */
    FIRST_CANDIDATES = 16,
    CANDIDATES_A_TURN = 4,
    /* After so many cases of an operator little is new, and choosing stops. */
    CHOSEN_CASES = 400,

    FACET_WORTH = 24,    /* in pairs */
    REFUSAL_WORTH = 400, /* that an operator refuses at all, which is no pair of facets */
    SHAPE_DISCOUNT = 4,  /* a case without values tests less of the backend */
    CHEAP_CELLS = 4096,
    MOST_KNOWN_FACETS = 2048, /* of an operator; further ones share their numbers */

    FREE_DECLINES = 3,
    MOST_DOUBLINGS = 16,
};

#define TURN_LENGTH (UINT64_C(1) << 24)

typedef struct {
    GHashTable *numbers; /* facet -> its number */
    GByteArray *times;   /* that each pair of numbers was covered, as a triangle */
    unsigned lanes, chosen;
    unsigned refusals; /* covered, counted like `times` */
} Coverage;

typedef struct {
    uint64_t place;
    uint64_t worth; /* when it was last weighed; it can only have fallen since */
    unsigned price;
    bool invalid;
    int count;
    uint16_t numbers[MAX_FACETS]; /* rising */
} Candidate;

typedef struct {
    uint64_t first, count, taken;
    uint64_t turn_length;
} Series;

typedef struct {
    Coverage *coverage;
    unsigned rank; /* among its operator's lanes */
    GArray *series, *candidates;
    uint64_t places, turns;
    uint64_t due; /* the lane with the least goes next */
    unsigned declines;
    bool reached, taken_up, ended;
} Lane;

struct Order {
    CaseAt *case_at;
    const void *cases;
    GHashTable *coverages, *by_name;
    GPtrArray *lanes;
    bool keeps_series;
};

static void coverage_free(void *data)
{
    Coverage *coverage = data;
    g_hash_table_unref(coverage->numbers);
    g_byte_array_unref(coverage->times);
    g_free(coverage);
}

static void lane_free(void *data)
{
    Lane *lane = data;
    g_array_unref(lane->series);
    g_array_unref(lane->candidates);
    g_free(lane);
}

Order *order_new(CaseAt *case_at, const void *cases)
{
    Order *order = g_new(Order, 1);
    *order = (Order){case_at,
                     cases,
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, coverage_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_ptr_array_new_with_free_func(lane_free),
                     false};
    return order;
}

void order_free(Order *order)
{
    g_hash_table_unref(order->coverages);
    g_hash_table_unref(order->by_name);
    g_ptr_array_unref(order->lanes);
    g_free(order);
}

static char *lane_key(LaneName name)
{
    return g_strjoin(" ", name.dialect, name.op, name.part, NULL);
}

static Coverage *coverage_for(Order *order, LaneName name)
{
    g_autofree char *key = g_strjoin(" ", name.dialect, name.op, NULL);
    Coverage *coverage = g_hash_table_lookup(order->coverages, key);
    if (coverage)
        return coverage;
    coverage = g_new(Coverage, 1);
    *coverage =
        (Coverage){.numbers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
                   .times = g_byte_array_new()};
    g_hash_table_insert(order->coverages, g_steal_pointer(&key), coverage);
    return coverage;
}

/* Turns go by the square root of size: more for what the suite has more of, yet some for all. */
static uint64_t turn_length(uint64_t places)
{
    return TURN_LENGTH / (uint64_t)sqrt((double)places);
}

void order_add(Order *order, LaneName name, uint64_t first, uint64_t count)
{
    if (count == 0)
        return;
    g_autofree char *key = lane_key(name);
    Lane *lane = g_hash_table_lookup(order->by_name, key);
    if (!lane) {
        Coverage *coverage = coverage_for(order, name);
        lane = g_new(Lane, 1);
        *lane = (Lane){coverage, coverage->lanes++, g_array_new(FALSE, FALSE, sizeof(Series)),
                       .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate))};
        g_ptr_array_add(order->lanes, lane);
        g_hash_table_insert(order->by_name, g_steal_pointer(&key), lane);
    }
    Series series = {first, count, 0, turn_length(count)};
    g_array_append_val(lane->series, series);
    lane->places += count;
}

void order_keep_series(Order *order)
{
    order->keeps_series = true;
}

/* Takes from a lane's series by turns. */
static bool draw_place(Lane *lane, uint64_t *place)
{
    Series *next = NULL;
    for (guint i = 0; i < lane->series->len; i++) {
        Series *series = &g_array_index(lane->series, Series, i);
        if (series->taken < series->count &&
            (!next || (2 * series->taken + 1) * series->turn_length <
                          (2 * next->taken + 1) * next->turn_length))
            next = series;
    }
    if (next)
        *place = next->first + next->taken++;
    return next;
}

static guint row_start(guint number)
{
    return number * (number + 1) / 2;
}

static uint16_t facet_number(Coverage *coverage, uint64_t facet)
{
    const guint *known = g_hash_table_lookup(coverage->numbers, &facet);
    guint count = g_hash_table_size(coverage->numbers);
    if (known || count == MOST_KNOWN_FACETS)
        return (uint16_t)(known ? *known : facet % MOST_KNOWN_FACETS);
    g_hash_table_insert(coverage->numbers, g_memdup2(&facet, sizeof facet),
                        g_memdup2(&count, sizeof count));
    g_byte_array_set_size(coverage->times, row_start(count + 1));
    memset(coverage->times->data + row_start(count), 0, count + 1);
    return (uint16_t)count;
}

static int compare_numbers(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static Candidate candidate_of(Coverage *coverage, const Case *test, uint64_t place)
{
    Facets facets = facets_of(test);
    Candidate candidate = {place, UINT64_MAX,
                           .price = 4 + g_bit_storage((gulong)(facets.cells / CHEAP_CELLS)),
                           .invalid = facets.invalid};
    /* The later cases of a sequence cover little, but nothing else shows what they do. */
    candidate.price = candidate.price * (facets.cases + 3) / 4;
    if (!facets.computes && !facets.invalid)
        candidate.price *= SHAPE_DISCOUNT;
    uint16_t numbers[MAX_FACETS];
    for (int i = 0; i < facets.count; i++)
        numbers[i] = facet_number(coverage, facets.of[i]);
    qsort(numbers, (size_t)facets.count, sizeof *numbers, compare_numbers);
    for (int i = 0; i < facets.count; i++)
        if (i == 0 || numbers[i] != numbers[i - 1])
            candidate.numbers[candidate.count++] = numbers[i];
    return candidate;
}

/* To meet a fault is not always to show it, so a second and a third case are worth something. */
static const uint16_t worth_after[] = {1024, 256, 114, 64, 41, 28, 21, 16, 13, 10, 8, 7, 6, 5, 0};

static void weigh(const Coverage *coverage, Candidate *candidate)
{
    uint64_t worth =
        candidate->invalid ? (uint64_t)REFUSAL_WORTH * worth_after[coverage->refusals] : 0;
    for (int i = 0; i < candidate->count; i++) {
        const guint8 *row = coverage->times->data + row_start(candidate->numbers[i]);
        worth += (uint64_t)FACET_WORTH * worth_after[row[candidate->numbers[i]]];
        for (int j = 0; j < i; j++)
            worth += worth_after[row[candidate->numbers[j]]];
    }
    candidate->worth = worth / candidate->price;
}

static void cover(Coverage *coverage, const Candidate *candidate)
{
    for (int i = 0; i < candidate->count; i++) {
        guint8 *row = coverage->times->data + row_start(candidate->numbers[i]);
        for (int j = 0; j <= i; j++)
            row[candidate->numbers[j]] += worth_after[row[candidate->numbers[j]]] > 0;
    }
    coverage->refusals += candidate->invalid && worth_after[coverage->refusals] > 0;
    coverage->chosen++;
}

static guint best_candidate(const Lane *lane)
{
    Candidate *candidates = &g_array_index(lane->candidates, Candidate, 0);
    guint best = 0;
    for (guint i = 0; i < lane->candidates->len; i++) {
        if (i > 0 && candidates[i].worth <= candidates[best].worth)
            continue;
        weigh(lane->coverage, &candidates[i]);
        if (candidates[i].worth > candidates[best].worth)
            best = i;
    }
    return best;
}

static void find_candidates(const Order *order, Lane *lane)
{
    guint wanted = lane->candidates->len + (lane->turns ? CANDIDATES_A_TURN : FIRST_CANDIDATES);
    for (uint64_t place = 0; lane->candidates->len < wanted && draw_place(lane, &place);) {
        g_autoptr(Case) test = order->case_at(order->cases, place);
        if (!test)
            continue;
        Candidate candidate = candidate_of(lane->coverage, test, place);
        g_array_append_val(lane->candidates, candidate);
    }
}

static bool next_of_lane(const Order *order, Lane *lane, uint64_t *place)
{
    bool chooses = !order->keeps_series && lane->coverage->chosen < CHOSEN_CASES;
    if (chooses)
        find_candidates(order, lane);
    if (lane->candidates->len == 0)
        return draw_place(lane, place);
    guint best = chooses ? best_candidate(lane) : 0;
    const Candidate *candidate = &g_array_index(lane->candidates, Candidate, best);
    *place = candidate->place;
    if (chooses)
        cover(lane->coverage, candidate);
    g_array_remove_index(lane->candidates, best);
    return true;
}

static void schedule(Lane *lane)
{
    uint64_t turns = lane->turns;
    if (!lane->taken_up && lane->declines > FREE_DECLINES)
        turns += UINT64_C(1) << MIN(lane->declines - FREE_DECLINES, MOST_DOUBLINGS);
    lane->due = turns * turn_length(lane->places);
}

bool order_next(Order *order, uint64_t *place)
{
    for (;;) {
        Lane *next = NULL;
        for (guint i = 0; i < order->lanes->len; i++) {
            Lane *lane = order->lanes->pdata[i];
            if (!lane->ended && (!next || lane->due < next->due ||
                                 (lane->due == next->due && lane->rank < next->rank)))
                next = lane;
        }
        if (!next)
            return false;
        next->ended = !next_of_lane(order, next, place);
        if (next->ended)
            continue;
        next->turns++;
        schedule(next);
        return true;
    }
}

void order_note(Order *order, LaneName name, Uptake uptake)
{
    g_autofree char *key = lane_key(name);
    Lane *lane = g_hash_table_lookup(order->by_name, key);
    if (!lane)
        return;
    lane->reached = true;
    lane->declines += uptake == UPTAKE_NONE;
    lane->taken_up |= uptake == UPTAKE_SOME;
    schedule(lane);
}

unsigned order_unreached(const Order *order)
{
    unsigned count = 0;
    for (guint i = 0; i < order->lanes->len; i++) {
        const Lane *lane = order->lanes->pdata[i];
        count += !lane->reached && (lane->turns > 0 || !lane->ended);
    }
    return count;
}
