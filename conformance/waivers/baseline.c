#include "waivers/baseline.h"

#include <math.h>

#include "base/json.h"
#include "suite/suite.h"

enum {
    ENOUGH_RECHECKS = 200,
    SMALLEST_SLICE = 4,
};

/* A share of failures has grown if it rose by this much, which a change of level alone does not
 * bring about, and the odds that chance did it are below the second figure. */
#define LEAST_RISE 0.3
#define CHANCE 1e-4

static const char *const history_names[HISTORY_UNKNOWN] = {"failed", "passed", "declined"};

Outcomes *outcomes_new(const Case *test, const char *kin)
{
    Outcomes *outcomes = g_new0(Outcomes, 1);
    outcomes->dialect = g_intern_string(test->dialect);
    outcomes->op = g_intern_string(test->op);
    outcomes->kin = kin;
    for (History history = 0; history < HISTORY_UNKNOWN; history++)
        outcomes->cases[history] = id_set_new();
    return outcomes;
}

void outcomes_free(Outcomes *outcomes)
{
    for (History history = 0; history < HISTORY_UNKNOWN; history++)
        id_set_free(outcomes->cases[history]);
    g_free(outcomes);
}

static bool has_values(const Traits *traits)
{
    return traits->of[TRAIT_OUTPUT_CELLS] > 0 && !traits->of[TRAIT_SHAPE_ONLY];
}

void outcomes_add(Outcomes *outcomes, const Case *test, const Traits *traits, History history)
{
    id_set_add(outcomes->cases[history], test->id);
    outcomes->dtypes |= DTYPE_BIT(traits->of[TRAIT_DTYPE]);
    if (history == HISTORY_DECLINED)
        return;
    census_add(history == HISTORY_FAILED ? &outcomes->failing : &outcomes->passing, traits);
    outcomes->computed |= has_values(traits) ? DTYPE_BIT(traits->of[TRAIT_DTYPE]) : 0;
}

static int64_t count_of(IdSet *const *cases)
{
    int64_t count = 0;
    for (History history = 0; history < HISTORY_UNKNOWN; history++)
        count += id_set_size(cases[history]);
    return count;
}

static History history_in(IdSet *const *cases, const char *id)
{
    History history = 0;
    while (history < HISTORY_UNKNOWN && !id_set_has(cases[history], id))
        history++;
    return history;
}

/* In some other versions of the suite, a generated id stands for another case. */
static bool has_our_ids(const Baseline *baseline)
{
    return SUITE_IDS_SINCE <= baseline->suite && baseline->suite <= SUITE_VERSION;
}

History baseline_history(const Baseline *baseline, const char *id)
{
    if (!has_our_ids(baseline) && suite_could_name(id))
        return HISTORY_UNKNOWN;
    return history_in(baseline->cases, id);
}

bool baseline_lacks_type(const Baseline *baseline, const Traits *traits)
{
    return has_values(traits) && !(baseline->computed & DTYPE_BIT(traits->of[TRAIT_DTYPE]));
}

static Baseline *baseline_new(const char *dialect, const char *op, const char *kin, int64_t suite)
{
    Baseline *baseline = g_new(Baseline, 1);
    *baseline = (Baseline){g_intern_string(dialect), g_intern_string(op), g_intern_string(kin),
                           suite, .spared = json_object_new_object()};
    for (History history = 0; history < HISTORY_UNKNOWN; history++)
        baseline->cases[history] = id_set_new();
    return baseline;
}

void baseline_free(Baseline *baseline)
{
    for (History history = 0; history < HISTORY_UNKNOWN; history++)
        id_set_free(baseline->cases[history]);
    json_object_put(baseline->spared);
    g_free(baseline);
}

static void add_new_cases(Baseline *baseline, IdSet *const *cases, bool generated_too)
{
    for (History history = 0; history < HISTORY_UNKNOWN; history++) {
        g_auto(GStrv) ids = id_set_list(cases[history]);
        for (char **id = ids; *id; id++)
            if (history_in(baseline->cases, *id) == HISTORY_UNKNOWN &&
                (generated_too || !suite_could_name(*id)))
                id_set_add(baseline->cases[history], *id);
    }
}

void baseline_add_earlier(Baseline *baseline, const Baseline *earlier)
{
    add_new_cases(baseline, earlier->cases, has_our_ids(earlier));
    baseline->computed |= earlier->computed;
}

/* A slice stays spared only if it is so in both runs. */
static void keep_spared(Baseline *baseline, const Outcomes *outcomes, const Baseline *earlier)
{
    g_autoptr(GArray) slices = slices_all();
    for (guint i = 0; i < slices->len; i++) {
        Slice slice = g_array_index(slices, Slice, i);
        g_autofree char *name = slice_name(slice);
        int64_t then = json_object_get_int64(json_object_object_get(earlier->spared, name));
        if (then > 0 && slice_cases(slice, &outcomes->failing) == 0)
            put_count(baseline->spared, name,
                      (uint64_t)MAX(then, slice_cases(slice, &outcomes->passing)));
    }
}

static void find_spared(Baseline *baseline, const Outcomes *outcomes)
{
    g_autoptr(GArray) slices = slices_without(&outcomes->failing, &outcomes->passing);
    for (guint i = 0; i < slices->len; i++) {
        Slice slice = g_array_index(slices, Slice, i);
        g_autofree char *name = slice_name(slice);
        int64_t cases = slice_cases(slice, &outcomes->passing);
        if (cases >= SMALLEST_SLICE && cases < outcomes->passing.cases + outcomes->failing.cases)
            put_count(baseline->spared, name, (uint64_t)cases);
    }
}

Baseline *baseline_of(const Outcomes *outcomes, const Baseline *earlier)
{
    Baseline *baseline =
        baseline_new(outcomes->dialect, outcomes->op, outcomes->kin, SUITE_VERSION);
    add_new_cases(baseline, outcomes->cases, true);
    baseline->computed = outcomes->computed;
    if (earlier)
        baseline_add_earlier(baseline, earlier);
    if (earlier && id_set_size(baseline->cases[HISTORY_FAILED]) > outcomes->failing.cases)
        keep_spared(baseline, outcomes, earlier);
    else
        find_spared(baseline, outcomes);
    return baseline;
}

static bool read_dtypes(Baseline *baseline, json_object *source, GError **error)
{
    g_auto(GStrv) names = NULL;
    if (!get_texts(source, "dtypes", &names, error))
        return false;
    for (char **name = names; name && *name; name++) {
        Dtype dtype = 0;
        if (!dtype_named(*name, &dtype))
            return fail(error, "there is no type \"%.60s\"", *name);
        baseline->computed |= DTYPE_BIT(dtype);
    }
    return true;
}

Baseline *baseline_from_json(json_object *source, int64_t *room, GError **error)
{
    const char *dialect = get_text(source, "dialect"), *op = get_text(source, "op");
    const char *kin = get_text(source, "kind");
    json_object *spared = json_object_object_get(source, "spared");
    int64_t suite = 0;
    if (!dialect || !op || !kin || !json_object_is_type(spared, json_type_object) ||
        !integer_from_json(json_object_object_get(source, "suite"), &suite)) {
        fail(error,
             "it needs a dialect, op, kind, suite and spared, as --write-waivers gives them");
        return NULL;
    }
    Baseline *baseline = baseline_new(dialect, op, kin, suite);
    json_object_put(baseline->spared);
    baseline->spared = json_copy(spared);
    bool read = read_dtypes(baseline, source, error);
    for (History history = 0; read && history < HISTORY_UNKNOWN; history++)
        read = id_set_read(baseline->cases[history],
                           json_object_object_get(source, history_names[history]), room, error);
    if (read)
        return baseline;
    baseline_free(baseline);
    return NULL;
}

json_object *baseline_to_json(const Baseline *baseline)
{
    json_object *object = json_object_new_object();
    put_text(object, "dialect", baseline->dialect);
    put_text(object, "op", baseline->op);
    put_text(object, "kind", baseline->kin);
    put(object, "suite", json_object_new_int64(baseline->suite));
    g_autofree const char **dtypes = dtype_names(baseline->computed);
    put_texts(object, "dtypes", dtypes);
    put(object, "spared", json_copy(baseline->spared));
    for (History history = 0; history < HISTORY_UNKNOWN; history++)
        put(object, history_names[history], id_set_to_json(baseline->cases[history]));
    return object;
}

bool outcomes_retry_failures(const Outcomes *outcomes, const Baseline *baseline)
{
    g_auto(GStrv) failed = id_set_list(baseline->cases[HISTORY_FAILED]);
    for (char **id = failed; *id; id++)
        if (history_in(outcomes->cases, *id) >= HISTORY_DECLINED ||
            baseline_history(baseline, *id) == HISTORY_UNKNOWN)
            return false;
    return true;
}

void baseline_choose_rechecks(const Baseline *baseline, const Outcomes *outcomes, History history,
                              GPtrArray *ids)
{
    g_auto(GStrv) known = id_set_list(baseline->cases[history]);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (char **id = known; *id; id++) {
        if (history_in(outcomes->cases, *id) == HISTORY_UNKNOWN &&
            baseline_history(baseline, *id) == history &&
            (outcomes->dtypes & suite_dtype_named(*id)))
            g_ptr_array_add(left_out, *id);
    }
    /* The number of cases varies a little with the seed. */
    int64_t count = MIN(left_out->len, MAX(count_of(outcomes->cases) * 11 / 10, ENOUGH_RECHECKS));
    for (int64_t i = 0; i < count; i++)
        g_ptr_array_add(ids, g_strdup(left_out->pdata[i * left_out->len / count]));
}

typedef struct {
    double failed, cases;
} Share;

static double log_choices(double of, double taken)
{
    return lgamma(of + 1) - lgamma(taken + 1) - lgamma(of - taken + 1);
}

/* Fisher's exact test, on one side. */
static bool has_grown(Share then, Share now)
{
    if (then.cases < 1 || now.cases < 1 ||
        now.failed / now.cases < then.failed / then.cases + LEAST_RISE)
        return false;
    double failed = then.failed + now.failed, odds = 0;
    for (int64_t more = 0; (double)more <= fmin(then.failed, now.cases - now.failed); more++)
        odds += exp(log_choices(now.cases, now.failed + (double)more) +
                    log_choices(then.cases, then.failed - (double)more) -
                    log_choices(then.cases + now.cases, failed));
    return odds < CHANCE;
}

static char *growth_text(const Baseline *baseline, const char *slice, Share then, Share now)
{
    return g_strdup_printf("%s %s fails %.0f of %.0f cases%s%s, where it failed %.0f of %.0f when "
                           "its waivers were written",
                           baseline->dialect, baseline->op, now.failed, now.cases,
                           *slice ? " with " : "", slice, then.failed, then.cases);
}

static bool was_rechecked(const Baseline *baseline, const Outcomes *outcomes, int64_t rechecked)
{
    g_auto(GStrv) passing = id_set_list(outcomes->cases[HISTORY_PASSED]);
    for (char **id = passing; *id; id++)
        rechecked += baseline_history(baseline, *id) == HISTORY_PASSED;
    return rechecked >= MIN(id_set_size(baseline->cases[HISTORY_PASSED]), ENOUGH_RECHECKS);
}

char *baseline_outgrown(const Baseline *baseline, const Outcomes *outcomes, int64_t rechecked)
{
    if (was_rechecked(baseline, outcomes, rechecked))
        return NULL;
    g_autoptr(GArray) slices = slices_all();
    for (guint i = 0; i < slices->len; i++) {
        Slice slice = g_array_index(slices, Slice, i);
        g_autofree char *name = slice_name(slice);
        Share then = {0, json_object_get_double(json_object_object_get(baseline->spared, name))};
        Share now = {(double)slice_cases(slice, &outcomes->failing), 0};
        now.cases = now.failed + (double)slice_cases(slice, &outcomes->passing);
        if (has_grown(then, now))
            return growth_text(baseline, name, then, now);
    }
    Share then = {(double)id_set_size(baseline->cases[HISTORY_FAILED]), 0};
    then.cases = then.failed + (double)id_set_size(baseline->cases[HISTORY_PASSED]);
    Share now = {(double)outcomes->failing.cases,
                 (double)(outcomes->failing.cases + outcomes->passing.cases)};
    return has_grown(then, now) ? growth_text(baseline, "", then, now) : NULL;
}
