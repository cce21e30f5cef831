/* What is counted is each pair of a fault and an operator on whose cases `standard` catches it. */
#include "tests/faults/first_cases.h"

#include <stdio.h>

#include "dialects/registry.h"
#include "generate/random.h"
#include "suite/suite.h"
#include "tests/faults/specimen.h"

enum {
    FIRST_CASES = 300,
    TARGET_PERCENT = 85,
};

typedef struct {
    int pairs, ordered, scattered;
} Score;

/* Takes out of `faults` those that fail the case, and adds them to `caught`. */
static void try_case(const Case *test, GPtrArray *faults, GPtrArray *caught)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Traits traits = traits_of(test, operation);
    for (guint i = faults->len; i-- > 0;) {
        const Specimen *fault = faults->pdata[i];
        if (!specimen_acts(fault, operation, &traits))
            continue;
        g_auto(Answer) answer = specimens_act((const Specimen *[]){fault, NULL}, test, operation);
        Verdict verdict = judge(operation, &answer, &fault->terms);
        if (verdict_failed(&verdict))
            g_ptr_array_add(caught, g_ptr_array_remove_index(faults, i));
    }
}

static GPtrArray *faults_of(const Operator *row)
{
    GPtrArray *faults = g_ptr_array_new();
    for (int i = 0; fault_kind_at(i); i++)
        for (const Specimen *fault = fault_kind_at(i)->specimens; fault->name; fault++)
            if (specimen_covers(fault, row->dialect, row->name))
                g_ptr_array_add(faults, (void *)fault);
    return faults;
}

static void run_ordered(const CaseSuite *suite, GPtrArray *faults, GPtrArray *caught)
{
    g_autoptr(Order) order = suite_order(suite);
    uint64_t place = 0;
    for (int run = 0; run < FIRST_CASES && faults->len > 0 && order_next(order, &place); run++) {
        g_autoptr(Case) test = suite_case_at(suite, place);
        try_case(test, faults, caught);
    }
}

/* In the order of a run without a budget. */
static void run_scattered(const CaseSuite *suite, uint64_t most, GPtrArray *faults,
                          GPtrArray *caught)
{
    uint64_t places = suite_places(suite), step = scattering_step(places);
    for (uint64_t turn = 0, run = 0; turn < places && run < most && faults->len > 0; turn++) {
        g_autoptr(Case) test = suite_case_at(suite, turn * step % places);
        if (!test)
            continue;
        try_case(test, faults, caught);
        run++;
    }
}

static void score_operator(Score *score, const Operator *row, uint64_t seed, bool verbose)
{
    Selection selection = {CHOICES(row->dialect), CHOICES(row->name), .level = LEVEL_STANDARD,
                           .seed = seed};
    g_autoptr(CaseSuite) suite = suite_new(&selection);
    g_autoptr(GPtrArray) faults = faults_of(row);
    g_autoptr(GPtrArray) caught = g_ptr_array_new();
    run_ordered(suite, faults, caught);
    guint early = caught->len;
    run_scattered(suite, UINT64_MAX, faults, caught);
    for (guint i = early; verbose && i < caught->len; i++)
        printf("later than case %d of %s %s: %s\n", FIRST_CASES, row->dialect, row->name,
               ((const Specimen *)caught->pdata[i])->name);
    score->pairs += (int)caught->len;
    score->ordered += (int)early;

    g_autoptr(GPtrArray) by_chance = g_ptr_array_new();
    run_scattered(suite, FIRST_CASES, caught, by_chance);
    score->scattered += (int)by_chance->len;
}

int try_first_cases(uint64_t seed, bool verbose)
{
    Score score = {0};
    for (int position = 0; operator_at(position); position++)
        score_operator(&score, operator_at(position), seed, verbose);
    printf("An operator's first %d cases catch %d of the %d pairs of fault and operator that "
           "standard catches; %d scattered ones catch %d.\n",
           FIRST_CASES, score.ordered, score.pairs, FIRST_CASES, score.scattered);
    if (score.pairs > 0 && 100 * score.ordered >= TARGET_PERCENT * score.pairs)
        return 0;
    printf("That is less than %d%%.\n", TARGET_PERCENT);
    return 1;
}
