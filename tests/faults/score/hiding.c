/* Measures waivers on a fault: they must cover it at another seed, and must not cover another. */

#include "dialects/registry.h"
#include "suite/recipe.h"
#include "tests/faults/score/sitting.h"

enum {
    SAMPLE = 80
};

/* A backend with the waived fault, and perhaps one more. */
typedef struct {
    const Specimen *fault;
    const Specimen *other;
    const char *echo; /* the id of a case on which it fails as it does on `example` */
    const Answer *example;
    GPtrArray *passed; /* collects copies of the cases that it gets right, unless it is NULL */
} Offender;

static bool fails(const Case *test, const Answer *answer)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Verdict verdict = judge(operation, answer, &(Terms){0});
    return verdict_failed(&verdict);
}

static Answer echo_of(const Answer *example, const Case *test)
{
    if (!example->result || example->result->status != RESULT_OK)
        return answer_copy(example);
    Answer answer = {.result = case_evaluate(test, PATH_REF)};
    spoil_result(answer.result);
    return answer;
}

static Answer offend(void *data, const Case *test)
{
    const Offender *offender = data;
    if (g_strcmp0(offender->echo, test->id) == 0)
        return echo_of(offender->example, test);
    Answer answer = specimen_answer((void *)offender->fault, test);
    if ((!offender->other && !offender->passed) || fails(test, &answer))
        return answer;
    if (offender->passed)
        g_ptr_array_add(offender->passed, case_copy(test));
    if (!offender->other)
        return answer;
    answer_clear(&answer);
    return specimen_answer((void *)offender->other, test);
}

static bool fails_any(const Specimen *specimen, const GPtrArray *cases)
{
    for (guint i = 0; i < cases->len; i++) {
        g_auto(Answer) answer = specimen_answer((void *)specimen, cases->pdata[i]);
        if (fails(cases->pdata[i], &answer))
            return true;
    }
    return false;
}

/* The next fault of the catalogue that fails one of these cases. Neighbours tend to look alike. */
static const Specimen *next_fault(const Specimen *fault, const GPtrArray *passed)
{
    g_autoptr(GPtrArray) all = all_faults();
    guint own = 0;
    g_ptr_array_find(all, fault, &own);
    for (guint step = 1; passed->len > 0 && step < all->len; step++) {
        const Specimen *other = all->pdata[(own + step) % all->len];
        const Case *first = passed->pdata[0];
        if (specimen_covers(other, first->dialect, first->op) && fails_any(other, passed))
            return other;
    }
    return NULL;
}

static const char *echo_case(const Answer *example, const GPtrArray *passed)
{
    for (guint i = passed->len; i-- > 0;) {
        const Case *test = passed->pdata[i];
        g_auto(Answer) answer = echo_of(example, test);
        if (fails(test, &answer))
            return test->id;
    }
    return NULL;
}

/* Narrows the selection to a shard of about SAMPLE places that holds this case. */
static void take_sample(Selection *selection, const char *id)
{
    g_autoptr(CaseSuite) suite = suite_new(selection);
    unsigned shards = (unsigned)(suite_places(suite) / SAMPLE) + 1;
    for (uint64_t place = 0; shards > 1 && place < suite_places(suite); place++) {
        g_autoptr(Case) test = suite_case_at(suite, place);
        if (test && g_str_equal(test->id, id)) {
            selection->shards = shards;
            selection->shard = (unsigned)(place % shards) + 1;
            return;
        }
    }
}

static bool is_caught(const Sitting *sitting)
{
    return sit(sitting, NULL).conclusion == CONCLUSION_DOES_NOT_CONFORM;
}

/* A sample may show too little of a fault to find its cause, which a whole run does not. */
static bool is_kept_by_whole_run(Sitting sitting)
{
    g_autofree char *waivers = NULL;
    sitting.selection.shard = sitting.selection.shards = 0;
    sitting.selection.seed--;
    sitting.waivers = NULL;
    sit(&sitting, &waivers);
    sitting.selection.seed++;
    sitting.waivers = waivers;
    return !is_caught(&sitting);
}

static const char *try_another_seed(Sitting sitting, const GPtrArray *passed, HidingScore *score)
{
    sitting.selection.seed++;
    Grade grade = sit(&sitting, NULL);
    bool kept = grade.conclusion != CONCLUSION_DOES_NOT_CONFORM;
    if (!kept && !is_kept_by_whole_run(sitting))
        return "WAIVERS LOST AT ANOTHER SEED";
    score->kept++;
    score->kept_from_sample += kept;

    /* A run that waives nothing hides nothing, and does not go back to the first seed's cases. */
    Offender *offender = sitting.backend;
    offender->echo = kept && grade.waived ? echo_case(offender->example, passed) : NULL;
    score->echoes += offender->echo != NULL;
    if (offender->echo && !is_caught(&sitting))
        return "HID A NEW FAILURE";
    score->echoes_seen += offender->echo != NULL;
    return NULL;
}

const char *try_hiding(const Specimen *fault, const Finding *finding, HidingScore *score)
{
    Recipe origin;
    if (!recipe_from_id(finding->origin, &origin, NULL))
        return "NOT FROM THE SUITE";
    const char *dialects[] = {origin.row->dialect, NULL}, *ops[] = {origin.row->name, NULL};
    const char *dtypes[] = {dtype_name(origin.dtype), NULL};
    g_autoptr(GPtrArray) passed = g_ptr_array_new_with_free_func((GDestroyNotify)case_free);
    Offender offender = {fault, .example = &finding->answer, .passed = passed};
    Sitting sitting = {{dialects, ops, dtypes, LEVEL_STANDARD, .seed = origin.seed},
                       .ask = offend,
                       .backend = &offender};
    take_sample(&sitting.selection, finding->origin);

    g_autofree char *waivers = NULL;
    if (sit(&sitting, &waivers).conclusion != CONCLUSION_DOES_NOT_CONFORM)
        return "NOTHING TO WAIVE";
    score->waived++;
    sitting.waivers = waivers;
    offender.passed = NULL;

    offender.other = next_fault(fault, passed);
    score->others += offender.other != NULL;
    if (offender.other && !is_caught(&sitting))
        return "HID ANOTHER FAULT";
    score->others_seen += offender.other != NULL;
    offender.other = NULL;
    return try_another_seed(sitting, passed, score);
}
