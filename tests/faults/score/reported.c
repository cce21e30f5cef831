/* Scores diagnosis on the faults that are held out from the catalogue. */
#include <stdio.h>

#include "base/text.h"
#include "tests/faults/catalogue.h"
#include "tests/faults/score/diagnosis.h"
#include "tests/faults/score/seeds.h"

int try_reported_faults(uint64_t seed, bool verbose)
{
    static const Kind kind = {"reported", reported_faults};
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
    for (const Specimen *specimen = reported_faults; specimen->name; specimen++)
        g_ptr_array_add(trials, trial_new(specimen, &kind));
    g_autoptr(GError) error = NULL;
    if (!run_suite(trials, LEVEL_STANDARD, seed, &error)) {
        g_printerr("poolproof-faults: %s\n", error->message);
        return 1;
    }
    retry_at_seeds(trials, LEVEL_STANDARD, seed, SEEDS);
    DiagnosisScore score = {0};
    int caught = 0;
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        g_autoptr(GPtrArray) findings = trial_conclude(trial);
        const char *remark = score_diagnosis(&score, trial, findings);
        bool failed = trial->surely_fails[LEVEL_STANDARD];
        caught += failed;
        if (verbose || g_strcmp0(remark, "WRONG CAUSE") == 0) {
            printf("%s %s: %s (seen in %s)\n", failed ? text_or(remark, "ok") : "missed",
                   trial->specimen->name, trial->specimen->summary, trial->specimen->seen_in);
            show_findings(findings);
        }
    }
    printf("Reported faults: %d of %d caught. One finding: %d. Cause named: %d of the %d that one "
           "stands for. A wrong cause: %d.\n",
           caught, score.trials, score.one_each, score.named, score.nameable, score.wrong);
    return score.wrong;
}
