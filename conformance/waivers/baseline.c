#include "waivers/baseline.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "findings/slices.h"
#include "generate/recipe.h"
#include "generate/suite.h"
#include "report/fields.h"

enum {
    ENOUGH_RECHECKS = 200,
    SMALLEST_SLICE = 4,
};

/* A share of failures has grown if it rose by this much, which a change of level alone does not
 * bring about, and the odds that chance did it are below the second figure. */
#define LEAST_RISE 0.3
#define CHANCE 1e-4

Outcomes *outcomes_new(const Case *test, const char *kin)
{
    Outcomes *outcomes = g_new0(Outcomes, 1);
    outcomes->dialect = g_intern_string(test->dialect);
    outcomes->op = g_intern_string(test->op);
    outcomes->kin = kin;
    outcomes->passed = id_set_new();
    outcomes->failed = id_set_new();
    return outcomes;
}

void outcomes_free(Outcomes *outcomes)
{
    id_set_free(outcomes->passed);
    id_set_free(outcomes->failed);
    g_free(outcomes);
}

void outcomes_add(Outcomes *outcomes, const Case *test, const Traits *traits, bool failed)
{
    id_set_add(failed ? outcomes->failed : outcomes->passed, test->id);
    census_add(failed ? &outcomes->failing : &outcomes->passing, traits);
    outcomes->dtypes |= DTYPE_BIT(traits->of[TRAIT_DTYPE]);
}

static Baseline *baseline_new(const char *dialect, const char *op, const char *kin, int64_t suite)
{
    Baseline *baseline = g_new(Baseline, 1);
    *baseline = (Baseline){g_intern_string(dialect),
                           g_intern_string(op),
                           g_intern_string(kin),
                           suite,
                           id_set_new(),
                           id_set_new(),
                           json_object_new_object()};
    return baseline;
}

void baseline_free(Baseline *baseline)
{
    if (!baseline)
        return;
    id_set_free(baseline->passed);
    id_set_free(baseline->failed);
    json_object_put(baseline->spared);
    g_free(baseline);
}

/* `earlier` is the baseline that the ids come from, or NULL. */
static void add_new_ids(Baseline *baseline, IdSet *to, const IdSet *ids, const Baseline *earlier)
{
    g_auto(GStrv) list = id_set_list(ids);
    for (char **id = list; *id; id++)
        if (baseline_history(baseline, *id) == HISTORY_UNKNOWN &&
            (!earlier || baseline_history(earlier, *id) != HISTORY_UNKNOWN))
            id_set_add(to, *id);
}

Baseline *baseline_of(const Outcomes *outcomes)
{
    Baseline *baseline =
        baseline_new(outcomes->dialect, outcomes->op, outcomes->kin, SUITE_VERSION);
    add_new_ids(baseline, baseline->failed, outcomes->failed, NULL);
    add_new_ids(baseline, baseline->passed, outcomes->passed, NULL);
    g_autoptr(GArray) slices = slices_without(&outcomes->failing, &outcomes->passing);
    for (guint i = 0; i < slices->len; i++) {
        Slice slice = g_array_index(slices, Slice, i);
        g_autofree char *name = slice_name(slice);
        int64_t cases = slice_cases(slice, &outcomes->passing);
        if (cases >= SMALLEST_SLICE && cases < outcomes->passing.cases + outcomes->failing.cases)
            put_count(baseline->spared, name, (uint64_t)cases);
    }
    return baseline;
}

void baseline_add_earlier(Baseline *baseline, const Baseline *earlier)
{
    /* The earlier run was the larger, so its slices hold unless this one may have failed in them. */
    json_object *spared = json_object_new_object();
    json_object_object_foreach (earlier->spared, name, cases) {
        if (id_set_size(baseline->failed) == 0 || json_object_object_get(baseline->spared, name))
            put(spared, name, json_copy(cases));
    }
    json_object_put(baseline->spared);
    baseline->spared = spared;
    add_new_ids(baseline, baseline->failed, earlier->failed, earlier);
    add_new_ids(baseline, baseline->passed, earlier->passed, earlier);
}

static int64_t size_of(const Baseline *baseline)
{
    return id_set_size(baseline->passed) + id_set_size(baseline->failed);
}

bool outcomes_supersede(const Outcomes *outcomes, const Baseline *baseline)
{
    /* The number of cases varies a little with the seed. */
    return 10 * (outcomes->passing.cases + outcomes->failing.cases) >= 9 * size_of(baseline);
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
    if (id_set_read(baseline->passed, json_object_object_get(source, "passed"), room, error) &&
        id_set_read(baseline->failed, json_object_object_get(source, "failed"), room, error))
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
    put(object, "spared", json_copy(baseline->spared));
    put(object, "failed", id_set_to_json(baseline->failed));
    put(object, "passed", id_set_to_json(baseline->passed));
    return object;
}

History baseline_history(const Baseline *baseline, const char *id)
{
    /* In another version of the suite, a generated id stands for another case. */
    if (baseline->suite != SUITE_VERSION && recipe_from_id(id, &(Recipe){0}, NULL))
        return HISTORY_UNKNOWN;
    return id_set_has(baseline->failed, id)   ? HISTORY_FAILED
           : id_set_has(baseline->passed, id) ? HISTORY_PASSED
                                              : HISTORY_UNKNOWN;
}

static bool was_tried(const Outcomes *outcomes, const char *id)
{
    return id_set_has(outcomes->passed, id) || id_set_has(outcomes->failed, id);
}

bool outcomes_retry_failures(const Outcomes *outcomes, const Baseline *baseline)
{
    g_auto(GStrv) failed = id_set_list(baseline->failed);
    for (char **id = failed; *id; id++)
        if (!was_tried(outcomes, *id) || baseline_history(baseline, *id) == HISTORY_UNKNOWN)
            return false;
    return true;
}

void baseline_choose_rechecks(const Baseline *baseline, const Outcomes *outcomes, GPtrArray *ids)
{
    g_auto(GStrv) passed = id_set_list(baseline->passed);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (char **id = passed; *id; id++) {
        Recipe recipe;
        if (!was_tried(outcomes, *id) && baseline_history(baseline, *id) == HISTORY_PASSED &&
            recipe_from_id(*id, &recipe, NULL) && (outcomes->dtypes & DTYPE_BIT(recipe.dtype)))
            g_ptr_array_add(left_out, *id);
    }
    int64_t run = outcomes->passing.cases + outcomes->failing.cases;
    int64_t count = outcomes_supersede(outcomes, baseline)
                        ? left_out->len
                        : MIN(left_out->len, MAX(run, ENOUGH_RECHECKS));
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
    g_auto(GStrv) passing = id_set_list(outcomes->passed);
    for (char **id = passing; *id; id++)
        rechecked += baseline_history(baseline, *id) == HISTORY_PASSED;
    return rechecked >= MIN(id_set_size(baseline->passed), ENOUGH_RECHECKS);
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
    Share then = {(double)id_set_size(baseline->failed), (double)size_of(baseline)};
    Share now = {(double)outcomes->failing.cases,
                 (double)(outcomes->failing.cases + outcomes->passing.cases)};
    return has_grown(then, now) ? growth_text(baseline, "", then, now) : NULL;
}
