#include "tests/faults/score/seeds.h"

#include "dialects/registry.h"
#include "generate/random.h"

void sift_faults(const Case *test, GPtrArray *faults, GPtrArray *caught)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Traits traits = traits_of(test, operation);
    for (guint i = faults->len; i-- > 0;) {
        const Specimen *fault = faults->pdata[i];
        if (!specimen_acts(fault, operation, &traits))
            continue;
        g_auto(Answer) answer = specimens_act((const Specimen *[]){fault, NULL}, test, operation);
        Verdict verdict = judge(operation, &answer, &fault->terms);
        if (!verdict_failed(&verdict))
            continue;
        g_ptr_array_remove_index(faults, i);
        if (caught)
            g_ptr_array_add(caught, (void *)fault);
    }
}

void sift_faults_by_suite(const CaseSuite *suite, uint64_t most, GPtrArray *faults,
                          GPtrArray *caught)
{
    uint64_t places = suite_places(suite), step = scattering_step(places);
    for (uint64_t turn = 0, run = 0; turn < places && run < most && faults->len > 0; turn++) {
        g_autoptr(Case) test = suite_case_at(suite, turn * step % places);
        if (!test)
            continue;
        sift_faults(test, faults, caught);
        run++;
    }
}

static void sift_by_level(GPtrArray *faults, Level level, uint64_t seed)
{
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++) {
        g_autoptr(GPtrArray) here = g_ptr_array_new();
        for (guint i = faults->len; i-- > 0;)
            if (specimen_covers(faults->pdata[i], row->dialect, row->name))
                g_ptr_array_add(here, g_ptr_array_remove_index(faults, i));
        g_autoptr(CaseSuite) suite = suite_new(
            &(Selection){CHOICES(row->dialect), CHOICES(row->name), .level = level, .seed = seed});
        sift_faults_by_suite(suite, UINT64_MAX, here, NULL);
        g_ptr_array_extend(faults, here, NULL, NULL);
    }
}

void retry_at_seeds(GPtrArray *trials, Level top, uint64_t first, int seeds)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new();
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        trial->surely_fails[LEVEL_SMOKE] = trial->failed[LEVEL_SMOKE] > 0;
        trial->surely_fails[LEVEL_STANDARD] =
            trial->failed[LEVEL_SMOKE] + trial->failed[LEVEL_STANDARD] > 0;
        if (trial->kind)
            g_ptr_array_add(faults, (void *)trial->specimen);
    }
    for (int later = 1; later < seeds; later++) {
        g_autoptr(GPtrArray) left = g_ptr_array_copy(faults, NULL, NULL);
        for (Level level = LEVEL_SMOKE; level <= top; level++) {
            sift_by_level(left, level, first + (uint64_t)later);
            for (guint i = 0; i < trials->len; i++) {
                Trial *trial = trials->pdata[i];
                trial->surely_fails[level] &= !g_ptr_array_find(left, trial->specimen, NULL);
            }
        }
    }
}
