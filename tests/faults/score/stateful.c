/* Runs each backend with state as `run` would, and then its finding on a fresh one. */
#include <stdio.h>

#include "base/text.h"
#include "dialects/registry.h"
#include "generate/random.h"
#include "tests/faults/score/diagnosis.h"
#include "tests/faults/score/seeds.h"
#include "tests/faults/state/stateful.h"

static Verdict verdict_on(const Case *test, const Operation *operation, const Answer *answer)
{
    Terms terms = terms_for(NULL, false, test);
    return judge(operation, answer, &terms);
}

static bool fails(Process *process, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = process_answer(process, test);
    Verdict verdict = verdict_on(test, operation, &answer);
    return verdict_failed(&verdict);
}

typedef struct {
    Process *process;
    Findings *findings; /* NULL to stop at the first failure */
    Journal *journal;
    bool failed;
} Run;

static void put_case(Run *run, const Case *test)
{
    if (!run->findings) {
        run->failed |= fails(run->process, test);
        return;
    }
    journal_note(run->journal, run->process->number, test);
    g_autoptr(Operation) operation = operation_from_case(test);
    g_auto(Answer) answer = process_answer(run->process, test);
    Verdict verdict = verdict_on(test, operation, &answer);
    Terms terms = terms_for(NULL, false, test);
    g_autoptr(Diagnosis) diagnosis = diagnose(test, operation, &answer, &verdict, &terms);
    findings_add(run->findings, test, &answer, diagnosis);
    run->failed |= verdict_failed(&verdict);
}

static void put_level(Run *run, Level level, uint64_t seed)
{
    const Operator *row;
    for (int position = 0; (row = operator_at(position)); position++) {
        if (!specimen_covers(&run->process->backend->specimen, row->dialect, row->name))
            continue;
        g_autoptr(CaseSuite) suite = suite_new(
            &(Selection){CHOICES(row->dialect), CHOICES(row->name), .level = level, .seed = seed});
        uint64_t places = suite_places(suite), step = scattering_step(places);
        for (uint64_t turn = 0; turn < places && (run->findings || !run->failed); turn++) {
            g_autoptr(Case) sequence = suite_case_at(suite, turn * step % places);
            for (const Case *test = sequence; test; test = test->next)
                put_case(run, test);
        }
    }
}

static bool fails_at(const Stateful *backend, Level level, uint64_t seed)
{
    g_autoptr(Process) process = process_new(backend, seed);
    Run run = {.process = process};
    put_level(&run, level, seed);
    return run.failed;
}

static bool fails_at_each_seed(const Stateful *backend, Level level, uint64_t first)
{
    for (uint64_t seed = first; seed < first + SEEDS; seed++)
        if (!fails_at(backend, level, seed))
            return false;
    return true;
}

static GPtrArray *findings_of(const Stateful *backend, uint64_t seed)
{
    g_autoptr(Process) process = process_new(backend, seed);
    g_autoptr(Findings) findings = findings_new(NULL, false);
    g_autoptr(Journal) journal = journal_new();
    put_level(&(Run){process, findings, .journal = journal}, LEVEL_STANDARD, seed);
    Inquest *inquest = INQUEST_UNLIMITED(process_answer, process);
    inquest->restart = process_restart;
    inquest->journal = journal;
    return findings_conclude(findings, inquest);
}

/* As its `repeat` command would try it. */
static bool repeats(const Stateful *backend, const Finding *finding, uint64_t seed)
{
    g_autoptr(Process) process = process_new(backend, ~seed);
    for (int tries = finding_tries_needed(finding); tries > 0; tries--) {
        for (guint i = 0; finding->earlier && i < finding->earlier->len; i++)
            fails(process, finding->earlier->pdata[i]);
        if (fails(process, finding->test))
            return true;
        if (finding->anew)
            process_restart(process);
    }
    return false;
}

typedef struct {
    int smoke, standard, repeated, problems;
    DiagnosisScore diagnosis;
} Score;

static void try_fault(Score *score, const Stateful *backend, uint64_t seed, bool verbose)
{
    g_autoptr(GPtrArray) findings = findings_of(backend, seed);
    bool caught = fails_at_each_seed(backend, LEVEL_STANDARD, seed), repeated = findings->len > 0;
    for (guint i = 0; i < findings->len; i++)
        repeated &= repeats(backend, findings->pdata[i], seed);
    score->smoke += fails_at_each_seed(backend, LEVEL_SMOKE, seed);
    score->standard += caught;
    score->repeated += repeated;
    score->problems += !caught || !repeated;
    const char *remark =
        score_diagnosis(&score->diagnosis, &(Trial){.specimen = &backend->specimen}, findings);
    remark = !caught ? "ESCAPED" : !repeated ? "DOES NOT REPEAT" : remark;
    if (!remark && !verbose)
        return;
    printf("%s %s: %s\n", text_or(remark, "ok"), backend->specimen.name, backend->specimen.summary);
    show_findings(findings);
}

static bool is_chosen(const Stateful *backend, char **names)
{
    return !names || g_strv_contains((const char *const *)names, backend->specimen.name);
}

static int try_kind(const char *kind, const Stateful *faults, uint64_t seed, char **names,
                    bool verbose)
{
    Score score = {0};
    for (const Stateful *each = faults; each->specimen.name; each++)
        if (is_chosen(each, names))
            try_fault(&score, each, seed, verbose);
    if (score.diagnosis.trials > 0)
        printf("Of %d %s, smoke catches %d and standard %d.\n  One finding: %d. It repeats on a "
               "fresh backend: %d. A wrong cause: %d.\n",
               score.diagnosis.trials, kind, score.smoke, score.standard, score.diagnosis.one_each,
               score.repeated, score.diagnosis.wrong);
    return score.problems + score.diagnosis.wrong;
}

int try_stateful(uint64_t seed, char **names, bool verbose)
{
    int problems = try_kind("faults of state", state_faults, seed, names, verbose);
    problems += try_kind("races", race_faults, seed, names, verbose);
    for (const Stateful *each = legal_with_state; each->specimen.name; each++) {
        if (is_chosen(each, names) && fails_at(each, LEVEL_STANDARD, seed)) {
            printf("FALSE ALARM %s: %s\n", each->specimen.name, each->specimen.summary);
            problems++;
        }
    }
    return problems;
}
