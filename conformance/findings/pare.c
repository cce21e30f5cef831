/* Shrinks the cases of an unsteady fault. Each candidate costs a new process, so this is brief. */
#include "diagnosis/oddity.h"
#include "dialects/registry.h"
#include "findings/shrink.h"
#include "findings/unsteady.h"
#include "repeat/differences.h"

enum {
    MOST_CANDIDATES = 80, /* for one case */
    PARING_TIME = 10 * G_USEC_PER_SEC,
    MOST_EARLIER = 4,
    MOST_TRIES = 200,
    SMALL_CELLS = 4096, /* larger cases are better named by their ids than spelt out */
};

typedef struct {
    Prober *prober;
    const Showing *start;
    Patience patience;
    gint64 deadline;

    /* The best so far: the earlier cases, and then the one that fails. */
    GPtrArray *cases;
    bool edited;

    /* Set once the one earlier case is the failing one, but for this. It then follows each edit. */
    bool twinned;
    Difference difference;
    Case *model;
    bool stale; /* the answer is the one that this difference would give, and must stay so */

    /* Of the case in hand. */
    guint place;
    unsigned oddities;
    bool claimed;
} Parer;

static Case *named(const Parer *parer, Case *test, guint place, guint count)
{
    g_free(test->id);
    test->id = place + 1 == count
                   ? g_strconcat(parer->start->test->id, ".shrunk", NULL)
                   : g_strdup_printf("%s.earlier.%u", parer->start->test->id, place + 1);
    return test;
}

static GPtrArray *no_cases(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
}

/* The best cases, with another in that place. */
static GPtrArray *cases_with(const Parer *parer, guint place, const Case *other)
{
    GPtrArray *cases = no_cases();
    guint count = parer->cases->len;
    for (guint i = 0; i < count; i++) {
        Case *test = i == place       ? case_copy(other)
                     : parer->twinned ? case_grafted(other, parer->model, parer->difference)
                                      : case_copy(parer->cases->pdata[i]);
        g_ptr_array_add(cases, named(parer, test, i, count));
    }
    return cases;
}

static bool is_stale(const Parer *parer, const GPtrArray *cases, const Answer *answer)
{
    Terms terms = terms_for(parer->prober->profile, parer->prober->strict, cases->pdata[1]);
    return answer_is_stale(cases->pdata[0], cases->pdata[1], parer->difference, answer, &terms);
}

/* A smaller case may have met a steady fault instead. */
static bool passes_alone(const Parer *parer, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    for (int i = 0; i < (rate_is_certain(parer->start->rate) ? 1 : MOST_EARLIER); i++) {
        if (!prober_restart(parer->prober))
            return false;
        g_auto(Retry) retry = prober_ask(parer->prober, test, operation);
        if (retry.asked && retry.verdict.outcome == OUTCOME_PASS)
            return true;
    }
    return false;
}

/* Takes over `taken`, and keeps them if they show the fault. */
static bool attempt(Parer *parer, GPtrArray *taken, Retry *shown)
{
    g_autoptr(GPtrArray) cases = taken, earlier = g_ptr_array_new();
    for (guint i = 0; i + 1 < cases->len; i++)
        g_ptr_array_add(earlier, cases->pdata[i]);
    Script script = {cases->pdata[earlier->len], parer->start->suspect->symptom, .cases = earlier};
    if (g_get_monotonic_time() > parer->deadline ||
        !script_shows(parer->prober, &script, parer->patience, shown) ||
        (!is_wrong_answer(shown->verdict.symptom) &&
         shown->verdict.symptom != parer->start->shown.verdict.symptom) ||
        (parer->stale && !is_stale(parer, cases, &shown->answer)) ||
        !passes_alone(parer, script.test))
        return false;
    g_ptr_array_unref(parer->cases);
    parer->cases = g_steal_pointer(&cases);
    return parer->edited = true;
}

static unsigned oddities_in(const Case *test, const Operation *operation)
{
    Traits traits = traits_of(test, operation);
    return oddities_of(operation, &traits);
}

static bool is_sound_twin(const Parer *parer, const Case *twin, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(twin);
    g_autoptr(GArray) differences = differences_between(twin, test);
    return differences->len > 0 && operation_is_answerable(operation) &&
           (!profile_claims(parer->prober->profile, parer->model) ||
            profile_claims(parer->prober->profile, twin));
}

static bool still_shows(void *context, const Case *candidate, const Operation *operation)
{
    Parer *parer = context;
    if (oddities_in(candidate, operation) & ~parer->oddities ||
        (parer->claimed && !profile_claims(parer->prober->profile, candidate)))
        return false;
    g_autoptr(GPtrArray) cases = cases_with(parer, parer->place, candidate);
    g_auto(Retry) shown = {0};
    return (!parer->twinned || is_sound_twin(parer, cases->pdata[0], candidate)) &&
           attempt(parer, g_steal_pointer(&cases), &shown);
}

static void shrink_case(Parer *parer, guint place)
{
    g_autoptr(Case) test = case_copy(parer->cases->pdata[place]);
    g_autoptr(Operation) operation = operation_from_case(test);
    parer->place = place;
    parer->oddities = oddities_in(test, operation);
    parer->claimed = profile_claims(parer->prober->profile, test);
    case_free(shrink(test, test->id, MOST_CANDIDATES, still_shows, parer));
}

/* Looks for one difference that is enough; first among those that explain the answer. */
static void find_twin(Parer *parer)
{
    g_autoptr(Case) test = case_copy(parer->cases->pdata[1]);
    parer->model = case_copy(parer->cases->pdata[0]);
    g_autoptr(GArray) differences = differences_between(parer->model, test);
    if (!differences)
        return;
    /* Where the shapes differ, it may still be the data that matters. */
    guint count = differences->len;
    if (count > 0 && g_array_index(differences, Difference, count - 1).aspect == ASPECT_SHAPE)
        g_array_insert_val(differences, count - 1, ((Difference){.aspect = ASPECT_DATA}));
    parer->twinned = true;
    for (int explaining = 1; explaining >= 0; explaining--) {
        for (guint i = 0; i < differences->len; i++) {
            parer->difference = g_array_index(differences, Difference, i);
            g_autoptr(GPtrArray) cases = cases_with(parer, 1, test);
            g_auto(Retry) shown = {0};
            if (is_stale(parer, parer->cases, &parer->start->shown.answer) != explaining ||
                !is_sound_twin(parer, cases->pdata[0], test) ||
                !attempt(parer, g_steal_pointer(&cases), &shown))
                continue;
            parer->stale = is_stale(parer, parer->cases, &shown.answer);
            return;
        }
    }
    parer->twinned = false;
}

static void drop_instance(Parer *parer)
{
    const Case *last = parer->cases->pdata[parer->cases->len - 1];
    if (!last->instance || parer->start->seat == SEAT_INSTANCE)
        return;
    GPtrArray *cases = cases_with(parer, parer->cases->len - 1, last);
    for (guint i = 0; i < cases->len; i++)
        g_clear_pointer(&((Case *)cases->pdata[i])->instance, g_free);
    g_auto(Retry) shown = {0};
    attempt(parer, cases, &shown);
}

static double cells_in(const GPtrArray *cases)
{
    double cells = 0;
    for (guint i = 0; i < cases->len; i++) {
        g_autoptr(Operation) operation = operation_from_case(cases->pdata[i]);
        cells += cells_of(operation);
    }
    return cells;
}

/* The pared cases are measured in their turn, and must show the fault about as readily. */
static void adopt(Parer *parer, Showing *showing)
{
    g_autoptr(GPtrArray) earlier = g_steal_pointer(&parer->cases);
    g_autoptr(Case) test = g_ptr_array_steal_index(earlier, earlier->len - 1);
    Script script = {test, showing->suspect->symptom, .cases = earlier};
    Patience patience = {parer->patience.processes + 1, MAX(4 * parer->patience.tries, 2)};
    Showing pared = *showing;
    pared.shown = (Retry){0};
    pared.rate = script_rate(parer->prober, &script, patience, &pared.shown);
    Rate then = showing->rate, now = pared.rate;
    if (now.shown == 0 || rate_is_certain(now) != rate_is_certain(then) ||
        (now.calls > 0) != (then.calls > 0) ||
        3.0 * now.shown / now.tries < (double)then.shown / then.tries) {
        retry_clear(&pared.shown);
        return;
    }
    showing_clear(showing);
    pared.earlier = g_steal_pointer(&earlier);
    pared.test = g_steal_pointer(&test);
    pared.edited = true;
    *showing = pared;
}

void pare_showing(Prober *prober, Showing *showing)
{
    Patience patience = patience_for(showing->rate);
    guint length = showing->earlier->len;
    if (!showing->shown.asked || showing->too_many || length > MOST_EARLIER ||
        (showing->rate.calls == 0 && patience.tries > MOST_TRIES) ||
        showing->suspect->symptom == SYMPTOM_TIMEOUT)
        return;
    /* What is left has to pay for measuring the outcome. */
    Prober whole = *prober;
    prober_allot(prober, 2);
    Parer parer = {prober, showing, patience, g_get_monotonic_time() + PARING_TIME,
                   .cases = no_cases()};
    for (guint i = 0; i <= length; i++)
        g_ptr_array_add(parer.cases,
                        case_copy(i < length ? showing->earlier->pdata[i] : showing->test));
    drop_instance(&parer);
    if (length == 1)
        find_twin(&parer);
    shrink_case(&parer, length);
    if (!parer.twinned || parer.difference.aspect == ASPECT_SHAPE) {
        parer.twinned = false;
        for (guint place = length; place-- > 0;)
            shrink_case(&parer, place);
        shrink_case(&parer, length);
    }
    prober->kept_questions = whole.kept_questions;
    prober->kept_time = whole.kept_time;
    if (parer.edited && cells_in(parer.cases) <= SMALL_CELLS)
        adopt(&parer, showing);
    g_clear_pointer(&parer.cases, g_ptr_array_unref);
    case_free(parer.model);
}
