#include "tests/faults/score/trial.h"

#include <math.h>

#include "base/json_lines.h"
#include "case/case_json.h"
#include "dialects/registry.h"

/* A fault is left alone once it has failed enough cases to be diagnosed. Large cases take long to
 * diagnose and add little, so for them fewer are enough. */
enum {
    ENOUGH_FAILURES = 60,
    ENOUGH_FOR_LARGE = 3,
    LARGE_CELLS = 4096,
};

/* The tolerances of onnx.backend.test. */
#define ONNX_RTOL 1e-3
#define ONNX_ATOL 1e-7

Trial *trial_new(const Specimen *specimen, const Kind *kind)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){specimen, .kind = kind, .findings = findings_new(NULL, false)};
    return trial;
}

void trial_free(Trial *trial)
{
    findings_free(trial->findings);
    g_free(trial);
}

GPtrArray *trial_conclude(const Trial *trial)
{
    const Specimen *specimens[] = {trial->specimen, trial->second, NULL};
    return findings_conclude(trial->findings, INQUEST_UNLIMITED(specimens_answer, specimens));
}

/* A case, with what all trials share. */
typedef struct {
    const Case *test;
    Level level;
    const Operation *operation;
    Traits traits;
    Result *expected;
    const Diagnosis *passed;
} Round;

static bool has_failed_enough(int64_t failed, const Round *round)
{
    bool large = !round->operation->shape_only && round->test->inputs[0] &&
                 round->test->inputs[0]->cells > LARGE_CELLS;
    return large ? failed >= ENOUGH_FOR_LARGE
                 : round->level > LEVEL_SMOKE && failed >= ENOUGH_FAILURES;
}

static Verdict verdict_on(const Round *round, const Answer *answer, const Terms *terms)
{
    return answer->result && results_equal(answer->result, round->expected)
               ? (Verdict){.outcome = OUTCOME_PASS, .as_reference = true}
               : judge(round->operation, answer, terms);
}

static void add_case(Trial *trial, const Round *round, const Answer *answer, const Verdict *verdict)
{
    if (verdict->as_reference) {
        findings_add(trial->findings, round->test, &(Answer){.result = round->expected},
                     round->passed);
        return;
    }
    trial->failed[round->level] += verdict_failed(verdict);
    g_autoptr(Diagnosis) diagnosis =
        diagnose(round->test, round->operation, answer, verdict, &trial->specimen->terms);
    findings_add(trial->findings, round->test, answer, diagnosis);
}

static void try_case(Trial *trial, const Round *round)
{
    const Specimen *specimen = trial->specimen;
    bool settled =
        has_failed_enough(trial->failed[LEVEL_SMOKE] + trial->failed[LEVEL_STANDARD], round);
    bool like_node_test = g_str_equal(round->test->dialect, "onnx") &&
                          !round->operation->shape_only && round->operation->status == RESULT_OK;
    if (settled && (trial->onnx_reaches || !like_node_test))
        return;

    g_auto(Answer) answer = {0};
    Verdict verdict = {.outcome = OUTCOME_PASS, .as_reference = true};
    if (specimen_acts(specimen, round->operation, &round->traits)) {
        answer = specimens_act((const Specimen *[]){specimen, NULL}, round->test, round->operation);
        verdict = verdict_on(round, &answer, &specimen->terms);
        trial->acted++;
        trial->differed += !verdict.as_reference;
    }
    trial->onnx_reaches |= like_node_test && verdict_failed(&verdict);
    if (!settled && (trial->kind || verdict_failed(&verdict)))
        add_case(trial, round, &answer, &verdict);
}

/* The run goes on in the operators of a fault that has not yet failed enough cases. A case that
 * only the other one fails is then left out, as if it were waived. */
static void try_case_on_pair(Trial *trial, const Round *round)
{
    const Specimen *both[] = {trial->specimen, trial->second}, *acting[MOST_SPECIMENS + 1] = {0};
    bool covers[MOST_SPECIMENS], open[MOST_SPECIMENS], wanted = false;
    for (int i = 0; i < MOST_SPECIMENS; i++) {
        covers[i] = specimen_covers(both[i], round->test->dialect, round->test->op);
        open[i] = covers[i] && !has_failed_enough(trial->failed_by[i], round);
    }
    g_auto(Answer) answer = {0};
    Verdict verdict = {.outcome = OUTCOME_PASS, .as_reference = true};
    int count = 0, fails = 0;
    for (int i = 0; i < MOST_SPECIMENS && (open[0] || open[1]); i++) {
        if (!covers[i] || !specimen_acts(both[i], round->operation, &round->traits))
            continue;
        acting[count++] = both[i];
        answer_clear(&answer);
        answer = specimens_act((const Specimen *[]){both[i], NULL}, round->test, round->operation);
        verdict = verdict_on(round, &answer, &both[i]->terms);
        trial->failed_by[i] += verdict_failed(&verdict);
        fails += verdict_failed(&verdict);
        wanted |= open[i] && verdict_failed(&verdict);
    }
    if (!wanted && (fails > 0 || !(open[0] || open[1])))
        return;
    if (count > 1) {
        answer_clear(&answer);
        answer = specimens_act(acting, round->test, round->operation);
        verdict = verdict_on(round, &answer, &trial->specimen->terms);
    }
    add_case(trial, round, &answer, &verdict);
}

/* `covering` remembers, for each operator, the trials whose scope has it. */
static const GPtrArray *trials_for(const Case *test, const GPtrArray *trials, GHashTable *covering)
{
    g_autofree char *key = g_strconcat(test->dialect, "/", test->op, NULL);
    GPtrArray *found = g_hash_table_lookup(covering, key);
    if (found)
        return found;
    found = g_ptr_array_new();
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (specimen_covers(trial->specimen, test->dialect, test->op) ||
            (trial->second && specimen_covers(trial->second, test->dialect, test->op)))
            g_ptr_array_add(found, trial);
    }
    g_hash_table_insert(covering, g_steal_pointer(&key), found);
    return found;
}

static void play_round(const Case *test, Level level, const GPtrArray *trials)
{
    if (trials->len == 0)
        return;
    g_autoptr(Operation) operation = operation_from_case(test);
    g_autoptr(Result) expected = operation_run(operation, PATH_REF);
    g_autoptr(Diagnosis) passed =
        diagnose(test, operation, &(Answer){0},
                 &(Verdict){.outcome = OUTCOME_PASS, .as_reference = true}, &(Terms){0});
    Round round = {test, level, operation, passed->traits, expected, passed};
    for (guint i = 0; i < trials->len; i++)
        (((Trial *)trials->pdata[i])->second ? try_case_on_pair : try_case)(trials->pdata[i],
                                                                            &round);
}

bool run_suite(GPtrArray *trials, Level top, uint64_t seed, GError **error)
{
    if (trials->len == 0)
        return true;
    g_autoptr(GHashTable) covering =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) in_smoke = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Level level = LEVEL_SMOKE; level <= top; level++) {
        Selection selection = {.level = level, .seed = seed};
        CaseSuite *suite = suite_open(&selection, error);
        if (!suite)
            return false;
        for (uint64_t step = 0; step < suite_places(suite); step++) {
            g_autoptr(Case) test =
                suite_case_at(suite, step * SCATTERING_PRIME % suite_places(suite));
            if (!test || g_hash_table_contains(in_smoke, test->id))
                continue;
            if (level == LEVEL_SMOKE)
                g_hash_table_add(in_smoke, g_strdup(test->id));
            play_round(test, level, trials_for(test, trials, covering));
        }
        suite_free(suite);
    }
    return true;
}

static bool close_for_onnx(const Result *actual, const Result *expected)
{
    if (!actual || actual->status != RESULT_OK || actual->output_count != expected->output_count)
        return false;
    for (int i = 0; i < expected->output_count; i++) {
        const Tensor *a = actual->outputs[i], *b = expected->outputs[i];
        if (a->dtype != b->dtype || !shape_equal(&a->shape, &b->shape))
            return false;
        for (int64_t cell = 0; cell < b->cells; cell++)
            if (!tensor_cells_equal(a, cell, b, cell) &&
                !(fabs(tensor_get(a, cell) - tensor_get(b, cell)) <=
                  ONNX_ATOL + ONNX_RTOL * fabs(tensor_get(b, cell))))
                return false;
    }
    return true;
}

static bool run_node_test(GPtrArray *trials, json_object *line, GError **error)
{
    g_autoptr(Case) test = case_from_json(line, error);
    json_object *stored = json_object_object_get(line, "expected");
    g_autoptr(Result) expected = test ? result_from_json(stored, error) : NULL;
    if (!expected)
        return false;
    /* A few stored results take another convention than the reference. Missing that is no fault. */
    g_autoptr(Result) reference = case_evaluate(test, PATH_REF);
    for (guint i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (!trial->kind || !specimen_covers(trial->specimen, test->dialect, test->op))
            continue;
        g_auto(Answer) answer = specimen_answer((void *)trial->specimen, test);
        trial->node_tests_catch |= reference->status == RESULT_OK &&
                                   !close_for_onnx(answer.result, expected) &&
                                   !close_for_onnx(answer.result, reference);
    }
    return true;
}

int64_t run_node_tests(GPtrArray *trials, const char *path, GError **error)
{
    g_autoptr(LineReader) reader = line_reader_open(path, error);
    if (!reader)
        return -1;
    for (int64_t count = 0;; count++) {
        g_autoptr(json_object) line = line_reader_next(reader, error);
        if (!line)
            return *error ? -1 : count;
        if (!run_node_test(trials, line, error)) {
            line_reader_locate(reader, error);
            return -1;
        }
    }
}
