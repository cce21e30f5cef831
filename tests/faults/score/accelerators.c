/* Runs each accelerator under its profile. */
#include <inttypes.h>
#include <stdio.h>

#include "base/json.h"
#include "base/text.h"
#include "dialects/registry.h"
#include "tests/faults/accelerators.h"
#include "tests/faults/score/diagnosis.h"
#include "tests/faults/score/seeds.h"

enum {
    ENOUGH_TO_DIAGNOSE = 150
};

static Profile *profile_with(const Accelerator *accelerator, const char *allowance)
{
    g_autofree char *text =
        g_strconcat("{", accelerator->limits, *allowance ? "," : "", allowance, "}", NULL);
    g_autoptr(json_object) source = json_tokener_parse(g_strdelimit(text, "'", '"'));
    g_autoptr(GError) error = NULL;
    Profile *profile = profile_from_json(source, &error);
    if (!profile)
        g_error("%s: %s", accelerator->specimen.name, error->message);
    return profile;
}

static CaseSuite *suite_under(const Profile *profile, Level level, uint64_t seed)
{
    return suite_new(&(Selection){.level = level,
                                  .seed = seed,
                                  .profile = profile,
                                  .unlisted = CASE_ALL_FEATURES & ~profile->features});
}

static bool fails_at(const Accelerator *accelerator, const Profile *profile, Level level,
                     uint64_t seed)
{
    g_autoptr(CaseSuite) suite = suite_under(profile, level, seed);
    bool failed = false;
    for (uint64_t step = 0; step < suite_places(suite) && !failed; step++) {
        g_autoptr(Case) test = suite_case_at(suite, step * SCATTERING_PRIME % suite_places(suite));
        if (!test)
            continue;
        g_autoptr(Operation) operation = operation_from_case(test);
        Terms terms = terms_for(profile, false, test);
        g_auto(Answer) answer = specimen_answer((void *)&accelerator->specimen, test);
        Verdict verdict = judge(operation, &answer, &terms);
        failed = verdict_failed(&verdict);
    }
    return failed;
}

static bool surely_fails(const Accelerator *accelerator, Level level, uint64_t first)
{
    g_autoptr(Profile) profile = profile_with(accelerator, accelerator->allowance);
    for (uint64_t seed = first; seed < first + SEEDS; seed++)
        if (!fails_at(accelerator, profile, level, seed))
            return false;
    return true;
}

static GPtrArray *findings_under(const Accelerator *accelerator, const char *allowance, Level level,
                                 uint64_t seed)
{
    g_autoptr(Profile) profile = profile_with(accelerator, allowance);
    g_autoptr(CaseSuite) suite = suite_under(profile, level, seed);
    g_autoptr(Findings) findings = findings_new(profile, false);
    void *backend = (void *)&accelerator->specimen;
    int failures = 0;
    for (uint64_t step = 0; step < suite_places(suite) && failures < ENOUGH_TO_DIAGNOSE; step++) {
        g_autoptr(Case) test = suite_case_at(suite, step * SCATTERING_PRIME % suite_places(suite));
        if (!test)
            continue;
        g_autoptr(Operation) operation = operation_from_case(test);
        Terms terms = terms_for(profile, false, test);
        g_auto(Answer) answer = specimen_answer(backend, test);
        Verdict verdict = judge(operation, &answer, &terms);
        g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, &answer, &verdict, &terms);
        failures += verdict_failed(&verdict);
        findings_add(findings, test, &answer, diagnosis);
    }
    return findings_conclude(findings, INQUEST_UNLIMITED(specimen_answer, backend));
}

static void show(const char *remark, const Accelerator *accelerator, const GPtrArray *findings)
{
    printf("%s %s: %s\n", remark, accelerator->specimen.name, accelerator->specimen.summary);
    show_findings(findings);
}

/* It must pass with its allowance and fail without, and a key that it is told to set must do. */
static bool is_fairly_judged(const Accelerator *accelerator, uint64_t seed, bool verbose)
{
    g_autoptr(GPtrArray) alarms =
        findings_under(accelerator, accelerator->allowance, LEVEL_STANDARD, seed);
    g_autoptr(GPtrArray) undeclared = findings_under(accelerator, "", LEVEL_SMOKE, seed);
    const char *key =
        undeclared->len == 1 ? ((const Finding *)undeclared->pdata[0])->profile_key : NULL;
    g_autoptr(GPtrArray) advised = key ? findings_under(accelerator, key, LEVEL_SMOKE, seed) : NULL;
    const char *problem = alarms->len > 0               ? "FALSE ALARM"
                          : undeclared->len == 0        ? "NEVER DIFFERED"
                          : advised && advised->len > 0 ? "WRONG KEY"
                                                        : NULL;
    if (problem || verbose)
        show(text_or(problem, "ok"), accelerator, alarms->len > 0 ? alarms : undeclared);
    return !problem;
}

int try_accelerators(uint64_t seed, bool verbose)
{
    int legal = 0, misjudged = 0, smoke = 0, standard = 0;
    for (const Accelerator *each = legal_accelerators; each->limits; each++, legal++)
        misjudged += !is_fairly_judged(each, seed, verbose);
    DiagnosisScore score = {0};
    for (const Accelerator *each = faulty_accelerators; each->limits; each++) {
        g_autoptr(GPtrArray) findings = findings_under(each, each->allowance, LEVEL_STANDARD, seed);
        bool caught = surely_fails(each, LEVEL_STANDARD, seed);
        smoke += surely_fails(each, LEVEL_SMOKE, seed);
        standard += caught;
        const char *remark =
            score_diagnosis(&score, &(Trial){.specimen = &each->specimen}, findings);
        if (remark || verbose || !caught)
            show(caught ? text_or(remark, "ok") : "ESCAPED", each, findings);
    }
    printf("Accelerators: %d of %d legal ones misjudged. Of %d faulty ones, smoke catches %d and "
           "standard %d.\n  One finding: %d. Cause named: %d of %d. A wrong cause: %d.\n",
           misjudged, legal, score.trials, smoke, standard, score.one_each, score.named,
           score.nameable, score.wrong);
    return misjudged + score.trials - standard + score.wrong;
}
