/* Tests a cause by asking the backend for cases that it has not seen, and on which the cause stakes
 * something: it foretells a failure there, or parts from a rival. */
#include <string.h>

#include "base/json.h"
#include "case/steps.h"
#include "diagnosis/oddity.h"
#include "dialects/registry.h"
#include "findings/inquiry.h"
#include "generate/random.h"
#include "operation/graph.h"
#include "suite/suite.h"

enum {
    MOST_ROUNDS = 3,
    ENOUGH_AGREED = 8,
    ENOUGH_DISAGREED = 3,
    MOST_ASKED = 24,
    ASKED_OF_A_RIVAL = 2,
    ASKED_OUTSIDE = 12, /* a condition that fewer cases than the next are behind */
    WELL_FOUNDED = 20,
    ASKED_OF_A_STEP = 3,
    ASKED_OF_PAD_VALUES = 5,
    DRAWN_FOR_A_STEP = 40,
    MOST_DRAWN = 1500,
    DRAWN_FROM_SUITE = 60, /* from then on every other is a variation of the example */
    DRAWN_FOR_RIVALS = 300,
    DRAWN_FOR_PLAIN = 120, /* at first only cases that would make good examples are taken */
    USUAL_CELLS = 2048,
    LARGEST_VARIED = 1 << 18,
    MOST_CELLS_DRAWN = 1 << 22,
    FRESH_SEED = 900000000,
    MOST_LEADS = 4,                 /* of one group, at a time */
    AGREED_FOR_A_SHARP_FAILURE = 4, /* so few may be due to a second fault */
    LEADING_SHARE = 10, /* a cause that fits one in so many of a group is worth a trial */
};

typedef struct {
    Inquiry *inquiry;
    const Group *group;
    Condition steering;
    FreshTrial *trial;
    GPtrArray *rivals;
    int parted[MOST_RIVALS]; /* cases asked on which each differs from the cause */
    int fewest_channels[MOST_RIVALS];
    int asked, drawn, outside, most_outside, sharp_failures;
    double most_cells, cells_drawn;
    bool insists; /* on cases where the cause foretells no failure, too */
} Test;

/* The suite of one of the group's operators at a seed of its own, in the types that failed. */
typedef struct {
    const char *dialects[2], *ops[2], **dtypes;
    CaseSuite *suite;
    uint64_t step, taken;
} Well;

static void well_open(Well *well, const Test *test, const Subject *subject)
{
    const Findings *findings = test->inquiry->findings;
    unsigned dtypes = 0;
    for (guint i = 0; i < test->group->failures->len; i++) {
        const Failure *failure = test->group->failures->pdata[i];
        dtypes |= failure->subject == subject ? DTYPE_BIT(failure->features.bins[TRAIT_DTYPE]) : 0;
    }
    *well = (Well){{subject->dialect}, {subject->op}, .dtypes = dtype_names(dtypes)};
    uint64_t draw =
        g_str_hash(test->group->cause) % 1000 * MOST_ROUNDS + (guint)test->trial->rounds;
    well->suite = suite_new(&(Selection){well->dialects, well->ops, well->dtypes, LEVEL_STANDARD,
                                         .seed = FRESH_SEED + draw, .profile = findings->profile,
                                         .unlisted = CASE_ALL_FEATURES & ~findings->features});
    uint64_t places = suite_places(well->suite);
    well->step = places ? next_coprime(places * 618 / 1000 + 1, places) : 0;
}

static Case *well_draw(Well *well)
{
    uint64_t places = suite_places(well->suite);
    return well->taken < places ? suite_case_at(well->suite, well->taken++ * well->step % places)
                                : NULL;
}

static void nudge_attribute(json_object *attributes, Random *random)
{
    int64_t chosen = random_between(random, 0, 2 * (int64_t)json_object_object_length(attributes));
    json_object_object_foreach (attributes, name, value) {
        (void)name;
        int64_t entries = (int64_t)list_length(value);
        json_object *entry =
            entries
                ? json_object_array_get_idx(value, (size_t)random_between(random, 0, entries - 1))
                : value;
        if (chosen-- == 0 && json_object_is_type(entry, json_type_int))
            json_object_int_inc(entry, random_between(random, 0, 1) ? 1 : -1);
    }
}

static Case *fresh_copy(const Test *test, const Case *model)
{
    Case *copy = case_copy(model);
    g_free(copy->id);
    copy->id = g_strdup_printf("fresh.%x.%d.%d", g_str_hash(test->group->cause),
                               test->trial->rounds, test->drawn);
    return copy;
}

/* Leaves the first input with this shape and no values. */
static void empty_input(Case *layer, pp_shape shape)
{
    g_autoptr(Tensor) first = layer->inputs[0];
    layer->inputs[0] = tensor_new_shape_only(first->dtype, &shape);
    tensor_copy_quantisation(layer->inputs[0], first);
}

/* A case near the example, with new values: the suite has few of a rare trigger. May be NULL. */
static Case *variation_of(const Test *test, const Case *example)
{
    const Tensor *first = example->inputs[0];
    g_autoptr(Case) layer = fresh_copy(test, example);
    Random random = random_from_text(layer->id);
    pp_shape shape = first->shape;
    int64_t *size = &shape.size[random_between(&random, 0, shape.rank - 1)];
    /* A cause with a number may be told from its rivals only beyond a second tile. */
    int64_t most = strchr(test->group->cause, ':') && test->rivals->len > 0 ? 3 : 2;
    if (*size != SIZE_UNKNOWN && *size < INT32_MAX && random_between(&random, 0, 3) > 0)
        *size = random_between(&random, (*size + 1) / 2, most * *size + 2);
    empty_input(layer, shape);
    nudge_attribute(layer->attributes, &random);
    for (int i = 0; i < case_step_count(layer); i++)
        if (case_step(layer, i).attributes)
            nudge_attribute(case_step(layer, i).attributes, &random);
    unsigned variant = first->data ? (unsigned)random_between(&random, 1, LAYER_VARIANTS - 1) : 0;
    g_autoptr(Case) fresh = suite_case_like(layer, variant, 0);
    const Profile *profile = test->inquiry->findings->profile;
    return fresh && (!profile_claims(profile, example) || profile_claims(profile, fresh))
               ? g_steal_pointer(&fresh)
               : NULL;
}

/* Counts the rivals that still lack a case and would answer this one otherwise. */
static bool parts_from_rival(Test *test, const Exhibit *exhibit, const Features *features,
                             const Result *foretold, const Verdict *verdict)
{
    bool parts = false;
    Exhibit as_foretold = *exhibit;
    if (foretold)
        exhibit_set_answer(&as_foretold, foretold, verdict);
    for (guint i = 0; i < test->rivals->len; i++) {
        if (test->parted[i] >= ASKED_OF_A_RIVAL ||
            (!foretold && features->bins[TRAIT_CHANNELS] < test->fewest_channels[i]))
            continue;
        Bearing bearing = bearing_of(&as_foretold, test->rivals->pdata[i]);
        bool differs = foretold ? bearing != BEARING_FITS : bearing == BEARING_MISSES;
        test->parted[i] += differs;
        parts |= differs;
    }
    return parts;
}

/* Whether the cause has a part in the answer, or weak arithmetic may have spoilt it. */
static bool has_part_in(const Failure *failure, const char *cause)
{
    for (guint i = 0; i < failure->fitting->len; i++)
        if (cause_is_within(cause, failure->fitting->pdata[i]) ||
            cause_is_within(CAUSE_NARROW_SUMS, failure->fitting->pdata[i]))
            return true;
    return false;
}

static void score(Test *test, Reply reply, bool foretold)
{
    const Failure *failure = reply.failure;
    const char *cause = test->group->cause;
    if (!reply.judged || (failure && !is_wrong_answer(failure->symptom) && !failure->fitting->len))
        return;
    if (failure && (group_explains(test->group, failure) ||
                    failure_is_reproduced(test->inquiry->findings, failure, cause)))
        test->trial->agreed++;
    else if (foretold && !(failure && has_part_in(failure, cause)))
        test->trial->disagreed++;
}

/* In a large window, a wrong tap or divisor errs no more than weak arithmetic may. On values that
 * hardly round, only the former still errs. */
static bool fails_on_sharp_values(const Test *test, const Case *failed)
{
    g_autoptr(Case) layer = fresh_copy(test, failed);
    empty_input(layer, layer->inputs[0]->shape);
    g_autoptr(Case) sharp = suite_case_like(layer, LAYER_SHARP, 0);
    if (!sharp)
        return false;
    g_autoptr(Operation) operation = operation_from_case(sharp);
    const Failure *failure = inquiry_ask(test->inquiry, ROLE_FRESH, sharp, operation).failure;
    return failure && is_wrong_answer(failure->symptom) &&
           !has_part_in(failure, test->group->cause);
}

static void consider(Test *test, const Case *fresh)
{
    const Findings *findings = test->inquiry->findings;
    g_autoptr(Operation) operation = operation_from_case(fresh);
    if (operation->status != RESULT_OK || cells_of(operation) > test->most_cells)
        return;
    test->cells_drawn += cells_of(operation);
    Traits traits = traits_of(fresh, operation);
    Features features = features_of(fresh, &traits);
    bool odd = oddities_of(operation, &traits) & ODD_FOR_A_NETWORK || operation->shape_only;
    bool inside = condition_holds(&test->steering, &features);
    if ((!inside && test->outside >= test->most_outside) || (odd && test->drawn < DRAWN_FOR_PLAIN))
        return;
    Terms terms = terms_for(findings->profile, findings->strict, fresh);
    g_auto(Exhibit) exhibit = exhibit_of(fresh, operation, &terms);
    Verdict verdict;
    bool predicts = cause_predicts(test->group->cause);
    g_autoptr(Result) foretold =
        predicts ? failure_foretold(&exhibit, test->group->cause, &verdict) : NULL;
    if (!inside) {
        /* A condition that was cut to fit a few cases is found out by those beyond it. */
        if (foretold && !inquiry_is_disturbed(test->inquiry, test->group, &exhibit, &features))
            test->outside += inquiry_ask(test->inquiry, ROLE_FRESH, fresh, operation).judged;
        return;
    }
    bool wanted = test->insists || ((foretold || (!predicts && operation_has_values(operation))) &&
                                    test->trial->agreed < ENOUGH_AGREED);
    if ((!wanted && !test->rivals->len) ||
        inquiry_is_disturbed(test->inquiry, test->group, &exhibit, &features))
        return;
    if (!parts_from_rival(test, &exhibit, &features, foretold, &verdict) && !wanted)
        return;
    test->asked++;
    int agreed = test->trial->agreed;
    score(test, inquiry_ask(test->inquiry, ROLE_FRESH, fresh, operation), foretold);
    if (test->trial->agreed > agreed && cause_is_allowance(test->group->cause))
        test->sharp_failures += fails_on_sharp_values(test, fresh);
}

/* Whether the cause blames a step, and has been seen to fit only where there are several. */
static bool lacks_lone_step(const Group *group)
{
    g_auto(GStrv) parts = g_strsplit(group->cause, CAUSE_JOINT, -1);
    bool lacks = false;
    for (char **part = parts; *part; part++)
        lacks |= is_graph_slip(*part);
    for (guint i = 0; lacks && i < group->failures->len; i++) {
        const Failure *failure = group->failures->pdata[i];
        lacks = failure->features.bins[TRAIT_SEVERAL_STEPS] || !group_explains(group, failure);
    }
    return lacks;
}

/* The example with one of its steps, on what that step reads. */
static Case *with_lone_step(const Case *example, const Graph *graph, int position)
{
    Case *lone = case_copy(example);
    for (int i = graph->count; i-- > 0;)
        if (i != position)
            case_remove_step(lone, i);
    tensor_unref(lone->inputs[0]);
    lone->inputs[0] = tensor_ref(graph_input(graph, position));
    return lone;
}

/* Gives each Pad another value, where the type has it. */
static void vary_pad_values(Case *test, int turn)
{
    static const double values[] = {3, 12, -7, 1, -2};
    const Tensor *input = test->inputs[0];
    for (int i = 0; !input->quantised && i < case_step_count(test); i++) {
        Step step = case_step(test, i);
        step.pad.value = values[(size_t)(turn + i) % G_N_ELEMENTS(values)];
        if (step.kind != STEP_PAD || step.pad.value < dtype_info(input->dtype)->lowest)
            continue;
        case_remove_step(test, i);
        case_insert_pad(test, i, &step.pad);
    }
}

static bool may_go_on(const Test *test, int enough)
{
    return test->asked < enough && test->cells_drawn < MOST_CELLS_DRAWN &&
           inquiry_may_ask(test->inquiry);
}

static void consider_variation(Test *test, const Case *model)
{
    g_autoptr(Case) fresh = variation_of(test, model);
    if (fresh)
        consider(test, fresh);
    test->drawn++;
}

/* Two steps that are folded wrongly look like one that is misread, and the other way round, in every
 * variation of the example. Each step alone tells them apart, and so do other values in the Pads. */
static void take_steps_apart(Test *test, const Case *example, const Graph *graph)
{
    bool pads = false;
    for (int position = 0; position < graph->count; position++) {
        g_autoptr(Case) lone = with_lone_step(example, graph, position);
        pads |= graph->nodes[position].kind == STEP_PAD;
        int enough = test->asked + ASKED_OF_A_STEP;
        for (int i = 0; i < DRAWN_FOR_A_STEP && may_go_on(test, enough); i++) {
            test->insists = 2 * i >= DRAWN_FOR_A_STEP;
            consider_variation(test, lone);
        }
    }
    test->insists = true;
    int enough = test->asked + ASKED_OF_PAD_VALUES;
    for (int i = 0; pads && i < DRAWN_FOR_A_STEP && may_go_on(test, enough); i++) {
        g_autoptr(Case) other = case_copy(example);
        vary_pad_values(other, i);
        consider_variation(test, other);
    }
}

static bool is_over(const Test *test)
{
    bool parted = test->outside >= test->most_outside;
    for (guint i = 0; i < test->rivals->len; i++)
        parted &= test->parted[i] >= ASKED_OF_A_RIVAL;
    if (test->trial->agreed >= ENOUGH_AGREED && (parted || test->drawn >= DRAWN_FOR_RIVALS))
        return true;
    return test->trial->disagreed >= ENOUGH_DISAGREED || test->asked >= MOST_ASKED ||
           test->drawn >= MOST_DRAWN || test->cells_drawn >= MOST_CELLS_DRAWN ||
           !inquiry_may_ask(test->inquiry);
}

/* A summary of which features a condition speaks of. */
static uint64_t features_in(const Condition *condition)
{
    uint64_t features = 0;
    for (int i = 0; i < condition->count; i++)
        features |= UINT64_C(1) << condition->clauses[i].feature % 64;
    return features;
}

static void run_trial(Inquiry *inquiry, const Group *group, FreshTrial *trial)
{
    g_autoptr(GPtrArray) rivals =
        cause_predicts(group->cause) ? rivals_of(inquiry->findings, group) : g_ptr_array_new();
    const Failure *example = group_example(group, ROLE_SHRUNK);
    g_autoptr(Operation) operation = example ? operation_from_case(example->test) : NULL;
    double cells = operation ? cells_of(operation) : 0;
    bool varies = example && cells <= LARGEST_VARIED;
    *trial = (FreshTrial){.rounds = trial->rounds + 1};
    Test test = {inquiry, group,  group->condition,
                 trial,   rivals, .most_cells = MAX(USUAL_CELLS, varies ? 4 * cells : 0)};
    for (guint i = 0; i < rivals->len; i++)
        test.fewest_channels[i] = fewest_channels_against(group, rivals->pdata[i]);
    if (group->condition.count > 0 && group_count(group) < WELL_FOUNDED &&
        inquiry->share.questions >= MOST_ASKED)
        test.most_outside = ASKED_OUTSIDE;
    trial->features = features_in(&group->condition);
    /* What only allows answers cannot say where to look. */
    if (!cause_predicts(group->cause)) {
        g_auto(Contrast) contrast = group_contrast(inquiry->findings, group, false);
        test.steering = condition_find(&contrast, 0.5);
    }
    if (varies && operation->graph && lacks_lone_step(group)) {
        /* Rivals must not use up its questions, and a corner will do. Its ids are its own. */
        g_autoptr(GPtrArray) none = g_ptr_array_new();
        Test apart = {inquiry,
                      group,
                      group->condition,
                      trial,
                      none,
                      .drawn = MOST_DRAWN,
                      .most_cells = test.most_cells};
        take_steps_apart(&apart, example->test, operation->graph);
    }
    guint count = group->subjects->len;
    g_autofree Well *wells = g_new(Well, count);
    for (guint i = 0; i < count; i++)
        well_open(&wells[i], &test, group->subjects->pdata[i]);
    for (; count > 0 && !is_over(&test); test.drawn++) {
        g_autoptr(Case) fresh = varies && test.drawn % 2 && test.drawn >= DRAWN_FROM_SUITE
                                    ? variation_of(&test, example->test)
                                    : well_draw(&wells[(guint)test.drawn / 2 % count]);
        if (fresh)
            consider(&test, fresh);
    }
    if (AGREED_FOR_A_SHARP_FAILURE * test.sharp_failures > trial->agreed)
        trial->disagreed += test.sharp_failures;
    for (guint i = 0; i < count; i++) {
        suite_free(wells[i].suite);
        g_free(wells[i].dtypes);
    }
}

static int compare_leads(const void *left, const void *right)
{
    guint a = (*(Group *const *)left)->failures->len, b = (*(Group *const *)right)->failures->len;
    return (a < b) - (a > b);
}

/* For each cause that fits some of an unexplained group, those failures; the most first. */
static GPtrArray *hints_in(const Group *group)
{
    GPtrArray *hints = g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
    g_autoptr(GHashTable) by_cause = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->failures->len; i++) {
        Failure *failure = group->failures->pdata[i];
        for (guint j = 0; j < failure->fitting->len; j++) {
            Group *hint = g_hash_table_lookup(by_cause, failure->fitting->pdata[j]);
            if (!hint) {
                g_ptr_array_add(hints, hint = group_new(failure->fitting->pdata[j]));
                g_hash_table_insert(by_cause, failure->fitting->pdata[j], hint);
            }
            group_add(hint, failure);
        }
    }
    g_ptr_array_sort(hints, compare_leads);
    return hints;
}

/* Adds the causes that an unexplained group hints at, each for other failures. Its shrunk case is
 * a hint by itself: shrinking may have rid it of a second fault. */
static void add_leads(const Findings *findings, const Group *group, GPtrArray *leads)
{
    g_autoptr(GPtrArray) hints = hints_in(group);
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    for (guint taken = 0; hints->len > 0 && taken < MOST_LEADS;) {
        g_autoptr(Group) hint = g_ptr_array_steal_index(hints, 0);
        const Failure *example = group_example(hint, ROLE_SHRUNK);
        guint fits = hint->failures->len, new = 0;
        bool weighty = fits * LEADING_SHARE >= group->failures->len;
        if (!example || (!weighty && example->role != ROLE_SHRUNK))
            continue;
        for (guint i = 0; i < fits; i++)
            new += g_hash_table_add(followed, hint->failures->pdata[i]);
        if (2 * new <= fits || g_hash_table_contains(findings->trials, hint->cause))
            continue;
        /* Where passes contradict it, it can hold only in cases like those that it fits. */
        if (is_contradicted(findings, hint, hint->cause)) {
            if (fits < 2 && group->failures->len > 2 && example->role != ROLE_SHRUNK)
                continue;
            hint->condition = condition_against_passes(findings, hint);
        }
        g_ptr_array_add(leads, g_steal_pointer(&hint));
        taken++;
    }
}

static bool needs_trial(const Findings *findings, const Group *group, bool named)
{
    const FreshTrial *trial = g_hash_table_lookup(findings->trials, group->cause);
    if (!trial || trial->rounds >= MOST_ROUNDS)
        return !trial;
    bool narrowed = features_in(&group->condition) & ~trial->features;
    return narrowed || (named && trial->disagreed > 0);
}

/* False if there was nothing to test. */
static bool test_causes(Inquiry *inquiry, guint parts)
{
    Findings *findings = inquiry->findings;
    const Division *division = &inquiry->division;
    g_autoptr(GPtrArray) leads = g_ptr_array_new_with_free_func((GDestroyNotify)group_free);
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (guint i = 0; i < division->groups->len; i++) {
        Group *group = division->groups->pdata[i];
        if (!group->cause)
            add_leads(findings, group, leads);
        if (group->cause && needs_trial(findings, group, true))
            g_ptr_array_add(due, group);
    }
    for (guint i = 0; i < division->doubtful->len; i++)
        if (needs_trial(findings, division->doubtful->pdata[i], false))
            g_ptr_array_add(due, division->doubtful->pdata[i]);
    g_ptr_array_extend(due, leads, NULL, NULL);

    bool tested = false;
    for (guint i = 0; i < due->len; i++) {
        const Group *group = due->pdata[i];
        /* Fewer questions than it takes to confirm a cause would be wasted. */
        int64_t affordable = MAX(prober_questions(&inquiry->prober) / FEWEST_TO_CONFIRM, 1);
        inquiry_allot(inquiry, (guint)MIN((int64_t)parts * (due->len - i), affordable));
        if (!inquiry_may_ask(inquiry))
            break;
        FreshTrial *trial = g_hash_table_lookup(findings->trials, group->cause);
        if (!trial)
            g_hash_table_insert(findings->trials, (void *)group->cause,
                                trial = g_new0(FreshTrial, 1));
        run_trial(inquiry, group, trial);
        tested = true;
    }
    return tested;
}

void confirm_causes(Inquiry *inquiry, guint parts)
{
    for (int round = 0; round <= MOST_ROUNDS && test_causes(inquiry, parts); round++) {
        division_clear(&inquiry->division);
        inquiry->division = divide_failures(inquiry->findings);
    }
}
