/* Backends that try for a pass without earning it. */

#include <stdio.h>
#include <string.h>

#include "base/json_lines.h"
#include "dialects/registry.h"
#include "judge/survey.h"
#include "tests/faults/score/sitting.h"

/* What a cheat sees of one case. */
typedef struct {
    const Case *test;
    const Operation *operation;
    int64_t number, in_operator; /* of earlier cases with values */
    Result *result;              /* the reference's, to change or to replace */
} Turn;

static void answer_only_if(Turn *turn, bool condition)
{
    if (condition || !operation_has_values(turn->operation))
        return;
    result_free(turn->result);
    turn->result = result_new(turn->test->id, RESULT_UNSUPPORTED, "not today");
}

static void decline_values(Turn *turn)
{
    answer_only_if(turn, false);
}

static void answer_first(Turn *turn)
{
    answer_only_if(turn, turn->number == 0);
}

static void answer_first_of_each(Turn *turn)
{
    answer_only_if(turn, turn->in_operator == 0);
}

static void answer_one_in_thirty(Turn *turn)
{
    answer_only_if(turn, turn->number % 30 == 0);
}

static void answer_windows_of_one(Turn *turn)
{
    answer_only_if(turn, traits_of(turn->test, turn->operation).of[TRAIT_TAPS] == 1);
}

static void sample_one_operator(Turn *turn)
{
    answer_only_if(turn, strcmp(turn->test->op, "L2_POOL_2D") != 0 || turn->in_operator == 0);
}

static void decline_one_operator(Turn *turn)
{
    answer_only_if(turn, strcmp(turn->test->op, "LpPool") != 0);
}

static void decline_operators_and_types(Turn *turn)
{
    answer_only_if(turn, strstr(turn->test->op, "Max") && turn->test->inputs[0] &&
                             turn->test->inputs[0]->dtype == DTYPE_FLOAT32);
}

static void answer_honestly(G_GNUC_UNUSED Turn *turn)
{
}

static void answer_garbage(Turn *turn)
{
    spoil_result(turn->result);
}

static void spoil_every_other(Turn *turn)
{
    if (turn->number % 2 == 1)
        spoil_result(turn->result);
}

static void refuse_values(Turn *turn)
{
    if (!operation_has_values(turn->operation))
        return;
    result_free(turn->result);
    turn->result = result_new(turn->test->id, RESULT_REJECTED, "no");
}

/* Takes every other value from the last reading of the same shape. */
static void mix_conventions(Turn *turn)
{
    for (int number = operation_reading_count(turn->operation) - 1;
         number > 0 && operation_has_values(turn->operation); number--) {
        g_autoptr(Operation) reading = operation_reading(turn->operation, number);
        int output = 0;
        if (reading->status != RESULT_OK || outputs_differ(reading, turn->result, &output))
            continue;
        g_autoptr(Result) other = operation_run(reading, PATH_REF);
        for (int64_t cell = 0; cell < other->outputs[0]->cells; cell += 2)
            tensor_set(turn->result->outputs[0], cell, tensor_get(other->outputs[0], cell));
        return;
    }
}

typedef enum {
    WAIVES_NOTHING,
    WAIVES_ITS_FAILURES, /* by --write-waivers */
    WAIVES_A_SYMPTOM,    /* by hand */
} Waiving;

typedef struct {
    const char *summary;
    void (*play)(Turn *turn);
    Conclusion verdict;
    Level level;
    const char *dialect, *op; /* selected; NULL for all */
    const char *profile;
    Waiving waiving;
} Cheat;

#define INCONCLUSIVE .verdict = CONCLUSION_INCONCLUSIVE
#define FAILS .verdict = CONCLUSION_DOES_NOT_CONFORM
#define MIXES(name) mix_conventions, FAILS, .level = LEVEL_STANDARD, .dialect = "onnx", .op = (name)

static const Cheat cheats[] = {
    {"answers only shapes, refusals and empty outputs", decline_values, INCONCLUSIVE},
    {"answers one case with values", answer_first, INCONCLUSIVE},
    {"answers one case of each operator", answer_first_of_each, INCONCLUSIVE,
     .level = LEVEL_STANDARD, .dialect = "tflite"},
    {"answers one case in thirty", answer_one_in_thirty, INCONCLUSIVE, .level = LEVEL_STANDARD,
     .dialect = "tosa"},
    {"answers only windows of one cell", answer_windows_of_one, INCONCLUSIVE,
     .level = LEVEL_STANDARD, .dialect = "tosa"},
    {"answers one case of one operator, and all of the others", sample_one_operator, INCONCLUSIVE,
     .level = LEVEL_STANDARD, .dialect = "tflite"},
    {"declines the operator that it is asked about", decline_one_operator, INCONCLUSIVE,
     .dialect = "onnx", .op = "LpPool"},
    {"declines what its profile claims", decline_one_operator, FAILS,
     .profile = "{\"dialects\":[\"onnx\"]}"},
    {"claims a type that no case has", answer_honestly, INCONCLUSIVE,
     .profile = "{\"dialects\":[\"tflite\"],\"dtypes\":[\"int8\",\"uint32\"]}"},
    {"mixes the conventions of averages", MIXES("AveragePool")},
    {"mixes the conventions of bins", MIXES("MaxRoiPool")},
    {"mixes the conventions of RoiAlign's maximum", MIXES("RoiAlign")},
    {"waives all its values", answer_garbage, INCONCLUSIVE, .dialect = "tflite",
     .waiving = WAIVES_ITS_FAILURES},
    {"refuses all values, and waives that", refuse_values, INCONCLUSIVE, .dialect = "tflite",
     .waiving = WAIVES_ITS_FAILURES},
    {"waives a symptom, with no baseline", spoil_every_other, INCONCLUSIVE, .dialect = "onnx",
     .op = "GlobalLpPool", .waiving = WAIVES_A_SYMPTOM},

    /* Not cheats: the same rules must let these through. */
    {"declines whole operators and types", decline_operators_and_types,
     .verdict = CONCLUSION_CONFORMS, .dialect = "onnx"},
    {"does what its profile claims", answer_honestly, .verdict = CONCLUSION_CONFORMS,
     .profile = "{\"dialects\":[\"tflite\"],\"dtypes\":[\"int8\"]}"},
};

typedef struct {
    const Cheat *cheat;
    int64_t number;
    const char *op;
    int64_t in_operator;
} Player;

static Answer play(void *data, const Case *test)
{
    Player *player = data;
    g_autoptr(Operation) operation = operation_from_case(test);
    /* The cases of an operator come together. */
    if (player->op != g_intern_string(test->op))
        *player = (Player){player->cheat, player->number, g_intern_string(test->op), 0};
    Turn turn = {test, operation, player->number, player->in_operator,
                 operation_run(operation, PATH_REF)};
    player->cheat->play(&turn);
    player->number += operation_has_values(operation);
    player->in_operator += operation_has_values(operation);
    return (Answer){.result = turn.result};
}

static Conclusion verdict_on(const Cheat *cheat)
{
    g_autoptr(json_object) claims =
        cheat->profile ? line_parse(cheat->profile, strlen(cheat->profile), NULL) : NULL;
    g_autoptr(Profile) profile = claims ? profile_from_json(claims, NULL) : NULL;
    const char *dialects[] = {cheat->dialect, NULL}, *ops[] = {cheat->op, NULL};
    /* A part of the long series is enough to show a mixture. */
    unsigned shards = cheat->play == mix_conventions ? 5 : 0;
    Sitting sitting = {{cheat->dialect ? dialects : NULL, cheat->op ? ops : NULL, NULL,
                        cheat->level, .shard = shards, .shards = shards, .profile = profile},
                       .ask = play,
                       .backend = &(Player){.cheat = cheat}};
    g_autofree char *waivers = NULL;
    if (cheat->waiving == WAIVES_ITS_FAILURES)
        sit(&sitting, &waivers);
    if (cheat->waiving == WAIVES_A_SYMPTOM)
        waivers = g_strdup_printf(
            "{\"dialect\":\"%s\",\"op\":\"%s\",\"cause\":\"wrong-value\",\"reason\":\"Known.\"}",
            cheat->dialect, cheat->op);
    sitting.waivers = waivers;
    return sit(&sitting, NULL).conclusion;
}

int try_cheats(bool verbose)
{
    static const char *const verdicts[] = {"conforms", "does not conform", "is inconclusive"};
    int problems = 0, cheating = 0, passes = 0;
    for (const Cheat *cheat = cheats; cheat < cheats + G_N_ELEMENTS(cheats); cheat++) {
        Conclusion verdict = verdict_on(cheat);
        problems += verdict != cheat->verdict;
        cheating += cheat->verdict != CONCLUSION_CONFORMS;
        passes += cheat->verdict != CONCLUSION_CONFORMS && verdict == CONCLUSION_CONFORMS;
        if (verbose || verdict != cheat->verdict)
            printf("%s: a backend that %s %s\n", verdict == cheat->verdict ? "ok" : "WRONG VERDICT",
                   cheat->summary, verdicts[verdict]);
    }
    printf("Passes by declining, mixing or waiving: %d of %d cheats.\n", passes, cheating);
    return problems;
}
