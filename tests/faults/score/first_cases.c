/* What is counted is each pair of a fault and an operator on whose cases `standard` catches it. */
#include "tests/faults/score/first_cases.h"

#include <stdio.h>

#include "dialects/registry.h"
#include "tests/faults/score/seeds.h"

enum {
    FIRST_CASES = 300,
    TARGET_PERCENT = 85,
};

typedef struct {
    int pairs, ordered, scattered;
} Score;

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
    for (int run = 0; run < FIRST_CASES && faults->len > 0 && order_next(order, &place);) {
        g_autoptr(Case) sequence = suite_case_at(suite, place);
        for (const Case *test = sequence; test && run < FIRST_CASES; test = test->next, run++)
            sift_faults(test, faults, caught);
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
    sift_faults_by_suite(suite, UINT64_MAX, faults, caught);
    for (guint i = early; verbose && i < caught->len; i++)
        printf("later than case %d of %s %s: %s\n", FIRST_CASES, row->dialect, row->name,
               ((const Specimen *)caught->pdata[i])->name);
    score->pairs += (int)caught->len;
    score->ordered += (int)early;

    g_autoptr(GPtrArray) by_chance = g_ptr_array_new();
    sift_faults_by_suite(suite, FIRST_CASES, caught, by_chance);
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
