/* poolproof-faults: measures the suite against the specimens, or serves one as a backend. */
#include <inttypes.h>
#include <stdlib.h>

#include "backend/protocol.h"
#include "base/json_lines.h"
#include "base/text.h"
#include "case/case_json.h"
#include "tests/faults/accelerators.h"
#include "tests/faults/score/diagnosis.h"
#include "tests/faults/score/first_cases.h"
#include "tests/faults/score/seeds.h"
#include "tests/faults/score/sitting.h"
#include "tests/faults/score/trial.h"
#include "tests/faults/state/stateful.h"

#define SMOKE_TARGET_PERCENT 90

static struct {
    char *serve, *node_tests, **names, **parts;
    gboolean one_seed, smoke_only, diagnosis_only, verbose;
    gint64 seed;
} options;

static const GOptionEntry entries[] = {
    {"node-tests", 0, 0, G_OPTION_ARG_FILENAME, &options.node_tests,
     "Also try ONNX's node tests, as cases with their expected results", "FILE"},
    {"seed", 0, 0, G_OPTION_ARG_INT64, &options.seed, "The first of the suite's three seeds", "N"},
    {"one-seed", 0, 0, G_OPTION_ARG_NONE, &options.one_seed, "Try the catalogue at that seed alone",
     NULL},
    {"smoke-only", 0, 0, G_OPTION_ARG_NONE, &options.smoke_only, "Stop after the smoke level",
     NULL},
    {"diagnosis-only", 0, 0, G_OPTION_ARG_NONE, &options.diagnosis_only,
     "Score only the findings of single faults", NULL},
    {"part", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.parts,
     "Only this part: catalogue, state, pairs, reported, accelerators, cheats or order", "PART"},
    {"verbose", 'v', 0, G_OPTION_ARG_NONE, &options.verbose, "Show every specimen and its findings",
     NULL},
    {"serve", 0, 0, G_OPTION_ARG_STRING, &options.serve,
     "Answer cases on standard input as this specimen, for `poolproof run --`", "NAME"},
    {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.names, NULL, "[NAME...]"},
    {0},
};

static int give_up(const char *message)
{
    g_printerr("poolproof-faults: %s\n", message);
    return 2;
}

static int serve_specimen(Ask ask, void *backend)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LineReader) reader = line_reader_open("-", &error);
    for (;;) {
        g_autoptr(json_object) line = reader ? line_reader_next(reader, &error) : NULL;
        if (!line)
            return error ? give_up(error->message) : EXIT_SUCCESS;
        g_autoptr(GError) malformed = NULL;
        g_autoptr(Case) test = case_from_json(line, &malformed);
        g_auto(Answer) answer = {0};
        bool greets = g_strcmp0(get_text(line, "op"), HELLO) == 0;
        if (test)
            answer = ask(backend, test);
        else
            answer.result = result_new(json_object_get_string(json_object_object_get(line, "id")),
                                       RESULT_REJECTED, malformed->message);
        if (!answer.result)
            abort();
        g_autoptr(json_object) reply =
            greets ? identity_to_json(&(Identity){.features = CASE_ALL_FEATURES})
                   : result_to_json(answer.result, ENCODING_BYTES);
        if (!line_write(stdout, reply) || fflush(stdout) != 0)
            return give_up("cannot write to standard output");
    }
}

static void enrol(GPtrArray *trials, const Specimen *specimen, const Kind *kind)
{
    if (!options.names || g_strv_contains((const char *const *)options.names, specimen->name))
        g_ptr_array_add(trials, trial_new(specimen, kind));
}

static GPtrArray *chosen_trials(void)
{
    GPtrArray *trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
    for (int i = 0; fault_kind_at(i); i++)
        for (const Specimen *specimen = fault_kind_at(i)->specimens; specimen->name; specimen++)
            enrol(trials, specimen, fault_kind_at(i));
    const GPtrArray *legal = all_legal_backends();
    for (guint i = 0; i < legal->len && !options.diagnosis_only; i++)
        enrol(trials, legal->pdata[i], NULL);
    return trials;
}

typedef struct {
    int faults, smoke, standard, reachable, node_tests;
} Score;

typedef struct {
    Score total;
    int legal, false_alarms, problems;
    int64_t legal_answers;
    HidingScore hiding;
    DiagnosisScore diagnosis;
} Summary;

static const Finding *leading(const GPtrArray *findings)
{
    if (findings->len == 0)
        return NULL;
    const Finding *best = findings->pdata[0];
    for (guint i = 1; i < findings->len; i++)
        if (((const Finding *)findings->pdata[i])->count > best->count)
            best = findings->pdata[i];
    return best;
}

static void add_to_score(Score *score, const Trial *trial)
{
    score->faults++;
    score->smoke += trial->surely_fails[LEVEL_SMOKE];
    score->standard += trial->surely_fails[LEVEL_STANDARD];
    score->reachable += trial->onnx_reaches || trial->node_tests_catch;
    score->node_tests += trial->node_tests_catch;
}

/* NULL if the trial went as it must. */
static const char *problem_with(const Trial *trial, bool failed)
{
    if (!trial->kind && failed)
        return "FALSE ALARM";
    if (options.smoke_only)
        return NULL;
    if (!trial->kind)
        return trial->acted == 0 || (!trial->differed && !trial->specimen->convention)
                   ? "NEVER DIFFERED"
                   : NULL;
    return !failed ? "ESCAPED" : trial->surely_fails[LEVEL_STANDARD] ? NULL : "CAUGHT BY LUCK";
}

static void account(Summary *tally, Score *kind_score, const Trial *trial)
{
    const Specimen *specimen = trial->specimen;
    g_autoptr(GPtrArray) findings = trial_conclude(trial);
    const Finding *finding = leading(findings);
    if (trial->kind) {
        add_to_score(kind_score, trial);
        add_to_score(&tally->total, trial);
    } else {
        tally->legal++;
        tally->legal_answers += trial->differed;
        tally->false_alarms += findings->len > 0;
    }

    const char *problem = problem_with(trial, findings->len > 0);
    const char *remark = trial->kind && !options.smoke_only
                             ? score_diagnosis(&tally->diagnosis, trial, findings)
                             : NULL;
    if (!problem && trial->kind && finding && !options.smoke_only && !options.diagnosis_only)
        problem = try_hiding(specimen, finding, &tally->hiding);
    tally->problems += problem != NULL;
    if (!problem && !remark && !options.verbose)
        return;
    printf("%s %s: %s", text_or(problem, text_or(remark, "ok")), specimen->name, specimen->summary);
    if (specimen->seen_in)
        printf(" (seen in %s)", specimen->seen_in);
    printf("\n    differed on %" PRId64 " cases; failed %" PRId64 " of smoke, then %" PRId64 "\n",
           trial->differed, trial->failed[LEVEL_SMOKE], trial->failed[LEVEL_STANDARD]);
    if (trial->kind && !trial->surely_fails[LEVEL_SMOKE])
        printf("    smoke misses it at some seed\n");
    show_findings(findings);
}

static void append_row(GString *table, const char *name, const Score *score)
{
    g_string_append_printf(table, "%-34s %6d %6d", name, score->faults, score->smoke);
    if (!options.smoke_only)
        g_string_append_printf(table, " %9d", score->standard);
    if (options.node_tests)
        g_string_append_printf(table, " %9d of %3d", score->node_tests, score->reachable);
    g_string_append_c(table, '\n');
}

static void print_summary(const Summary *tally)
{
    printf("\nFalse alarms: %d of %d legal backends, over %" PRId64
           " answers that are not the reference's.\n",
           tally->false_alarms, tally->legal, tally->legal_answers);
    const HidingScore *hiding = &tally->hiding;
    if (options.smoke_only || options.diagnosis_only)
        return;
    printf("Waived: %d faults, of which %d kept their verdict at another seed, %d from a sample.\n"
           "Seen behind those waivers: %d of %d other faults; %d of %d single cases.\n",
           hiding->waived, hiding->kept, hiding->kept_from_sample, hiding->others_seen,
           hiding->others, hiding->echoes_seen, hiding->echoes);
}

static int report(const GPtrArray *trials)
{
    g_autoptr(GString) table = g_string_new(NULL);
    Summary tally = {0};
    Score score = {0};
    for (guint i = 0; i < trials->len; i++) {
        const Trial *trial = trials->pdata[i],
                    *next = i + 1 < trials->len ? trials->pdata[i + 1] : NULL;
        account(&tally, &score, trial);
        if (trial->kind && (!next || next->kind != trial->kind)) {
            append_row(table, trial->kind->name, &score);
            score = (Score){0};
        }
    }
    append_row(table, "all", &tally.total);
    printf("%-34s %6s %6s%s%s\n%s", "Caught, by kind", "faults", "smoke",
           options.smoke_only ? "" : "  standard", options.node_tests ? "  ONNX node tests" : "",
           table->str);
    print_summary(&tally);
    if (!options.smoke_only)
        tally.problems += report_diagnoses(&tally.diagnosis, !options.names);
    if (!options.names && 100 * tally.total.smoke < SMOKE_TARGET_PERCENT * tally.total.faults) {
        printf("Smoke catches less than %d%% of the faults.\n", SMOKE_TARGET_PERCENT);
        tally.problems++;
    }
    return tally.problems > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int measure_catalogue(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) trials = chosen_trials();
    if (trials->len == 0)
        return EXIT_SUCCESS;
    Level top = options.smoke_only ? LEVEL_SMOKE : LEVEL_STANDARD;
    int64_t node_tests =
        options.node_tests ? run_node_tests(trials, options.node_tests, &error) : 0;
    if (node_tests < 0 || !run_suite(trials, top, (uint64_t)options.seed, &error))
        return give_up(error->message);
    if (options.node_tests && node_tests == 0)
        return give_up("the file of node tests holds none");
    retry_at_seeds(trials, top, (uint64_t)options.seed, options.one_seed ? 1 : SEEDS);
    int status = report(trials);
    if (options.node_tests)
        printf("ONNX node tests: %" PRId64
               ", scored on the faults that a valid ONNX case can show.\n",
               node_tests);
    return status;
}

static const char *const parts[] = {"catalogue",    "state",  "pairs", "reported",
                                    "accelerators", "cheats", "order", NULL};

/* `has_names` if the names on the command line choose among its specimens. */
static bool wants(const char *part, bool has_names)
{
    if (options.parts)
        return g_strv_contains((const char *const *)options.parts, part);
    return !options.smoke_only && !options.diagnosis_only && (has_names || !options.names);
}

static int measure(void)
{
    uint64_t seed = (uint64_t)options.seed;
    int status = !options.parts || wants("catalogue", true) ? measure_catalogue() : EXIT_SUCCESS;
    int problems = wants("state", true) ? try_stateful(seed, options.names, options.verbose) : 0;
    problems += wants("pairs", false) ? try_pairs(seed, options.verbose) : 0;
    problems += wants("reported", false) ? try_reported_faults(seed, options.verbose) : 0;
    problems += wants("accelerators", false) ? try_accelerators(seed, options.verbose) : 0;
    problems += wants("cheats", false) ? try_cheats(options.verbose) : 0;
    problems += wants("order", false) ? try_first_cases(seed, options.verbose) : 0;
    return MAX(status, problems > 0);
}

static bool is_known(const char *name)
{
    bool known = specimen_named(name) || stateful_named(name);
    if (!known)
        g_printerr("poolproof-faults: there is no specimen named %s\n", name);
    return known;
}

static int serve_named(const char *name)
{
    if (!stateful_named(name))
        return is_known(name) ? serve_specimen(specimen_answer, (void *)specimen_named(name)) : 2;
    g_autoptr(Process) process = process_new(stateful_named(name), g_random_int());
    return serve_specimen(process_answer, process);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(
        context, "Runs the suite against faulty and legal backends: all, or those named.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return give_up(error->message);
    for (char **name = options.names; name && *name; name++)
        if (!is_known(*name))
            return 2;
    for (char **part = options.parts; part && *part; part++)
        if (!g_strv_contains(parts, *part))
            return give_up("there is no such part; --help lists them");
    return options.serve ? serve_named(options.serve) : measure();
}
