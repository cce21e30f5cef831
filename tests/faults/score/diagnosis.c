#include "tests/faults/score/diagnosis.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/json.h"
#include "base/text.h"
#include "case/case_text.h"
#include "diagnosis/oddity.h"
#include "dialects/registry.h"
#include "generate/random.h"

enum {
    ONE_FINDING_PERCENT = 95,
    NAMED_PERCENT = 90,
    TWO_FINDINGS_PERCENT = 80,
    PAIRS = 50, /* of each sort */
};

static bool is_true_of(const Specimen *specimen, const char *cause)
{
    g_auto(GStrv) patterns =
        g_strsplit(specimen && specimen->cause ? specimen->cause : "", " ", -1);
    for (char **pattern = patterns; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, cause))
            return true;
    return false;
}

static bool is_named(const Specimen *specimen, const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        g_auto(GStrv) parts =
            g_strsplit(((const Finding *)findings->pdata[i])->cause, CAUSE_JOINT, -1);
        for (char **part = parts; *part; part++)
            if (is_true_of(specimen, *part))
                return true;
    }
    return !specimen;
}

static bool is_wrong(const Trial *trial, const Finding *finding)
{
    g_auto(GStrv) parts = g_strsplit(finding->cause, CAUSE_JOINT, -1);
    for (char **part = parts; finding->diagnosed && *part; part++)
        if (!is_true_of(trial->specimen, *part) && !is_true_of(trial->second, *part))
            return true;
    return false;
}

static bool is_plain(const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Traits traits = traits_of(test, operation);
    return !(oddities_of(operation, &traits) & ODD_FOR_A_READER);
}

const char *score_diagnosis(DiagnosisScore *score, const Trial *trial, const GPtrArray *findings)
{
    bool wrong = false, one_each = findings->len == (trial->second ? 2 : 1);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        wrong |= is_wrong(trial, finding);
        score->causes += finding->diagnosed;
        score->confirmed += finding->confirmed;
        score->examples += finding->tier == TIER_ORDINARY;
        score->plain += finding->tier == TIER_ORDINARY && is_plain(finding->test);
    }
    bool nameable = trial->specimen->cause && (!trial->second || trial->second->cause);
    bool named =
        nameable && is_named(trial->specimen, findings) && is_named(trial->second, findings);
    score->trials++;
    score->one_each += one_each;
    score->wrong += wrong;
    score->nameable += nameable;
    score->named += named;
    return wrong                ? "WRONG CAUSE"
           : !one_each          ? "not one finding each"
           : nameable && !named ? "not named"
                                : NULL;
}

void show_findings(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_autofree char *shape = shape_text(&finding->test->inputs[0]->shape);
        printf("    %" PRId64 " x %s: %s [%s]\n", finding->count, tier_name(finding->tier),
               finding->summary, finding->cause);
        const char *lines[][2] = {
            {"only when", finding->condition},     {"evidence", finding->evidence},
            {"in common", finding->common},        {"cells", finding->cells},
            {"worst error", finding->worst_error}, {"repeats", finding->repeats},
            {"contrast", finding->contrast},       {"key", finding->profile_key}};
        for (size_t j = 0; j < G_N_ELEMENTS(lines); j++)
            if (lines[j][1])
                printf("      %s: %s\n", lines[j][0], lines[j][1]);
        g_autofree char *text = case_text(finding->test);
        printf("      %s: %s%s %s\n      %s\n", finding->origin,
               dtype_name(finding->test->inputs[0]->dtype), shape, text, finding->verdict.message);
    }
}

static int falls_short(const char *what, int count, int of, int percent)
{
    if (100 * count >= percent * of)
        return 0;
    printf("Fewer than %d%% %s.\n", percent, what);
    return 1;
}

int report_diagnoses(const DiagnosisScore *score, bool whole)
{
    printf("One finding: %d of %d faults. A wrong cause: %d.\n"
           "Cause named: %d of the %d faults that one stands for. Confirmed: %d of %d causes.\n"
           "A plain example: %d of %d ordinary findings.\n",
           score->one_each, score->trials, score->wrong, score->named, score->nameable,
           score->confirmed, score->causes, score->plain, score->examples);
    if (!whole)
        return score->wrong;
    return score->wrong +
           falls_short("of the faults give one finding", score->one_each, score->trials,
                       ONE_FINDING_PERCENT) +
           falls_short("of the faults with a cause have it named", score->named, score->nameable,
                       NAMED_PERCENT);
}

static bool share_an_operator(const Specimen *a, const Specimen *b)
{
    for (int i = 0; operator_at(i); i++)
        if (specimen_covers(a, operator_at(i)->dialect, operator_at(i)->name) &&
            specimen_covers(b, operator_at(i)->dialect, operator_at(i)->name))
            return true;
    return false;
}

/* The first half are any two faults. Those of the second meet in some operator, which is harder. */
static GPtrArray *draw_pairs(uint64_t seed)
{
    g_autoptr(GPtrArray) faults = all_faults();
    g_autofree char *name = g_strdup_printf("pairs %" PRIu64, seed);
    Random lot = random_from_text(name);
    GPtrArray *trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
    while (trials->len < 2 * PAIRS) {
        const Specimen *first = faults->pdata[random_between(&lot, 0, faults->len - 1)];
        const Specimen *second = faults->pdata[random_between(&lot, 0, faults->len - 1)];
        if (first == second || (trials->len >= PAIRS && !share_an_operator(first, second)))
            continue;
        Trial *trial = trial_new(first, NULL);
        trial->second = second;
        g_ptr_array_add(trials, trial);
    }
    return trials;
}

int try_pairs(uint64_t seed, bool verbose)
{
    g_autoptr(GPtrArray) trials = draw_pairs(seed);
    if (!run_suite(trials, LEVEL_STANDARD, seed, NULL))
        return 1;
    DiagnosisScore any = {0}, meeting = {0};
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i];
        g_autoptr(GPtrArray) findings = trial_conclude(trial);
        const char *remark = score_diagnosis(i < PAIRS ? &any : &meeting, trial, findings);
        if (verbose || g_strcmp0(remark, "WRONG CAUSE") == 0) {
            printf("%s with %s: %s\n", trial->specimen->name, trial->second->name,
                   text_or(remark, "ok"));
            show_findings(findings);
        }
    }
    printf(
        "Two findings: %d of %d random pairs of faults; %d of %d that meet in an operator. A wrong "
        "cause: %d.\n",
        any.one_each, any.trials, meeting.one_each, meeting.trials, any.wrong + meeting.wrong);
    return any.wrong + meeting.wrong +
           falls_short("of random pairs give two findings", any.one_each, any.trials,
                       TWO_FINDINGS_PERCENT) +
           falls_short("of the pairs that meet give two findings", meeting.one_each, meeting.trials,
                       TWO_FINDINGS_PERCENT);
}
